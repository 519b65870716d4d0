import type { Ease } from "@actionline/core";
import { easeFields, easing } from "@actionline/core/authoring";
import { Refusal } from "../doc";

// Eases as the value graph's handles see them. Across is the share of a block's time, and up the share of its way.

type Controls = [x1: number, y1: number, x2: number, y2: number];

/** The steps of x1 and x2 that are tried. Thirds are among them, at which the Quad and Cubic eases fit exactly. */
const GRID = 24;
const SAMPLES = 32;

/** With x1 and x2 given, the curve is linear in y1 and y2, so least squares has them in one step. */
function fitAt(ease: (u: number) => number, x1: number, x2: number): { controls: Controls; error: number } {
  const rows = Array.from({ length: SAMPLES }, (_, index) => {
    const t = (index + 0.5) / SAMPLES;
    const [first, second, last] = [3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t ** 3];
    // Each sample counts for the time that it covers.
    const weight = (1 - t) ** 2 * x1 + 2 * t * (1 - t) * (x2 - x1) + t * t * (1 - x2);
    return { first, second, weight, wanted: ease(first * x1 + second * x2 + last) - last };
  });
  type Term = "first" | "second" | "wanted";
  const sum = (one: Term, other: Term): number =>
    rows.reduce((total, row) => total + row.weight * row[one] * row[other], 0);
  const [a, b, d] = [sum("first", "first"), sum("first", "second"), sum("second", "second")];
  const [p, q] = [sum("first", "wanted"), sum("second", "wanted")];
  const [y1, y2] = [(p * d - q * b) / (a * d - b * b), (q * a - p * b) / (a * d - b * b)];
  return { controls: [x1, y1, x2, y2], error: sum("wanted", "wanted") - y1 * p - y2 * q };
}

const fits = new Map<string, Controls>();

/** The control points of the CubicBezier that is nearest to an ease. */
function nearestBezier(ease: Ease<number>): Controls {
  if (typeof ease === "object" && ease.type === "CubicBezier") return ease.points;
  const curve = easing(ease);
  const thirds = fitAt(curve, 1 / 3, 2 / 3);
  if (thirds.error < 1e-12) return thirds.controls;
  const key = JSON.stringify(ease);
  if (!fits.has(key)) {
    const steps = Array.from({ length: GRID + 1 }, (_, step) => step / GRID);
    const tried = steps.flatMap((x1) => steps.map((x2) => fitAt(curve, x1, x2)));
    fits.set(key, tried.reduce((best, fit) => (fit.error < best.error ? fit : best)).controls);
  }
  return fits.get(key)!;
}

const rounded = (value: number): number => Number(value.toFixed(3)) + 0;

const typeOf = (ease: Ease<number>): string => (typeof ease === "object" ? ease.type : ease);

const heightsOf = (ease: Ease<number>): number[] => {
  const curve = easing(ease);
  return Array.from({ length: 201 }, (_, step) => curve(step / 200));
};

/** A Back ease swings past its end, but BackIn only behind its start. */
const swingsPastEnd = (ease: Ease<number>): boolean => typeOf(ease).endsWith("Out");

function furthestSwing(ease: Ease<number>): { x: number; y: number } {
  const heights = heightsOf(ease);
  const y = swingsPastEnd(ease) ? Math.max(...heights) : Math.min(...heights);
  // With no overshoot, it would lie under the point at the block's edge.
  return { x: Math.max(0.1, Math.min(heights.indexOf(y) / 200, 0.9)), y };
}

const MOST_OVERSHOOT = 100;

/** The Back ease whose furthest swing is at the height `y`, or as near as one can be. */
function withSwingTo(ease: Ease<number>, y: number): Ease<number> {
  const backWith = (overshoot: number): Ease<number> => ({ type: typeOf(ease) as "BackOut", overshoot });
  const sense = swingsPastEnd(ease) ? 1 : -1;
  let [low, high] = [0, MOST_OVERSHOOT];
  while (high - low > 1e-3) {
    const middle = (low + high) / 2;
    if (sense * furthestSwing(backWith(middle)).y < sense * y) low = middle;
    else high = middle;
  }
  return backWith(Number(low.toFixed(2)));
}

export interface EaseHandle {
  /** `start` and `end` are a CubicBezier's control points. `none` marks an ease that no handle can shape. */
  kind: "start" | "end" | "overshoot" | "none";
  x: number;
  y: number;
}

export function easeHandles(ease: Ease<number> = "Linear"): EaseHandle[] {
  if (easeFields(typeOf(ease)).overshoot) return [{ kind: "overshoot", ...furthestSwing(ease) }];
  if (typeOf(ease) !== "CubicBezier") {
    const heights = heightsOf(ease);
    // The nearest Bézier would lose every bounce.
    if (heights.some((y, step) => y < heights[step - 1]! - 1e-3)) return [{ kind: "none", x: 0.5, y: heights[100]! }];
  }
  const [x1, y1, x2, y2] = nearestBezier(ease);
  return [
    { kind: "start", x: x1, y: y1 },
    { kind: "end", x: x2, y: y2 },
  ];
}

/** The ease that has this handle. Time cannot run backwards, so `x` stays within the block. */
export function withHandle(ease: Ease<number> = "Linear", { kind, x, y }: EaseHandle): Ease<number> {
  if (kind === "none") throw new Refusal(noHandleFor(ease));
  if (kind === "overshoot") return withSwingTo(ease, y);
  const points = nearestBezier(ease).toSpliced(kind === "start" ? 0 : 2, 2, Math.max(0, Math.min(x, 1)), y);
  return { type: "CubicBezier", points: points.map(rounded) as Controls };
}

export const noHandleFor = (ease: Ease<number>): string =>
  `No handle can shape ${typeOf(ease)}. Change it in the inspector`;
