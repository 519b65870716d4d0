import { fixedLength } from "../../../actions/length.js";
import type { Action } from "../../../model/action.js";
import { quote } from "../../../model/fault.js";
import { tidy } from "../sum.js";
import { childrenOf, isEndless, mapChildren, startOf, together } from "./blocks.js";
import { SENDER } from "./nodes.js";
import type { Reader } from "./reader.js";
import { summaryOf } from "./summary.js";
import type { Run } from "./values.js";

// An action that a callback starts plays beside whatever follows the callback. No block does that, so it is laid out.

/** How many plays of one started action may overlap in a loop. */
const MOST_OVERLAPS = 20;

const NOTHING: Action = { type: "Sequence", children: [] };

/** A started run, and waits that last until its callback. */
interface Later {
  run: Run;
  lead: Action[];
}

const holders = new WeakMap<Action, boolean>();

function holdsStart(action: Action): boolean {
  if (!holders.has(action)) holders.set(action, !!startOf(action) || childrenOf(action).some(holdsStart));
  return holders.get(action)!;
}

const isPlainSequence = (action: Action): action is Action<"Sequence"> =>
  action.type === "Sequence" && Object.keys(action).length === 2;

const flat = (action: Action): Action[] => (isPlainSequence(action) ? action.children.flatMap(flat) : [action]);

const wait = (duration: number): Action[] => (duration > 1e-9 ? [{ type: "DelayTime", duration: tidy(duration) }] : []);

/** `waits` in a row, with those of fixed lengths as one. */
function merged(waits: Action[]): Action[] {
  const lengthOf = (each: Action) =>
    each.type === "DelayTime" && typeof each.duration === "number" ? each.duration : 0;
  return [...wait(waits.reduce((sum, each) => sum + lengthOf(each), 0)), ...waits.filter((each) => !lengthOf(each))];
}

/** Waits that last as long as `action` for any values of its parameters. */
function waitsFor(action: Action): Action[] {
  const length = fixedLength(action);
  if (length !== undefined) return wait(length);
  const within = (child: Action): Action => together("Sequence", waitsFor(child));
  if ("duration" in action) return [{ type: "DelayTime", duration: action.duration }];
  if (action.type === "Animate") {
    const frame: Action = { type: "DelayTime", duration: action.frameDuration };
    const lap: Action = { type: "Repeat", times: action.frames.length, child: frame };
    return [action.loops === undefined ? lap : { type: "Repeat", times: action.loops, child: lap }];
  }
  const { ease: _, name: __, ...bare } = action;
  const keepsShape = action.type === "Spawn" || action.type === "Repeat" || action.type === "Speed";
  return keepsShape ? [mapChildren(bare, within)] : merged(childrenOf(action).flatMap(waitsFor));
}

const runsOf = (action: Action, node: string, reader: Reader): Run[] =>
  reader.started[startOf(action)!.index]!.map((run) => (run.target === SENDER ? { ...run, target: node } : run));

/** A run that each lap of `loop` starts. Where it outlasts a lap, several tracks take turns. */
function inEachLap(later: Later, loop: Action<"Repeat" | "RepeatForever">, reader: Reader): Later[] {
  const { run, lead } = later;
  const times = loop.type === "Repeat" ? loop.times : Infinity;
  const lap = waitsFor(loop.child);
  const [period, length] = [together("Sequence", lap), together("Sequence", waitsFor(run.action))].map(fixedLength);
  const turns = period && length ? Math.ceil(length / period - 1e-9) : 1;
  if (times === 1 || isEndless(loop.child)) return [later];
  if (isEndless(run.action) || period === 0 || turns > MOST_OVERLAPS || (turns > 1 && typeof times !== "number")) {
    reader.guess(run.source, "each lap starts this action again, but here only the first does");
    return [later];
  }
  if (period === undefined || length === undefined)
    reader.guess(run.source, "each lap starts this action again: it is taken to be over by the next");
  return Array.from({ length: Math.min(turns, typeof times === "number" ? times : 1) }, (_, turn) => {
    const padded: Action =
      period === undefined || length === undefined
        ? { type: "Spawn", children: [together("Sequence", lap), run.action] }
        : together("Sequence", [run.action, ...wait(turns * period - length)]);
    const count = typeof times === "number" ? Math.ceil((times - turn) / turns) : times;
    const action: Action =
      count === Infinity ? { type: "RepeatForever", child: padded } : { type: "Repeat", times: count, child: padded };
    return { run: { ...run, action }, lead: merged([...lead, ...wait(turn * (period ?? 0))]) };
  });
}

