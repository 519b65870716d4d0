import type { Action } from "@actionline/core";
import { type BlockId, idOf, isPause } from "../edits/blocks/blocks";
import { carriedBy, meantBy } from "../edits/blocks/covered";
import { type Place, placeAtTime } from "../edits/blocks/insert";
import { find } from "../edits/blocks/locate";
import { copyBlocks, moveBlocks } from "../edits/blocks/move";
import { type Maker, placeNew, wrapInNew } from "../edits/blocks/place-new";
import { lengthOf } from "../edits/blocks/timing";
import { clipOf, type Doc } from "../edits/doc";
import type { Box } from "./boxes";
import type { Target } from "./drop-target";
import { secondsText } from "./labels";
import { slideBlocks } from "./retime";
import { boxOf, type Row, trackLayouts } from "./rows";
import { placeForWait } from "./wait-place";

// What a drop does, and its label. A label's times are read from the edit's result, so that the two cannot disagree.

export interface Plan {
  /** The undo step's name. */
  name: string;
  /** Gives the blocks that were dropped. */
  edit: (doc: Doc) => [Doc, BlockId[]];
  /** `start` is when the first of the dropped blocks starts in `result`. */
  describe: (result: Doc, ids: BlockId[], start: number) => string;
  /** The blocks stay among the same neighbours, and only their time changes. */
  slides?: boolean;
}

/** Writes a time as the ruler does. */
export type TimeText = (time: number) => string;

const startOf = (boxes: Box[]): number => boxes.reduce((first, { start }) => Math.min(first, start), Infinity);

const boxesOf = (doc: Doc, ids: BlockId[]): Box[] => ids.flatMap((id) => boxOf(doc, id) ?? []);

const isInside = (ids: ReadonlySet<BlockId>, box: Box | undefined): boolean =>
  !!box && (ids.has(box.id) || isInside(ids, box.parent));

/** Some block that was not dropped starts later than it did. */
function pushesOthers(before: Doc, after: Doc, ids: BlockId[]): boolean {
  const [dropped, unchanged] = [new Set(ids), new Set(clipOf(before).tracks)];
  const isPushed = (box: Box): boolean =>
    !box.children.length &&
    !box.never &&
    !isPause(box.action) &&
    !isInside(dropped, box) &&
    box.start > (boxOf(before, box.id)?.start ?? Infinity) + 1e-6;
  return trackLayouts(after).some(({ track, boxes }) => !unchanged.has(track) && boxes.some(isPushed));
}

function changesNothing(before: Doc, after: Doc): boolean {
  const [old, now] = [clipOf(before).tracks, clipOf(after).tracks];
  const isSame = (index: number): boolean =>
    old[index] === now[index] || JSON.stringify(old[index]) === JSON.stringify(now[index]);
  return old.length === now.length && old.every((_, index) => isSame(index));
}

/** The words beside the pointer for a plan whose edit has given `result`. */
export function labelOf(plan: Plan, before: Doc, result: Doc, ids: BlockId[]): string {
  const text = plan.describe(result, ids, startOf(boxesOf(result, ids)));
  if (changesNothing(before, result)) return `No change: ${plan.slides ? text : "it is already there"}`;
  return `Drop: ${text}${pushesOthers(before, result, ids) ? " · other blocks start later" : ""}`;
}

function describing({ place, text, timing }: Target, shown: TimeText): Plan["describe"] {
  return (result, ids, start) => {
    const [first, second] = boxesOf(result, ids);
    // A wait that is dropped joins those beside it.
    if (timing && first?.shape === "wait" && !second) return `${text}, a wait until ${shown(first.end)}`;
    if (timing === "start") return `${text ? `${text}, at` : "start at"} ${shown(start)}`;
    if (timing === "lead") return start ? `${text}, after a wait of ${secondsText(start)}` : text;
    const anchor = timing && place.kind !== "track" ? boxOf(result, place.anchor) : undefined;
    const gap = anchor ? start - (timing === "wait" ? anchor.end : anchor.start) : 0;
    if (!(gap > 5e-4)) return text;
    return timing === "wait" ? `${text}, with a wait of ${secondsText(gap)}` : `${text}, ${secondsText(gap)} later`;
  };
}

function placeOfNew(doc: Doc, { place, fitsIn }: Target, make: () => Action): Place {
  if (!fitsIn || place.kind !== "track") return place;
  const [{ node, offset }, block] = [place, make()];
  const ofWait = isPause(block) ? placeForWait(doc, node, offset) : undefined;
  return ofWait ?? placeAtTime(doc, node, offset, lengthOf(doc, node, [block]));
}

function placeOfCarried(doc: Doc, { place, fitsIn }: Target, boxes: Box[]): Place {
  if (!fitsIn || place.kind !== "track") return place;
  const length = boxes.reduce((last, { end }) => Math.max(last, end), 0) - startOf(boxes);
  return placeAtTime(doc, place.node, place.offset, length);
}

