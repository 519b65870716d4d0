import { type Field, numberFault } from "../../../actions/fields.js";
import { clamp } from "../../../math/time.js";
import type { Value } from "../../../model/action.js";
import { LIMITS } from "../../../model/limits.js";
import { add, fixed, formula, isFixed, type Sum, single, tidy, total } from "../sum.js";
import type { Reader } from "./reader.js";
import type { Range } from "./syntax.js";
import { constantOf, type Known, type List, type Numeric, numeric, type Term, type Unknown } from "./values.js";

const MOST_LABEL = 80;

/** Long labels mostly differ at their ends. */
export const shortened = (label: string): string =>
  label.length > MOST_LABEL
    ? `${label.slice(0, MOST_LABEL / 2 - 1)}…${label.slice(-MOST_LABEL / 2)}`.replace(/\p{Cs}/gu, "")
    : label;

/** The one term of the function being read that has this key. */
export function termFor(reader: Reader, term: Term, key = term.label): Numeric {
  const { terms } = reader.draft;
  if (!terms.has(key)) terms.set(key, term);
  return numeric(single(terms.get(key)!));
}

const serials = new WeakMap<Term, number>();
let lastSerial = 0;

/** Tells apart sums that read alike and are made of different terms, such as two draws of `random()`. */
function identityOf(sums: Sum<Term>[]): string {
  const terms = sums.flatMap((sum) => [...sum.terms.keys()]);
  for (const term of terms) if (!serials.has(term)) serials.set(term, ++lastSerial);
  return `${sums.map(({ constant, terms }) => [constant, ...terms.values()])} ${terms.map((term) => serials.get(term))}`;
}

/** The label of a call that gives another value each time. The second `random()` of a function is `random() #2`. */
export function drawLabel(label: string, { draft }: Reader): string {
  const count = (draft.draws.get(label) ?? 0) + 1;
  draft.draws.set(label, count);
  return count > 1 ? `${label} #${count}` : label;
}

export const labelOf = (sum: Sum<Term>): string => shortened(formula(sum, ({ label }) => label, String));

export const lengthOf = ({ items, openAs }: List, reader: Reader): Numeric =>
  openAs
    ? termFor(reader, { label: `${openAs}.length`, origin: "", value: items.length })
    : numeric(items.length, reader.language === "cpp");

/** A value as a number. Anything that cannot be one is undefined. */
export function sumOf(value: Known | undefined, reader: Reader): Sum<Term> | undefined {
  if (value?.kind === "number") return value.sum;
  if (value?.kind !== "unknown") return undefined;
  const preset = constantOf(value.fallback) ?? reader.members.get(value.path.at(-1)!);
  return termFor(reader, { label: value.label, origin: value.path.join("."), value: preset }).sum;
}

/** Defaults by the last words of a name. */
const HINTS: [RegExp, number][] = [
  [/(duration|time|delay|interval|dur|dt|seconds?)$/i, 0.5],
  [/(scale[xy]?|factor|ratio|rate)$/i, 1],
  [/(speed|velocity)$/i, 200],
  [/(distance|dist)$/i, 200],
  [/(width|height|size|radius)$/i, 100],
  [/(opacity|alpha)$/i, 255],
  [/(angle|rotation|degrees?)$/i, 90],
  [/(count|times|loops|\blength)$/i, 3],
  [/(\b[ijk]|index|idx)$/i, 1],
];

function hinted({ label, origin }: Term, { stage }: Reader): number | undefined {
  const about = `${origin} ${label}`;
  const isWide = /(\bx|width|cx|right|left)$/i.test(label);
  if (/(visible|screen)_?origin|\borigin\.[xy]$|(display|visibleRect)\W+(left|bottom)\b/i.test(about)) return 0;
  if (/(win|visible|screen|design|canvas|frame)\w*?(size|rect|width|height)|\bdisplay\./i.test(about)) {
    const share = /cent(er|re)|\bc[xy]$/i.test(label) ? 0.5 : 1;
    if (isWide || /(\by|height|cy|top)$/i.test(label)) return share * (isWide ? stage.width : stage.height);
  }
  return HINTS.find(([pattern]) => pattern.test(label))?.[1];
}

/** A term's default. `usual` is for one whose name says nothing. */
function defaultOf(term: Term, reader: Reader, usual = 1): number {
  term.isAssumed ||= term.value === undefined && !term.compute;
  const value = term.value ?? term.compute?.() ?? hinted(term, reader) ?? usual;
  term.value = Math.abs(value) <= LIMITS.magnitude ? tidy(value) : usual;
  return term.value;
}

const isAssumed = ({ terms }: Sum<Term>): boolean => [...terms.keys()].some((term) => term.isAssumed);

export const estimate = (sum: Sum<Term>, reader: Reader, usual?: number): number =>
  total(sum, (term) => defaultOf(term, reader, usual));

/** A term for arithmetic that the format cannot do on a parameter. */
export function derived(
  reader: Reader,
  label: string,
  operands: Sum<Term>[],
  compute: (...values: number[]) => number,
): Numeric {
  if (operands.every(isFixed)) return numeric(compute(...operands.map(({ constant }) => constant)));
  // The operands get their defaults now, so that a long chain of terms is never followed in one go.
  for (const { terms } of operands) for (const term of terms.keys()) if (term.compute) defaultOf(term, reader);
  const term: Term = {
    label: shortened(label),
    origin: "",
    compute() {
      const values = operands.map((operand) => estimate(operand, reader));
      term.isAssumed = operands.some(isAssumed);
      return compute(...values);
    },
  };
  return termFor(reader, term, `${term.label} ${identityOf(operands)}`);
}

