import { type Curve, sample } from "./sample.js";

/** The "In" half of each family. Each reads and writes `u`, which is strictly between 0 and 1. */
const FAMILIES = {
  Sine: (s) => {
    s.u = 1 - Math.cos((s.u * Math.PI) / 2);
  },
  Quad: (s) => {
    s.u *= s.u;
  },
  Cubic: (s) => {
    s.u *= s.u * s.u;
  },
  Quart: (s) => {
    s.u *= s.u * s.u * s.u;
  },
  Quint: (s) => {
    s.u *= s.u * s.u * s.u * s.u;
  },
  Expo: (s) => {
    s.u = 2 ** (10 * s.u - 10);
  },
  Circ: (s) => {
    s.u = 1 - Math.sqrt(1 - s.u * s.u);
  },
  Back: back(1.70158),
  Bounce: (s) => {
    // Four parabolas, measured in elevenths of the length from the far end.
    const x = 11 - 11 * s.u;
    const centre = x < 4 ? 0 : x < 8 ? 6 : x < 10 ? 9 : 10.5;
    const radius = x < 4 ? 4 : x < 8 ? 2 : x < 10 ? 1 : 0.5;
    s.u = (radius * radius - (x - centre) * (x - centre)) / 16;
  },
  Elastic: elastic(0.3),
} satisfies Record<string, Curve>;

export type EaseFamily = keyof typeof FAMILIES;

function back(overshoot: number): Curve {
  return (s) => {
    s.u *= s.u * ((overshoot + 1) * s.u - overshoot);
  };
}

function elastic(period: number): Curve {
  return (s) => {
    s.u = 2 ** (10 * s.u - 10) * Math.cos(((s.u - 1) * 2 * Math.PI) / period);
  };
}

function power(rate: number): Curve {
  return (s) => {
    s.u **= rate;
  };
}

function shaped(easeIn: Curve, mode: string): Curve {
  if (mode === "In") return easeIn;
  if (mode === "Out") {
    return (s) => {
      s.u = 1 - s.u;
      easeIn(s);
      s.u = 1 - s.u;
    };
  }
  return (s) => {
    const rising = s.u < 0.5;
    s.u = rising ? 2 * s.u : 2 - 2 * s.u;
    easeIn(s);
    s.u = rising ? s.u / 2 : 1 - s.u / 2;
  };
}

function cubicBezier([x1 = 0, y1 = 0, x2 = 1, y2 = 1]: readonly number[]): Curve {
  return (s) => {
    let t = 0.5;
    // Bisection is slower than Newton's method, but has no flat spot to get lost on.
    for (let step = 0.25; step > 1e-14; step /= 2) {
      t += 3 * (1 - t) * t * ((1 - t) * x1 + t * x2) + t * t * t < s.u ? step : -step;
    }
    s.u = 3 * (1 - t) * t * ((1 - t) * y1 + t * y2) + t * t * t;
  };
}

const MODES = ["In", "Out", "InOut"];

/** Every ease that needs no parameter, by name. Linear has no curve. */
export const NAMED_EASES = new Map<string, Curve | undefined>([["Linear", undefined]]);
for (const [family, easeIn] of Object.entries(FAMILIES)) {
  for (const mode of MODES) NAMED_EASES.set(family + mode, shaped(easeIn, mode));
}
NAMED_EASES.set("BackInOut", shaped(back(1.70158 * 1.525), "InOut"));
NAMED_EASES.set("ExpoIn", (s) => {
  s.u = 2 ** (10 * s.u - 10) - 0.001;
});

export interface EaseSettings {
  type: string;
  rate?: number;
  period?: number;
  points?: readonly number[];
}

/** The curve of a valid ease. Call it only strictly between 0 and 1: every ease is exact at its ends. */
export function easeCurve(ease: string | EaseSettings | undefined): Curve | undefined {
  if (typeof ease !== "object") return ease ? NAMED_EASES.get(ease) : undefined;
  const { type, rate = 1, period, points = [] } = ease;
  if (type === "CubicBezier") return cubicBezier(points);
  if (MODES.includes(type)) return type === "Out" ? power(1 / rate) : shaped(power(rate), type);
  if (period && type.startsWith("Elastic")) return shaped(elastic(period), type.slice(7));
  return NAMED_EASES.get(type);
}

export function easeAt(ease: Curve, u: number): number {
  if (u <= 0) return 0;
  if (u >= 1) return 1;
  sample.u = u;
  ease(sample);
  return sample.u;
}
