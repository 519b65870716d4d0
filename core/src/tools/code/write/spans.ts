import { propertyOf } from "../../../model/properties.js";
import { isZero } from "./amount.js";
import { axesOf, familyOf } from "./families.js";
import { type Step, secondsOf } from "./step.js";
import { drivenBy, hasOptionalAxes, traitsOf, tweenedProperty } from "./traits.js";

/** The properties that a leaf changes. A Shake ends where it began, and removals are checked on their own. */
export function writtenBy(step: Step): string[] {
  const { type, values } = step;
  if (type === "Tween") return [tweenedProperty(step)];
  if (type === "Shake" || type === "RemoveSelf") return [];
  if (!hasOptionalAxes(step)) return drivenBy(step);
  const isOffset = (property: string): boolean => traitsOf(step).mode === "by" && !!propertyOf(property).additive;
  return axesOf(familyOf(step)!)
    .filter(([field, property]) => values[field] && !(isOffset(property) && isZero(values[field])))
    .map(([, property]) => property);
}

/** The properties that the engine's action for a leaf sets, even if only to what they were. */
export function touchedBy(step: Step): string[] {
  const family = familyOf(step);
  if (step.type === "Shake")
    return [
      ...(step.values.x || step.values.y ? ["x", "y"] : []),
      ...(step.values.angle && !isZero(step.values.angle) ? ["rotation"] : []),
    ];
  return family ? axesOf(family).map(([, property]) => property) : writtenBy(step);
}

/** A leaf, or a container that has a clock of its own, and when it plays. */
export interface Span {
  step: Step;
  start: number;
  end: number;
  /** Which part it is in, of each Spawn around it. */
  lanes: ReadonlyMap<Step, number>;
}

/** Spans in the order of their starts, by node and property. */
type Spans = ReadonlyMap<string, Span[]>;

export const keyOf = (node: string, property: string): string => JSON.stringify([node, property]);

export const isPlainGroup = ({ type, ease }: Step): boolean => (type === "Sequence" || type === "Spawn") && !ease;

const known = new WeakMap<Step, Spans>();

/** What plays inside one lap of a container, seen through plain Sequences and Spawns. */
export function spansIn(container: Step): Spans {
  const cached = known.get(container);
  if (cached) return cached;
  const spans = new Map<string, Span[]>();
  const visit = (parent: Step, origin: number, outer: Span["lanes"]): void => {
    let start = origin;
    for (const [index, step] of parent.parts.entries()) {
      if (start === Infinity) break;
      const lanes = parent.type === "Spawn" ? new Map(outer).set(parent, index) : outer;
      const span = { step, start, end: start + secondsOf(step), lanes };
      if (isPlainGroup(step)) visit(step, start, lanes);
      else {
        const keys = step.parts.length ? spansIn(step).keys() : touchedBy(step).map((each) => keyOf(step.node, each));
        for (const key of keys) if (!spans.get(key)?.push(span)) spans.set(key, [span]);
      }
      if (parent.type === "Sequence") start = span.end;
    }
  };
  visit(container, 0, new Map());
  for (const list of spans.values()) list.sort((a, b) => (Math.abs(a.start - b.start) < 1e-9 ? 0 : a.start - b.start));
  known.set(container, spans);
  return spans;
}

/** The leaves of a span that have to do with `key`. */
export const leavesOf = ({ step }: Pick<Span, "step">, key: string): Step[] =>
  step.parts.length ? (spansIn(step).get(key) ?? []).flatMap((inner) => leavesOf(inner, key)) : [step];
