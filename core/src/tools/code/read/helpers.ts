import { withArguments } from "./blocks.js";
import { undecided } from "./choices.js";
import { asNumber, INTEGER, typed } from "./cpp-types.js";
import { holdsMotion } from "./members.js";
import { givesMotion, isCommonName } from "./other-files.js";
import type { Call, Frame, Reader } from "./reader.js";
import { contains } from "./syntax.js";
import type { Scope } from "./values.js";
import { type Closure, isNothing, type Known, NOTHING } from "./values.js";

// Calls of the text's own functions, which are read again with the arguments of each call.

const MOST_CALLS = 8;
/** Levels of expressions, past which one more function's could overflow the stack. */
const MOST_DEPTH = 200;

export function register(name: string, closure: Closure, reader: Reader): void {
  const { pass, frames, draft } = reader;
  const functions = reader.fileAt(closure.syntax) ? pass.otherFunctions : pass.functions;
  const others = functions.get(name) ?? [];
  const isShared = !frames.length && (draft.isTop || !!closure.syntax.owner);
  if (isShared && !others.some(({ syntax }) => syntax === closure.syntax))
    functions.set(name, [...others.slice(0, 50), closure]);
}

/**
 * The function that a call means, if the text has just one such. `owner` is what it is called on, if anything.
 * `count` is the number of arguments, which tells C++ overloads apart.
 */
export function functionNamed(
  name: string,
  owner: string | undefined,
  count: number | undefined,
  reader: Reader,
): Closure | undefined {
  const { pass, frames, draft, language } = reader;
  const isSelf = owner === undefined ? language === "cpp" : /^(this|self)$/.test(owner);
  const wanted = isSelf ? (frames.findLast(({ syntax }) => syntax.owner)?.syntax ?? draft.syntax)?.owner : owner;
  const takes = ({ syntax: { params } }: Closure): boolean =>
    language !== "cpp" || count === undefined || count <= params.length;
  const among = (functions: Closure[], isAnyOwner: boolean): Closure[] => {
    const all = functions.filter(takes);
    const own = all.filter(({ syntax }) => syntax.owner === wanted);
    return own.length || !isAnyOwner ? own : all;
  };
  const caller = frames.at(-1)?.syntax ?? draft.syntax;
  const file = caller && reader.fileAt(caller);
  const others = pass.otherFunctions.get(name) ?? [];
  const near = among(
    file ? others.filter(({ syntax }) => contains(file, syntax)) : (pass.functions.get(name) ?? []),
    isSelf,
  );
  // Another file may know its class or module by another name.
  const isOffered = ({ syntax }: Closure): boolean =>
    givesMotion(reader.code.slice(syntax.from, syntax.to)) && !reader.code.startsWith("local", syntax.from);
  const found = near.length ? near : among(others.filter(isOffered), !isCommonName(name));
  const exact = found.filter(({ syntax }) => syntax.params.length === count);
  return found.length === 1 ? found[0] : exact.length === 1 && language === "cpp" ? exact[0] : undefined;
}

const isBeingRead = ({ syntax }: Closure, { draft, frames }: Reader): boolean =>
  draft.syntax === syntax || frames.some((frame) => frame.syntax === syntax);

export const canFollow = (closure: Closure, reader: Reader): boolean =>
  !isBeingRead(closure, reader) &&
  reader.frames.length < MOST_CALLS &&
  reader.depth < MOST_DEPTH &&
  !(reader.frames.length && reader.isSpent);

/** Declares a function's parameters. `args` may stop short. */
export function bind({ syntax }: Closure, args: Known[], missing: (name: string) => Known, reader: Reader): void {
  for (const [index, { name, fallback, type = "", isRest }] of syntax.params.entries()) {
    const arg = isRest ? { kind: "list" as const, items: args.slice(index) } : args[index];
    const given = isNothing(arg) && fallback ? reader.evaluate(fallback, reader) : (arg ?? missing(name));
    const value = typed(type, given)!;
    // C++ copies a struct, unless it is passed by reference.
    const isCopy = type && value.kind === "record" && !value.role;
    reader.branch?.declared.add(name);
    reader.scope.declare(name, isCopy ? { ...value, fields: new Map(value.fields) } : value);
  }
}

/** Lua's `function Hero:jump(height)` has a first parameter that is not written. */
export const hidesSelf = ({ syntax }: Closure, reader: Reader): boolean =>
  reader.language === "lua" && /^function [\w. ]+:/.test(reader.code.slice(syntax.from, syntax.from + 200));

