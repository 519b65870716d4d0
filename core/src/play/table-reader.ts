import { applyEase, type EaseCurve } from "../math/ease.js";
import { reachOf } from "../math/reach.js";
import type { Sample } from "../math/sample.js";
import { EPSILON } from "../math/time.js";

/** A time within a container of some length. */
export interface TimeSample extends Sample {
  time: number;
  length: number;
}

/** Evaluates entries of one play's table: from `value` as the start value, to `value` at `time`. */
export interface TableReader extends TimeSample {
  readonly table: number[];
  readonly buffer: number[];
  evaluate(address: number): void;
  /** Counts work toward the limit on one call, and throws past it. */
  spend(steps: number): void;
}

/** Turns `sample.time` from the time of an eased container into the time of its children. */
export function easeTime(ease: EaseCurve, sample: TimeSample): void {
  const { time, length } = sample;
  if (time <= EPSILON) sample.time = 0;
  else if (time >= length - EPSILON) sample.time = length;
  else {
    sample.u = time / length;
    applyEase(ease, sample);
    sample.time = sample.u * length;
    // A flat ease comes within EPSILON of its end long before it is there.
    const early = Math.abs(sample.time - length) < 2 * EPSILON && time < reachOf(ease).full * length - EPSILON;
    if (early) sample.time = length - 2 * EPSILON;
  }
}
