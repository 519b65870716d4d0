import { add, fixed, isFixed, isSame, type Sum, scale, single, total } from "../sum.js";

/** A value that the written function gets or works out. `value` is what it is in the editor. */
export type Term = { value: number } & (
  | { kind: "argument"; name: string }
  | { kind: "random"; field: string; low: number; high: number }
  | { kind: "rest"; node: string; property: string }
  | { kind: "*" | "/" | "max"; left: Amount; right: Amount }
  | { kind: "round"; inner: Amount }
);

export type Amount = Sum<Term>;

export const ZERO: Amount = fixed(0);
export const ONE: Amount = fixed(1);
export const ENDLESS: Amount = fixed(Infinity);

/** With parameters at their defaults, nodes at rest, and random numbers at the middle of their range. */
export const editorValue = (amount: Amount): number => total(amount, (term) => term.value);

export const isZero = (amount: Amount): boolean => isSame(amount, ZERO);

export const isEndless = ({ constant }: Amount): boolean => constant === Infinity;

export function product(left: Amount, right: Amount): Amount {
  if (isFixed(left)) return scale(right, left.constant);
  if (isFixed(right)) return scale(left, right.constant);
  return single({ kind: "*", left, right, value: editorValue(left) * editorValue(right) });
}

export function quotient(left: Amount, right: Amount): Amount {
  if (isFixed(right) || isZero(left)) return scale(left, 1 / editorValue(right));
  return single({ kind: "/", left, right, value: editorValue(left) / editorValue(right) });
}

export function longest(left: Amount, right: Amount): Amount {
  if (isEndless(left) || isZero(right)) return left;
  if (isEndless(right) || isZero(left)) return right;
  const gap = add(left, right, -1);
  if (isFixed(gap)) return gap.constant > 0 ? left : right;
  return single({ kind: "max", left, right, value: Math.max(editorValue(left), editorValue(right)) });
}

export function rounded(inner: Amount): Amount {
  const value = Math.round(editorValue(inner));
  return isFixed(inner) ? fixed(value) : single({ kind: "round", inner, value });
}
