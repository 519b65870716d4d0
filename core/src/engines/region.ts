import type { Box } from "../scene/art.js";

export type { Box };

/** A picture on a canvas, in the canvas's pixels. Its clear edges may be trimmed off, but still count toward its size. */
export interface Region {
  canvas: HTMLCanvasElement;
  /** Where the canvas has what is left after trimming. */
  box: Box;
  trimLeft: number;
  trimTop: number;
  width: number;
  height: number;
}

export function wholeOf(canvas: HTMLCanvasElement): Region {
  const { width, height } = canvas;
  return { canvas, box: [0, 0, width, height], trimLeft: 0, trimTop: 0, width, height };
}

export const isTrimmed = ({ box, width, height }: Region): boolean => box[2] < width || box[3] < height;

export const clamp = (value: number, least: number, most: number): number => Math.max(least, Math.min(most, value));

/** A part of the untrimmed picture. Where it is all clear, its box is empty. */
export function partOf({ canvas, box, trimLeft, trimTop }: Region, [x, y, width, height]: Box): Region {
  const [left, right] = [clamp(x - trimLeft, 0, box[2]), clamp(x + width - trimLeft, 0, box[2])];
  const [top, bottom] = [clamp(y - trimTop, 0, box[3]), clamp(y + height - trimTop, 0, box[3])];
  return {
    canvas,
    box: [box[0] + left, box[1] + top, right - left, bottom - top],
    trimLeft: clamp(trimLeft - x, 0, width),
    trimTop: clamp(trimTop - y, 0, height),
    width,
    height,
  };
}
