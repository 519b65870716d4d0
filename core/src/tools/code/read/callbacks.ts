import type { Action } from "../../../model/action.js";
import { quote } from "../../../model/fault.js";
import { keeping, type Start, sizeOf, together } from "./blocks.js";
import { type Callee, calleeOf, firstCall, nameIn } from "./callees.js";
import { Effects, type Setting, Trace } from "./draft.js";
import { bind, canFollow, hidesSelf } from "./helpers.js";
import { asExpression, cutsFor, type Splice, sourceWithClosures } from "./kept-source.js";
import { noteLateNumbers } from "./late-numbers.js";
import { isNode, SENDER } from "./nodes.js";
import { isReadable, setting } from "./properties.js";
import type { Call, Reader } from "./reader.js";
import { reportUnplayed } from "./settings.js";
import { ownSignal } from "./signals.js";
import { contains, type Range, type Syntax } from "./syntax.js";
import { type Closure, type Known, type Link, type Run, Scope } from "./values.js";

type Entry = Trace["log"][number];

const isRun = (effect: Run | Setting): effect is Run => "action" in effect;

const nodeIn = ({ effect }: Entry): string => (isRun(effect) ? effect.target : effect.node);

/** A callback's statements. Nothing uses what it returns, so `() => hero.hide()` is a statement like any other. */
const bodyOf = ({ syntax }: Closure): Syntax[] =>
  syntax.body.map((each, index) =>
    index === syntax.body.length - 1 && each.kind === "exit" && each.value ? each.value : each,
  );

/** What a callback does to nodes, read with the variables as they are where it is made. */
function effectsOf(closure: Closure, { self, bound, data, argument }: Callee, reader: Reader): Effects {
  const { draft, frames } = reader;
  const { syntax } = closure;
  const { effects: outer, made } = draft;
  const count = made.length;
  const effects = (draft.effects = new Effects(new Trace(syntax)));
  const unknown = (label: string): Known => ({
    kind: "unknown",
    label,
    path: [label],
    source: argument!,
    isAlias: label === SENDER,
  });
  frames.push({ syntax, start: reader.pass.stepsInCalls, results: [] });
  reader.enter(Scope.ofFunction(closure.scope), () => {
    if (self?.kind === "unknown" && /^[\w$]/.test(reader.code[syntax.from]!)) reader.scope.declare("this", self);
    bind(closure, [...bound, unknown(SENDER), ...data].slice(+hidesSelf(closure, reader)), unknown, reader);
    reader.evaluate({ ...syntax, kind: "block", items: bodyOf(closure), isScope: false }, reader);
  });
  frames.pop();
  draft.effects = outer;
  for (const each of made.slice(count)) each.isUsed = true;
  return effects;
}

/** A setter of some other object, or one whose text or frame only the game knows, is the game's business. */
function isAboutPose({ effect }: Entry, { made }: Effects, reader: Reader): boolean {
  if (isRun(effect)) return true;
  const { node, field, value, isOfNode } = effect;
  if (made.has(node) || (field === "drawOrder" && reader.version < 2)) return false;
  if (/^(string|frame)$/.test(field)) return isNode(node, reader) && isReadable(field, value);
  return isNode(node, reader) || (isOfNode && isReadable(field, value));
}

/** Why an effect cannot be blocks, if it cannot. */
function obstacleTo(entry: Entry, { made }: Effects): string | undefined {
  const { effect } = entry;
  if (made.has(nodeIn(entry))) return "which it makes itself";
  const isOpen = !isRun(effect) && /^(visible|flip.)$/.test(effect.field) && !isReadable(effect.field, effect.value);
  return effect.branch || isOpen ? "as the game decides" : undefined;
}

interface Reading {
  /** The effects that become blocks, in order. */
  taken: Entry[];
  cuts: Splice[];
  /** Nothing is left of the callback. */
  isSpent: boolean;
}

