import { type Node, type ParseError, parseTree } from "jsonc-parser";
import { parseJson } from "../../format/parse.js";
import { mustBe } from "../../model/fault.js";
import { type Dictionary, isDictionary, SheetFault } from "./sheet.js";

const written = new WeakMap<object, [string, unknown][]>();

/** An object's entries as the file has them. JavaScript's own order puts "10" before "01", and has each key once. */
export const entriesOf = (object: Dictionary): [string, unknown][] => written.get(object)!;

function valueIn({ type, value, children = [] }: Node): unknown {
  if (type === "array") return children.map(valueIn);
  if (type !== "object") return value;
  const entries = children.map(({ children: pair }): [string, unknown] => [pair![0]!.value, valueIn(pair![1]!)]);
  const object = Object.fromEntries(entries);
  written.set(object, entries);
  return object;
}

const TEXT_OR_ODD_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"?|-?\b(?:nan|inf|NaN|Infinity)\b/gs;

/** Aseprite writes the line breaks of user data as they are, and a number that is none as C does. Python has its own words. */
const mended = (text: string): string =>
  text.replace(TEXT_OR_ODD_NUMBER, (found) =>
    found[0] === '"' ? found.replace(/\p{Cc}/gu, (control) => JSON.stringify(control).slice(1, -1)) : "null",
  );

/** Comments and a comma after the last item are taken too. */
export function parseInOrder(text: string): unknown {
  const errors: ParseError[] = [];
  try {
    const tree = parseTree(mended(text), errors, { allowTrailingComma: true });
    if (tree && !errors.length) return valueIn(tree);
  } catch (error) {
    if (error instanceof RangeError) throw new SheetFault("", "not a sprite sheet: it is nested too deeply");
    throw error;
  }
  // This throws, with the line and the column.
  return parseJson(text);
}

export function numberIn(owner: unknown, key: string, place: string): number {
  const value = isDictionary(owner) ? owner[key] : undefined;
  const number = typeof value === "string" && value.trim() ? Number(value) : value;
  if (Number.isFinite(number)) return number as number;
  throw new SheetFault(`${place}.${key}`, value === undefined ? "is missing" : mustBe("a number", value));
}

/** The numbers of these keys, in their order. */
export const numbersIn = (owner: unknown, keys: string[], place: string): number[] =>
  keys.map((key) => numberIn(owner, key, place));

export const BOX = ["x", "y", "w", "h"];

/** A name, which some tools write as a number. */
export const textOf = (value: unknown): string | undefined =>
  typeof value === "string" || typeof value === "number" ? `${value}` : undefined;

/** Nothing, if it is not a list. */
export const itemsOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
