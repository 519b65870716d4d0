import { combine } from "./arithmetic.js";
import { tryEach, undecided } from "./choices.js";
import { opaque } from "./expressions.js";
import { countedIn } from "./mask.js";
import type { Reader } from "./reader.js";
import { contains, lastName, type Syntax } from "./syntax.js";
import { textOf } from "./text.js";
import { isAboutValidity, traced } from "./tracing.js";
import { isNothing, type Known, NOTHING, numeric, truthOf } from "./values.js";
import { assign } from "./variables.js";

/** A loop is followed lap by lap up to this many. */
const MOST_LAPS = 200;

/** How many cases one may fall through. Each switch inside another multiplies that work. */
const MOST_CASES = 8;

const madeSoFar = ({ draft }: Reader): number => draft.made.length + draft.effects.runs.length;

/** A variable that a call may well change: a list or an action that it is called on, a list that it is given, or an address. */
function variableIn({ callee, args }: Syntax<"call">, { scope }: Reader): string | undefined {
  const holding = (kinds: RegExp, syntax: Syntax | undefined): string | undefined =>
    syntax?.kind === "name" && kinds.test(scope.get(syntax.name)?.kind ?? "") ? syntax.name : undefined;
  const addresses = args.map(
    (arg) => arg.kind === "unary" && arg.operator === "&" && holding(/number|record/, arg.operand),
  );
  return (
    holding(/list|action/, callee.kind === "member" ? callee.object : undefined) ??
    holding(lastName(callee) === "assign" ? /record/ : /list/, args[0]) ??
    addresses.find((name) => typeof name === "string")
  );
}

/** False if it has nothing to do with actions. */
function runStatement(statement: Syntax, reader: Reader): boolean {
  const before = madeSoFar(reader);
  if (statement.kind === "assign")
    return assign(statement, reader.evaluate(statement.value, reader), reader) || madeSoFar(reader) > before;
  if (reader.evaluate(statement, reader).kind !== "unknown") return true;
  return statement.kind === "call" ? reader.pass.understood === statement : madeSoFar(reader) > before;
}

export function runStatements(statements: Syntax[], reader: Reader): void {
  for (const statement of statements) {
    // A function may be defined after the `return`.
    if (reader.exit && statement.kind !== "function") continue;
    const isUnrelated = traced(statement, reader, () => !runStatement(statement, reader));
    const touched = isUnrelated && statement.kind === "call" && variableIn(statement, reader);
    if (touched) reader.guess(statement, `${reader.report.excerpt(statement)} is taken to leave ${touched} as it is`);
    else if (isUnrelated) reader.draft.effects.unrelated.push(statement);
  }
}

/** In Lua, 0 and "" are true. */
const holds = (value: Known | undefined, { language }: Reader): boolean | undefined =>
  language === "lua" && (value?.kind === "number" || (value?.kind === "literal" && value.value === ""))
    ? true
    : truthOf(value);

/** Follows every branch of a choice that only the game can make. A node plays the actions of the first to move it. */
function followAllBranches(ways: (() => void)[], test: Syntax | undefined, syntax: Syntax, reader: Reader): void {
  const { effects } = reader.draft;
  const about = test ? `the test ${reader.report.excerpt(test)}` : "a switch";
  const moved = new Set<string>();
  const recording = (way: () => void) => () => {
    const first = effects.runs.length;
    way();
    if (!test && reader.exit === "break") reader.exit = undefined;
    const runs = effects.runs.slice(first);
    for (const run of runs) {
      if (moved.has(run.target)) run.insteadOf ??= about;
      if (reader.exit) effects.movedBeforeExit.set(run.target, about);
      run.condition ??= about;
    }
    for (const { target } of runs) moved.add(target);
  };
  const [exit, otherExit] = tryEach(ways.map(recording), syntax, reader);
  if (test && exit === otherExit) reader.exit = exit;
}

