import type { Value } from "@actionline/core";
import { parseNumber, type Units } from "./parse-number";

type Named = Extract<Value, { param: string } | { builtin: string }>;

const RANGE = /\s*(?:…|\.{2,3}|\sto\s)\s*/;
const WORD = /[\p{L}\p{N}_]/u;

/** `text` split at each place where `name` stands as a word of its own. */
function around(text: string, name: string): string[] {
  const [first = "", ...rest] = text.split(name);
  const parts = [first];
  for (const after of rest) {
    if (WORD.test(parts.at(-1)!.slice(-1)) || WORD.test(after.slice(0, 1))) parts.push(parts.pop() + name + after);
    else parts.push(after);
  }
  return parts;
}

const BUILTINS = ["index", "count", "screenLeft", "screenRight", "screenTop", "screenBottom"] as const;

/** What each name stands for. A parameter called `count` hides the built-in value, which can still be typed as `#count`. */
const namesOf = (params: string[]): Map<string, Named> =>
  new Map<string, Named>([
    ...BUILTINS.flatMap((builtin) => [builtin, `#${builtin}`].map((name): [string, Named] => [name, { builtin }])),
    ...params.map((param): [string, Named] => [param, { param }]),
  ]);

function parseScaled(parts: string[], name: string, named: Named, units: Units): Value | string {
  const [zero, one, far] = [0, 1, 7].map((value) => parseNumber(parts.join(`(${value})`), units));
  const isSum = typeof zero === "number" && typeof one === "number" && typeof far === "number";
  if (!isSum || Math.abs(zero + 7 * (one - zero) - far) > 1e-9 * (1 + Math.abs(far)))
    return `Use one parameter, as in ${name} * 2 + 10`;
  const times = Number((one - zero).toFixed(9));
  return { ...named, ...(times !== 1 && { times }), ...(zero !== 0 && { plus: zero }) };
}

/**
 * What was typed as a number, a random range such as `-20..20`, or one of `params` or a built-in value with a factor and an offset; or why it is none.
 * `plain` reads a number as the field does, and `units` are for the arithmetic around a parameter.
 */
export function parseValue(
  typed: string,
  params: string[],
  plain: (text: string) => number | string,
  units: Units,
): Value | string {
  const text = typed.trim();
  const names = namesOf(params);
  if (names.has(text)) return names.get(text)!;
  const ends = text.split(RANGE).map(plain);
  const [low, high] = ends;
  if (ends.length <= 2 && ends.every((end) => typeof end === "number"))
    return high === undefined ? low! : { random: [low as number, high as number] };
  const name = [...names.keys()].sort((a, b) => b.length - a.length).find((each) => around(text, each).length > 1);
  if (name !== undefined) return parseScaled(around(text, name), name, names.get(name)!, units);
  const fault = ends.find((end) => typeof end === "string") ?? "A range has two ends, as in -20..20";
  const word = /is not a number$/.test(fault) && text.match(/[\p{L}_][\p{L}\p{N}_.]*/u)?.[0];
  const known = params.length ? ` (${params.join(", ")})` : "";
  return word ? `“${word}” is not a number or a parameter${known}. The link button makes a new one` : fault;
}
