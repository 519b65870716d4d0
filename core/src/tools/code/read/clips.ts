import type { Action } from "../../../model/action.js";
import { quote } from "../../../model/fault.js";
import type { Clip, SceneNode, Track } from "../../../model/project.js";
import { keptCode } from "../kept.js";
import { Names } from "../names.js";
import { bounded, childrenOf, mapChildren, sizeOf } from "./blocks.js";
import { actionOfChain } from "./chain.js";
import type { Draft } from "./draft.js";
import { reportLateNumbers } from "./late-numbers.js";
import { newNode } from "./nodes.js";
import { KEPT, type Reader } from "./reader.js";
import { reportUnplayed } from "./settings.js";
import { withStarted } from "./started.js";
import { inClip, startingPoses } from "./starting-poses.js";
import { summaryOf } from "./summary.js";
import type { Run } from "./values.js";

/** Blocks in all the clips of a text. */
const MOST_BLOCKS = 100_000;

/** Without the Targeted blocks that aim at the node that they are on anyway. Every node that it names is added to `named`. */
function tidied(action: Action, node: string, named: Set<string>): Action {
  if (action.type === "Follow" || action.type === "Targeted") named.add(action.target);
  if (action.type !== "Targeted") return mapChildren({ ...action }, (child) => tidied(child, node, named));
  const child = tidied(action.child, action.target, named);
  const { type: _, target, child: __, ...options } = action;
  return target === node && !(action.ease && child.ease) ? { ...child, ...options } : { ...action, child };
}

const isGroup = ({ type }: Action): boolean => type === "Sequence" || type === "Spawn";

const mustBeOutermost = ({ type }: Action): boolean => type === "RepeatForever" || type === "Speed";

/** The engine never plays a RepeatForever or a Speed that is inside a Sequence or a Spawn. */
const holdsUnplayable = (action: Action): boolean =>
  childrenOf(action).some((child) => (isGroup(action) && mustBeOutermost(child)) || holdsUnplayable(child));

/** Actions that nothing runs become tracks where the function has no others, and are reported where it has. */
function placeUnusedActions(reader: Reader): void {
  const { draft, covered } = reader;
  const hasNoRuns = !draft.effects.runs.length;
  const left = draft.made.filter(
    (each) =>
      !each.isUsed &&
      (each.kind === "action" || each.links.length) &&
      (hasNoRuns ||
        covered[each.source.to - 1] !== KEPT ||
        keptCode(each.kind === "action" ? each.action : { type: "Show" })),
  );
  for (const each of left) {
    const { source, label } = each;
    const target =
      (each.kind === "chain" ? each.target : undefined) ?? (left.length > 1 ? label : undefined) ?? reader.someNode;
    if (!hasNoRuns)
      reader.skip(source, each.kind === "chain" ? "the tween is never started here" : "nothing runs this action here");
    else {
      draft.effects.runs.push({
        target,
        source,
        action: each.kind === "chain" ? bounded(actionOfChain(each, target), source, reader) : each.action,
      });
      reader.guess(
        source,
        `nothing ${each.kind === "chain" ? "starts this tween" : "runs this action"} here, so it is put on ${quote(target)}`,
      );
    }
  }
}

function reportOn(moved: Set<string>, reader: Reader): void {
  const { draft, report } = reader;
  for (const [source, message] of draft.notes) report.add("understood", source, message);
  for (const { source, label, isUsed } of draft.made) {
    if (label && isUsed) report.add("understood", source, `${label} is inlined where it is used`);
  }
  const unplayed = new Set(draft.effects.unplayed.flatMap(([node, source]) => (moved.has(node) ? [source] : [])));
  for (const source of unplayed) reportUnplayed(source, reader);
  for (const range of draft.effects.unrelated)
    if (range.to > range.from && !unplayed.has(range)) reader.skip(range, "it is not an action");
  for (const [source, message] of draft.guesses) report.add("guessed", source, message);
}

function withNamedParams(keyed: Track[], { draft, params, report }: Reader): Clip {
  const taken = new Names();
  const names = new Map<string, string>();
  // A second `x - 70` is not `x - 702`.
  const numbered = (label: string): string => {
    const name = taken.take(label);
    return name === label || !/\d$/.test(label) ? name : taken.take(`${label} (${name.slice(label.length)})`);
  };
  const tracks = JSON.parse(JSON.stringify(keyed), (field, key) => {
    const param = field === "param" && params.get(key);
    if (param && !names.has(key)) names.set(key, numbered(param.label));
    return param ? names.get(key) : key;
  });
  const defaults = [...names].map(([key, name]) => {
    const { fallback, source } = params.get(key)!;
    const message = `${quote(name)} is known only when the game runs, so it is a parameter: ${quote(fallback)} for now`;
    report.add("guessed", source, message);
    return [name, fallback];
  });
  return { name: draft.name, ...(names.size > 0 && { params: Object.fromEntries(defaults) }), tracks };
}

/** The track for a run, and after it those that its callbacks start. Every node that they name is added to `named`. */
function tracksFor(run: Run, named: Set<string>, reader: Reader): Track[] {
  const { target, source, condition, insteadOf, isStopped } = run;
  if ((reader.blocks += sizeOf(run.action)[0]) > MOST_BLOCKS) {
    reader.skip(source, `the code is past the limit of ${MOST_BLOCKS} blocks`);
    return [];
  }
  const lead = inClip(source, reader);
  if (isStopped) reader.guess(source, `${lead}the code stops it again at once: its track is disabled`);
  else if (insteadOf)
    reader.guess(source, `${lead}it runs instead of an earlier one, as ${insteadOf} decides: its track is disabled`);
  else if (condition) reader.guess(source, `${lead}it runs only as ${condition} decides`);
  reader.pass.unplaced.delete(source);
  const [whole, started] = withStarted(run, reader);
  const action = tidied(insteadOf || isStopped ? { ...whole, disabled: true } : whole, target, named);
  // All that it did may have been to start others.
  const isEmpty = started.length > 0 && action.type === "Sequence" && !action.children.length;
  if (!isEmpty) {
    named.add(target);
    reader.report.add("understood", source, `a track on ${quote(target)}: ${summaryOf(action)}`);
  } else reader.report.add("understood", source, "a callback starts it all, on other tracks");
  return [...(isEmpty ? [] : [{ target, action }]), ...started.flatMap((each) => tracksFor(each, named, reader))];
}

/** The clip of `reader.draft`, if it has any actions. `drafts` are all the functions of the text. New nodes are added to `nodes`. */
export function finishClip(drafts: Draft[], nodes: Map<string, SceneNode>, reader: Reader): Clip | undefined {
  placeUnusedActions(reader);
  const named = new Set<string>();
  const moving = reader.draft.effects.runs.flatMap((run) => {
    if (reader.language !== "js" && holdsUnplayable(run.action))
      reader.guess(
        run.source,
        "the engine never plays a RepeatForever or a Speed inside a Sequence or a Spawn, but the timeline does",
      );
    return tracksFor(run, named, reader);
  });
  // A clip that was only a pose is written as a function of setters.
  if (!moving.length && !reader.draft.isOwn) return undefined;
  const poses = startingPoses(moving, drafts, reader);
  if (!moving.length && !poses.length) return undefined;
  for (const id of [...named, ...poses.map(({ target }) => target)]) {
    if (!reader.nodes.has(id)) nodes.set(id, newNode(id, reader));
  }
  reportLateNumbers(moving, reader);
  reportOn(named, reader);
  return withNamedParams([...poses, ...moving], reader);
}
