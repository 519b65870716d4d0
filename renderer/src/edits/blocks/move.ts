import type { Action } from "@actionline/core";
import { reaimed } from "../clips/aiming";
import { type Doc, Refusal } from "../doc";
import {
  type BlockId,
  group,
  idOf,
  isContainer,
  isPause,
  isPlain,
  isWait,
  mapChildren,
  series,
  wait,
  walk,
  withId,
  withNewIds,
} from "./blocks";
import { insert, type Place } from "./insert";
import { ancestorsOf, find, lineOf, locate, type Spot } from "./locate";
import { takeOut } from "./remove";
import { replace, replaceLine, updateBlocks, waitsFrom } from "./replace";
import { lengthOf, nodeAt } from "./timing";

/** A block and when it plays. */
export interface Timed {
  action: Action;
  start: number;
  end: number;
  parent?: { action: Action } | undefined;
  /** It plays from right to left. */
  flipped?: boolean;
}

/** The blocks in their order, if they follow each other in one Sequence. */
function asRun(blocks: Timed[]): Action[] | undefined {
  const sequence = blocks[0]?.parent?.action;
  if (sequence?.type !== "Sequence" || blocks[0]!.flipped) return undefined;
  const given = new Set(blocks.map(({ action }) => action));
  const first = sequence.children.findIndex((child) => given.has(child));
  const run = sequence.children.slice(first, first + given.size);
  return run.length === given.size && run.every((child) => given.has(child)) ? run : undefined;
}

/** The blocks as one row that keeps the times between them, overlaps in a Spawn. */
export function bundle(blocks: Timed[]): Action[] {
  // Neighbours stay a row whatever their times are, since parameters and random ranges change those.
  const run = asRun(blocks);
  if (run) return run;
  const lanes: { actions: Action[]; end: number }[] = [];
  const sorted = blocks.toSorted((a, b) => a.start - b.start);
  for (const { action, start, end } of sorted) {
    let lane = lanes.find((each) => each.end <= start + 1e-9);
    if (!lane) lanes.push((lane = { actions: [], end: sorted[0]!.start }));
    lane.actions.push(...wait(start - lane.end), action);
    lane.end = end;
  }
  const rows = lanes.map((lane) => lane.actions);
  return rows.length === 1 ? rows[0]! : [group("Spawn", rows.map(series))];
}

/** Turns blocks into waits of the same length, so that nothing else moves. Gives each wait's id. */
function vacate(doc: Doc, spots: Spot[]): [Doc, Map<BlockId, BlockId>] {
  const waits = new Map(
    spots.map((spot) => {
      const length = lengthOf(doc, nodeAt(spot), [spot.action]);
      return [idOf(spot.action), withId({ type: "DelayTime", duration: length < Infinity ? length : 0 })];
    }),
  );
  const vacated = updateBlocks(doc, waits.keys(), (action) => waits.get(idOf(action))!);
  return [vacated, new Map([...waits].map(([id, space]) => [id, idOf(space)]))];
}

/** The innermost container whose length sets the times of what it holds: it loops, or bends time. */
const loopAround = (spot: Spot): Action | undefined =>
  ancestorsOf(spot).find(
    ({ action: { type, ease } }) => ease || type === "Repeat" || type === "RepeatForever" || type === "ReverseTime",
  )?.action;

/**
 * Removes a vacated space unless something comes after it. At the end of a track, the wait that led up to it was the
 * moved block's start, and goes too. In a loop the next lap comes after both, so the space goes only if `moved` is still in the loop.
 */
function closeSpace(doc: Doc, spot: Spot, moved: ReadonlySet<BlockId>): Doc {
  const { line, index } = lineOf(spot);
  const row = spot.parent;
  // An inner Sequence that is left with no blocks is one space in the outer one.
  if (
    row?.parent?.action.type === "Sequence" &&
    row.action.type === "Sequence" &&
    isPlain(row.action) &&
    line.every(isWait)
  ) {
    const [emptied, spaces] = vacate(doc, [row]);
    return closeSpace(emptied, locate(emptied, spaces.get(idOf(row.action))!), moved);
  }
  const loop = loopAround(spot);
  const content = loop ? [...walk(loop)].filter((action) => !isContainer(action) && !isPause(action)) : [];
  const holdsLap = content.length > 0 && !content.some((action) => moved.has(idOf(action)));
  if (holdsLap || index < line.length - 1)
    return takeOut(doc, spot, wait((spot.action as Action<"DelayTime", number>).duration), "absorb");
  if (loop || !isWait(line[index - 1])) return takeOut(doc, spot, [], "absorb");
  const { count, length } = waitsFrom(spot, -1);
  const joined = wait(length + lengthOf(doc, nodeAt(spot), [spot.action]), idOf(spot.action));
  const result = replaceLine(doc, spot, line.toSpliced(index - count, count + 1, ...joined), "ripple");
  const space = find(result, idOf(spot.action));
  return space ? takeOut(result, space, [], "absorb") : result;
}

