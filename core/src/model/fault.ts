import { FormatError } from "./format-error.js";
import { LIMITS } from "./limits.js";

export { FormatError };

export type Key = string | number;

/** An object or a list. */
export const isNested = (value: unknown): value is object => typeof value === "object" && !!value;

let currentRoot: unknown;
let stepsLeft = 0;

/** Runs `work`, in which `fail` gives paths from `root`. They are searched for then, so valid files pay nothing. */
export function locatingFaults<Result>(root: unknown, work: () => Result): Result {
  const outer = currentRoot;
  currentRoot = root;
  try {
    return work();
  } finally {
    currentRoot = outer;
  }
}

/** The JSON path from `root` to `owner`, or to its field `key`. */
export function pathOf(root: unknown, owner?: object, key?: Key): string {
  stepsLeft = 2 * LIMITS.parts;
  const path = `$${(owner && pathTo(owner, root, 0)) ?? ""}${key === undefined ? "" : step(key)}`;
  return path.length > 400 ? `${path.slice(0, 200)}…${path.slice(-100)}` : path;
}

/** Throws a FormatError for `owner`, or for its field `key`. */
export function fail(reason: string, owner?: object, key?: Key): never {
  throw new FormatError(pathOf(currentRoot, owner, key), reason);
}

/** For a wrong name or parameter in a call, as opposed to a fault in a file. */
export function refuse(reason: string): never {
  throw new Error(reason);
}

const step = (key: Key): string => (/^[a-z_]\w*$/i.test(`${key}`) ? `.${key}` : `[${quote(key)}]`);

/** The bounds on depth and steps end the search in an object that contains itself. */
function pathTo(wanted: object, from: unknown, depth: number): string | undefined {
  if (from === wanted) return "";
  if (!isNested(from) || depth > 3 * LIMITS.nesting || stepsLeft-- < 0) return undefined;
  let rest: string | undefined;
  const index = Object.values(from).findIndex((inner) => (rest = pathTo(wanted, inner, depth + 1)) !== undefined);
  return index < 0 ? undefined : step(Array.isArray(from) ? index : Object.keys(from)[index]!) + rest;
}

/** A short description of any value, for messages. */
export function quote(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.length > 60 ? `${value.slice(0, 60)}…` : value);
  if (Array.isArray(value)) return `a list of ${value.length}`;
  return isNested(value) ? "an object" : String(value);
}

export const mustBe = (what: string, value: unknown): string => `must be ${what}, but is ${quote(value)}`;

export const pastLimit = (limit: number, unit: string): string => `past the limit of ${limit} ${unit}`;

export function badArgument(name: string, rule: string, value: unknown): never {
  throw new RangeError(`${name} ${mustBe(rule, value)}`);
}
