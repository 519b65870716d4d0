import type { Curve } from "../math/sample.js";
import type { Actor } from "../model/actor.js";

/** What one leaf action does to one property. */
export interface Motion {
  /** It ends at gain × start + shift. That form is what lets a seek skip whole laps. */
  gain: number;
  shift: number;
  /** The way there, if not a straight line. */
  curve?: Curve;
  /** It wraps its start value, so `gain` and `shift` hold only up to whole turns and `curve` gives the end. */
  wraps?: boolean;
  /** A From action's value, shown from time 0 if nothing writes the property earlier. */
  holds?: number;
  /** It gives the start value back when it stops, whichever way time runs. */
  restores?: boolean;
  /** It adds on top of everything else, unseen by other actions. */
  overlay?: boolean;
  /** It shows centre − the same property of `actor`, kept between `low` and `high`. */
  follows?: { actor: Actor; centre: number; low: number; high: number };
}

/** Motions by the name of the property that they drive. */
export type Motions = Record<string, Motion | undefined>;

type Maker = (amount: number | undefined) => Motion | undefined;

const unlessAbsent =
  (make: (amount: number) => Motion): Maker =>
  (amount) =>
    amount === undefined ? undefined : make(amount);

export const to = unlessAbsent((shift) => ({ gain: 0, shift }));
export const by = unlessAbsent((shift) => ({ gain: 1, shift }));
export const times = unlessAbsent((gain) => ({ gain, shift: 0 }));

export const from = unlessAbsent((holds) => ({
  gain: 1,
  shift: 0,
  holds,
  curve: (s) => {
    s.value = holds + (s.value - holds) * s.u;
  },
}));

/** Starts from the value modulo `wrap`. With gain 0 it turns to `shift` the short way, else by it. */
export const turn = (gain: 0 | 1, shift: number | undefined, wrap: number): Motion | undefined =>
  shift === undefined
    ? undefined
    : {
        gain,
        shift,
        wraps: true,
        curve: (s) => {
          const start = s.value % wrap;
          let sweep = gain ? shift : shift - start;
          // The margin keeps rounding in the start value from flipping an exact half turn.
          if (!gain && Math.abs(sweep) > 180 + 1e-9) sweep -= 360 * Math.sign(sweep);
          s.value = start + sweep * s.u;
        },
      };
