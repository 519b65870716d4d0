import type { Action } from "@actionline/core";
import { reaimed } from "../clips/aiming";
import { type Doc, Refusal } from "../doc";
import { type BlockId, group, idOf, isWait, series, wait, withId, withNewIds } from "./blocks";
import { insert, type Place } from "./insert";
import { ancestorsOf, find, lineOf, locate, type Spot } from "./locate";
import { replace, updateBlocks } from "./replace";
import { lengthOf, nodeAt } from "./timing";

/** A block and when it plays. */
export interface Timed {
  action: Action;
  start: number;
  end: number;
}

/** The blocks as one row that keeps the times between them, overlaps in a Spawn. */
export function bundle(blocks: Timed[]): Action[] {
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

/** Removes what is left of vacated spaces, keeping only the waits that something comes after. */
function closeUp(doc: Doc, spaces: Iterable<BlockId>): Doc {
  return [...spaces].reduce((result, id) => (find(result, id) ? replace(result, id, [], "absorb") : result), doc);
}

/** Takes blocks out, and leaves the others at their times. */
export function lift(doc: Doc, spots: Spot[]): Doc {
  const [vacated, spaces] = vacate(doc, spots);
  return closeUp(vacated, spaces.values());
}

/** Moves blocks to a place. Blocks left behind keep their times, except that a reorder closes its gap. */
export const moveBlocks = (doc: Doc, blocks: Timed[], place: Place): Doc =>
  reaimed(moved(doc, blocks, place), idsOf(blocks), doc);

const idsOf = (blocks: Timed[]): BlockId[] => blocks.map(({ action }) => idOf(action));

function moved(doc: Doc, blocks: Timed[], place: Place): Doc {
  const spots = blocks.map(({ action }) => locate(doc, idOf(action)));
  const actions = bundle(blocks);
  const [vacated, spaces] = vacate(doc, spots);
  if (place.kind === "track") return closeUp(insert(vacated, place, actions), spaces.values());

  const anchor = locate(doc, place.anchor);
  const ownSpace = spaces.get(place.anchor);
  if (ancestorsOf(anchor).some(({ action }) => spaces.has(idOf(action))) || (ownSpace && place.kind !== "at")) {
    throw new Refusal("A block cannot go inside itself");
  }
  const isReorder =
    (place.kind === "before" || place.kind === "after") && spots.every((spot) => isSibling(spot, anchor));
  if (!isReorder)
    return closeUp(insert(vacated, { ...place, anchor: ownSpace ?? place.anchor }, actions), spaces.values());
  const rest = lineOf(anchor).line.filter((action) => !spaces.has(idOf(action)));
  const position = rest.indexOf(anchor.action) + +(place.kind === "after");
  const sequence = anchor.parent!.action as Action<"Sequence">;
  const inOrder = spots.toSorted((a, b) => a.index - b.index).map(({ action }) => action);
  return replace(doc, idOf(sequence), [{ ...sequence, children: rest.toSpliced(position, 0, ...inOrder) }], "ripple");
}

const isSibling = (a: Spot, b: Spot): boolean => a.parent === b.parent && a.parent?.action.type === "Sequence";

export function copyBlocks(doc: Doc, blocks: Timed[], place: Place): [Doc, BlockId[]] {
  const copies = blocks.map((block) => ({ ...block, action: withNewIds(block.action) }));
  return [reaimed(insert(doc, place, bundle(copies)), idsOf(copies), doc, idsOf(blocks)), idsOf(copies)];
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