export function memberOf(owner: Unknown, name: string, source: Range): Unknown {
  const isSelf = /^(this|self|cc|cocos2d|ax)$/.test(owner.label);
  // In Creator a component's `node` is what moves.
  const label = isSelf ? name : name === "node" ? owner.label : shortened(`${owner.label}.${name}`);
  return { kind: "unknown", label, path: [...owner.path.slice(-8), name], source };
}

const ALIASES: Record<string, string[]> = {
  x: ["x", "width"],
  y: ["y", "height"],
  width: ["width", "x"],
  height: ["height", "y"],
};
const PLACES: Record<string, number> = { x: 0, y: 1, z: 2, width: 0, height: 1, r: 0, g: 1, b: 2 };

/** A part of a point, a size or a colour. */
export function partOf(value: Known | undefined, name: string, reader: Reader): Known | undefined {
  const names = Object.hasOwn(ALIASES, name) ? ALIASES[name]! : [name];
  if (value?.kind === "record") return names.map((each) => value.fields.get(each)).find(Boolean);
  if (value?.kind === "unknown") {
    const member = memberOf(value, name, value.source);
    return reader.scope.get(`.${member.label}`) ?? { ...member, fallback: partOf(value.fallback, name, reader) };
  }
  if (!Object.hasOwn(PLACES, name)) return undefined;
  if (value?.kind === "list") return value.items[PLACES[name]!];
  if (value?.kind !== "number" || isFixed(value.sum)) return undefined;
  // `origin + offset` was taken for a sum of numbers, but is one of points.
  let sum: Sum<Term> = fixed(0);
  for (const [{ label, origin }, factor] of value.sum.terms) {
    const part = { label: shortened(`${label.includes(" ") ? `(${label})` : label}.${name}`), origin };
    sum = add(sum, termFor(reader, part).sum, factor);
  }
  return numeric(sum);
}

function fitted(
  value: number,
  { min = -LIMITS.magnitude, max = LIMITS.magnitude, whole, positive }: Field,
  usual: number,
): number {
  if (Number.isNaN(value) || (positive && value <= 0)) return usual;
  return clamp(whole ? Math.trunc(value) : value, min, max) + 0;
}

/** The key of the parameter for a term, or for text. */
export function paramFor(term: Term, fallback: number | string, source: Range, reader: Reader): string {
  if (!term.key) {
    term.key = `\0${reader.params.size}`;
    reader.params.set(term.key, { label: term.label || "value", fallback, source });
  }
  return term.key;
}

/** The most that an assumed default may come to. A name can mislead: `getSpeed()` may be a duration, and `size` a scale. */
const LARGEST_ASSUMED: Record<string, number> = { s: 5, "×": 4 };

const usualFor = ({ unit, initial }: Field): number =>
  unit === "px" || unit === "°" ? Number(initial) || 100 : Number(initial ?? 1);

/**
 * A number for a field of an action: a constant where the code has one, else a parameter.
 * `usual` is what the field gets where nothing better is known.
 */
export function valueFor(
  known: Known | undefined,
  field: Field,
  source: Range,
  reader: Reader,
  usual = usualFor(field),
): Value {
  const sum = sumOf(known, reader);
  if (!sum || isFixed(sum)) {
    const given = sum && tidy(sum.constant);
    const value = given === undefined ? (field.unit === "px" ? 0 : usual) : fitted(given, field, usual);
    if (value !== given)
      reader.guess(source, `${reader.report.excerpt(source)}: ${given ?? "a missing number"} is taken for ${value}`);
    return value;
  }
  const isSane = (value: number): boolean =>
    !isAssumed(sum) ||
    (Math.abs(value) <= (LARGEST_ASSUMED[field.unit ?? ""] ?? Infinity) && (value !== 0 || field.unit !== "×"));
  const fits = (value: number): boolean =>
    !numberFault(field, field.whole ? Math.round(value) : value) && isSane(value);
  const [[term, factor], other] = [...sum.terms] as [[Term, number], unknown];
  const [times, plus] = [tidy(factor), tidy(sum.constant)];
  if (!other && Math.abs(times) + Math.abs(plus) <= LIMITS.magnitude) {
    const ends = term.range?.map((end) => tidy(end * times + plus));
    if (ends?.every((end) => !numberFault({ ...field, whole: false }, end))) return { random: [ends[0]!, ends[1]!] };
    const isUsable = fits(defaultOf(term, reader, usual) * times + plus);
    if (!isUsable && term.isAssumed && !term.key) term.value = tidy((usual - plus) / times);
    const fallback = defaultOf(term, reader, usual);
    if (fits(fallback * times + plus)) {
      return { param: paramFor(term, fallback, source, reader), ...(times !== 1 && { times }), ...(plus && { plus }) };
    }
  }
  // In `width / 2 + offset`, the offset is not the whole way to the middle of the stage.
  const estimated = tidy(estimate(sum, reader, field.unit === "px" ? usualFor(field) : usual));
  const value = isSane(estimated) ? fitted(estimated, field, usual) : usual;
  const [whole] = termFor(
    reader,
    { label: labelOf(sum), origin: "" },
    `${identityOf([sum])} ${value}`,
  ).sum.terms.keys();
  return { param: paramFor(whole!, value, source, reader) };
}
