import type { Shade } from "./art.js";
import { identity, type Matrix } from "./matrix.js";

/** What a node hands down to its children. */
export interface Space extends Shade {
  /** From the node's own pixels to the stage's, both with y up. */
  matrix: Matrix;
  shown: boolean;
}

export const newSpace = (): Space => ({
  matrix: identity(),
  shown: true,
  alpha: 1,
  red: 1,
  green: 1,
  blue: 1,
  effect: undefined,
});

export const STAGE: Readonly<Space> = newSpace();
