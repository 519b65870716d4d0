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
  isWait,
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
    const key = spot.parent ?? spot;
    if (!sets.get(key)?.push(spot)) sets.set(key, [spot]);
  }
  return [...sets.values()].map((set) => set.sort((a, b) => a.index - b.index).map(({ action }) => idOf(action)));
}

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
      ? { ...empty, children: empty.type === "Spawn" ? taken.filter((child) => !isWait(child)) : taken }
      : filled(empty, [group(parent.type, taken)]);
    const children = parent.children.filter((child) => !taken.includes(child)).toSpliced(first.index, 0, wrapped);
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
  return action.children.flatMap((child) => {
    if (start === Infinity) throw new Refusal("A block after an endless one has no time to start at");
    const lane = isWait(child) ? [] : [series([...wait(start), child])];
    start += lengthOf(doc, nodeAt(spot), [child]);
    return lane;
  });
}

/** Replaces a container with what it holds. Gives the ids of those blocks. */
export function unwrap(doc: Doc, id: BlockId): [Doc, BlockId[]] {
  const spot = locate(doc, id);
  const { action, parent, index, track } = spot;
  if (!isContainer(action)) throw new Refusal(`${action.type} holds no blocks to unwrap`);
  const children = childrenOf(action).filter((child) => !(holdsOne(action) && isEmptyGroup(child)));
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
    if (action.type === "Spawn") return { ...action, type: "Sequence" };
    if (action.type !== "Sequence") return action;
    return { ...action, type: "Spawn", children: action.children.filter((child) => !isWait(child)) };
  });
}

/** Puts what `make` builds from each run of siblings right after it. Gives the new blocks' ids. */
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
      const anchor = idOf(run.at(-1)!);
      // Nothing can come after an endless block, so its copy goes beside it.
      const isEndless = lengthOf(doc, nodeAt(spots[0]!), run) === Infinity;
      result = insert(result, isEndless ? { kind: "below", anchor, offset: 0 } : { kind: "after", anchor }, copies);
      made.push(...copies.map(idOf));
    }
  }
  return [result, made];
}
