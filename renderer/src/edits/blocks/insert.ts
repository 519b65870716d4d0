import type { Action } from "@actionline/core";
import { clipOf, type Doc, Refusal, withTracks } from "../doc";
import { isStartingPose } from "../poses/starting-pose";
import {
  type BlockId,
  group,
  holdsMany,
  holdsOne,
  idOf,
  isBlank,
  isEmptyGroup,
  isOpenSequence,
  isPause,
  isPlain,
  isWait,
  mergeWaits,
  series,
  wait,
} from "./blocks";
import { lineOf, locate, type Spot } from "./locate";
import { type Later, replace, replaceLine, waitsFrom } from "./replace";
import { lengthOf, nodeAt } from "./timing";

/** Where blocks can go. An `offset` is in the anchor's own seconds, from its start. */
export type Place =
  | { kind: "track"; node: string; offset: number }
  | { kind: "before" | "after" | "into" | "around"; anchor: BlockId }
  /** In the empty space that the anchor is, or that follows it. */
  | { kind: "at"; anchor: BlockId; offset: number }
  | { kind: "above" | "below"; anchor: BlockId; offset: number };

/** How much empty space these take up. A wait that is dropped adds to the space instead. */
const spaceFor = (doc: Doc, spot: Spot, actions: Action[]): number =>
  actions.every(isPause) ? 0 : lengthOf(doc, nodeAt(spot), actions);

/** Blocks fill the empty space that follows them. A wait is added to delay things, so it moves them all. */
const laterFor = (actions: Action[]): Later => (actions.every(isPause) ? "ripple" : "absorb");

/** `actions` between two waits. If they are one wait, it takes in the others and keeps its id, so that it can be selected. */
function between(lead: number, actions: Action[], left: number, leftId?: BlockId): Action[] {
  const [only, other] = actions;
  if (isWait(only) && !other && only.duration > 1e-9) return wait(lead + only.duration + Math.max(0, left), idOf(only));
  return [...wait(lead), ...actions, ...wait(left, leftId)];
}

function insertAt(doc: Doc, spot: Spot, offset: number, actions: Action[]): Doc {
  const { line, index } = lineOf(spot);
  const { action } = spot;
  if (isOpenSequence(action) && isEmptyGroup(action) && line.length === 1) {
    return replace(doc, idOf(action), [filled(action, between(Math.max(0, offset), actions, 0))], laterFor(actions));
  }
  const ahead = waitsFrom(spot, 1);
  const behind = isWait(action) ? waitsFrom(spot, -1) : undefined;
  const own = lengthOf(doc, nodeAt(spot), [action]);
  const first = behind ? index - behind.count : index + 1;
  const end = index + 1 + ahead.count;
  const gap = ahead.length + (behind ? behind.length + own : 0);
  const lead = Math.max(0, behind ? behind.length + offset : offset - own);
  const leftId = first < end ? idOf(line[end - 1]!) : undefined;
  const row = between(lead, actions, gap - lead - spaceFor(doc, spot, actions), leftId);
  return replaceLine(doc, spot, line.toSpliced(first, end - first, ...row), laterFor(actions));
}

function insertBefore(doc: Doc, spot: Spot, actions: Action[]): Doc {
  if (isWait(spot.action) && actions.every(isWait)) return insertAt(doc, spot, 0, actions);
  const { line, index } = lineOf(spot);
  const { count, length } = waitsFrom(spot, -1);
  const row = between(Math.max(0, length - spaceFor(doc, spot, actions)), actions, 0);
  return replaceLine(doc, spot, line.toSpliced(index - count, count, ...row), laterFor(actions));
}

function insertBeside(doc: Doc, { action, parent, index }: Spot, below: boolean, lane: Action): Doc {
  const withLane = (spawn: Action<"Sequence" | "Spawn">, position: number): Doc =>
    replace(doc, idOf(spawn), [{ ...spawn, children: spawn.children.toSpliced(position, 0, lane) }], "absorb");
  if (parent?.action.type === "Spawn") return withLane(parent.action, index + +below);
  if (action.type === "Spawn" && isPlain(action)) return withLane(action, below ? action.children.length : 0);
  return replace(doc, idOf(action), [group("Spawn", below ? [action, lane] : [lane, action])], "absorb");
}

/** `container` with `actions` added at its end. */
export function filled(container: Action, actions: Action[]): Action {
  if (holdsMany(container)) {
    return {
      ...container,
      children:
        container.type === "Spawn"
          ? [...container.children, series(actions)]
          : [...container.children.slice(0, -1), ...mergeWaits([...container.children.slice(-1), ...actions])],
    };
  }
  if (!holdsOne(container)) throw new Refusal(`${container.type} cannot hold other blocks`);
  const { child } = container;
  const next = isBlank(child) ? series(actions) : undefined;
  return {
    ...container,
    child: next ?? (child.type === "Sequence" ? filled(child, actions) : series([child, ...actions])),
  } as Action;
}

/** Adds `actions`, in a row, making whatever Sequence, Spawn or wait that takes. */
export function insert(doc: Doc, place: Place, actions: Action[]): Doc {
  if (place.kind === "track") {
    const track = { target: place.node, action: series(between(place.offset, actions, 0)) };
    return withTracks(doc, [...clipOf(doc).tracks, track]);
  }
  const spot = locate(doc, place.anchor);
  switch (place.kind) {
    case "at":
      return insertAt(doc, spot, place.offset, actions);
    case "after":
      return insertAt(doc, spot, lengthOf(doc, nodeAt(spot), [spot.action]), actions);
    case "before":
      return insertBefore(doc, spot, actions);
    case "above":
    case "below":
      return insertBeside(doc, spot, place.kind === "below", series([...wait(place.offset), ...actions]));
    case "into": {
      const isBranch = spot.parent?.action.type === "If" && isBlank(spot.action);
      return replace(doc, place.anchor, isBranch ? actions : [filled(spot.action, actions)], laterFor(actions));
    }
    case "around":
      return replace(doc, place.anchor, [filled(actions[0]!, [spot.action])], "ripple");
  }
}

/** The place for something `length` long that is to start at `time` on a node, moving nothing that is there. */
export function placeAtTime(doc: Doc, node: string, time: number, length: number): Place {
  for (const { target, action: root } of clipOf(doc).tracks) {
    if (target !== node || isStartingPose(root)) continue;
    // A Sequence with a name, such as a preset, is one thing.
    const line = isOpenSequence(root) && !(root.name && root.children.length) ? root.children : [root];
    if (!line.length) return { kind: time ? "at" : "into", anchor: idOf(root), offset: time };
    let start = 0;
    for (const [index, action] of line.entries()) {
      const end = start + lengthOf(doc, node, [action]);
      const spot = { anchor: idOf(action), offset: time - start };
      const isLast = index === line.length - 1;
      if (end === Infinity) break;
      if (time >= end - 1e-9 && isLast) return { kind: "at", ...spot };
      if (time < end - 1e-9) {
        const fits = isLast || time + length <= end + 1e-9;
        if (fits) return { kind: isWait(action) ? "at" : "below", ...spot };
        break;
      }
      start = end;
    }
  }
  return { kind: "track", node, offset: time };
}
