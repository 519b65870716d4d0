import type { Frame } from "../model/project.js";
import { drawFrame, MOST_PIXELS_ACROSS, pageCanvas } from "../scene/index.js";
import { clamp, type Region } from "./region.js";
import { type Page, type Slot, shelve } from "./shelves.js";

/**
 * How far a frame's edge is repeated around it, in the sheet's pixels. Smoothing reads half a pixel past the edge.
 * Multisampling reads 0.4 of a screen pixel further, which at an eighth of the size is 3.2 more.
 */
const GUTTER = 4;

/** A frame with its gutter. */
interface FrameSlot extends Slot {
  frame: Frame;
  /** The part of the untrimmed frame that is kept. */
  left: number;
  top: number;
}

/** Where the kept pixels start along one side, and their count. One clear pixel stays, for smoothing to fade into. */
function keptSpan(trim: number, length: number, whole: number): [start: number, count: number] {
  const start = clamp(Math.floor(trim) - 1, 0, whole - 1);
  return [start, clamp(Math.ceil(trim + length) + 1, start + 1, whole) - start];
}

/** Along one side of a slot: its first pixel over one gutter, its picture as it is, and its last pixel over the other. */
const strips = (start: number, length: number, gutter: number) =>
  [
    [start + gutter, 1, start, gutter],
    [start + gutter, length - 2 * gutter, start + gutter, length - 2 * gutter],
    [start + length - gutter - 1, 1, start + length - gutter, gutter],
  ] as const;

function drawPage(
  image: HTMLImageElement,
  { width, height, slots }: Page<FrameSlot>,
  detail: number,
): HTMLCanvasElement {
  const gutter = GUTTER * detail;
  // A canvas that is drawn on itself is copied whole each time, so the gutters are drawn from this one.
  const bare = pageCanvas(width, height, (context) => {
    for (const slot of slots) {
      context.save();
      context.translate(slot.x + gutter, slot.y + gutter);
      context.beginPath();
      context.rect(0, 0, slot.width - 2 * gutter, slot.height - 2 * gutter);
      context.clip();
      context.translate(-slot.left, -slot.top);
      drawFrame(context, image, slot.frame, detail);
      context.restore();
    }
  });
  return pageCanvas(width, height, (context) => {
    context.imageSmoothingEnabled = false;
    for (const slot of slots)
      for (const [u, across, x, toAcross] of strips(slot.x, slot.width, gutter))
        for (const [v, down, y, toDown] of strips(slot.y, slot.height, gutter))
          context.drawImage(bare, u, v, across, down, x, y, toAcross, toDown);
  });
}

/**
 * Copies a sheet's frames to one canvas, upright and apart, so that they share a texture and none bleeds into another.
 * `detail` is a whole number of pixels to one. A frame too large for a page is left out.
 */
export function repack(image: HTMLImageElement, frames: readonly Frame[], detail: number): Map<Frame, Region> {
  const gutter = GUTTER * detail;
  const pixels = (length: number): number => Math.max(1, Math.round(length * detail));
  // A packer stores equal pictures once, under several names.
  const keyOf = (frame: Frame): string => JSON.stringify({ ...frame, name: "" });
  const slots = new Map<string, FrameSlot>();
  for (const frame of frames) {
    if (pixels(Math.max(frame.sourceW, frame.sourceH)) + 2 * gutter > MOST_PIXELS_ACROSS) continue;
    const [left, across] = keptSpan(frame.trimLeft * detail, frame.w * detail, pixels(frame.sourceW));
    const [top, down] = keptSpan(frame.trimTop * detail, frame.h * detail, pixels(frame.sourceH));
    slots.set(keyOf(frame), { frame, left, top, x: 0, y: 0, width: across + 2 * gutter, height: down + 2 * gutter });
  }
  const regions = new Map<string, Region>();
  for (const page of shelve([...slots.values()])) {
    const canvas = drawPage(image, page, detail);
    for (const { frame, left, top, x, y, width, height } of page.slots)
      regions.set(keyOf(frame), {
        canvas,
        box: [x + gutter, y + gutter, width - 2 * gutter, height - 2 * gutter],
        trimLeft: left,
        trimTop: top,
        width: pixels(frame.sourceW),
        height: pixels(frame.sourceH),
      });
  }
  return new Map(
    frames.flatMap((frame) => {
      const region = regions.get(keyOf(frame));
      return region ? [[frame, region]] : [];
    }),
  );
}
