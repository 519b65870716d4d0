import { single } from "../sum.js";
import { estimate, sumOf } from "./numbers.js";
import type { Reader } from "./reader.js";
import type { Exit, Range } from "./syntax.js";
import { type Known, numeric, type Unknown } from "./values.js";

/** The own fields of a value that code changes in place, with copies of its collections. */
type State = Record<string, unknown>;

const CHANGING = ["kind", "items", "fields", "links", "action", "decorations", "target", "speed"];

function stateOf(value: Known | State): State {
  const copy = (part: unknown): unknown =>
    Array.isArray(part) ? [...part] : part instanceof Map ? new Map(part) : part;
  return Object.fromEntries(CHANGING.flatMap((key) => (key in value ? [[key, copy((value as State)[key])]] : [])));
}

function isIn(value: Known, state: State): boolean {
  const row = (part: unknown): unknown[] =>
    Array.isArray(part) ? part : part instanceof Map ? [...part.values()] : [part];
  return CHANGING.every((key) => {
    const [now, then] = [row((value as State)[key]), row(state[key])];
    return now.length === then.length && now.every((item, index) => item === then[index]);
  });
}

/** Code that only the game can decide to run, and what it has changed so far. */
export class Branch {
  /** What each variable held before the branch assigned it. */
  readonly assigned = new Map<string, Known | undefined>();
  /** The lists, points, actions and tweens that it has reached through variables, as it found them. */
  readonly seen = new Map<Known, { name: string; before: State }>();
  /** Its own variables, which nothing after it depends on. */
  readonly declared = new Set<string>();
  isOver = false;

  constructor(readonly outer: Branch | undefined) {}

  watch(name: string, value: Known): void {
    if (!/^(list|record|chain|action)$/.test(value.kind) || this.declared.has(name) || this.seen.has(value)) return;
    this.seen.set(value, { name, before: stateOf(value) });
    this.outer?.watch(name, value);
  }
}

/** Sets a variable, or a member by its label after a dot. */
export function store(name: string, value: Known, { branch, scope }: Reader): void {
  if (branch && !branch.declared.has(name) && !branch.assigned.has(name)) branch.assigned.set(name, scope.get(name));
  scope.assign(name, value);
}

/** A variable, or a member by its label after a dot. */
export function load(name: string, { branch, scope }: Reader): Known | undefined {
  const value = scope.get(name);
  if (value) branch?.watch(name, value);
  return value;
}

const takesFirst = (name: string): string =>
  `${name.replace(/^\./, "")} is decided by the game: its first choice is taken`;

/** A value that depends on a choice. A number or a text becomes a parameter, with this one for its default. */
export function undecided(name: string, value: Known, source: Range, reader: Reader): Known {
  const label = name.replace(/^\./, "");
  const unknown: Unknown = { kind: "unknown", label, path: [label], source };
  if (value.kind === "number")
    return numeric(single({ label, origin: "", value: estimate(sumOf(value, reader)!, reader) }));
  if (value.kind === "literal") return { ...unknown, fallback: value };
  if (value.kind !== "unknown") reader.guess(source, takesFirst(name));
  return value;
}

/**
 * Follows each of `ways` from the same start. Whatever they change keeps what the first to change it gave,
 * unless that one returned. Gives how each way left the statements around it, if it did.
 */
export function tryEach(ways: (() => void)[], source: Range, reader: Reader): (Exit | undefined)[] {
  const { branch: outer, scope } = reader;
  const values = new Map<string, Known>();
  const states = new Map<Known, [name: string, after: State]>();
  const exits = ways.map((way) => {
    const branch = (reader.branch = new Branch(outer));
    way();
    const { exit } = reader;
    reader.exit = undefined;
    branch.isOver = true;
    for (const [value, { name, before }] of branch.seen) {
      if (isIn(value, before)) continue;
      if (exit !== "return" && !states.has(value)) states.set(value, [name, stateOf(value)]);
      Object.assign(value, before);
    }
    for (const [name, before] of branch.assigned) {
      const value = scope.get(name);
      if (value && value !== before && exit !== "return" && !values.has(name)) values.set(name, value);
      scope.assign(name, before);
    }
    return exit;
  });
  reader.branch = outer;
  for (const [value, [name, after]] of states) {
    Object.assign(value, after);
    reader.guess(source, takesFirst(name));
  }
  for (const [name, value] of values) store(name, undecided(name, value, source, reader), reader);
  return exits;
}
