import { lookUp } from "../names.js";
import { partOf } from "./numbers.js";
import { pointArithmetic } from "./points.js";
import type { Call } from "./reader.js";
import { type Known, numeric, stringOf, type Table, table } from "./values.js";

const ZERO = numeric(0);

const numbers = (names: string, ...values: number[]): Table =>
  table(Object.fromEntries(names.split(" ").map((name, index) => [name, numeric(values[index]!)])));

const COLOURS: Record<string, number[]> = {
  white: [255, 255, 255],
  black: [0, 0, 0],
  red: [255, 0, 0],
  green: [0, 255, 0],
  blue: [0, 0, 255],
  yellow: [255, 255, 0],
  magenta: [255, 0, 255],
  cyan: [0, 255, 255],
  orange: [255, 127, 0],
  gray: [166, 166, 166],
};

const POINTS: Record<string, number[]> = { zero: [0, 0, 0], one: [1, 1, 1], unitx: [1, 0, 0], unity: [0, 1, 0] };

/** A constant of the engine or of the language. `name` is its whole path in lower case, without marks or namespace. */
export function constantNamed(name: string): Known | undefined {
  const [, share] = /^(?:mpi|mathpi)([24])?$/.exec(name) ?? ["", "none"];
  if (share !== "none") return numeric(Math.PI / Number(share ?? 1));
  const point = lookUp(POINTS, /^(?:cc)?(?:vec[23]|point|size)(\w+)$/.exec(name)?.[1] ?? "");
  const colour = lookUp(COLOURS, /^(?:cc|color(?:3b|4b|32)?|displaycolor)(\w+)$/.exec(name)?.[1] ?? "");
  return point ? numbers("x y z", ...point) : colour && numbers("r g b", ...colour);
}

/** Floats, whatever they were made from. */
function shape(names: string, { args, reader }: Call): Known {
  const [only] = args;
  const isCopy = args.length === 1 && only!.kind !== "literal" && (only!.kind !== "number" || only!.sum.terms.size > 0);
  const entries = names.split(" ").map((name, index): [string, Known | undefined] => {
    const part = isCopy ? (name === "z" ? ZERO : partOf(only, name, reader)) : (args[index] ?? ZERO);
    return [name, part?.kind === "number" ? numeric(part.sum) : part];
  });
  return table(Object.fromEntries(entries));
}

function colour(call: Call): Known {
  const hex = /^#?([\da-f]{6})/i.exec(stringOf(call.args[0]) ?? "")?.[1];
  return hex
    ? numbers("r g b", ...[0, 2, 4].map((at) => Number.parseInt(hex.slice(at, at + 2), 16)))
    : shape(call.args.length > 3 ? "r g b a" : "r g b", call);
}

/** A point, size, rectangle or colour. `name` is in lower case, without its namespace. */
export function construct(name: string, call: Call): Known | undefined {
  if (/^(vec[23]|(cc)?point(make)?|ccp|p|v[23])$/.test(name)) return shape("x y z", call);
  if (/^(cc)?size(make)?$/.test(name)) return shape("width height", call);
  if (/^(cc)?rect(make)?$/.test(name)) return shape("x y width height", call);
  if (/^(color(3b|4b|32)?|ccc[34]|c[34]b)$/.test(name)) return colour(call);
  const [, operation] = /^(?:ccp|p)(\w+)$/.exec(name) ?? [];
  return operation ? pointArithmetic(operation, call.args, call) : undefined;
}