/** The branches that a `switch` runs through, if its subject is known. */
function casesTaken({ cases, branches }: Syntax<"choice">, reader: Reader): Syntax[] | undefined {
  if (!cases || differsByLap(cases.subject, reader)) return undefined;
  const subject = textOf(reader.evaluate(cases.subject, reader));
  const labels = cases.labels.map((label) => (label ? textOf(reader.evaluate(label, reader)) : null));
  if (subject === undefined || labels.includes(undefined)) return undefined;
  const first = labels.indexOf(labels.includes(subject) ? subject : null);
  return first < 0 ? [] : branches.slice(first);
}

/** In a loop that is read once, a test on what the loop changes may go the other way in a later lap. */
const differsByLap = ({ from, to }: Syntax, { openLoops, code }: Reader): boolean =>
  openLoops.some(
    ({ range, changed }) =>
      contains(range, { from, to }) &&
      code
        .slice(from, to)
        .match(/\w+/g)
        ?.some((name) => changed.has(name)),
  );

/** `if (sprite)`, after the sprite has been made. */
const isJustMade = (value: Known | undefined): boolean =>
  value?.kind === "unknown" && value.path.at(-1) === "()" && /^create/.test(value.path.at(-2)!);

export function choose(syntax: Syntax<"choice">, reader: Reader): Known {
  const { test, branches, isValue } = syntax;
  const cases = casesTaken(syntax, reader);
  if (cases) {
    runStatements(cases, reader);
    if (reader.exit === "break") reader.exit = undefined;
    return NOTHING;
  }
  const found = test && reader.evaluate(test, reader);
  // C++ can declare a variable in a test.
  const isOpen = !test || test.kind === "block" || differsByLap(test, reader);
  const truth = isOpen
    ? undefined
    : (holds(found, reader) ?? (isJustMade(found) || isAboutValidity(test, reader) || undefined));
  const taken = truth === undefined ? undefined : branches.slice(+!truth, +!truth + 1);
  if (isValue) {
    if (taken) return reader.evaluate(taken[0]!, reader);
    const results: Known[] = [];
    const ways = branches.map((branch) => () => void results.push(reader.evaluate(branch, reader)));
    followAllBranches(ways, test, syntax, reader);
    const value = results.find((result) => !isNothing(result) && result.kind !== "unknown") ?? results[0]!;
    const isUnknown = value.kind === "unknown" || (value.kind === "number" && value !== results[0]);
    return isUnknown
      ? { ...opaque(syntax, reader), fallback: value }
      : undecided(reader.report.excerpt(syntax), value, syntax, reader);
  }
  // `if (duration === undefined) duration = 1` gives an argument its default.
  const [only] = branches;
  const tested =
    test?.kind === "binary" && test.operator === "==" && test.left.kind === "name"
      ? reader.scope.get(test.left.name)
      : undefined;
  if (
    tested?.kind === "unknown" &&
    !taken &&
    only?.kind === "assign" &&
    lastName(only.target) === tested.label &&
    !branches[1]
  ) {
    tested.fallback = reader.evaluate(only.value, reader);
  } else if (taken) {
    runStatements(taken, reader);
    // A guard that always turns back tests something that other code changes.
    if (reader.exit === "return" && !reader.draft.effects.runs.length && !reader.frames.length) reader.exit = undefined;
  } else {
    // A `case` without a `break` goes on into the next. One that is empty is only a second label.
    const isLabel = (branch: Syntax): boolean => !test && branch.kind === "block" && !branch.items.length;
    const ways = branches.flatMap((branch, index) =>
      isLabel(branch)
        ? []
        : () =>
            runStatements(test ? [branch] : branches.slice(index, index + (reader.isSpent ? 1 : MOST_CASES)), reader),
    );
    followAllBranches(ways, test, syntax, reader);
  }
  return NOTHING;
}