/** Sorts a callback's effects into blocks and those that stay in its source, and reports these. */
function divide(closure: Closure, effects: Effects, { slot }: Callee, range: Range, reader: Reader): Reading {
  const trace = effects.trace!;
  const body = bodyOf(closure);
  const entries = trace.log.filter((entry) => isAboutPose(entry, effects, reader));
  const possible = new Set(entries.filter((entry) => !obstacleTo(entry, effects)));
  const acting = new Set([...possible].flatMap(({ statement }) => statement ?? []));
  for (const entry of trace.log) if (!possible.has(entry)) acting.delete(entry.statement!);
  for (const statement of trace.needed) acting.delete(statement);
  for (const { statement } of trace.log) if (!acting.has(statement!)) trace.preparing.delete(statement!);
  let cuts = acting.size ? cutsFor(body, acting, trace, reader) : [];
  const isSpent = cuts.length > 0 && body.every((each) => cuts.some(([cut]) => cut === each));
  const isCut = ({ statement }: Entry): boolean => !!statement && cuts.some(([cut]) => contains(cut, statement));
  // Running a setter twice does no harm, unless it adds to what it finds.
  const canRepeat = ({ effect }: Entry): boolean =>
    !isRun(effect) &&
    !(
      effect.value.kind === "number" &&
      [...effects.asked.values()].some((term) => effect.value.kind === "number" && effect.value.sum.terms.has(term))
    );
  // A method keeps being called by its name where that loses nothing.
  if (!isSpent && (!slot || (!closure.isLocal && [...possible].filter(isCut).every(canRepeat)))) cuts = [];
  const taken = [...possible].filter((entry) => isCut(entry) || canRepeat(entry));
  const left = new Map<string, Set<string>>();
  for (const entry of entries.filter((each) => !taken.includes(each))) {
    const why = obstacleTo(entry, effects) ?? "along with other work";
    left.set(why, (left.get(why) ?? new Set()).add(nodeIn(entry)));
  }
  if (!entries.some((entry) => isRun(entry.effect) && !taken.includes(entry)) && closure.isLocal)
    reader.pass.absorbed.add(closure.syntax);
  if (!taken.length) trace.guesses.length = 0;
  for (const [why, nodes] of left) {
    const names = [...nodes].slice(0, 5).map((id) => (id === SENDER ? "its node" : quote(id)));
    trace.guesses.push([
      range,
      `the callback changes ${names.join(", ")}, ${why}: that stays in its source, and is not played here`,
    ]);
  }
  return { taken, cuts, isSpent };
}

/** A block that stands for `runs` until the clip is finished, when it is known what follows the callback. */
function starting(runs: Run[], reader: Reader): Action {
  const size = sizeOf({ type: "Spawn", children: runs.map(({ action }) => action) });
  const start: Start = { index: reader.started.push(runs) - 1, size };
  return { type: "CallFunc", event: "start", start } as Action;
}

/** The blocks for what a callback does, in three parts: poses, the start of actions, and the removal of nodes. */
function blocksFor(
  taken: Entry[],
  { asked }: Effects,
  range: Range,
  reader: Reader,
): (state: Parameters<Link>[0]) => Action[][] {
  const effects = taken.map(({ effect }) => effect);
  const runs = effects.filter(isRun);
  const start = runs.length ? [starting(runs, reader)] : [];
  const [poses, removals] = [false, true].map((isRemoval) => {
    const byNode = new Map<string, Map<string, Known>>();
    for (const effect of effects) {
      if (isRun(effect) || (effect.field === "removed") !== isRemoval) continue;
      byNode.set(effect.node, (byNode.get(effect.node) ?? new Map()).set(effect.field, effect.value));
    }
    return [...byNode];
  });
  return (state) => {
    const set = ([node, fields]: [string, Map<string, Known>]): Action[] => {
      const isHere = node === SENDER || node === state.node;
      const before = (field: string) => asked.get(`${node}.${field}`);
      const blocks = setting(fields, before, isHere ? state : { node, values: new Map() }, { syntax: range, reader });
      return isHere || !blocks.length
        ? blocks
        : [{ type: "Targeted", target: node, child: together("Sequence", blocks) }];
    };
    return [poses!.flatMap(set), start, removals!.flatMap(set)];
  };
}

