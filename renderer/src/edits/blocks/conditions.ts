import type { Action, Params, Value } from "@actionline/core";
import { holds, MIRRORED, scaledValue } from "@actionline/core/authoring";
import { patched, Refusal, tidyNumber } from "../doc";
import { inPlaceOf, series } from "./blocks";

export type IfBlock = Action<"If">;

type Comparison = IfBlock["if"]["is"];

/** A condition on a parameter that holds while it has its default. */
export function conditionOn(param: string, params: Params): { param: string; is: Comparison; value: number | string } {
  const value = params[param]!;
  return { param, is: typeof value === "string" ? "==" : ">=", value };
}

/** The If that tests `subject is value`. If both are fixed, the branch that it would take. */
export function testing(block: IfBlock, subject: Value | string, is: Comparison, value: Value | string): Action {
  if (typeof subject === "object" && "param" in subject) {
    const { param, times = 1, plus = 0 } = subject;
    if (!times) return testing(block, plus, is, value);
    if (typeof value === "string" || (times === 1 && !plus)) return { ...block, if: { ...block.if, param, is, value } };
    // "stars × 2 + 1 > 5" is "stars > 2".
    const solved = scaledValue(value, 1 / times, -plus / times);
    return testing(
      block,
      { param },
      times < 0 ? MIRRORED[is] : is,
      typeof solved === "number" ? tidyNumber(solved) : solved,
    );
  }
  if (typeof value === "object" && "param" in value) return testing(block, value, MIRRORED[is], subject);
  if (typeof subject === "object" || typeof value === "object")
    throw new Refusal(`An If needs a parameter to test, and would lose “${block.if.param}”`);
  const branch = holds({ param: "subject", is, value }, { subject }) ? block.child : block.else;
  return inPlaceOf(block, branch ?? series([]));
}

export const withElse = (block: Action, wanted: boolean): Action =>
  block.type === "If" ? patched(block, { else: wanted ? (block.else ?? series([])) : undefined }) : block;
