import type { Actor } from "../model/actor.js";
import { type Layout, NO_SHIFT, PINNED_FIELDS, type Shift } from "../model/layout.js";
import type { Project } from "../model/project.js";
import { type Property, poseFields } from "../model/properties.js";

/** What pins have added to each object so far. However many plays are told of one screen, the object moves once. */
export const shiftsGiven = new WeakMap<object, Shift>();

/** Gives an object a node's shift in place of the one that it had. `read` and `write` are in the units of a pose. */
export function pinObject(
  object: object,
  actor: Actor,
  shift: Shift,
  read: (name: string) => unknown,
  write: (name: string, value: number) => void,
): void {
  const given = shiftsGiven.get(object) ?? NO_SHIFT;
  if (given === shift) return;
  shiftsGiven.set(object, shift);
  PINNED_FIELDS.forEach((name, index) => {
    const change = shift[index]! - given[index]!;
    const value = change && (read(name) ?? actor.node![name] ?? (index < 2 ? 0 : undefined));
    if (change && typeof value === "number") write(name, value + change);
  });
}

/** How much a property's rest value changes from one layout to the next. */
export function restChange(actor: Actor, { name }: Property, old: Layout | undefined, next: Layout): number {
  const index = PINNED_FIELDS.indexOf(name as "x");
  return index < 0 ? 0 : next.shiftOf(actor)[index]! - (old?.shiftOf(actor)[index] ?? 0);
}

/** The fields of a node's pose: those that every pose has, and a size that the screen has changed. */
export const fieldsShown = ({ version }: Project, actor: Actor, layout: Layout | undefined): string[] => [
  ...poseFields(version),
  ...PINNED_FIELDS.slice(2).filter((name) => layout?.restOf(actor, name) !== undefined),
];