/** Reads the callback, if the text has it, and passes on what has to be said of it. */
function read(callee: Callee, range: Range, reader: Reader): (Reading & { effects: Effects }) | undefined {
  const { closure } = callee;
  const { draft } = reader;
  const restarts = `the callback starts ${draft.name} again, which is not played here`;
  if (closure && closure.syntax === draft.syntax) reader.guess(range, restarts);
  if (!closure || !canFollow(closure, reader)) return undefined;
  const [guessCount, noteCount, { ownWork }] = [draft.guesses.length, draft.notes.length, draft];
  const followed = [...draft.followed];
  const draws = new Map(draft.draws);
  const effects = effectsOf(closure, callee, reader);
  noteLateNumbers(closure, effects, draws, range, reader);
  const { guesses } = effects.trace!;
  guesses.push(...draft.guesses.splice(guessCount).slice(0, 100));
  const reading = divide(closure, effects, callee, range, reader);
  draft.guesses.push(...guesses);
  draft.ownWork = ownWork;
  // The functions whose actions are not played here have to be clips of their own.
  if (effects.runs.some((run) => !reading.taken.some(({ effect }) => effect === run)))
    draft.followed = new Set(followed);
  if (!reading.taken.length) draft.notes.length = noteCount;
  for (const [node, source] of effects.unplayed) if (isNode(node, reader)) reportUnplayed(source, reader);
  if (effects.trace!.restarts) reader.guess(range, restarts);
  if (
    effects.trace!.stops ||
    /\bstop(All)?(Action|ByTa)/.test(reader.code.slice(closure.syntax.from, closure.syntax.to))
  )
    reader.guess(range, "the callback stops actions, but here they go on");
  return { ...reading, effects };
}

/**
 * The function among a call's arguments, as blocks for the poses that it sets and the actions that it starts, and a
 * CallFunc for the rest. That keeps the source of `whole`, which `wrap` makes the engine's call for a CallFunc.
 */
export function callbackLink(call: Call, whole: Range = call.syntax, wrap = (source: string) => source): Link {
  const { syntax, reader } = call;
  const own = ownSignal(call);
  if (own) return () => own;
  const callee = calleeOf(call);
  const { closure, argument, slot } = callee;
  const range = { from: syntax.args[0]?.from ?? syntax.to, to: syntax.to };
  const reading = read(callee, range, reader);
  const { taken = [], cuts = [], isSpent } = reading ?? {};
  const left = closure ? bodyOf(closure).filter((each) => !cuts.some(([cut]) => cut === each)) : [];
  const isAnonymous = closure && !closure.name && contains(syntax, closure.syntax);
  const event = (isAnonymous ? firstCall(left) : (closure?.name ?? (argument && nameIn(argument)))) ?? "callback";
  const waiting = closure && reader.pass.pending.get(closure.syntax);
  if (waiting) waiting.name ??= `${reader.draft.name} ${event}`;
  const splices: Splice[] = cuts.length && slot ? [[slot, asExpression(closure!, cuts, reader)]] : [];
  const kept = keeping(range, reader, wrap(sourceWithClosures(whole, call, splices)));
  const rest: Action[] = isSpent ? [] : [{ type: "CallFunc", event, ...kept }];
  const what = isSpent
    ? "is all blocks"
    : `is ${taken.length ? "blocks and " : ""}a CallFunc ${quote(event)}, which keeps ${cuts.length ? "the rest of " : ""}its source`;
  reader.draft.notes.push([range, `the callback ${what}`]);
  if (!reading || !taken.length) return () => together("Sequence", rest);
  const blocks = blocksFor(taken, reading.effects, range, reader);
  // A setter that is still in the source has to come before its block, or tuning the block would not show.
  const isCut = ({ statement }: Entry): boolean => cuts.some(([cut]) => contains(cut, statement!));
  const isRestLast = taken.every(
    (entry) => isCut(entry) && (isRun(entry.effect) || entry.statement!.to <= (left[0]?.from ?? 0)),
  );
  return (state) => {
    const [poses, start, removals] = blocks(state);
    return together("Sequence", [
      ...(isRestLast ? [...poses!, ...rest] : [...rest, ...poses!]),
      ...start!,
      ...removals!,
    ]);
  };
}

/** For a callback among actions, which do not know their node. */
export const callback = (call: Call): Action => callbackLink(call)({ node: SENDER, values: new Map() });
