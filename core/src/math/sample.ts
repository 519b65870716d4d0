/**
 * The arguments and the result of every function on a frame's path. JavaScript engines allocate a
 * box for each fractional number passed to or returned from a call, but not for a field.
 */
export interface Sample {
  /** Seconds since the start of whatever is being evaluated. */
  time: number;
  /** Progress from 0 to 1, and beyond either when an ease overshoots. */
  u: number;
  /** The start value going in, the current value coming out. */
  value: number;
}

export type Curve = (sample: Sample) => void;

export const sample: Sample = { time: 0.5, u: 0.5, value: 0.5 };
