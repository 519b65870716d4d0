import type { Action } from "@actionline/core";
import { reaimed } from "../clips/aiming";
import { clipOf, type Doc, Refusal, withTracks } from "../doc";
import {
  type BlockId,
  childrenOf,
  group,
  holdsMany,
  holdsOne,
  idOf,
  isContainer,
  isEmptyGroup,
  isPause,
  isPlain,
  isWait,
  mergeWaits,
  series,
  wait,
  withNewIds,
} from "./blocks";
import { filled, insert } from "./insert";
import { locate, outermost, type Spot } from "./locate";
import { replace, updateBlocks } from "./replace";
import { refitted } from "./runner";
import { lengthOf, nodeAt } from "./timing";

/** Blocks that share a Sequence or Spawn, each set in order. */
function siblingSets(doc: Doc, ids: Iterable<BlockId>): BlockId[][] {
  const sets = new Map<unknown, Spot[]>();
  for (const spot of outermost(doc, ids)) {
    // The branches of an If are no neighbours.
    const key = spot.parent && holdsMany(spot.parent.action) ? spot.parent : spot;
    if (!sets.get(key)?.push(spot)) sets.set(key, [spot]);
  }
  return [...sets.values()].map((set) => set.sort((a, b) => a.index - b.index).map(({ action }) => idOf(action)));
}

/** A row of blocks as lanes that start together. A wait still delays the block that it led up to, and last waits still follow the last. */
function rowAsLanes(row: Action[]): Action[] {
  const last = row.findLastIndex((action) => !isPause(action));
  const lanes: Action[][] = [[]];
  for (const [index, action] of row.entries()) {
    lanes.at(-1)!.push(action);
    if (!isPause(action) && index < last) lanes.push([]);
  }
  return row.length ? lanes.map(series) : [];
}

/** The way back from `rowAsLanes`. */
const lanesAsRow = (lanes: Action[]): Action[] =>
  lanes.flatMap((lane) => {
    const row = lane.type === "Sequence" && isPlain(lane) ? lane.children : [];
    return row.some(isPause) && row.filter((action) => !isPause(action)).length < 2 ? row : [lane];
  });

/** What a Sequence or Spawn holds, made into the children of one of `type`. */
const childrenFor = (type: Action["type"], from: Action["type"], children: Action[]): Action[] =>
  type === from ? children : type === "Spawn" ? rowAsLanes(children) : lanesAsRow(children);

/** Wraps each set of sibling blocks in a copy of the empty `container`. Gives the new containers' ids. */
export function wrap(doc: Doc, ids: Iterable<BlockId>, container: Action): [Doc, BlockId[]] {
  const made: BlockId[] = [];
  const chosen = [...ids];
  let result = doc;
  for (const set of siblingSets(doc, chosen)) {
    const empty = withNewIds(container);
    made.push(idOf(empty));
    const first = locate(result, set[0]!);
    const parent = first.parent?.action;
    if (set.length === 1 || !parent || !holdsMany(parent)) {
      result = replace(result, set[0]!, [filled(empty, [first.action])], "ripple");
      continue;
    }
    // In a Sequence, what lies between the chosen blocks has to come along.
    const taken =
      parent.type === "Sequence"
        ? parent.children.slice(first.index, locate(result, set.at(-1)!).index + 1)
        : parent.children.filter((child) => set.includes(idOf(child)));
    const wrapped = holdsMany(empty)
      ? { ...empty, children: childrenFor(empty.type, parent.type, taken) }
      : filled(empty, [group(parent.type, taken)]);
    const gone = new Set(taken);
    const children = parent.children.filter((child) => !gone.has(child)).toSpliced(first.index, 0, wrapped);
    const isAll = children.length === 1 && Object.keys(parent).length === 2;
    result = replace(result, idOf(parent), [isAll ? wrapped : { ...parent, children }], "ripple");
  }
  const outer = outermost(doc, chosen).map(({ action }) => idOf(action));
  return [reaimed(refitted(result, outer, doc), outer, doc), made];
}

