import { type Box, isBlankBranch, isPoint } from "./boxes";
import { detailOf } from "./labels";

/** How time maps to the timeline's pixels. */
export interface Scale {
  /** Pixels to a second. */
  zoom: number;
  /** The time at the left margin. */
  origin: number;
  width: number;
}

export const MARGIN = 14;
const PIN_OVERHANG = 7;
const HOLLOW_WIDTH = 150;

export const xOf = ({ zoom, origin }: Scale, time: number): number => MARGIN + (time - origin) * zoom;
export const timeAt = ({ zoom, origin }: Scale, x: number): number => origin + (x - MARGIN) / zoom;

/** Room for its label, guessed from the count of letters. */
const pinWidth = ({ action }: Box): number =>
  Math.min(Math.max(104, 52 + 6 * (action.type + detailOf(action)).length), 260);

/** A box's left and right, in pixels. An endless one has Infinity on its right. */
export function spanOf(scale: Scale, box: Box): [left: number, right: number] {
  const outer = isBlankBranch(box) ? box.parent! : box;
  const showsSkipped = outer.action.type === "If" || (outer.action.type === "Stagger" && !outer.timing.parts.length);
  if (showsSkipped && outer.drawnEnd > outer.drawnStart) {
    const from = xOf(scale, outer.drawnStart);
    return [from, Math.max(xOf(scale, outer.drawnEnd), from + 2)];
  }
  const left = xOf(scale, box.start);
  if (!isPoint(box)) return [left, Math.max(xOf(scale, box.end), left + 2)];
  if (box.shape === "container")
    return [left, box.children.reduce((end, child) => Math.max(end, spanOf(scale, child)[1]), left + HOLLOW_WIDTH)];
  const right = Math.min(left + pinWidth(box), xOf(scale, box.roomUntil)) - PIN_OVERHANG;
  return [left - PIN_OVERHANG, Math.max(right, left + PIN_OVERHANG)];
}
