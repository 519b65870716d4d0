import type { Sample } from "./sample.js";

const FAMILIES = ["Sine", "Quad", "Cubic", "Quart", "Quint", "Expo", "Circ", "Back", "Bounce", "Elastic"];
const SINE = 0;
const QUAD = 1;
const CUBIC = 2;
const QUART = 3;
const QUINT = 4;
const EXPO = 5;
const CIRC = 6;
const BACK = 7;
const BOUNCE = 8;
const ELASTIC = 9;
const RATE = 10;
const CUBIC_BEZIER = 11;

export const EASE_MODES = ["In", "Out", "InOut"];
const IN = 0;
const OUT = 1;
const IN_OUT = 2;

/** An ease as plain data. */
export interface EaseCurve {
  family: number;
  mode: number;
  /** Back's overshoot, Expo's offset, Elastic's period or the rate. */
  setting: number;
  /** A CubicBezier's x1, y1, x2 and y2. */
  points: readonly number[] | undefined;
}

const newCurve = (family: number, mode: number, setting: number, points?: readonly number[]): EaseCurve => ({
  family,
  mode,
  setting,
  points,
});

/** Eases `sample.u`, which must lie strictly between 0 and 1: every ease is exact at its ends. */
export function applyEase(ease: EaseCurve, sample: Sample): void {
  const { family, mode, setting } = ease;
  if (family === CUBIC_BEZIER) return cubicBezier(ease.points!, sample);
  const { u } = sample;
  const halves = mode === IN_OUT ? 2 : 1;
  const mirrored = mode === OUT || u * halves >= 1;
  let t = (mirrored ? 1 - u : u) * halves;
  if (family === QUAD) t *= t;
  else if (family === SINE) {
    // The Taylor series of 1 − cos, within 4e-15 up to a quarter turn. Math.cos takes several times as long.
    const x = t * t * (Math.PI / 2) ** 2;
    const tail = 1 - x * (1 / 132) * (1 - x * (1 / 182) * (1 - x * (1 / 240) * (1 - x * (1 / 306))));
    t = x * (1 / 2 - x * (1 / 24 - x * (1 / 720 - x * (1 / 40320 - x * (1 / 3628800) * tail))));
  } else if (family === BACK) t *= t * ((setting + 1) * t - setting);
  else if (family === CUBIC) t *= t * t;
  else if (family === QUART) t *= t * t * t;
  else if (family === QUINT) t *= t * t * t * t;
  else if (family === CIRC) t = 1 - Math.sqrt(1 - t * t);
  else if (family === EXPO) t = 2 ** (10 * t - 10) - setting;
  else if (family === ELASTIC) t = 2 ** (10 * t - 10) * (Math.cos(((t - 1) * 2 * Math.PI) / setting) || 0);
  else if (family === BOUNCE) {
    // Four parabolas, measured in elevenths of the length from the far end.
    const x = 11 - 11 * t;
    t = (x < 4 ? (4 - x) * (4 + x) : x < 8 ? (8 - x) * (x - 4) : (x - 10) * (x < 10 ? 8 - x : 11 - x)) / 16;
  } else t **= setting;
  if (mode === IN_OUT) t *= 0.5;
  sample.u = mirrored ? 1 - t : t;
}

function cubicBezier(points: readonly number[], sample: Sample): void {
  let t = 0.5;
  // Bisection is slower than Newton's method, but has no flat spot to get lost on.
  for (let step = 0.25; step > 1e-14; step /= 2) {
    t += 3 * (1 - t) * t * ((1 - t) * points[0]! + t * points[2]!) + t * t * t < sample.u ? step : -step;
  }
  sample.u = 3 * (1 - t) * t * ((1 - t) * points[1]! + t * points[3]!) + t * t * t;
}

/** It passes the goal by a tenth of the way. */
export const BACK_OVERSHOOT = 1.70158;

/** An InOut has half the way for each of its swings, so they are made stronger to reach as far. */
const backCurve = (mode: number, overshoot: number): EaseCurve =>
  newCurve(BACK, mode, mode === IN_OUT ? overshoot * 1.525 : overshoot);

/** Every ease that needs no parameter, by name. Linear has no curve. */
export const NAMED_EASES = new Map<string, EaseCurve | undefined>([["Linear", undefined]]);
for (let family = SINE; family <= ELASTIC; family++) {
  EASE_MODES.forEach((name, mode) => {
    const setting = family === ELASTIC ? 0.3 : mode === IN ? 0.001 : 0;
    const curve = family === BACK ? backCurve(mode, BACK_OVERSHOOT) : newCurve(family, mode, setting);
    NAMED_EASES.set(FAMILIES[family] + name, curve);
  });
}

/** The Out of an In ease's name, and the In of an Out's. Any other is its own mirror image. */
export function mirroredEase(name: string): string {
  const ease = NAMED_EASES.get(name);
  return ease && ease.mode !== IN_OUT ? FAMILIES[ease.family]! + EASE_MODES[ease.mode === IN ? OUT : IN] : name;
}

export interface EaseSettings {
  type: string;
  rate?: number;
  period?: number;
  overshoot?: number;
  points?: readonly number[];
}

/** The curve of a valid ease. */
export function easeCurve(ease: string | EaseSettings | undefined): EaseCurve | undefined {
  if (typeof ease !== "object") return NAMED_EASES.get(ease!);
  const { type, rate, period, overshoot, points } = ease;
  const mode = EASE_MODES.indexOf(type);
  if (mode >= 0) return mode === OUT ? newCurve(RATE, IN, 1 / rate!) : newCurve(RATE, mode, rate!);
  if (type === "CubicBezier") return newCurve(CUBIC_BEZIER, IN, 0, points);
  const named = NAMED_EASES.get(type);
  if (overshoot !== undefined && named?.family === BACK) return backCurve(named.mode, overshoot);
  return period && named?.family === ELASTIC ? newCurve(ELASTIC, named.mode, period) : named;
}

export const mayOvershoot = ({ family }: EaseCurve): boolean =>
  family === BACK || family === ELASTIC || family === CUBIC_BEZIER;

export function easeAt(ease: EaseCurve, u: number): number {
  if (u <= 0) return 0;
  if (u >= 1) return 1;
  const sample = { u, value: 0 };
  applyEase(ease, sample);
  return sample.u;
}