/** A new block. A container that is dropped on a selected block wraps the selection. */
export function planNew(
  doc: Doc,
  { name, make }: { name: string; make: Maker },
  [{ node }, target]: [Row, Target],
  chosen: ReadonlySet<BlockId>,
  shown: TimeText,
): Plan {
  const { place } = target;
  const isOnSelection =
    place.kind === "around" &&
    chosen.size > 1 &&
    isInside(new Set(meantBy(doc, chosen).map(idOf)), boxOf(doc, place.anchor));
  if (!isOnSelection) {
    const edit = (old: Doc) => {
      if (target.place.kind === "around") return placeNew(old, target.place, node.id, make);
      const ready = make.prepare?.(old) ?? old;
      const place = placeOfNew(ready, target, () => make(ready, node.id));
      return placeNew(ready, place, node.id, make);
    };
    return { name: `Add ${name}`, edit, describe: describing(target, shown) };
  }
  const carried = carriedBy(doc, chosen);
  const [only, other] = carried;
  const what = other ? "the selected blocks" : only!.type;
  return {
    name: `Add ${name}`,
    edit: (old) => wrapInNew(old, carried.map(idOf), node.id, make),
    describe: (_, made) => `wrap ${what}${made.length > 1 ? `, in ${made.length} separate ${name} blocks` : ""}`,
  };
}

/** True if the place is the empty space around where the carried blocks already are. */
function isOwnSpace(place: Place, row: Row, held: Box, moving: ReadonlySet<BlockId>): boolean {
  const anchor = place.kind === "at" ? row.layout?.byId.get(place.anchor) : undefined;
  if (!anchor) return false;
  if (moving.has(anchor.id)) return true;
  const siblings = anchor.parent?.children ?? [anchor];
  const ends = [siblings.indexOf(anchor), siblings.findIndex(({ id }) => id === held.id)];
  const [from, to] = [Math.min(...ends), Math.max(...ends)];
  return from >= 0 && siblings.slice(from, to + 1).every((box) => box.shape === "wait" || moving.has(box.id));
}

/** The pointer is on a block of the same row, but not on the far edge, which means a reorder. */
function runsIntoNeighbour(place: Place, row: Row, held: Box): boolean {
  const anchor = place.kind === "track" ? undefined : row.layout?.byId.get(place.anchor);
  if (!anchor) return false;
  const nearEdge = anchor.start >= held.start !== held.flipped ? "before" : "after";
  const siblings = held.parent?.children.filter(({ shape }) => shape !== "wait") ?? [];
  const indexOf = ({ id }: Box): number => siblings.findIndex((box) => box.id === id);
  const isNext = indexOf(anchor) >= 0 && Math.abs(indexOf(anchor) - indexOf(held)) === 1;
  return place.kind === "above" || place.kind === "below" || (place.kind === nearEdge && isNext);
}

/** Why blocks that were sent earlier stopped short. */
function obstacle(result: Doc, ids: BlockId[], start: number): string {
  const first = boxesOf(result, ids).find((box) => box.start === start);
  for (let box = first; box?.parent; box = box.parent) {
    const { action, children, start: edge } = box.parent;
    const isBlocked = action.type === "Sequence" && children.some((other) => other.start < box.start - 1e-9);
    if (isBlocked) return "the block before it is in the way";
    if (action.type !== "Sequence" && edge > 1e-9) return `its ${action.type} starts there`;
  }
  return "it can go no further";
}

function planSlide(boxes: Box[], time: number, shown: TimeText): Plan {
  const from = startOf(boxes);
  return {
    name: "Move",
    slides: true,
    edit: (doc) => [slideBlocks(doc, boxes, time - from), boxes.map(({ id }) => id)],
    describe(result, ids, start) {
      const text = `${Math.abs(start - from) < 1e-9 ? "it stays" : "start"} at ${shown(start)}`;
      if (shown(start) === shown(time) || Math.abs(start - time) < 2e-3) return text;
      return `${text}, as ${start > time ? obstacle(result, ids, start) : "it can go no further"}`;
    },
  };
}

/** A drag of blocks that are on the timeline. */
export interface Hold {
  boxes: Box[];
  /** The one of `boxes` that the pointer took. */
  held: Box;
  /** When the first of them is asked to start. */
  time: number;
  copies: boolean;
  /** The pointer is still at the height where it was pressed. */
  level: boolean;
}

export function planCarry({ boxes, held, time, copies, level }: Hold, aim: [Row, Target], shown: TimeText): Plan {
  const [row, target] = aim;
  const { place } = target;
  const ids = boxes.map(({ id }) => id);
  const describe = describing(target, shown);
  if (copies) {
    const edit = (doc: Doc) => copyBlocks(doc, boxes, placeOfCarried(doc, target, boxes));
    return { name: "Copy", edit, describe: (...outcome) => `a copy ${describe(...outcome)}` };
  }
  const isOwnLine = target.fitsIn && row.folded?.some(({ byId }) => byId.has(held.id));
  if (isOwnLine || isOwnSpace(place, row, held, new Set(ids)) || (level && runsIntoNeighbour(place, row, held)))
    return planSlide(boxes, time, shown);
  const edit: Plan["edit"] = (doc) => {
    const result = moveBlocks(doc, boxes, placeOfCarried(doc, target, boxes));
    return [result, ids.filter((id) => find(result, id))];
  };
  return { name: "Move", edit, describe };
}
