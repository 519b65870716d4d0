import { flight, fly } from "./flight.js";
import { hash } from "./random.js";
import type { Sample } from "./sample.js";
import { clamp, EPSILON } from "./time.js";

// How a leaf's value goes from its start to its end. Each curve has a gain and a shift, which say that it ends at
// gain × start + shift, and then the numbers that are listed here.

/** Straight from the start value to the end. */
export const LINE = 0;
/** Straight from a given value: that value. */
export const LINE_FROM = 1;
/** Straight from the start value modulo a wrap, by the shift (gain 1) or the short way to it (gain 0): the wrap. */
export const TURN = 2;
/** Another node's position, mirrored: the centre, low, high, when the leaf starts, that node's row and the axis. */
export const FOLLOW = 3;
/** One value until it ends: that value. */
export const HOLD = 4;
/** The height and the number of jumps. */
export const JUMP = 5;
/** Two control values. */
export const BEZIER = 6;
/** The tension, the index of the last point, and the points. */
export const SPLINE = 7;
/** The amount, the number of swings and a seed. */
export const SHAKE = 8;
/** The units in one loop, the loops, the seconds in a unit, the index of the last frame, and each frame's end and string. */
export const FRAMES = 9;
/** The number of blinks. */
export const BLINK = 10;
/** The velocity and the acceleration along its axis, the drag, and its own seconds. */
export const LAUNCH = 11;

/** Takes `sample.value` along a curve from HOLD on. `numbers[at]` is the curve's gain. */
export function applyCurve(curve: number, numbers: ArrayLike<number>, at: number, sample: Sample): void {
  const { u, value: start } = sample;
  const gain = numbers[at]!;
  const shift = numbers[at + 1]!;
  const first = numbers[at + 2]!;
  if (curve === HOLD) sample.value = first;
  else if (curve === BLINK) sample.value = (u * first + EPSILON) % 1 > 0.5 + 2 * EPSILON ? 1 : 0;
  else if (curve === JUMP) {
    const hop = (u * numbers[at + 3]!) % 1;
    sample.value += (gain ? shift : shift - start) * u + 4 * first * hop * (1 - hop);
  } else if (curve === BEZIER) {
    const rest = 1 - u;
    const pull = 3 * rest * u * (rest * first + u * numbers[at + 3]!);
    sample.value = start * (gain ? 1 : rest * rest * rest) + pull + u * u * u * shift;
  } else if (curve === SPLINE) spline(numbers, at, sample);
  else if (curve === SHAKE) shake(numbers, at, sample);
  else if (curve === LAUNCH) launch(numbers, at, sample);
  else frames(numbers, at, sample);
}

function launch(numbers: ArrayLike<number>, at: number, sample: Sample): void {
  flight.drag = numbers[at + 4]!;
  flight.seconds = sample.u * numbers[at + 5]!;
  fly();
  sample.value += numbers[at + 2]! * flight.glide + numbers[at + 3]! * flight.fall;
}

function spline(numbers: ArrayLike<number>, at: number, sample: Sample): void {
  const slack = (1 - numbers[at + 2]!) / 2;
  const last = numbers[at + 3]! | 0;
  const index = Math.trunc(sample.u * last);
  const t = sample.u * last - index;
  const before = numbers[at + 4 + clamp(index - 1, 0, last)]!;
  const from = numbers[at + 4 + clamp(index, 0, last)]!;
  const to = numbers[at + 4 + clamp(index + 1, 0, last)]!;
  const after = numbers[at + 4 + clamp(index + 2, 0, last)]!;
  const leaving = slack * (to - before);
  const arriving = slack * (after - from);
  const bend = 3 * (to - from) - 2 * leaving - arriving + t * (leaving + arriving - 2 * (to - from));
  sample.value = numbers[at]! * sample.value + from + t * (leaving + t * bend);
}

function shake(numbers: ArrayLike<number>, at: number, sample: Sample): void {
  const u = Math.max(0, Math.min(sample.u, 1));
  const swings = u * numbers[at + 3]!;
  const seed = numbers[at + 4]!;
  const swing = Math.floor(swings);
  const t = swings - swing;
  // Swings alternate sides, each 50–100% of the full amount, so that no seed gives a limp shake.
  const side = (swing + seed) % 2 ? numbers[at + 2]! : -numbers[at + 2]!;
  const left = swing && -side * (1 - (hash(seed, swing) >>> 8) / 2 ** 25);
  const right = side * (1 - (hash(seed, swing + 1) >>> 8) / 2 ** 25);
  sample.value += (left + (right - left) * t * t * (3 - 2 * t)) * (1 - u);
}

function frames(numbers: ArrayLike<number>, at: number, sample: Sample): void {
  const units = numbers[at + 2]!;
  const loops = numbers[at + 3]!;
  const elapsed = Math.max(0, Math.min(sample.u, 1)) * units * loops + EPSILON / numbers[at + 4]!;
  const unit = elapsed < units * loops ? elapsed % units : Infinity;
  let frame = at + 6;
  for (let left = numbers[at + 5]!; left && numbers[frame]! <= unit; left--) frame += 2;
  sample.value = numbers[frame + 1]!;
}
