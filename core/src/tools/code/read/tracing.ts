import { isNode, nodeOf } from "./nodes.js";
import type { Reader } from "./reader.js";
import { lastName, rootName, type Syntax } from "./syntax.js";

// While a callback is read, each of its statements is sorted: it becomes blocks, prepares a variable, or is the game's.

/** The local variable that a statement gives a value to, or builds on, as `steps.push(hop)` does. */
function variablePrepared(statement: Syntax, { scope }: Reader): string | undefined {
  const isInsert = statement.kind === "call" && rootName(statement) === "table" && statement.args[0];
  const subject = statement.kind === "assign" ? statement.target : isInsert || statement;
  const name = statement.kind === "declare" ? statement.name : rootName(subject);
  const value = name !== undefined && scope.isLocal(name) ? scope.get(name) : undefined;
  if (value?.kind !== "unknown") return value && name;
  // Of what the game gives, only a look-up can be left out.
  const isLookUp = !value.args || /^(get|find|convert|shared|rand)/i.test(value.path.at(-2) ?? "");
  return (statement.kind === "declare" || subject.kind === "name") && isLookUp ? name : undefined;
}

const HOLDS_STATEMENTS = /^(block|choice|loop|each|exit|function)$/;

/** Runs a statement by `run`, which says whether it has nothing to do with actions, and gives that answer. */
export function traced(statement: Syntax, reader: Reader, run: () => boolean): boolean {
  const { trace } = reader.draft.effects;
  if (!trace || HOLDS_STATEMENTS.test(statement.kind)) return run();
  const { statement: outer, others, log } = trace;
  const logged = log.length;
  const isOwn = reader.frames.at(-1)!.syntax === trace.callback;
  if (isOwn) trace.statement = statement;
  const isUnrelated = run();
  trace.statement = outer;
  const hasActed = log.length > logged;
  const variable = statement.kind === "call" && hasActed ? undefined : variablePrepared(statement, reader);
  if (variable ? isUnrelated && statement.kind === "call" : isUnrelated || !hasActed || statement.kind === "declare")
    trace.others++;
  if (trace.others > others) trace.needed.add(statement);
  else if (variable && isOwn) trace.preparing.set(statement, variable);
  return isUnrelated;
}

/** In a callback, a test that a node is still there: `if (hero)`, `if (cc.isValid(hero))`, `if not tolua.isnull(hero)`. */
export function isAboutValidity(test: Syntax | undefined, reader: Reader): boolean {
  if (!test || !reader.draft.effects.trace) return false;
  if (test.kind === "binary" && test.operator === "&&")
    return isAboutValidity(test.left, reader) && isAboutValidity(test.right, reader);
  if (
    test.kind === "binary" &&
    test.operator === "!=" &&
    /^(null|nil|nullptr|undefined)$/i.test(reader.source(test.right))
  )
    return isAboutValidity(test.left, reader);
  if (test.kind === "unary")
    return test.operator === "!" && test.operand.kind === "call" && lastName(test.operand.callee) === "isnull";
  if (lastName(test.kind === "call" ? test.callee : test) === "isValid") return true;
  if (test.kind !== "name" && test.kind !== "member") return false;
  const value = reader.evaluate(test, reader);
  return value.kind === "unknown" && isNode(nodeOf(value, reader), reader);
}