/** A container's children as lanes that play side by side, each starting when it does now. */
function asLanes(doc: Doc, spot: Spot): Action[] {
  const { action } = spot;
  if (action.type !== "Sequence") return childrenOf(action);
  let start = 0;
  return rowAsLanes(action.children).map((lane) => {
    if (start === Infinity) throw new Refusal("A block after an endless one has no time to start at");
    const row = mergeWaits([...wait(start), ...lanesAsRow([lane])]);
    start += lengthOf(doc, nodeAt(spot), [lane]);
    return series(row);
  });
}

/** Replaces a container with what it holds. Gives the ids of those blocks. */
export function unwrap(doc: Doc, id: BlockId): [Doc, BlockId[]] {
  const spot = locate(doc, id);
  const { action, parent, index, track } = spot;
  if (!isContainer(action)) throw new Refusal(`${action.type} holds no blocks to unwrap`);
  const children = childrenOf(action).filter((child) => !(holdsOne(action) && isEmptyGroup(child)));
  if (action.type === "If" && children.length > 1)
    throw new Refusal("Unwrapped, both branches of this If would play. Empty one of them first");
  const ids = children.filter((child) => !isWait(child)).map(idOf);
  const outer = parent?.action;
  if (children.length < 2 || outer?.type === "Sequence") {
    const result = refitted(replace(doc, id, children, "ripple"), ids, doc);
    return [reaimed(result, ids, doc), ids];
  }
  if (outer?.type === "Spawn") {
    const spawn = { ...outer, children: outer.children.toSpliced(index, 1, ...asLanes(doc, spot)) };
    return [replace(doc, idOf(outer), [spawn], "ripple"), ids];
  }
  if (outer) throw new Refusal(`${outer.type} holds one block, so it needs this ${action.type}`);
  const { tracks } = clipOf(doc);
  const split = asLanes(doc, spot).map((lane) => ({ ...track, action: lane }));
  return [withTracks(doc, tracks.toSpliced(tracks.indexOf(track), 1, ...split)), ids];
}

export function swapSequenceAndSpawn(doc: Doc, ids: Iterable<BlockId>): Doc {
  return updateBlocks(doc, ids, (action) => {
    if (!holdsMany(action)) return action;
    const type = action.type === "Spawn" ? "Sequence" : "Spawn";
    return { ...action, type, children: childrenFor(type, action.type, action.children) };
  });
}

/** Neighbours in a Sequence, given in order, as one block: a Sequence of their own, if there are several. */
export function joinRun(doc: Doc, run: BlockId[]): [Doc, BlockId] {
  if (run.length === 1) return [doc, run[0]!];
  const { parent, index } = locate(doc, run[0]!);
  const sequence = parent!.action as Action<"Sequence">;
  const joined = group("Sequence", sequence.children.slice(index, index + run.length));
  const children = sequence.children.toSpliced(index, run.length, joined);
  return [replace(doc, idOf(sequence), [{ ...sequence, children }], "ripple"), idOf(joined)];
}

/** Puts what `make` builds from each run of siblings right after it, and moves what follows along. Gives the new blocks' ids. */
export function appendCopies(
  doc: Doc,
  ids: Iterable<BlockId>,
  make: (originals: Action[]) => Action[],
): [Doc, BlockId[]] {
  const made: BlockId[] = [];
  let result = doc;
  for (const set of siblingSets(doc, ids)) {
    const spots = set.map((id) => locate(doc, id));
    const parent = spots[0]!.parent?.action;
    const runs =
      parent?.type === "Sequence"
        ? [parent.children.slice(spots[0]!.index, spots.at(-1)!.index + 1)]
        : spots.map(({ action }) => [action]);
    for (const run of runs) {
      const copies = make(run).map(withNewIds);
      // Nothing can come after an endless block, so the copy goes beside it.
      const isEndless = lengthOf(doc, nodeAt(spots[0]!), run) === Infinity;
      const last = run.at(-1)!;
      if (!isEndless) result = replace(result, idOf(last), [last, ...copies], "ripple");
      else {
        const [joined, id] = joinRun(result, run.map(idOf));
        result = insert(joined, { kind: "below", anchor: id, offset: 0 }, copies);
      }
      made.push(...copies.map(idOf));
    }
  }
  return [result, made];
}
