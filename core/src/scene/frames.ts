import type { Frame } from "../model/project.js";
import { withStraightAlpha } from "./alpha.js";
import type { Metrics } from "./art.js";

/** Vector art is drawn once at this many pixels to one, and then treated as a bitmap. */
export const VECTOR_DETAIL = 2;

export const MOST_PIXELS_ACROSS = 4096;

type Context = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

/** Makes a canvas of about that size, with `draw` done on it. */
export type CanvasMaker<Canvas> = (width: number, height: number, draw: (context: Context) => void) => Canvas;

const wholePixels = (length: number): number => Math.max(1, Math.round(length));

/** For the editor, which makes bitmaps and files of its canvases. */
export const drawnCanvas: CanvasMaker<OffscreenCanvas> = (width, height, draw) => {
  const canvas = new OffscreenCanvas(wholePixels(width), wholePixels(height));
  draw(canvas.getContext("2d")!);
  return canvas;
};

/** For games, since Safari before 16.4 has no OffscreenCanvas. */
export const pageCanvas: CanvasMaker<HTMLCanvasElement> = (width, height, draw) => {
  const canvas = document.createElement("canvas");
  canvas.width = wholePixels(width);
  canvas.height = wholePixels(height);
  draw(canvas.getContext("2d")!);
  return canvas;
};

export const metricsOf = ({ sourceW, sourceH, scale = 1, anchorX, anchorY, slice }: Frame): Metrics => ({
  width: sourceW / scale,
  height: sourceH / scale,
  anchorX,
  anchorY,
  slice: slice?.map((border) => border / scale) as Metrics["slice"],
});

/** Draws a frame upright, with its untrimmed top left corner at the origin. It leaves the context transformed and clipped. */
export function drawFrame(
  context: Context,
  image: HTMLImageElement,
  { x, y, w, h, rotated, counterClockwise, upsideDown, trimLeft, trimTop, outline, premultiplied }: Frame,
  detail: number,
): void {
  const [across, down] = rotated ? [h, w] : [w, h];
  context.imageSmoothingEnabled = detail !== 1;
  context.scale(detail, detail);
  context.translate(trimLeft, trimTop);
  if (rotated && counterClockwise) context.transform(0, 1, -1, 0, w, 0);
  else if (rotated) context.transform(0, -1, 1, 0, 0, h);
  if (upsideDown) context.transform(-1, 0, 0, -1, across, down);
  if (outline) {
    context.beginPath();
    for (const corner of outline) context.lineTo(...corner);
    context.clip();
  }
  context.drawImage(premultiplied ? withStraightAlpha(image) : image, x, y, across, down, 0, 0, across, down);
}

/** One frame, or a whole image, upright and untrimmed. Cutting it out also keeps its neighbours from bleeding in. */
export function cutFrame<Canvas>(
  image: HTMLImageElement | HTMLCanvasElement,
  frame: Frame | undefined,
  isVector: boolean,
  makeCanvas: CanvasMaker<Canvas>,
): Canvas {
  const [width, height] = frame ? [frame.sourceW, frame.sourceH] : [image.width, image.height];
  const detail = Math.min(isVector ? VECTOR_DETAIL : 1, MOST_PIXELS_ACROSS / Math.max(width, height));
  return makeCanvas(width * detail, height * detail, (context) => {
    if (frame) drawFrame(context, image as HTMLImageElement, frame, detail);
    else context.drawImage(image, 0, 0, context.canvas.width, context.canvas.height);
  });
}
