import type { Action, Json } from "../../../model/action.js";
import { quote } from "../../../model/fault.js";
import { block, isEndless, keeping, together } from "./blocks.js";
import { nodeOf } from "./nodes.js";
import type { Call, Reader } from "./reader.js";
import { lastName, type Range, rootName, type Syntax } from "./syntax.js";
import { type Closure, constantOf, type Known, type Run, Scope, stringOf } from "./values.js";

/** For a callback that does nothing but start an endless action: the same as blocks, should it end its track. */
const continuations = new WeakMap<Action, Action>();

const isSelf = (syntax: Syntax): boolean =>
  syntax.kind === "literal" || (syntax.kind === "name" && /^(this|self)$/.test(syntax.name));

function firstCall(statements: Syntax[], depth = 0): string | undefined {
  for (const each of statements) {
    const inner =
      each.kind === "block"
        ? each.items
        : each.kind === "choice"
          ? each.branches
          : each.kind === "exit" && each.value
            ? [each.value]
            : [];
    const name = each.kind === "call" ? lastName(each.callee) : depth < 4 ? firstCall(inner, depth + 1) : undefined;
    if (name && !/^(CC|AX)?(LOG\w?|log|print\w*|runAction|start)$/.test(name)) return name;
  }
  return undefined;
}

/** The function in `CC_CALLBACK_0(Hero::land, this)`, `this.land.bind(this)` or `[=] { land(); }`. */
function nameIn(syntax: Syntax): string | undefined {
  if (syntax.kind === "function") return syntax.name ?? firstCall(syntax.body);
  if (syntax.kind === "unary") return nameIn(syntax.operand);
  if (syntax.kind !== "call") return lastName(syntax);
  const { callee, args } = syntax;
  if (callee.kind === "member" && callee.name === "bind" && rootName(callee) !== "std") return nameIn(callee.object);
  const wraps = /CALLBACK|_selector$|^(bind|handler)$/.test(lastName(callee) ?? "");
  const inner = wraps && args.find((arg) => !isSelf(arg));
  return inner ? nameIn(inner) : lastName(callee);
}

/** A closure's source as an expression, for a place where its variable is not in sight. */
function asExpression({ syntax }: Closure, reader: Reader): string {
  const source = reader.source(syntax);
  return reader.language === "lua" ? source.replace(/^(?:local\s+)?function\s+[\w.]+/, "function") : source;
}

/** The source of `range`, with the local functions among the call's arguments written out. */
export function sourceWithClosures(range: Range, { syntax, args, reader }: Call): string {
  let [source, from] = ["", range.from];
  for (const [index, arg] of syntax.args.entries()) {
    const value = args[index];
    if (arg.kind !== "name" || value?.kind !== "function" || !value.isLocal || arg.from < from || arg.to > range.to)
      continue;
    source += reader.source({ from, to: arg.from }) + asExpression(value, reader);
    from = arg.to;
  }
  return source + reader.source({ from, to: range.to });
}

function jsonOf(value: Known | undefined, depth = 0): Json {
  if (depth > 50) return null;
  if (value?.kind === "list") return value.items.map((item) => jsonOf(item, depth + 1));
  if (value?.kind === "record")
    return Object.fromEntries([...value.fields].map(([key, item]) => [key, jsonOf(item, depth + 1)]));
  return value?.kind === "literal" ? value.value : (constantOf(value) ?? null);
}

function dataIn(value: Known | undefined, reader: Reader): { data?: Json } {
  const isParsed = value?.kind === "unknown" && value.path[0] === "JSON";
  if (reader.language !== "cpp" && !isParsed) return value ? { data: jsonOf(value) } : {};
  try {
    return { data: JSON.parse(stringOf(isParsed ? value.args?.[0] : value)!) };
  } catch {
    return {};
  }
}

