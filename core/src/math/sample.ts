/**
 * The arguments and the result of a function on a frame's path. JavaScript engines allocate a box
 * for each fraction that is passed to or returned from a call, but not for one in a field.
 */
export interface Sample {
  /** Progress from 0 to 1, and beyond either when an ease overshoots. */
  u: number;
  /** The start value going in, the current value coming out. */
  value: number;
}
