import type { Action } from "@actionline/core";
import { type BlockId, fieldOf, hasItems, idOf, mapChildren } from "../edits/blocks/blocks";
import { type Later, replace } from "../edits/blocks/replace";
import { stretched } from "../edits/blocks/stretch";
import { type Doc, frameRateOf, tidyNumber } from "../edits/doc";
import { type Box, isSkippedPart } from "./boxes";
import { boxOf } from "./rows";

// A stretch by 1.37 leaves the edges inside it between frames. This puts each on the nearest one.

interface Grid {
  frame: number;
  /** Where an edge at this real time is to go. */
  place(time: number): number;
  /** When a block ends. Inside ReverseTime that is when it would if it played forwards, which mirrors onto frames too. */
  endOf(box: Box): number;
}

/** Its own seconds are real ones, or a steady multiple of them. */
const runsSteadily = ({ parent }: Box): boolean =>
  !parent || (!parent.timing.unease && !parent.timing.reversed && runsSteadily(parent));

/** Its children's times add up to its own, so it can be landed part by part. A Clip's times are not its own to change. */
const isDivisible = ({ action, children, timing }: Box): boolean =>
  children.length > 0 &&
  !timing.unease &&
  !hasItems(action) &&
  !(action.type === "Speed" && action.child.type === "Clip");

const hasLaps = ({ timing, children }: Box): boolean => timing.laps > 1 || children.some(hasLaps);

/** The block begun at `start`, and where it then ends. `drift` is how far the loops before it have carried it. */
function landed(box: Box, start: number, drift: number, grid: Grid): [Action, end: number] {
  const { action, timing } = box;
  const length = box.end - box.start;
  if (box.never || !timing.length) return [action, start];
  if (!isDivisible(box)) {
    if (length === Infinity || action.type === "Clip") return [action, start + length];
    const end = Math.max(grid.place(grid.endOf(box) + drift), start + grid.frame);
    if (Math.abs(end - start - length) < 1e-9) return [action, end];
    if (typeof fieldOf(action, "duration") !== "number") return [stretched(action, (end - start) / length), end];
    return [{ ...action, duration: tidyNumber((end - start) * box.speed) } as Action, end];
  }
  const changed = new Map<BlockId, Action>();
  const endInside = (child: Box): number =>
    grid.endOf(box) - (child.flipped ? child.start - box.start : box.end - child.end);
  const inner = timing.reversed ? { ...grid, endOf: endInside } : grid;
  let [end, carried] = [start, drift];
  for (const child of box.children) {
    const inTurn = action.type === "Sequence";
    const [result, childEnd] = landed(child, inTurn ? end : start, carried, inner);
    changed.set(child.id, result);
    if (!isSkippedPart(child)) end = Math.max(end, childEnd);
    // Half a frame in each of 20 laps is 10 frames, which the next block must not have to make up for.
    const off = end - inner.endOf(child);
    if (inTurn && end < Infinity && hasLaps(child) && Math.abs(off - carried) > grid.frame / 2 + 1e-6) carried = off;
  }
  return [mapChildren(action, (child) => changed.get(idOf(child)) ?? child), start + (end - start) * timing.laps];
}

/** Puts the edges in a block on frames, and leaves no block shorter than one. An edge at `kept` stays there. */
export function landOnFrames(doc: Doc, id: BlockId, later: Later, kept?: number): Doc {
  const box = boxOf(doc, id);
  if (!box || !runsSteadily(box)) return doc;
  const frame = 1 / frameRateOf(doc);
  const place = (time: number): number =>
    kept !== undefined && Math.abs(time - kept) < 1e-6 ? kept : Math.round(time / frame + 1e-6) * frame;
  const [action] = landed(box, box.start, 0, { frame, place, endOf: ({ end }) => end });
  return action === box.action ? doc : replace(doc, id, [action], later);
}

/** The same, for a length that was asked for exactly. Laps that cannot share it in whole frames stay between them. */
export function landInside(doc: Doc, id: BlockId): Doc {
  const box = boxOf(doc, id);
  if (!box?.children.length) return doc;
  const lapEnd = ({ end, clock, timing }: Box): number => (end < Infinity ? end : clock(timing.period));
  const result = landOnFrames(doc, id, "ripple", lapEnd(box));
  return Math.abs(lapEnd(boxOf(result, id) ?? box) - lapEnd(box)) < 1e-6 ? result : doc;
}