/** The arguments of the one call in a closure, if that is to a listener of code that Actionline wrote. */
export function listenerArgs(value: Known | undefined, listener: string, reader: Reader): Known[] | undefined {
  const [only, other] = value?.kind === "function" && reader.draft.isOwn ? value.syntax.body : [];
  if (other || only?.kind !== "call" || only.callee.kind !== "name" || only.callee.name !== listener) return undefined;
  return only.args.map((arg) => reader.evaluate(arg, reader));
}

function ownSignal(call: Call): Action | undefined {
  const { args, reader } = call;
  const [event, target, data] = listenerArgs(args[0], "onEvent", reader) ?? [];
  if (stringOf(event) !== undefined) {
    return {
      type: "Targeted",
      target: nodeOf(target, reader),
      child: { type: "CallFunc", event: stringOf(event)!, ...dataIn(data, reader) },
    };
  }
  const [asset, volume] = listenerArgs(args[0], "onSound", reader) ?? [];
  return stringOf(asset) === undefined
    ? undefined
    : block("Sound", constantOf(volume) === 1 ? {} : { volume }, call, { asset: stringOf(asset) });
}

/** The runs of a closure that only builds and runs actions, if one of them is endless. */
function endlessRuns({ syntax }: Closure, reader: Reader): Run[] | undefined {
  const statements = syntax.body.flatMap((each) => (each.kind === "block" && !each.isScope ? each.items : [each]));
  const own = new Set(statements.flatMap((each) => (each.kind === "declare" ? each.name : [])));
  const builds = (each: Syntax): boolean =>
    each.kind === "declare" ||
    (each.kind === "call" && lastName(each.callee) === "runAction") ||
    own.has(rootName(each.kind === "assign" ? each.target : each) ?? "");
  const mayBeEndless = /repeatForever|follow/i.test(reader.code.slice(syntax.from, syntax.to));
  if (syntax.params.length || !mayBeEndless || !statements.every(builds) || !reader.pending.delete(syntax))
    return undefined;
  const { draft } = reader;
  const outer = draft.runs;
  draft.runs = [];
  reader.enter(new Scope(reader.scope, true), () => syntax.body.map((each) => reader.evaluate(each, reader)));
  const runs = draft.runs;
  draft.runs = outer;
  return runs.some(({ action }) => isEndless(continued(action))) ? runs : undefined;
}

/** `action` with the callback at its very end, if there is one, as the blocks that it starts. */
export function continued(action: Action): Action {
  if (action.type === "Targeted" && !action.ease) return { ...action, child: continued(action.child) };
  const last = action.type === "Sequence" && !action.ease ? action.children.at(-1) : undefined;
  if (!last || action.type !== "Sequence") return continuations.get(action) ?? action;
  return { ...action, children: action.children.with(-1, continued(last)) };
}

/** A CallFunc for the function among a call's arguments. `source` is the engine's call that would make it again. */
export function callback(call: Call, source?: string): Action {
  const { syntax, args, reader } = call;
  const own = ownSignal(call);
  if (own) return own;
  const index = Math.max(
    0,
    syntax.args.findIndex((arg) => !isSelf(arg)),
  );
  const value = args[index];
  const closure = value?.kind === "function" ? value : undefined;
  const event = closure?.name ?? (syntax.args[index] && nameIn(syntax.args[index])) ?? "callback";
  const waiting = closure && reader.pending.get(closure.syntax);
  if (waiting) waiting.name ??= `${reader.draft.name} ${event}`;
  const runs = closure && endlessRuns(closure, reader);
  const range = { from: syntax.args[0]?.from ?? syntax.to, to: syntax.to };
  const action: Action = {
    type: "CallFunc",
    event,
    ...keeping(range, reader, source ?? sourceWithClosures(syntax, call)),
  };
  if (runs) {
    const started = runs.map(
      ({ target, action: child }): Action => ({ type: "Targeted", target, child: continued(child) }),
    );
    continuations.set(action, together("Spawn", started));
  } else reader.draft.notes.push([range, `the callback is a CallFunc ${quote(event)}, which keeps its source`]);
  return action;
}
