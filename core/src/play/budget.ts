import { pastLimit, quote } from "../model/fault.js";
import { LIMITS } from "../model/limits.js";

/** The steps that one call may still take, on all properties together. */
export interface Budget {
  left: number;
}

/** What each property adds to the budget, so that a large scene of ordinary overlaps is not taken for a runaway one. */
const ALLOWANCE = 256;

export const newBudget = (): Budget => ({ left: LIMITS.overlapSteps });

/** Call on starting with a property. */
export function addAllowance(budget: Budget): void {
  if (budget.left < LIMITS.overlapSteps)
    budget.left = Math.min(Math.max(budget.left, 0) + ALLOWANCE, LIMITS.overlapSteps);
}

export const overBudget = (node: string, property: string, block: string): RangeError =>
  new RangeError(
    `${property} of ${quote(node)}: ${block} and what overlaps it go ${pastLimit(LIMITS.overlapSteps, "steps")} to reach this time`,
  );
