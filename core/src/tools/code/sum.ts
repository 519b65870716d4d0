/** A number that may depend on values known only when the game runs: `constant` + Σ factor × term. */
export interface Sum<Term> {
  constant: number;
  terms: ReadonlyMap<Term, number>;
}

const NO_TERMS: ReadonlyMap<never, number> = new Map<never, number>();
const NOISE = 1e-12;

export const fixed = (constant: number): Sum<never> => ({ constant, terms: NO_TERMS });

export const single = <Term>(term: Term): Sum<Term> => ({ constant: 0, terms: new Map([[term, 1]]) });

export const isFixed = ({ terms }: Sum<unknown>): boolean => !terms.size;

/** `a` + `b` × `factor`. */
export function add<Term>(a: Sum<Term>, b: Sum<Term>, factor = 1): Sum<Term> {
  const terms = new Map(a.terms);
  for (const [term, share] of b.terms) {
    const total = (terms.get(term) ?? 0) + share * factor;
    if (Math.abs(total) < NOISE) terms.delete(term);
    else terms.set(term, total);
  }
  return { constant: a.constant + b.constant * factor, terms };
}

export const subtract = <Term>(a: Sum<Term>, b: Sum<Term>): Sum<Term> => add(a, b, -1);

export const scale = <Term>(sum: Sum<Term>, factor: number): Sum<Term> => add<Term>(fixed(0), sum, factor);

export function isSame<Term>(a: Sum<Term>, b: Sum<Term>): boolean {
  const gap = subtract(a, b);
  return isFixed(gap) && Math.abs(gap.constant) < 1e-9;
}

export function total<Term>({ constant, terms }: Sum<Term>, termValue: (term: Term) => number): number {
  let result = constant;
  for (const [term, factor] of terms) result += factor * termValue(term);
  return result;
}

/** Drops the noise of floating-point arithmetic, and the sign of −0. */
export const tidy = (value: number): number => Number(value.toPrecision(12)) + 0;

/** As arithmetic, such as `width / 2 - 10`. */
export function formula<Term>(
  { constant, terms }: Sum<Term>,
  nameOf: (term: Term) => string,
  literal: (value: number) => string,
): string {
  const parts = [...terms].map(([term, factor]): [number, string] => {
    const size = tidy(Math.abs(factor));
    const divisor = tidy(1 / Math.abs(factor));
    const name = nameOf(term);
    if (size === 1) return [factor, name];
    return [factor, Number.isInteger(divisor) ? `${name} / ${literal(divisor)}` : `${name} * ${literal(size)}`];
  });
  const rest = Math.abs(constant) < NOISE ? 0 : tidy(constant);
  if (rest || !parts.length)
    parts.splice(parts[0] && parts[0][0] < 0 ? 0 : parts.length, 0, [rest, literal(Math.abs(rest))]);
  return parts.map(([sign, text], index) => (index ? (sign < 0 ? " - " : " + ") : sign < 0 ? "-" : "") + text).join("");
}
