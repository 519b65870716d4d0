import { hasOwn } from "./builtins.js";

export const COMPARISONS = ["==", "!=", "<", "<=", ">", ">="] as const;

/** The comparison with its sides swapped. */
export const MIRRORED = { "==": "==", "!=": "!=", "<": ">", "<=": ">=", ">": "<", ">=": "<=" } as const;

/** A test of one parameter. Text can only be equal or not. */
export interface Condition {
  param: string;
  is: (typeof COMPARISONS)[number];
  value: number | string;
}

/** A parameter that has no value, or one of another type, is only ever `!=`. */
export function holds({ param, is, value }: Condition, params: Readonly<Record<string, number | string>>): boolean {
  const actual = hasOwn(params, param) ? params[param]! : undefined;
  if (actual === value) return is === "==" || is === "<=" || is === ">=";
  if (is === "!=") return true;
  return typeof actual === "number" && typeof value === "number" && is[0] === (actual < value ? "<" : ">");
}
