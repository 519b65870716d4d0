/** The arguments and results of `fly`. They are fields, since a fraction that is passed or returned is allocated. */
export interface Flight {
  seconds: number;
  drag: number;
  /** How far a speed of 1 has carried it: `seconds`, without drag. */
  glide: number;
  /** How far a gravity of 1 has pulled it: half the square of `seconds`, without drag. */
  fall: number;
}

export const flight: Flight = { seconds: 0.5, drag: 0.5, glide: 0.5, fall: 0.5 };

/** e^−z at each eighth from 0 to 32. */
const DECAYS = /* @__PURE__ */ Float64Array.from({ length: 257 }, (_, eighths) => Math.exp(-eighths / 8));

/** Solves v′ = gravity − drag × v for `flight`. */
export function fly(): void {
  const { seconds } = flight;
  // An ease can take the time below 0, where the exponential must stay finite.
  const z = Math.max(flight.drag * seconds, -200);
  let glide: number;
  let fall: number;
  if (Math.abs(z) < 0.05) {
    // The closed form subtracts nearly equal numbers here. Its series does not, and is within 2e-15.
    fall = 1 / 2 - z * (1 / 6 - z * (1 / 24 - z * (1 / 120 - z * (1 / 720 - z * (1 / 5040 - z * (1 / 40320))))));
    glide = 1 - z * fall;
  } else {
    const inverse = 1 / z;
    let decay: number;
    if (z > 0 && z < 32) {
      // The nearest eighth, times the series for the rest, is within 1e-15. Math.exp takes several times as long.
      const eighths = (z * 8 + 0.5) | 0;
      const r = eighths * 0.125 - z;
      const square = r * r;
      const tail = 1 / 24 + r * (1 / 120) + square * (1 / 720 + r * (1 / 5040) + square * (1 / 40320));
      decay = DECAYS[eighths]! * (1 + r + square * (1 / 2 + r * (1 / 6) + square * tail));
    } else decay = Math.exp(-z);
    glide = (1 - decay) * inverse;
    fall = (1 - glide) * inverse;
  }
  flight.glide = glide * seconds;
  flight.fall = fall * seconds * seconds;
}
