import { type Field, numberFault } from "../../../actions/fields.js";
import { clamp } from "../../../math/time.js";
import type { Value } from "../../../model/action.js";
import { quote } from "../../../model/fault.js";
import { LIMITS } from "../../../model/limits.js";
import { add, fixed, formula, isFixed, type Sum, single, tidy, total } from "../sum.js";
import type { Reader } from "./reader.js";
import type { Range } from "./syntax.js";
import { constantOf, type Known, type Numeric, numeric, type Term, type Unknown } from "./values.js";

const MOST_LABEL = 80;

export const shortened = (label: string): string =>
  label.length > MOST_LABEL ? `${label.slice(0, MOST_LABEL - 1)}…` : label;

/** The one term of the function being read that has this label. */
export function termFor(reader: Reader, term: Term): Numeric {
  const { terms } = reader.draft;
  if (!terms.has(term.label)) terms.set(term.label, term);
  return numeric(single(terms.get(term.label)!));
}

export const labelOf = (sum: Sum<Term>): string => shortened(formula(sum, ({ label }) => label, String));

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
  [/(count|times|loops)$/i, 3],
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
  const value = term.value ?? term.compute?.() ?? hinted(term, reader) ?? usual;
  term.value = Math.abs(value) <= LIMITS.magnitude ? tidy(value) : usual;
  return term.value;
}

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
  const work = (): number => compute(...operands.map((operand) => estimate(operand, reader)));
  return termFor(reader, { label: shortened(label), origin: "", compute: work });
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
    const label = term.label || "value";
    term.key = `\0${reader.params.size}`;
    reader.params.set(term.key, { label, fallback });
    reader.guess(
      source,
      `${quote(label)} is known only when the game runs, so it is a parameter: ${quote(fallback)} for now`,
    );
  }
  return term.key;
}

/** A number for a field of an action: a constant where the code has one, else a parameter. */
export function valueFor(known: Known | undefined, field: Field, source: Range, reader: Reader): Value {
  const usual = field.unit === "px" || field.unit === "°" ? Number(field.initial) || 100 : Number(field.initial ?? 1);
  const sum = sumOf(known, reader);
  if (!sum || isFixed(sum)) {
    const given = sum && tidy(sum.constant);
    const value = given === undefined ? (field.unit === "px" ? 0 : usual) : fitted(given, field, usual);
    if (value !== given)
      reader.guess(source, `${reader.report.excerpt(source)}: ${given ?? "a missing number"} is taken for ${value}`);
    return value;
  }
  const fits = (value: number): boolean => !numberFault(field, field.whole ? Math.round(value) : value);
  const [[term, factor], other] = [...sum.terms] as [[Term, number], unknown];
  const [times, plus] = [tidy(factor), tidy(sum.constant)];
  if (!other && Math.abs(times) + Math.abs(plus) <= LIMITS.magnitude) {
    const ends = term.range?.map((end) => tidy(end * times + plus));
    if (ends?.every((end) => !numberFault({ ...field, whole: false }, end))) return { random: [ends[0]!, ends[1]!] };
    const isOpen = term.value === undefined && !term.compute;
    if (isOpen && !fits(defaultOf(term, reader, usual) * times + plus)) term.value = tidy((usual - plus) / times);
    const fallback = defaultOf(term, reader, usual);
    if (fits(fallback * times + plus)) {
      return { param: paramFor(term, fallback, source, reader), ...(times !== 1 && { times }), ...(plus && { plus }) };
    }
  }
  const value = fitted(tidy(estimate(sum, reader, usual)), field, usual);
  const [whole] = termFor(reader, { label: `${labelOf(sum)} ${value}`, origin: "" }).sum.terms.keys();
  whole!.label = labelOf(sum);
  return { param: paramFor(whole!, value, source, reader) };
}
