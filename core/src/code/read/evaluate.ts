import { single } from "../sum.js";
import { combine } from "./arithmetic.js";
import {
  opaque,
  valueOfCall,
  valueOfIndex,
  valueOfMember,
  valueOfName,
  valueOfUnary,
  valuesOf,
} from "./expressions.js";
import { estimate, sumOf } from "./numbers.js";
import type { Reader } from "./reader.js";
import { lastName, type Syntax } from "./syntax.js";
import { type Known, NOTHING, numeric, Scope, truthOf } from "./values.js";
import { assign, called, declare, noteMember } from "./variables.js";

// Works out what expressions are worth by following the syntax. No code of the text is ever run.

/** A loop is followed lap by lap up to this many. */
const MOST_LAPS = 200;
/** Past this many steps in all, loops are no longer followed. */
const MOST_STEPS = 300_000;

const madeSoFar = ({ draft }: Reader): number => draft.made.length + draft.runs.length;

export function runStatements(statements: Syntax[], reader: Reader): void {
  for (const statement of statements) {
    const before = madeSoFar(reader);
    const value = statement.kind === "assign" ? undefined : evaluate(statement, reader);
    const isIdle =
      statement.kind === "assign"
        ? !assign(statement, evaluate(statement.value, reader), reader)
        : value!.kind === "unknown" &&
          !reader.covered[statement.kind === "call" ? statement.callee.to - 1 : statement.from];
    if (isIdle && (statement.kind !== "assign" || madeSoFar(reader) === before)) reader.draft.idle.push(statement);
  }
}

/** Follows every branch of a choice that only the game can make. Variables keep what the first gave them. */
function everyBranch(syntax: Syntax<"choice">, reader: Reader): void {
  const { draft, changes: outer } = reader;
  const chosen = new Map<string, Known>();
  const moved = new Set<string>();
  const about = syntax.test ? `the test ${reader.report.excerpt(syntax.test)}` : "a switch";
  for (const branch of syntax.branches) {
    const changes = (reader.changes = new Map());
    const first = draft.runs.length;
    runStatements([branch], reader);
    const runs = draft.runs.slice(first);
    for (const run of runs) {
      const isRival = moved.has(run.target);
      if (isRival) run.action = { ...run.action, disabled: true };
      if (!run.isConditional || isRival)
        reader.guess(
          run.source,
          `it runs only as ${about} decides${isRival ? ", instead of an earlier one: its track is disabled" : ""}`,
        );
      run.isConditional = true;
    }
    for (const { target } of runs) moved.add(target);
    for (const [name, before] of changes) {
      const value = reader.scope.get(name);
      if (value && !chosen.has(name)) chosen.set(name, value);
      if (before) reader.scope.assign(name, before);
      if (!outer?.has(name)) outer?.set(name, before);
    }
  }
  reader.changes = outer;
  for (const [name, value] of chosen) reader.scope.assign(name, undecided(name, value, syntax, reader));
}

/** A number that depends on a choice is a parameter, with the first branch's for a default. */
function undecided(label: string, value: Known, syntax: Syntax<"choice">, reader: Reader): Known {
  const sum = value.kind === "number" && sumOf(value, reader);
  if (sum) return numeric(single({ label: label.replace(/^\./, ""), origin: "", value: estimate(sum, reader) }));
  if (value.kind !== "unknown" && value.kind !== "literal")
    reader.guess(syntax, `${label.replace(/^\./, "")} depends on a test: its first branch is taken`);
  return value.kind === "literal" && typeof value.value === "boolean" ? opaque(syntax, reader) : value;
}

function choose(syntax: Syntax<"choice">, reader: Reader): Known {
  const { test, branches, isValue } = syntax;
  const found = test && evaluate(test, reader);
  // C++ can declare a variable in a test.
  const value = test?.kind === "block" ? undefined : found;
  const truth = reader.language === "lua" && value?.kind === "number" ? true : truthOf(value);
  const taken = truth === undefined ? undefined : branches.slice(+!truth, +!truth + 1);
  if (isValue) {
    const results = (taken ?? branches).map((branch) => evaluate(branch, reader));
    return taken ? results[0]! : undecided(reader.report.excerpt(syntax), results[0]!, syntax, reader);
  }
  // `if (duration === undefined) duration = 1` gives an argument its default.
  const [only] = branches;
  const tested =
    test?.kind === "binary" && test.operator === "==" && test.left.kind === "name"
      ? reader.scope.get(test.left.name)
      : undefined;
  if (tested?.kind === "unknown" && only?.kind === "assign" && lastName(only.target) === tested.label && !branches[1]) {
    tested.fallback = evaluate(only.value, reader);
  } else if (taken) runStatements(taken, reader);
  else everyBranch(syntax, reader);
  return NOTHING;
}

