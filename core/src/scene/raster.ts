// Shapes and text on a 2D canvas: the stage's own, or one that becomes an engine's texture.
import { bandsInPixels, type FrameArt, isEllipse, type Shade, type ShapeArt, shaded, type TextArt } from "./art.js";
import { recoloured } from "./colour-effect.js";
import { type CanvasMaker, MOST_PIXELS_ACROSS } from "./frames.js";
import { fillWithGradient } from "./gradient.js";
import { drawLetters } from "./text/paint.js";

type Context = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

export const cssColour = (colour: number): string => `#${colour.toString(16).padStart(6, "0")}`;

/** A canvas, and the shade that colours are drawn under. */
export class Pen {
  shade: Shade | undefined = undefined;
  /** Setting a canvas's fill is slow, even to what it is already. */
  private style: number | CanvasGradient | CanvasPattern = -1;

  constructor(readonly context: Context) {}

  shaded(colour: number): number {
    const { shade } = this;
    const tinted = shade ? shaded(colour, shade) : colour;
    return shade?.effect ? recoloured(tinted, shade.effect) : tinted;
  }

  css(colour: number): string {
    return cssColour(this.shaded(colour));
  }

  fill(paint: number | CanvasGradient | CanvasPattern): void {
    const style = typeof paint === "number" ? this.shaded(paint) : paint;
    if (style !== this.style) this.context.fillStyle = typeof style === "number" ? cssColour(style) : style;
    this.style = style;
  }

  /** Call after anything else has changed the canvas's fill, as `restore` does. */
  forget(): void {
    this.style = -1;
  }
}

/** Adds the edge of a shape, or a line `depth` inside it. `sense` is −1 for a hole, which goes the other way round. */
function traceEdge(context: Context, art: ShapeArt, depth: number, sense: 1 | -1): void {
  const [right, bottom] = [art.width - depth, art.height - depth];
  if (right <= depth || bottom <= depth) return;
  const [radiusX, radiusY] = [Math.max(art.radiusX - depth, 0), Math.max(art.radiusY - depth, 0)];
  if (isEllipse(art)) {
    context.moveTo(right, art.radiusY);
    context.ellipse(art.radiusX, art.radiusY, radiusX, radiusY, 0, 0, 2 * Math.PI * sense, sense < 0);
    return;
  }
  context.moveTo(right, sense > 0 ? bottom - radiusY : depth + radiusY);
  // The corners count clockwise from the bottom right. Safari before 16 has no `roundRect`.
  for (let step = 0; step < 4; step++) {
    const corner = sense > 0 ? step : 3 - step;
    const x = corner % 3 ? depth + radiusX : right - radiusX;
    const y = corner > 1 ? depth + radiusY : bottom - radiusY;
    const start = ((corner + (sense > 0 ? 0 : 1)) * Math.PI) / 2;
    context.ellipse(x, y, radiusX, radiusY, 0, start, start + (sense * Math.PI) / 2, sense < 0);
  }
}

function drawShape(pen: Pen, art: ShapeArt): void {
  const { context } = pen;
  const { width, height, gradient, depths } = art;
  if (!gradient) pen.fill(art.color);
  if (!gradient && !depths && !(art.radiusX && art.radiusY)) return context.fillRect(0, 0, width, height);
  context.beginPath();
  traceEdge(context, art, depths?.[0] ?? 0, 1);
  if (depths) traceEdge(context, art, depths[1], -1);
  if (gradient) fillWithGradient(context, gradient, width, height, (colour) => pen.shaded(colour));
  else context.fill();
}

/** Draws an art in its own space. A text that is not plain needs `textImage`. */
export function drawArt(pen: Pen, art: ShapeArt | TextArt): void {
  if (art.type === "shape") return drawShape(pen, art);
  pen.fill(art.color);
  drawLetters(pen.context, art);
}

/** The regions of an art as one picture, since a canvas shows seams between regions that are drawn apart. */
export function drawGrid<Canvas>(
  image: ImageBitmap | HTMLCanvasElement,
  { picture, width, height, across, down }: FrameArt,
  smooth: boolean,
  makeCanvas: CanvasMaker<Canvas>,
): Canvas {
  const detail = image.width / picture!.width;
  const scale = Math.min(Math.max(1, detail), MOST_PIXELS_ACROSS / Math.max(width, height));
  const span = (start: number, end: number) => [Math.round(start * scale), Math.round(end * scale)] as const;
  return makeCanvas(width * scale, height * scale, (context) => {
    context.imageSmoothingEnabled = smooth;
    for (const [u0, u1, left, right] of bandsInPixels(across, detail))
      for (const [v0, v1, top, bottom] of bandsInPixels(down, detail)) {
        const [[x0, x1], [y0, y1]] = [span(left, right), span(top, bottom)];
        context.drawImage(image, u0, v0, u1 - u0, v1 - v0, x0, y0, x1 - x0, y1 - y0);
      }
  });
}
