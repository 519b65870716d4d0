import { pastLimit } from "../model/fault.js";
import { LIMITS } from "../model/limits.js";

/** Work done for the property being evaluated. Whoever starts on a property sets it to 0. */
export const work = { steps: 0 };

export function spend(steps: number): void {
  work.steps += steps;
  if (work.steps > LIMITS.overlapSteps) {
    throw new RangeError(
      `overlapping actions on one property go ${pastLimit(LIMITS.overlapSteps, "steps")} to reach this time`,
    );
  }
}
