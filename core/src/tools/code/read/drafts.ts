import type { Action } from "../../../model/action.js";
import { keptCode } from "../kept.js";
import { childrenOf } from "./blocks.js";
import { Draft } from "./draft.js";
import { runStatements } from "./flow.js";
import { handOver, storedBy } from "./members.js";
import { FILLS_CACHE } from "./other-files.js";
import type { Reader } from "./reader.js";
import type { Syntax } from "./syntax.js";
import { Scope } from "./values.js";

/** One pass finds what members hold, and each further one follows them a step: frames, then an Animation, then its action. */
const MOST_PASSES = 4;

/** The clip that the comment above a function names, if Actionline wrote it. */
function ownName({ from }: Syntax, { text }: Reader): string | undefined {
  const lines = text
    .slice(Math.max(0, from - 50_000), from)
    .split("\n")
    .slice(0, -1);
  const line = lines.findLast((each) => !/^\s*(\/\/|--) Caution: /.test(each));
  const literal = /^\s*(?:\/\/|--) Plays the clip (".*")\.\s*$/.exec(line ?? "")?.[1];
  try {
    return literal && JSON.parse(literal);
  } catch {
    return undefined;
  }
}

function readTop(statements: Syntax[], scope: Scope, reader: Reader): void {
  // A snippet may be cut from the end of one function and the start of the next.
  for (const statement of statements) reader.enter(scope, () => runStatements([statement], reader));
}

/** The body of `(function () { … })()`, in which a JavaScript file hides its variables. */
function unwrapped(statement: Syntax): Syntax[] {
  if (statement.kind !== "call") return [statement];
  const { callee } = statement;
  const inner = callee.kind === "member" && callee.name === "call" ? callee.object : callee;
  return inner.kind === "function" ? inner.body : [statement];
}

/** Learns the constants and functions of the other files. Gives the functions that may put an Animation in the engine's cache. */
function readOtherFiles(reader: Reader) {
  const { draft, others, pass } = reader;
  const shared = reader.scope;
  reader.draft = new Draft("main");
  // A header comes before those that include it.
  for (const { statements, isHeader } of others.toReversed())
    readTop(statements.flatMap(unwrapped), isHeader ? shared : Scope.ofFunction(shared), reader);
  if (others.length) reader.scope = Scope.ofFunction(shared);
  reader.draft = draft;
  const filling = others.filter(({ code }) => FILLS_CACHE.test(code));
  const fillers = [...pass.pending].filter(([syntax]) => filling.includes(reader.fileAt(syntax)!));
  pass.pending.clear();
  return fillers;
}

/** Reads the statements outside any function, and then each function, so that it sees constants wherever they stand. */
function readOnce(statements: Syntax[], reader: Reader): Draft[] {
  const { pending } = reader.pass;
  const fillers = readOtherFiles(reader);
  const drafts = [reader.draft];
  readTop(statements, reader.scope, reader);
  for (const filler of fillers) pending.set(...filler);
  const isOwnText = reader.text.includes(" Plays the clip ");
  for (const [syntax, { name, scope, outer }] of pending) {
    const own = isOwnText ? ownName(syntax, reader) : undefined;
    const title = own ?? name ?? (outer.isTop ? "main" : `${outer.name} callback`);
    drafts.push((reader.draft = new Draft(title, syntax, own !== undefined)));
    reader.enter(Scope.ofFunction(scope), () => {
      for (const { name: label, fallback } of syntax.params) {
        const from = Math.max(0, reader.code.indexOf(label, syntax.from));
        const source = { from, to: from + label.length };
        const given = fallback && reader.evaluate(fallback, reader);
        reader.draft.locals.add(label);
        reader.scope.declare(label, { kind: "unknown", label, path: [label], source, fallback: given });
      }
      runStatements(syntax.body, reader);
    });
  }
  return drafts;
}

/** Every function of the text, read as often as it takes to know what they leave in members for each other. */
export function readDrafts(statements: Syntax[], reader: Reader): Draft[] {
  for (let passes = 1; ; passes++) {
    const drafts = readOnce(statements, reader);
    const stored = storedBy(drafts, reader);
    const mayGrow =
      stored.size > reader.pass.stored.size ||
      (passes === 2 && [...stored.values()].flat().some(({ draft }) => draft.recalled.size));
    if (!mayGrow || passes === MOST_PASSES) return drafts.filter(({ syntax }) => !syntax || !reader.fileAt(syntax));
    reader.restart(stored);
  }
}

/** A placeholder in `action` stands for one of `names`. */
const waitsOn = (action: Action, names: string[]): boolean =>
  (action.type !== "CallFunc" &&
    !!keptCode(action)
      ?.source.match(/\w+/g)
      ?.some((word) => names.includes(word))) ||
  childrenOf(action).some((child) => waitsOn(child, names));

/** The functions that are clips. One that only serves others, or only calls one other, would show the same blocks twice. */
export function worthAClip(drafts: Draft[], reader: Reader): Draft[] {
  const givers = new Set(drafts.filter((draft) => handOver(draft, reader)));
  const users = drafts.filter(
    (draft) => (draft.effects.runs.length && (draft.isTop || draft.ownWork > 1)) || givers.has(draft),
  );
  const served = new Set(users.flatMap(({ followed }) => [...followed]));
  return drafts.filter((draft) => {
    const { syntax, effects, ownWork } = draft;
    if (!syntax) return true;
    if (reader.pass.absorbed.has(syntax)) return false;
    if (!effects.runs.length) return !served.has(syntax);
    const names = syntax.params.map(({ name }) => name);
    return ownWork > 1 && !(served.has(syntax) && effects.runs.some(({ action }) => waitsOn(action, names)));
  });
}
