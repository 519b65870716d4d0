// Shapes and text on a 2D canvas: the stage's own, or one that becomes an engine's texture.
import { isEllipse, type Shade, type ShapeArt, shaded, type TextArt } from "./art.js";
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
    return this.shade ? shaded(colour, this.shade) : colour;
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

function drawShape(pen: Pen, art: ShapeArt): void {
  const { context } = pen;
  const { width, height, radiusX, radiusY } = art;
  pen.fill(art.color);
  if (!radiusX || !radiusY) return context.fillRect(0, 0, width, height);
  context.beginPath();
  if (isEllipse(art)) context.ellipse(radiusX, radiusY, radiusX, radiusY, 0, 0, 2 * Math.PI);
  // Clockwise from the bottom right. Safari before 16 has no `roundRect`.
  else
    for (let corner = 0; corner < 4; corner++) {
      const x = corner % 3 ? radiusX : width - radiusX;
      const y = corner > 1 ? radiusY : height - radiusY;
      context.ellipse(x, y, radiusX, radiusY, 0, (corner * Math.PI) / 2, ((corner + 1) * Math.PI) / 2);
    }
  context.fill();
}

/** Draws an art in its own space. A text that is not plain needs `textImage`. */
export function drawArt(pen: Pen, art: ShapeArt | TextArt): void {
  if (art.type === "shape") return drawShape(pen, art);
  pen.fill(art.color);
  drawLetters(pen.context, art);
}
