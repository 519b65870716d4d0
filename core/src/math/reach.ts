import { type EaseCurve, easeAt } from "./ease.js";

/** A multiple of 22, so that the grid holds every cusp of the Bounce eases. */
const STEPS = 1056;
const ROUNDING = 1e-12;

/** An ease read backwards: from the level that it shows to the progress at which it does. */
export interface Reach {
  first(level: number): number;
  /** Differs from `first` only for an ease that turns back. */
  last(level: number): number;
  /** `first(1)`. */
  full: number;
}

const known = new WeakMap<EaseCurve, Reach>();

export const reachOf = (ease: EaseCurve): Reach => known.get(ease) ?? measure(ease);

function measure(ease: EaseCurve): Reach {
  const [first, turnsBack] = inverse((u) => easeAt(ease, u));
  const [mirrored] = turnsBack ? inverse((u) => 1 - easeAt(ease, 1 - u)) : [];
  const last = (level: number): number => (mirrored && level > ROUNDING ? 1 - mirrored(1 - level) : first(level));
  const reach = { first, last, full: first(1) };
  known.set(ease, reach);
  return reach;
}

function inverse(curve: (u: number) => number): [(level: number) => number, boolean] {
  const peaks = new Float64Array(STEPS + 1);
  let turnsBack = false;
  for (let i = 1, peak = 0; i <= STEPS; i++) {
    const level = curve(i / STEPS);
    turnsBack ||= level < peak - 1e-4;
    peaks[i] = peak = Math.max(peak, level);
  }
  const first = (wanted: number): number => {
    if (wanted < ROUNDING) return 0;
    // A bounce touches 1 without passing it. That is not yet the end.
    const level = wanted > 1 - ROUNDING ? 1 + ROUNDING : wanted;
    let cell = 0;
    for (let step = 1024; step >= 1; step /= 2) {
      // The margin lets the top of a bounce reach a level that is rounded up.
      if ((peaks[cell + step] ?? level) < level - 1e-15) cell += step;
    }
    if (cell === STEPS) return 1;
    let u = (cell + 1) / STEPS;
    for (let step = 0.5 / STEPS; step > 1e-16; step /= 2) {
      if (curve(u - step) >= level) u -= step;
    }
    return u;
  };
  return [first, turnsBack];
}
