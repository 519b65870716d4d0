import { propertyOf } from "@actionline/core/scene";
import type { Curve } from "./curves";

/** A value axis. All have the same number of steps, so that they share one grid. */
export interface Axis {
  name: string;
  tone: string;
  low: number;
  step: number;
  steps: number;
}

/** Properties of one unit share an axis. Positions do not: an x of 900 would flatten a hop of 10 in y. */
export function axisNameOf(property: string): string {
  const { wrap, multiplies, max } = propertyOf(property);
  return wrap ? "angle" : multiplies ? "scale" : max ? (max > 1 ? "level" : "amount") : property;
}

export function unitOf(property: string): string {
  const { wrap, multiplies, additive } = propertyOf(property);
  return wrap ? "°" : multiplies ? "×" : additive || property === "width" || property === "height" ? " px" : "";
}

const ROUND_STEPS = [1, 1.5, 2, 2.5, 3, 4, 5, 6, 7.5, 10];
const ANGLE_STEPS = [15, 30, 45, 60, 90, 120, 180, 360];

/** The smallest round step with which `steps` of them, from a multiple of it, cover `least` to `most`. */
function roundRange(name: string, least: number, most: number, steps: number): { low: number; step: number } {
  // Samples beside a jump miss round values by a hair.
  const slack = 1e-4 * (most - least);
  const rough = Math.max((most - least) / steps, 1e-9 * Math.abs(most));
  if (rough < 1e-5) {
    const step = name === "scale" || name === "amount" ? 0.25 : 10;
    return { low: step * (Math.round(least / step) - Math.floor(steps / 2)), step };
  }
  const power = 10 ** Math.floor(Math.log10(rough));
  const round = [power, 10 * power].flatMap((each) => ROUND_STEPS.map((step) => step * each));
  const angles = name === "angle" && rough > 10 ? ANGLE_STEPS : [];
  const ranges = [...angles, ...round].map((step) => ({ low: step * Math.floor((least + slack) / step), step }));
  return ranges.find(({ low, step }) => low + steps * step >= most - slack)!;
}

/** An axis for each name, fitted to the values of its curves. `steps` is at least 2. */
export function axesFor(curves: { curve: Curve; values: Iterable<number> }[], steps: number): Map<string, Axis> {
  const ranges = new Map<string, { tone: string; least: number; most: number }>();
  for (const { curve, values } of curves) {
    const name = axisNameOf(curve.property);
    const range = ranges.get(name) ?? { tone: curve.tone, least: Infinity, most: -Infinity };
    for (const value of values) [range.least, range.most] = [Math.min(range.least, value), Math.max(range.most, value)];
    if (range.least <= range.most) ranges.set(name, range);
  }
  return new Map(
    [...ranges].map(([name, { tone, least, most }]) => [
      name,
      { name, tone, steps, ...roundRange(name, least, most, steps) },
    ]),
  );
}

/** From 0 at the axis's lowest line to 1 at its highest. */
export const shareOn = ({ low, step, steps }: Axis, value: number): number => (value - low) / (step * steps);
