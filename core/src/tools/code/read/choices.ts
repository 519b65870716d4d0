import { single } from "../sum.js";
import { Branch, matchesState, type State, stateOf } from "./branch.js";
import { holdsMotion } from "./members.js";
import { estimate, sumOf } from "./numbers.js";
import type { Reader } from "./reader.js";
import type { Exit, Range } from "./syntax.js";
import { type Known, numeric, type Unknown } from "./values.js";

/** Sets a variable, or a member by its label after a dot. */
export function store(name: string, value: Known, { branch, scope }: Reader): void {
  if (branch && !branch.declared.has(name) && !branch.assigned.has(name)) branch.assigned.set(name, scope.get(name));
  scope.assign(name, value);
}

/** A variable, or a member by its label after a dot. */
export function load(name: string, { branch, scope, draft }: Reader): Known | undefined {
  const value = scope.get(name);
  const guess = value && draft.openChoices.get(value);
  if (guess) draft.guesses.push(guess);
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
  if (value.kind === "unknown") return value.isNull ? { ...value, isNull: false } : value;
  reader.guess(source, takesFirst(name));
  return value;
}

/** The guess waits until the function uses the value. A member may be used anywhere. */
function firstChoice(name: string, value: Known, source: Range, reader: Reader): Known {
  if (reader.scope.isLocal(name) || !holdsMotion(value))
    reader.draft.openChoices.set(value, [source, takesFirst(name)]);
  else reader.guess(source, takesFirst(name));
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
    const branch = (reader.branch = new Branch(outer, ways));
    way();
    const { exit } = reader;
    reader.exit = undefined;
    branch.hasReturned = exit === "return";
    for (const [value, { name, before }] of branch.seen) {
      if (matchesState(value, before)) continue;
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
    if (value.kind === "list") value.openAs = name.replace(/^\./, "");
    firstChoice(name, value, source, reader);
  }
  for (const [name, value] of values) {
    const isSimple = value.kind === "number" || value.kind === "literal" || value.kind === "unknown";
    store(name, (isSimple ? undecided : firstChoice)(name, value, source, reader), reader);
  }
  return exits;
}
