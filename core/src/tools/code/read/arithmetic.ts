import { lookUp } from "../names.js";
import { add, fixed, isFixed, type Sum, scale, single } from "../sum.js";
import { derived, drawLabel, estimate, labelOf, partOf, shortened, sumOf } from "./numbers.js";
import type { Call, Reader } from "./reader.js";
import { literal, textOf } from "./text.js";
import { constantOf, isNothing, type Known, numeric, stringOf, type Term, table } from "./values.js";

const OPERATIONS: Record<string, (a: number, b: number) => number> = {
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  "%": (a, b) => a % b,
  "//": (a, b) => Math.floor(a / b),
  "^": (a, b) => a ** b,
  "**": (a, b) => a ** b,
  "<<": (a, b) => a << b,
  ">>": (a, b) => a >> b,
  "|": (a, b) => a | b,
  "&": (a, b) => a & b,
};

const COMPARISONS: Record<string, (a: number, b: number) => boolean> = {
  "<": (a, b) => a < b,
  ">": (a, b) => a > b,
  "<=": (a, b) => a <= b,
  ">=": (a, b) => a >= b,
  "==": (a, b) => a === b,
  "!=": (a, b) => a !== b,
};

const MOST_TERMS = 16;

const operand = (sum: Sum<Term>): string => labelOf(sum).replace(/^.* [-+*/%] .*$/s, "($&)");

function onNumbers(operator: string, a: Sum<Term>, b: Sum<Term>, reader: Reader): Known | undefined {
  if (operator === "+" || operator === "-") {
    const sum = add(a, b, operator === "+" ? 1 : -1);
    return sum.terms.size > MOST_TERMS ? derived(reader, labelOf(sum), [sum], Number) : numeric(sum);
  }
  if (operator === "*" && (isFixed(a) || isFixed(b)))
    return numeric(isFixed(a) ? scale(b, a.constant) : scale(a, b.constant));
  if (operator === "/" && isFixed(b) && !isFixed(a) && b.constant) return numeric(scale(a, 1 / b.constant));
  const compute =
    operator === "^" && reader.language !== "lua" ? (x: number, y: number) => x ^ y : lookUp(OPERATIONS, operator);
  const [only] = a.terms.keys();
  // `rand() % 10` is about 5.
  if (operator === "%" && only?.label.startsWith("rand"))
    return derived(reader, `${operand(a)} % ${operand(b)}`, [a, b], (_, n) => Math.floor(n / 2));
  const modulo =
    operator === "%" && reader.language === "lua" ? (x: number, y: number) => x - Math.floor(x / y) * y : compute;
  return modulo && derived(reader, `${operand(a)} ${operator} ${operand(b)}`, [a, b], modulo);
}

/** For texts, truths and nulls. Undefined where it is not known, and for two numbers. */
function equal(left: Known, right: Known): boolean | undefined {
  if (!isNothing(left) && !isNothing(right))
    return left.kind === "literal" && right.kind === "literal" ? left.value === right.value : undefined;
  const other = isNothing(left) ? right : left;
  // In C++ NULL is 0.
  return isNothing(other) || (other.kind === "unknown" || constantOf(other) === 0 ? undefined : false);
}

/** Undefined where nothing can be told of the result. */
export function combine(operator: string, left: Known, right: Known, reader: Reader): Known | undefined {
  const [a, b] = [constantOf(left), constantOf(right)];
  const compare = lookUp(COMPARISONS, operator);
  const isEqual = /^[!=]=$/.test(operator) ? equal(left, right) : undefined;
  if (isEqual !== undefined) return { kind: "literal", value: isEqual === (operator === "==") };
  if (compare) return a === undefined || b === undefined ? undefined : { kind: "literal", value: compare(a, b) };
  if (operator === ".." || [left, right].some((side) => stringOf(side) !== undefined)) {
    const parts = [textOf(left), textOf(right)];
    return parts.includes(undefined) ? undefined : literal(parts.join(""));
  }
  if (left.kind === "record" || right.kind === "record") {
    const part = (side: Known, name: string): Known | undefined =>
      side.kind === "record" || /[+-]/.test(operator) ? partOf(side, name, reader) : side;
    const [x, y] = ["x", "y"].map((name) => {
      const [first, second] = [left, right].map((side) => sumOf(part(side, name), reader));
      return first && second && onNumbers(operator, first, second, reader);
    });
    return x && y && table({ x, y });
  }
  const [first, second] = [sumOf(left, reader), sumOf(right, reader)];
  const result = first && second && onNumbers(operator, first, second, reader);
  const areIntegers = [left, right].every((side) => side.kind === "number" && side.isInteger);
  return areIntegers && constantOf(result) !== undefined ? numeric(Math.trunc(constantOf(result)!), true) : result;
}

const FUNCTIONS: Record<string, (...values: number[]) => number> = {
  ...Object.fromEntries(
    (["abs", "sqrt", "pow", "sin", "cos", "tan", "atan", "atan2", "min", "max", "floor", "ceil", "round"] as const).map(
      (name) => [name, Math[name]],
    ),
  ),
  fabs: Math.abs,
  lround: Math.round,
  fmod: (a, b) => a % b,
  clamp: (value, low, high) => Math.min(Math.max(value, low), high),
  rad: (degrees) => (degrees * Math.PI) / 180,
  deg: (radians) => (radians * 180) / Math.PI,
};

const SYNONYMS: Record<string, string> = {
  ccdegreestoradians: "rad",
  ccradianstodegrees: "deg",
  axdegreestoradians: "rad",
  axradianstodegrees: "deg",
};

/** A number that differs every time. Its default is the middle of its range. */
function random(name: string, sums: Sum<Term>[], { syntax, reader }: Call): Known {
  const label = shortened(
    reader.report
      .excerpt(syntax)
      .replace(/^(?:\w+(?:::|\.))+/, "")
      .replace(/(?<=\d)f\b/g, ""),
  );
  const isSigned = /minus1/.test(name);
  const [low, high] =
    sums.length > 1 ? sums : [fixed(isSigned ? -1 : +(reader.language === "lua" && sums.length)), sums[0] ?? fixed(1)];
  const compute = (): number => (estimate(low!, reader) + estimate(high!, reader)) / 2;
  return numeric(single({ label: drawLabel(label, reader), origin: "", compute }));
}

/** `name` is in lower case, without its namespace. */
export function calculate(name: string, call: Call): Known | undefined {
  const { args, reader } = call;
  const compute = lookUp(FUNCTIONS, lookUp(SYNONYMS, name) ?? name) ?? lookUp(FUNCTIONS, name.replace(/f$/, ""));
  const isRandom =
    /^(cc|ax|arc4|get)?rand(om)?(01|0to1|minus11|minus1to1|int|real|range|rangeint|num|number|uniform)?$/.test(name);
  if (!compute && !isRandom) return undefined;
  const sums = args.map((arg) => sumOf(arg, reader));
  if (!sums.every((sum) => !!sum)) return undefined;
  if (!compute) return random(name, sums, call);
  const [only] = sums;
  // A count is rounded anyway, so a parameter can stay itself.
  if (only && !isFixed(only) && (name.endsWith("round") || (name === "floor" && only.constant % 1 === 0.5))) {
    return numeric(name === "floor" ? add(only, fixed(-0.5)) : only);
  }
  return derived(reader, `${name}(${sums.map(labelOf).join(", ")})`, sums, compute);
}
