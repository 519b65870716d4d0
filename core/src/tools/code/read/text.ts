import type { Reader } from "./reader.js";
import type { Syntax } from "./syntax.js";
import { constantOf, type Known, MOST_ITEMS, NOTHING, stringOf } from "./values.js";

// Only what it takes to put a frame's name together.

export const textOf = (value: Known | undefined): string | undefined =>
  stringOf(value) ?? constantOf(value)?.toString();

export const literal = (text: string | undefined): Known | undefined =>
  text === undefined ? undefined : { kind: "literal", value: text.slice(0, MOST_ITEMS) };

/** `printf`'s integers and text, and `{}` as fmt has it. */
export function formatted([pattern, ...args]: Known[]): Known | undefined {
  let isKnown = true;
  const fill = (zero: string | undefined, width: string | undefined): string => {
    const text = textOf(args.shift());
    isKnown &&= text !== undefined;
    return `${text}`.padStart(Number(width ?? 0), zero ? "0" : " ");
  };
  const value = stringOf(pattern)
    ?.replace(/%([0.]?)(\d{0,2})[lz]?[disu]/g, (_, zero, width) => fill(zero, width))
    .replace(/\{(?::(0?)(\d{0,2})d?)?\}/g, (_, zero, width) => fill(zero, width));
  return isKnown ? literal(value) : undefined;
}

/** `sprintf`, or 2.x's `initWithFormat`, which change a variable. */
export function printInto(variable: Syntax<"name">, args: Known[], { scope }: Reader): Known {
  const { name } = variable;
  scope.assign(name, formatted(args) ?? { kind: "unknown", label: name, path: [name], source: variable });
  return NOTHING;
}

/** A method of a text, or of a number that gives one. */
export function textMethod(owner: Known, name: string, args: Known[]): Known | undefined {
  const text = textOf(owner);
  const [first, second] = args.map(constantOf);
  if (name === "format") return formatted([owner, ...args]);
  if (/^(c_str|data|getCString|toString|asString)$/.test(name)) return literal(text);
  if (first === undefined) return undefined;
  if (name === "padStart") return literal(text?.padStart(Math.min(first, MOST_ITEMS), textOf(args[1])));
  return name === "slice" ? literal(text?.slice(first, second)) : undefined;
}
