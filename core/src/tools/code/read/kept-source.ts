import type { Trace } from "./draft.js";
import { hidesSelf } from "./helpers.js";
import type { Call, Reader } from "./reader.js";
import { lastName, type Range, type Syntax } from "./syntax.js";
import type { Closure } from "./values.js";

// The source that a CallFunc keeps: the callback without the statements that have become blocks.

export type Splice = [Range, string];

function spliced(range: Range, splices: Splice[], text: string): string {
  let [source, from] = ["", range.from];
  for (const [part, replacement] of splices.toSorted(([a], [b]) => a.from - b.from)) {
    if (part.from < from || part.to > range.to) continue;
    source += text.slice(from, part.from) + replacement;
    from = part.to;
  }
  return source + text.slice(from, range.to);
}

/** The statements inside a statement. */
function statementsIn(statement: Syntax): Syntax[] {
  if (statement.kind === "block") return statement.items;
  if (statement.kind === "choice") return statement.branches;
  if (statement.kind === "loop" || statement.kind === "each") return [statement.body];
  const each = statement.kind === "call" && lastName(statement.callee) === "forEach" && statement.args[0];
  return each && each.kind === "function" ? each.body : [];
}

/** The outermost statements of which nothing is left when `spent` ones are gone. */
function cutsIn(statements: Syntax[], spent: Set<Syntax>, isBare = false): Splice[] {
  const isSpent = (statement: Syntax): boolean =>
    spent.has(statement) || (statementsIn(statement).length > 0 && statementsIn(statement).every(isSpent));
  return statements.flatMap((statement): Splice[] => {
    const isBlock = statement.kind === "block";
    const isBraced = isBlock && statement.isScope;
    // An `if` or a loop that stays needs a body, and `a = 1, b = 2` goes whole or not at all.
    if (isSpent(statement) && !(isBare && isBraced)) return [[statement, isBare ? "{}" : ""]];
    return isBlock && !isBraced ? [] : cutsIn(statementsIn(statement), spent, !isBlock && statement.kind !== "call");
  });
}

/** What to cut from a callback when `acting`, its statements that became blocks, go with the variables that only they use. */
export function cutsFor(
  body: Syntax[],
  acting: Set<Syntax>,
  { callback, preparing }: Trace,
  { code }: Reader,
): Splice[] {
  const range = { from: body[0]!.from, to: body.at(-1)!.to };
  const unused = new Set(preparing.values());
  for (;;) {
    const spent = new Set([...acting].filter((statement) => !preparing.has(statement)));
    for (const [statement, name] of preparing) if (unused.has(name)) spent.add(statement);
    const cuts = cutsIn(body, spent);
    const left = new Set(spliced(range, cuts, code).match(/(?<![.>\w$])[\w$]+|(?<=\.\.|[^-]>)[\w$]+/g));
    const used = [...unused].filter((name) => left.has(name) || callback.params.some((each) => each.name === name));
    if (!used.length) return cuts;
    for (const name of used) unused.delete(name);
  }
}

/** A cut takes its semicolon along, and its line if nothing else is on it. */
function widened([{ from, to }, replacement]: Splice, text: string): Splice {
  const after = /^[ \t]*;?[ \t]*(?:(?:\/\/|--(?!\[)).*)?(\n)?/.exec(text.slice(to, to + 500))!;
  const indent = /\n([ \t]*)$/.exec(text.slice(Math.max(0, from - 200), from))?.[1];
  if (after[1] && indent !== undefined && !replacement)
    return [{ from: from - indent.length, to: to + after[0].length }, ""];
  return [{ from, to: to + /^[ \t]*;[ \t]*|^[ \t]*/.exec(after[0])![0].length }, replacement];
}

/** A function's source, less `cuts`, as an expression that can stand where its name did. */
export function asExpression(closure: Closure, cuts: Splice[], reader: Reader): string {
  const { syntax } = closure;
  const { text, language } = reader;
  const source = spliced(
    syntax,
    cuts.map((cut) => widened(cut, text)),
    text,
  );
  if (language === "lua") {
    const self = !hidesSelf(closure, reader) ? "" : syntax.params.length ? "self, " : "self";
    return source.replace(/^(?:local\s+)?function\s+[\w.:]+\s*\(/, `function(${self}`);
  }
  if (language === "js")
    return source.replace(
      /^(?!function\b|async\s*\()(?:(?:public|private|protected|static) +)*(async +)?[\w$]+\s*\(/,
      "$1function (",
    );
  if (syntax.name) return source.replace(/^[^(]*(\([^{]*\))[^{]*/, "[=]$1 ");
  // The variables that only the cut statements used are not in sight of written code.
  const isUsed = (capture: string): boolean =>
    !/^&?\w+$/.test(capture) ||
    capture === "this" ||
    source.split(new RegExp(`\\b${capture.replace("&", "")}\\b`)).length > 2;
  const captures = (list: string): string[] => list.split(",").map((each) => each.trim());
  return cuts.length
    ? source.replace(/^\[([^\]]*)\]/, (_, list) => `[${captures(list).filter(isUsed).join(", ")}]`)
    : source;
}

/** The source of `range`, with `splices` made and the local functions among the call's arguments written out. */
export function sourceWithClosures(range: Range, { syntax, args, reader }: Call, splices: Splice[] = []): string {
  const locals = syntax.args.flatMap((arg, index): Splice[] => {
    const value = args[index];
    return arg.kind === "name" && value?.kind === "function" && value.isLocal
      ? [[arg, asExpression(value, [], reader)]]
      : [];
  });
  return spliced(range, [...splices, ...locals], reader.text);
}
