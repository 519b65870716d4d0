import { type Curve, sample } from "./sample.js";

const FAMILIES = ["Sine", "Quad", "Cubic", "Quart", "Quint", "Expo", "Circ", "Back", "Bounce", "Elastic"] as const;

export const EASE_MODES = ["In", "Out", "InOut"];

/**
 * One function serves every family, so that the engine can inline it in a frame's loop.
 * `setting` is the period of an Elastic ease, or the rate of a rate ease.
 */
function shaped(family: (typeof FAMILIES)[number] | "Rate", mode: string, setting = 0.3): Curve {
  const isOut = mode === "Out";
  const halves = mode === "InOut" ? 2 : 1;
  const overshoot = halves > 1 ? 1.70158 * 1.525 : 1.70158;
  const expoOffset = mode === "In" ? 0.001 : 0;
  return (s) => {
    const mirrored = isOut || s.u * halves >= 1;
    let t = (mirrored ? 1 - s.u : s.u) * halves;
    if (family === "Sine") t = 1 - Math.cos((t * Math.PI) / 2);
    else if (family === "Quad") t *= t;
    else if (family === "Back") t *= t * ((overshoot + 1) * t - overshoot);
    else if (family === "Cubic") t *= t * t;
    else if (family === "Quart") t *= t * t * t;
    else if (family === "Quint") t *= t * t * t * t;
    else if (family === "Circ") t = 1 - Math.sqrt(1 - t * t);
    else if (family === "Expo") t = 2 ** (10 * t - 10) - expoOffset;
    else if (family === "Elastic") t = 2 ** (10 * t - 10) * Math.cos(((t - 1) * 2 * Math.PI) / setting);
    else if (family === "Rate") t **= setting;
    else {
      // Bounce is four parabolas, measured in elevenths of the length from the far end.
      const x = 11 - 11 * t;
      t = (x < 4 ? (4 - x) * (4 + x) : x < 8 ? (8 - x) * (x - 4) : (x - 10) * (x < 10 ? 8 - x : 11 - x)) / 16;
    }
    s.u = mirrored ? 1 - t / halves : t / halves;
  };
}

type Corners = [x1: number, y1: number, x2: number, y2: number];

function cubicBezier([x1, y1, x2, y2]: Corners): Curve {
  return (s) => {
    let t = 0.5;
    // Bisection is slower than Newton's method, but has no flat spot to get lost on.
    for (let step = 0.25; step > 1e-14; step /= 2) {
      t += 3 * (1 - t) * t * ((1 - t) * x1 + t * x2) + t * t * t < s.u ? step : -step;
    }
    s.u = 3 * (1 - t) * t * ((1 - t) * y1 + t * y2) + t * t * t;
  };
}

/** Every ease that needs no parameter, by name. Linear has no curve. */
export const NAMED_EASES = new Map<string, Curve | undefined>([["Linear", undefined]]);
for (const family of FAMILIES) for (const mode of EASE_MODES) NAMED_EASES.set(family + mode, shaped(family, mode));

export interface EaseSettings {
  type: string;
  rate?: number;
  period?: number;
  points?: readonly number[];
}

/** The curve of a valid ease. Call it only strictly between 0 and 1: every ease is exact at its ends. */
export function easeCurve(ease: string | EaseSettings | undefined): Curve | undefined {
  if (typeof ease !== "object") return NAMED_EASES.get(ease!);
  const { type, rate, period, points } = ease;
  if (type === "CubicBezier") return cubicBezier(points as Corners);
  if (type === "Out") return shaped("Rate", "In", 1 / rate!);
  if (EASE_MODES.includes(type)) return shaped("Rate", type, rate);
  if (period && type.startsWith("Elastic")) return shaped("Elastic", type.slice(7), period);
  return NAMED_EASES.get(type);
}

export function easeAt(ease: Curve, u: number): number {
  if (u <= 0) return 0;
  if (u >= 1) return 1;
  sample.u = u;
  ease(sample);
  return sample.u;
}