/** Runs a loop's body for each lap that `next` prepares, or once if the laps cannot be counted. */
function follow(
  syntax: Syntax<"loop" | "each">,
  isCounted: boolean,
  next: (lap: number) => boolean,
  reader: Reader,
): void {
  const before = madeSoFar(reader);
  const lap = (): void => reader.within(new Scope(reader.scope), () => runStatements([syntax.body], reader));
  let laps = 0;
  reader.loops++;
  if (!isCounted) lap();
  for (; isCounted && next(laps); laps++) {
    if (laps === MOST_LAPS || (laps && reader.steps > MOST_STEPS)) {
      if (madeSoFar(reader) > before) reader.skip(syntax, `its laps after the first ${laps} are left out`);
      break;
    }
    lap();
  }
  reader.loops--;
  if (!isCounted && madeSoFar(reader) > before)
    reader.guess(syntax, "only the game knows how often this loop runs: it is read once");
}

function countedLoop(syntax: Syntax<"loop">, reader: Reader): void {
  const { setup, test, step } = syntax;
  for (const each of setup) evaluate(each, reader);
  const goesOn = (): boolean | undefined => test && truthOf(evaluate(test, reader));
  const isCounted = !!step && goesOn() !== undefined;
  const counter = step?.kind === "assign" ? lastName(step.target) : undefined;
  if (!isCounted && counter)
    reader.scope.declare(counter, { ...opaque(syntax, reader), label: counter, path: [counter] });
  const next = (lap: number): boolean => {
    if (lap) evaluate(step!, reader);
    return !!goesOn();
  };
  follow(syntax, isCounted, next, reader);
}

function eachLoop(syntax: Syntax<"each">, reader: Reader): void {
  const { key, item } = syntax;
  const list = evaluate(syntax.list, reader);
  const items = list.kind === "list" ? [...list.items] : [];
  for (const name of [key, item])
    if (name) reader.scope.declare(name, { ...opaque(syntax.list, reader), label: name, path: [name] });
  const next = (lap: number): boolean => {
    if (key) reader.scope.declare(key, numeric(lap + +(reader.language === "lua")));
    reader.scope.declare(item, items[lap] ?? NOTHING);
    return lap < items.length;
  };
  follow(syntax, items.length > 0, next, reader);
}

export function evaluate(syntax: Syntax, reader: Reader): Known {
  reader.steps++;
  const scoped = (work: () => void): Known => {
    reader.within(new Scope(reader.scope), work);
    return NOTHING;
  };
  switch (syntax.kind) {
    case "literal":
      return typeof syntax.value === "number"
        ? numeric(syntax.value, syntax.isInteger)
        : { kind: "literal", value: syntax.value };
    case "name":
      return valueOfName(syntax, reader);
    case "member":
      return valueOfMember(evaluate(syntax.object, reader), syntax.name, syntax, reader);
    case "index":
      return valueOfIndex(syntax, reader);
    case "call":
      return valueOfCall(syntax, reader);
    case "unary":
      return valueOfUnary(syntax, reader);
    case "binary":
      return (
        combine(syntax.operator, evaluate(syntax.left, reader), evaluate(syntax.right, reader), reader) ??
        opaque(syntax, reader)
      );
    case "list":
      return { kind: "list", items: valuesOf(syntax.items, reader) };
    case "record": {
      const fields = new Map<string, Known>();
      for (const [name, entry] of syntax.entries) {
        const value = evaluate(entry, reader);
        noteMember(name, value, reader);
        fields.set(name, value.kind === "function" ? called(name, value, reader) : value);
      }
      return { kind: "record", fields };
    }
    case "function": {
      const { name } = syntax;
      if (!reader.pending.has(syntax)) reader.pending.set(syntax, { name, scope: reader.scope, outer: reader.draft });
      const closure: Known = {
        kind: "function",
        syntax,
        name,
        isLocal:
          reader.language === "cpp"
            ? !name
            : !reader.draft.isTop || /^local/.test(reader.source(syntax).slice(0, 5)) || !name,
      };
      if (name && reader.language !== "cpp" && /^(local|function [\w$]+ *\()/.test(reader.source(syntax).slice(0, 200)))
        reader.scope.declare(name, closure);
      return closure;
    }
    case "assign": {
      const value = evaluate(syntax.value, reader);
      assign(syntax, value, reader);
      return value;
    }
    case "declare":
      declare(syntax, reader);
      return NOTHING;
    case "choice":
      return choose(syntax, reader);
    case "loop":
      return scoped(() => countedLoop(syntax, reader));
    case "each":
      return scoped(() => eachLoop(syntax, reader));
    case "return":
      if (syntax.value) evaluate(syntax.value, reader);
      return NOTHING;
    case "block":
      // A `var` outlives its block.
      if (syntax.isScope && reader.language !== "js") return scoped(() => runStatements(syntax.items, reader));
      runStatements(syntax.items, reader);
      return NOTHING;
    case "unknown": {
      const values = syntax.items.map((item) => evaluate(item, reader));
      return values.find(({ kind }) => kind === "action" || kind === "chain") ?? opaque(syntax, reader);
    }
  }
}