/** `left` are the blocks that have left `spaces`. */
function closeUp(doc: Doc, spaces: Map<BlockId, BlockId>, left: Spot[]): Doc {
  const moved = new Set(left.flatMap(({ action }) => [...walk(action)].map(idOf)));
  // From the right, since closing a space can join it to the waits beside it.
  return left
    .toSorted((a, b) => b.index - a.index)
    .reduce((result, { action }) => {
      const spot = find(result, spaces.get(idOf(action))!);
      return spot ? closeSpace(result, spot, moved) : result;
    }, doc);
}

/** Takes blocks out, and leaves the others at their times. */
export function lift(doc: Doc, spots: Spot[]): Doc {
  const [vacated, spaces] = vacate(doc, spots);
  return closeUp(vacated, spaces, spots);
}

/** Moves blocks to a place. Blocks left behind keep their times, except that a reorder closes its gap. */
export const moveBlocks = (doc: Doc, blocks: Timed[], place: Place): Doc =>
  reaimed(moved(doc, blocks, place), idsOf(blocks), doc);

const idsOf = (blocks: Timed[]): BlockId[] => blocks.map(({ action }) => idOf(action));

function moved(doc: Doc, blocks: Timed[], place: Place): Doc {
  if (!blocks.length) throw new Refusal("There is no block to move");
  const spots = blocks.map(({ action }) => locate(doc, idOf(action)));
  const actions = bundle(blocks);
  const [vacated, spaces] = vacate(doc, spots);
  if (place.kind === "track") return closeUp(insert(vacated, place, actions), spaces, spots);

  const anchor = locate(doc, place.anchor);
  const ownSpace = spaces.get(place.anchor);
  if (ancestorsOf(anchor).some(({ action }) => spaces.has(idOf(action))) || (ownSpace && place.kind !== "at")) {
    throw new Refusal("A block cannot go inside itself");
  }
  const isReorder =
    (place.kind === "before" || place.kind === "after") && spots.every((spot) => isSibling(spot, anchor));
  if (!isReorder)
    return closeUp(insert(vacated, { ...place, anchor: ownSpace ?? place.anchor }, actions), spaces, spots);
  const rest = lineOf(anchor).line.filter((action) => !spaces.has(idOf(action)));
  const position = rest.indexOf(anchor.action) + +(place.kind === "after");
  const sequence = anchor.parent!.action as Action<"Sequence">;
  const inOrder = spots.toSorted((a, b) => a.index - b.index).map(({ action }) => action);
  return replace(doc, idOf(sequence), [{ ...sequence, children: rest.toSpliced(position, 0, ...inOrder) }], "ripple");
}

const isSibling = (a: Spot, b: Spot): boolean => a.parent === b.parent && a.parent?.action.type === "Sequence";

export function copyBlocks(doc: Doc, blocks: Timed[], place: Place): [Doc, BlockId[]] {
  const originals = new Set(idsOf(blocks));
  const copyOf = new Map<BlockId, BlockId>();
  const copied = (action: Action): Action => {
    if (!originals.has(idOf(action))) return mapChildren(action, copied);
    const copy = withNewIds(action);
    copyOf.set(idOf(action), idOf(copy));
    return copy;
  };
  const result = insert(doc, place, bundle(blocks).map(copied));
  const ids = [...copyOf.values()];
  return [reaimed(result, ids, doc, [...copyOf.keys()]), ids];
}

/** Moves a block by `seconds` of its own time. It stops at the block before it, and pushes the one after. */
export function slide(doc: Doc, id: BlockId, seconds: number): Doc {
  const spot = find(doc, id);
  if (!spot || isWait(spot.action) || Math.abs(seconds) < 1e-9) return doc;
  return moveBlocks(doc, [{ action: spot.action, start: 0, end: 0 }], { kind: "at", anchor: id, offset: seconds });
}

/** Swaps a block with its neighbour in a Sequence or Spawn. Waits stay where they are. */
export function reorder(doc: Doc, id: BlockId, direction: 1 | -1): Doc {
  const { action, parent, index } = locate(doc, id);
  const container = parent?.action;
  if (container?.type !== "Sequence" && container?.type !== "Spawn") throw new Refusal("This block has no neighbour");
  const { children } = container;
  let other = index + direction;
  while (isWait(children[other])) other += direction;
  if (!children[other]) throw new Refusal(`This block is already the ${direction > 0 ? "last" : "first"}`);
  const swapped = children.with(index, children[other]!).with(other, action);
  return replace(doc, idOf(container), [{ ...container, children: swapped }], "ripple");
}