/** Reads a function's body in `scope`, without its variables being taken for those of the branch around the call. */
function readBody(closure: Closure, args: Known[], scope: Scope, { syntax: site, reader }: Call): Frame["results"] {
  const { branch, frames, draft } = reader;
  const { syntax } = closure;
  const [declared, assigned] = [new Set(branch?.declared), new Set(branch?.assigned.keys())];
  const { movedBeforeExit } = draft.effects;
  draft.effects.movedBeforeExit = new Map(movedBeforeExit);
  // Lua's `self` may be an argument that is not written, or a parameter that is not.
  const written = site.args.map((arg) => withArguments(reader.source(arg), reader));
  const skipped = Math.max(0, args.length - written.length);
  const given = new Map(
    syntax.params.slice(skipped).flatMap(({ name }, index) => {
      const source = written[index + Math.max(0, written.length - args.length)];
      return source === undefined ? [] : [[name, source] as const];
    }),
  );
  frames.push({ syntax, given, start: reader.pass.stepsInCalls, results: [] });
  reader.within(scope, () => {
    // A C++ default stands in the header.
    const missing = (label: string): Known =>
      reader.language === "cpp" ? { kind: "unknown", label, path: [label], source: site } : NOTHING;
    bind(closure, args, missing, reader);
    reader.evaluate({ ...syntax, kind: "block", items: syntax.body, isScope: false }, reader);
  });
  reader.exit = undefined;
  draft.effects.movedBeforeExit = movedBeforeExit;
  for (const name of branch?.declared ?? []) if (!declared.has(name)) branch!.declared.delete(name);
  for (const name of branch?.assigned.keys() ?? [])
    if (!assigned.has(name) && scope.isLocal(name)) branch!.assigned.delete(name);
  return frames.pop()!.results;
}

/** The value of a call, from what its `return`s gave. Undefined where that says no more than the call itself. */
function resultOf(results: Frame["results"], { syntax }: Closure, call: Call): Known | undefined {
  const { reader } = call;
  const values = results.map(({ value }) => value);
  const value = values.find(holdsMotion) ?? values.find((each) => !isNothing(each));
  if (!value) return undefined;
  if (value.kind === "unknown") {
    if (reader.draft.touched.has(value.label)) return { ...value, isAlias: true };
    return values.length === 1 && !value.args && !value.path.includes("()") ? value : undefined;
  }
  // A `return nullptr` for bad input is no second choice.
  const isSure = holdsMotion(value)
    ? values.filter((each) => !isNothing(each)).length === 1
    : values.length === 1 && results[0]!.branch === reader.branch;
  if (!isSure) return undecided(reader.report.excerpt(call.syntax), value, call.syntax, reader);
  const returnType = /^[^(]*?(?=[\w:]+\s*\()/.exec(reader.code.slice(syntax.from, syntax.from + 200))?.[0].trim() ?? "";
  return reader.language === "cpp" && syntax.name ? asNumber(value, INTEGER.test(returnType)) : value;
}

/**
 * Reads a call of one of the text's functions: its runs and setters are the caller's, and its result is the call's.
 * Undefined if nothing comes of it. `unknownResult` stands for a result that only the game knows.
 */
export function follow(closure: Closure, args: Known[], call: Call, unknownResult: () => Known): Known | undefined {
  const { reader } = call;
  const { draft } = reader;
  const { effects, guesses, notes, made } = draft;
  if (effects.trace && closure.syntax === draft.syntax) effects.trace.restarts = true;
  if (!canFollow(closure, reader)) return undefined;
  const progress = (): unknown[] => [effects.runs.length, ...effects.settings.values()];
  const before = progress();
  const counts = [guesses.length, notes.length, effects.unrelated.length, made.length, effects.runs.length] as const;
  const file = reader.fileAt(call.syntax) ? undefined : reader.fileAt(closure.syntax);
  if (file) draft.visits.push([closure.syntax, call.syntax]);
  const results = readBody(closure, args, reader.scope.calling(closure.scope), call);
  const result = resultOf(results, closure, call);
  const hasActed = progress().some((each, index) => each !== before[index]);
  // An action that it makes and drops is reported when the function is read by itself.
  for (const each of made.slice(counts[3])) each.isUsed = true;
  const matters = hasActed || made.length > counts[3] || holdsMotion(result) || args.some(holdsMotion);
  if (!hasActed) effects.unrelated.length = counts[2];
  if (matters) draft.followed.add(closure.syntax);
  else if (!result) [guesses.length, notes.length] = counts;
  if (file && matters) notes.push([call.syntax, `${closure.name} is read from ${file.name}`]);
  if (hasActed && !reader.frames.length) draft.ownWork += args.length ? 2 : 1;
  return result ?? (matters ? unknownResult() : undefined);
}
