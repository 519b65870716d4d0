import { FormatError } from "./format-error.js";
import { LIMITS } from "./limits.js";

export { FormatError };

export type Key = string | number;

/** An object or a list. */
export const isNested = (value: unknown): value is object => typeof value === "object" && !!value;

/** A FormatError whose path has yet to be found. */
class Fault extends FormatError {
  constructor(
    reason: string,
    readonly owner?: object,
    readonly key?: Key,
  ) {
    super("$", reason);
  }
}

/** Throws a FormatError for `owner`, or for its field `key`. */
export function fail(reason: string, owner?: object, key?: Key): never {
  throw new Fault(reason, owner, key);
}

/** Runs `work`, and gives what `fail` throws its path from `root`. It is searched for then, so valid files pay nothing. */
export function locatingFaults<Result>(root: unknown, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw error instanceof Fault ? new FormatError(pathOf(root, error.owner, error.key), error.reason) : error;
  }
}

/** The JSON path from `root` to `owner`, or to its field `key`. */
export function pathOf(root: unknown, owner?: object, key?: Key): string {
  // The bounds on depth and steps end the search in an object that contains itself.
  let stepsLeft = 2 * LIMITS.parts;
  function pathFrom(part: unknown, depth: number): string | undefined {
    if (part === owner) return "";
    if (!isNested(part) || depth > 3 * LIMITS.nesting || stepsLeft-- < 0) return undefined;
    let rest: string | undefined;
    const index = Object.values(part).findIndex((inner) => (rest = pathFrom(inner, depth + 1)) !== undefined);
    return index < 0 ? undefined : step(Array.isArray(part) ? index : Object.keys(part)[index]!) + rest;
  }
  const path = `$${(owner && pathFrom(root, 0)) ?? ""}${key === undefined ? "" : step(key)}`;
  return path.length > 400 ? `${path.slice(0, 200)}…${path.slice(-100)}` : path;
}

/** For a wrong name or parameter in a call, as opposed to a fault in a file. */
export function refuse(reason: string): never {
  throw new Error(reason);
}

const step = (key: Key): string => (/^[a-z_]\w*$/i.test(`${key}`) ? `.${key}` : `[${quote(key)}]`);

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
