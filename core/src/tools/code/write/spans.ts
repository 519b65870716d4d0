import { isZero } from "./amount.js";
import { type Step, secondsOf } from "./step.js";

/** The pose fields that one engine action always sets together, by the name of the field that gives each. */
const AXES = {
  Move: { x: "x", y: "y" },
  Rotate: { angle: "rotation" },
  Scale: { x: "scaleX", y: "scaleY" },
  Skew: { x: "skewX", y: "skewY" },
  Fade: { opacity: "opacity" },
  Tint: { r: "r", g: "g", b: "b" },
} satisfies Record<string, Record<string, string>>;

export type Family = keyof typeof AXES;

export const axesOf = (family: Family): [field: string, property: string][] => Object.entries(AXES[family]);

export const tweenedProperty = ({ block }: Step): string => (block.type === "Tween" ? block.property : "");

export function familyOf(step: Step): Family | undefined {
  if (/^(Jump|Bezier|Catmull|Cardinal|Place|Follow)/.test(step.type)) return "Move";
  const families = Object.keys(AXES) as Family[];
  if (step.type !== "Tween") return families.find((family) => step.type.startsWith(family));
  return families.find((family) => axesOf(family).some(([, property]) => property === tweenedProperty(step)));
}

/** The properties that a leaf changes. */
export function writtenBy(step: Step): string[] {
  const { type, values } = step;
  if (type === "Tween") return [tweenedProperty(step)];
  if (/^(Show|Hide|ToggleVisibility|Blink)$/.test(type)) return ["visible"];
  if (type === "Animate" || type === "SetFrame") return ["frame"];
  if (type === "FlipX" || type === "FlipY" || type === "SetText")
    return [type === "SetText" ? "text" : `flip${type[4]}`];
  const family = familyOf(step);
  if (!family) return [];
  const isPartial = /^(Move|Scale|Skew)/.test(type);
  return axesOf(family)
    .filter(([field]) => !isPartial || (values[field] && !(type === "MoveBy" && isZero(values[field]))))
    .map(([, property]) => property);
}

/** The properties that the engine's action for a leaf sets, even if only to what they were. */
function touchedBy(step: Step): string[] {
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
