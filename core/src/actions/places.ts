import type { Action } from "../model/action.js";
import type { Actor, Fields } from "../model/actor.js";
import { PINNED_FIELDS } from "../model/layout.js";
import { type Axis, isScreenEdge } from "../model/screen.js";
import { useScreen } from "./builtin-values.js";
import type { Traits, ValueScope } from "./definition.js";

/** The fields of an action that hold a place or a size, which a pin changes. An offset is neither. */
export function placeFields(action: Action, { mode, drives }: Traits): string[] {
  if (!mode || mode === "by") return [];
  if (drives) return drives.x === undefined ? [] : ["x", "y", "c1", "c2", "points"];
  return PINNED_FIELDS.includes((action as Action<"Tween">).property as "x") ? ["from", "to"] : [];
}

/**
 * `resolved` with its places, as opposed to its offsets, where the screen has them. A button that is pinned 200 further
 * right does all that it did 200 further right, but a place at an edge of the screen is that edge for every node.
 */
export function withPlaces<Resolved extends object>(
  action: Action,
  resolved: Resolved,
  traits: Traits,
  actor: Actor,
  scope: ValueScope,
): Resolved {
  const { layout, usesScreen } = scope.world;
  const pin = layout.pinOf(actor);
  if (!(pin || usesScreen)) return resolved;
  const keys = placeFields(action, traits);
  if (!keys.length) return resolved;
  const tweened = PINNED_FIELDS.indexOf((action as Action<"Tween">).property as "x");
  const isTween = !traits.drives;
  const shift = layout.shiftOf(actor);
  const place = (value: unknown, written: unknown, index: number): unknown => {
    if (Array.isArray(value)) return value.map((each, axis) => place(each, (written as unknown[])[axis], axis));
    if (typeof value !== "number") return value;
    if (isScreenEdge(written)) return index < 2 ? layout.fromStage(actor, index as Axis, value) : value;
    if (!pin) return value;
    // A size grows in proportion, so that a bar that fills from 0 still starts empty.
    const size = index > 1 && actor.node![PINNED_FIELDS[index]!];
    return useScreen(scope, value + shift[index]! * (index < 2 ? 1 : size ? value / size : 0));
  };
  const result = { ...resolved } as Fields;
  for (const key of keys) {
    if (key in result)
      result[key] = place(result[key], (action as unknown as Fields)[key], isTween ? tweened : +(key === "y"));
  }
  return result as Resolved;
}
