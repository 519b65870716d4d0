// Shapes with a gradient or an outline, as canvases for an engine.
import { changesAlong } from "../scene/gradient.js";
import { type Band, drawArt, Pen, pageCanvas, type ShapeArt, slicedBands } from "../scene/index.js";
import { pixelsFor } from "./quads.js";

/** A canvas's side, where it has edges to keep sharp, and where it is all gradient. */
const MOST_PIXELS = { edged: 2048, plain: 1024 };

export const isPainted = ({ gradient, depths }: ShapeArt): boolean => !!(gradient || depths);

/** The canvas that a shape needs, and how it covers the shape. */
export interface PaintedShape {
  /** Canvases with one key have the same pixels. */
  key: string;
  draw(): HTMLCanvasElement;
  across: Band[];
  down: Band[];
}

/** Along a side on which nothing changes, only the two ends are drawn. So a bar that grows needs no new canvas. */
export function paintedShape(art: ShapeArt, zoom: number): PaintedShape {
  const { gradient, depths = [0, 0], radiusX, radiusY } = art;
  const depth = depths[1] < Infinity ? depths[1] : depths[0];
  const most = depth || radiusX ? MOST_PIXELS.edged : MOST_PIXELS.plain;
  const side = (length: number, radius: number, changes: boolean | undefined) => {
    const end = Math.ceil(Math.max(radius, depth)) + 1;
    const drawn = changes ? length : Math.min(length, 2 * end + 2);
    const pixels = Math.max(1, Math.min(Math.ceil(drawn * pixelsFor(1, zoom)), most));
    const cut = (end * pixels) / drawn;
    const bands: Band[] =
      drawn < length ? slicedBands([pixels, cut, cut], [length, end, end]) : [[0, pixels, 0, length]];
    return { drawn, pixels, bands };
  };
  const changes = gradient && changesAlong(gradient);
  const [x, y] = [side(art.width, radiusX, changes?.[0]), side(art.height, radiusY, changes?.[1])];
  const sample = { ...art, width: x.drawn, height: y.drawn };
  return {
    key: JSON.stringify([sample, x.pixels, y.pixels]),
    draw: () =>
      pageCanvas(x.pixels, y.pixels, (context) => {
        context.scale(x.pixels / x.drawn, y.pixels / y.drawn);
        drawArt(new Pen(context), sample);
      }),
    across: x.bands,
    down: y.bands,
  };
}