/** `&&`, `||` and `??`, whose right side is not always reached. */
export function either(syntax: Syntax<"binary">, reader: Reader): Known {
  const { operator } = syntax;
  const left = reader.evaluate(syntax.left, reader);
  const truth = operator === "??" && (left.kind !== "unknown" || left.isNull) ? !isNothing(left) : holds(left, reader);
  if (truth !== undefined) return truth === (operator === "&&") ? reader.evaluate(syntax.right, reader) : left;
  let right = NOTHING;
  followAllBranches([() => void (right = reader.evaluate(syntax.right, reader))], syntax.left, syntax, reader);
  if (operator === "&&") return right.kind === "literal" || right.kind === "number" ? opaque(syntax, reader) : right;
  // `duration or 0.5` gives an argument its default.
  return left.kind === "unknown" ? { ...left, fallback: right } : left;
}

export const calculated = (syntax: Syntax<"binary">, reader: Reader): Known =>
  combine(syntax.operator, reader.evaluate(syntax.left, reader), reader.evaluate(syntax.right, reader), reader) ??
  opaque(syntax, reader);

/** Runs a loop's body for each lap that `next` prepares, or once if the laps cannot be counted. */
function follow(
  syntax: Syntax<"loop" | "each">,
  isCounted: boolean,
  next: (lap: number) => boolean,
  reader: Reader,
): void {
  const before = madeSoFar(reader);
  const lap = (): void => {
    reader.within(reader.scope.block(), () => runStatements([syntax.body], reader));
    if (reader.exit === "continue" || (syntax.kind === "each" && syntax.isCallback)) reader.exit = undefined;
  };
  reader.loops++;
  if (!isCounted) {
    const { body } = syntax;
    const code = reader.code.slice(body.from, body.to);
    const flags = code.match(/\b\w+(?= *= *(?:true|false)\b)/g) ?? [];
    reader.openLoops.push({ range: body, changed: new Set([...countedIn(code), ...flags]) });
    tryEach([lap], syntax, reader);
    reader.openLoops.pop();
  }
  for (let laps = 0; isCounted && !reader.exit && next(laps); laps++) {
    const isSpent = laps > 0 && reader.isSpent;
    if (laps < MOST_LAPS && !isSpent) lap();
    else {
      if ((isSpent && !reader.frames.length) || madeSoFar(reader) > before)
        reader.skip(syntax, `its laps after the first ${laps} are left out`);
      // After one more lap, what it counts up is known only to the game.
      else if (!isSpent) tryEach([lap], syntax, reader);
      break;
    }
  }
  reader.loops--;
  if (reader.exit === "break") reader.exit = undefined;
  if (!isCounted && madeSoFar(reader) > before)
    reader.guess(syntax, "only the game knows how often this loop runs: it is read once");
}

export function countedLoop(syntax: Syntax<"loop">, reader: Reader): void {
  const { setup, test, step } = syntax;
  for (const each of setup) reader.evaluate(each, reader);
  const goesOn = (): boolean | undefined => test && truthOf(reader.evaluate(test, reader));
  // A `while` is counted if it compares numbers: `while (true)` ends as the game decides.
  const isCount = !!step || (test?.kind === "binary" && /^[<>]/.test(test.operator));
  const isCounted = isCount && goesOn() !== undefined;
  const counter = step?.kind === "assign" ? lastName(step.target) : undefined;
  if (!isCounted && counter)
    reader.scope.declare(counter, { ...opaque(syntax, reader), label: counter, path: [counter] });
  const next = (lap: number): boolean => {
    if (lap && step) reader.evaluate(step, reader);
    const truth = goesOn();
    if (truth === undefined) reader.guess(syntax, `only the game knows whether this loop goes on after lap ${lap}`);
    return !!truth;
  };
  follow(syntax, isCounted, next, reader);
}

export function eachLoop(syntax: Syntax<"each">, reader: Reader): void {
  const { key, item } = syntax;
  const list = reader.evaluate(syntax.list, reader);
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