/** Takes the started runs out of `action`, which runs on `node`. */
function lifted(action: Action, node: string, reader: Reader): [rest: Action, Later[]] {
  if (!holdsStart(action)) return [action, []];
  if (startOf(action)) return [NOTHING, runsOf(action, node, reader).map((run) => ({ run, lead: [] }))];
  let all: Later[] = [];
  let lead: Action[] | undefined = [];
  let rest = mapChildren(action, (child) => {
    const [left, found] = lifted(child, action.type === "Targeted" ? action.target : node, reader);
    if (lead) all = all.concat(found.map((each) => ({ ...each, lead: merged([...lead!, ...each.lead]) })));
    if (action.type === "Sequence") lead = lead && !isEndless(left) ? merged([...lead, ...waitsFor(left)]) : undefined;
    return left;
  });
  if (rest.type === "Repeat" || rest.type === "RepeatForever") {
    const loop = rest;
    all = all.flatMap((each) => inEachLap(each, loop, reader));
  }
  if (rest.type === "Speed") {
    const { speed } = rest;
    all = all.map((each) => ({
      ...each,
      lead: waitsFor({ type: "Speed", speed, child: together("Sequence", each.lead) }),
    }));
  }
  if (rest.ease || rest.type === "ReverseTime")
    for (const { run } of all)
      reader.guess(run.source, "an ease or a reversal moves its callback, but here it starts as if not");
  if ("children" in rest)
    rest = { ...rest, children: rest.children.filter((child) => !isPlainSequence(child) || child.children.length) };
  return [rest, all];
}

/** Lays out what a track's callbacks start on its own node beside the blocks after them, so that it moves with them. */
function inPlace(action: Action, node: string, reader: Reader): Action {
  if (!holdsStart(action) || action.ease) return action;
  if (action.type === "Targeted" || action.type === "Spawn")
    return mapChildren(action, (child) => inPlace(child, action.type === "Targeted" ? action.target : node, reader));
  if (action.type !== "Sequence" && !startOf(action)) return action;
  const steps =
    action.type === "Sequence"
      ? action.children.flatMap((child) => (holdsStart(child) ? flat(child) : child))
      : [action];
  const isHere = ({ target }: Run): boolean => target === node || reader.draft.isOwn;
  const index = steps.findIndex((step) => startOf(step) && runsOf(step, node, reader).some(isHere));
  const row = (children: Action[]): Action =>
    action.type === "Sequence" && children.length > 1 ? { ...action, children } : together("Sequence", children);
  if (index < 0)
    return row(
      steps.map((step, place) => (place === steps.length - 1 && !startOf(step) ? inPlace(step, node, reader) : step)),
    );
  const runs = runsOf(steps[index]!, node, reader);
  const others = runs.filter((run) => !isHere(run));
  const elsewhere = others.length
    ? [{ ...steps[index]!, start: { ...startOf(steps[index]!), index: reader.started.push(others) - 1 } }]
    : [];
  for (const { source, target, action: child } of runs.filter(isHere)) {
    reader.pass.unplaced.delete(source);
    reader.report.add("understood", source, `a callback starts it on ${quote(target)}: ${summaryOf(child)}`);
  }
  const after = steps.slice(index + 1);
  const beside = [
    ...(after.length ? [together("Sequence", after)] : []),
    ...runs
      .filter(isHere)
      .map(({ target, action: child }): Action => (target === node ? child : { type: "Targeted", target, child })),
  ];
  const ending = inPlace(together("Spawn", beside), node, reader);
  return row([...steps.slice(0, index), ...elsewhere, ...(isPlainSequence(ending) ? ending.children : [ending])]);
}

/** A run as a track's action, and the runs for what its callbacks start that need tracks of their own. */
export function withStarted(run: Run, reader: Reader): [Action, Run[]] {
  const [action, later] = lifted(inPlace(run.action, run.target, reader), run.target, reader);
  const runs = later.map(({ run: started, lead }) => ({
    ...run,
    target: started.target,
    source: started.source,
    action: lead.length ? together("Sequence", [...lead, ...flat(started.action)]) : started.action,
  }));
  return [action, runs];
}
