import type { BlockId } from "../edits/blocks";
import type { Doc } from "../edits/doc";
import { find } from "../edits/locate";
import { slide } from "../edits/move";
import type { Later } from "../edits/replace";
import { stretchEnd, stretchStart } from "../edits/stretch";
import { type Box, ownTime } from "./boxes";
import { boxOf } from "./rows";

// Edits that are asked for in real time, and so need the layout to find each block's own time.

/** Moves each block so that it starts at the real time that `startOf` gives for it. */
function slideAll(doc: Doc, boxes: Box[], startOf: (box: Box) => number): Doc {
  // A block goes only as far as its neighbour lets it, so those in front go first.
  const shift = (box: Box): number => startOf(box) - box.start;
  const leftwards = boxes.filter((box) => shift(box) <= 0).sort((a, b) => a.start - b.start);
  const rightwards = boxes.filter((box) => shift(box) > 0).sort((a, b) => b.start - a.start);
  return [...rightwards, ...leftwards].reduce((result, box) => {
    const now = boxOf(result, box.id);
    if (!now) return result;
    return slide(result, box.id, ownTime(now, startOf(box) + (now.flipped ? now.end - now.start : 0)));
  }, doc);
}

export function slideBlocks(doc: Doc, boxes: Box[], seconds: number): Doc {
  const earliest = boxes.reduce((first, box) => Math.min(first, box.start), Infinity);
  return slideAll(doc, boxes, (box) => box.start + Math.max(seconds, -earliest));
}

/** The edge by which an endless loop stretches is the end of its first lap. */
export const stretchableLength = ({ timing }: Box): number =>
  timing.length < Infinity ? timing.length : timing.period;

export const canStretch = (box: Box): boolean => stretchableLength(box) > 0 && stretchableLength(box) < Infinity;

/** Moves one edge of a block to a real time. `least` is the shortest that it may become. */
export function resizeBlock(
  doc: Doc,
  box: Box,
  edge: "left" | "right",
  time: number,
  least: number,
  later: Later,
): Doc {
  const length = stretchableLength(box) * box.speed;
  const own = ownTime(box, time);
  const floor = Math.min(least * box.speed, length);
  if ((edge === "right") !== box.flipped) return stretchEnd(doc, box.id, Math.max(own, floor) / length, later);
  return stretchStart(doc, box.id, Math.max(length - own, floor) / length);
}

/** Stretches blocks, and the times between them, by `factor` around the real time `pivot`. */
export function stretchBlocks(doc: Doc, boxes: Box[], pivot: number, factor: number, later: Later): Doc {
  const stretch = (result: Doc, id: BlockId): Doc =>
    find(result, id) ? stretchEnd(result, id, factor, later) : result;
  const ordered = boxes.toSorted((a, b) => a.start - b.start);
  let result = doc;
  for (const box of ordered) if (canStretch(box) && box.shape !== "wait") result = stretch(result, box.id);
  for (const box of ordered) result = slideAll(result, [box], () => Math.max(0, pivot + (box.start - pivot) * factor));
  return result;
}
