import {
  drawText,
  type Figure,
  fillBox,
  MOST_PIXELS_ACROSS,
  pageCanvas,
  showsFrame,
  sliceEdges,
} from "../scene/index.js";
import type { Picture } from "./picture.js";
import { type Box, partOf, type Region, wholeOf } from "./region.js";

/** A part of a canvas, stretched over a box of the node's own space, y down. A negative size mirrors it. */
export interface Quad {
  from: Region;
  to: Box;
}

/** Along one axis, a stretch of the region and the stretch of the node's art that it covers. */
type Band = [fromStart: number, fromEnd: number, toStart: number, toEnd: number];

/** Every look as a region and a grid of its parts, so that an engine needs to draw nothing but sprites. */
export interface Drawing {
  region: Region;
  across: Band[];
  down: Band[];
}

const stretched = (region: Region, { width, height }: Figure): Drawing => ({
  region,
  across: [[0, region.width, 0, width]],
  down: [[0, region.height, 0, height]],
});

const sliced = (from: number[], to: number[]): Band[] =>
  [0, 1, 2].map((band) => [from[band]!, from[band + 1]!, to[band]!, to[band + 1]!]);

export function frameDrawing(figure: Figure<Picture>, picture: Picture): Drawing {
  const region = picture.region(true);
  const { slice } = figure;
  if (figure.kind !== "panel" || !slice) return stretched(region, figure);
  const [left, top, right, bottom] = slice;
  const side = (size: "width" | "height", first: number, last: number): Band[] =>
    sliced(
      sliceEdges(picture[size], first, last).map((edge) => Math.round((edge * region[size]) / picture[size])),
      sliceEdges(figure[size], first, last),
    );
  return { region, across: side("width", left, right), down: side("height", top, bottom) };
}

/** A zoom in half octaves: 1 is 0, and 2 is 2. An integer, since a fraction that a call returns is allocated. */
export const zoomStep = (zoom: number): number => Math.round(2 * Math.log2(zoom || 1)) | 0;

export const zoomAt = (step: number): number => 2 ** (step / 2);

/** The pixels to give a length that is shown `zoom` times as large. In powers of two, so that it seldom changes. */
export const pixelsFor = (length: number, zoom: number): number =>
  Math.min(2 ** Math.max(0, Math.ceil(Math.log2(length * zoom * 1.25))), MOST_PIXELS_ACROSS / 4) || 1;

/** Its canvas is drawn for the size at which it shows. */
export const isOutline = (figure: Figure): boolean =>
  !showsFrame(figure) && (figure.kind === "text" || figure.kind === "ellipse" || !!figure.node.cornerRadius);

/** Shapes of any size share a few canvases, which `shapes` keeps. */
export function shapeDrawing(figure: Figure, zoom: number, shapes: Map<string, HTMLCanvasElement>): Drawing {
  const { kind, width, height, node } = figure;
  const { color = "#ffffff", cornerRadius = 0 } = node;
  const shape = (across: number, down: number, radiusX: number, radiusY = radiusX): Region => {
    const key = JSON.stringify([color, across, down, radiusX, radiusY]);
    const canvas =
      shapes.get(key) ??
      pageCanvas(across, down, (context) => {
        context.fillStyle = color;
        // Clockwise from the bottom right. Safari before 16 has no `roundRect`.
        for (let corner = 0; corner < 4; corner++) {
          const [x, y] = [corner % 3 ? radiusX : across - radiusX, corner > 1 ? radiusY : down - radiusY];
          context.ellipse(x, y, radiusX, radiusY, 0, (corner * Math.PI) / 2, ((corner + 1) * Math.PI) / 2);
        }
        context.fill();
      });
    shapes.set(key, canvas);
    return wholeOf(canvas);
  };
  if (kind === "ellipse") {
    const [x, y] = [pixelsFor(width / 2, zoom), pixelsFor(height / 2, zoom)];
    return stretched(shape(2 * x, 2 * y, x, y), figure);
  }
  if (!cornerRadius) return stretched(shape(1, 1, 0), figure);
  const radius = Math.min(cornerRadius, width / 2, height / 2);
  const pixels = pixelsFor(radius, zoom);
  const size = 2 * pixels + 2;
  const side = (length: number): Band[] => sliced(sliceEdges(size, pixels, pixels), sliceEdges(length, radius, radius));
  return { region: shape(size, size, pixels), across: side(width), down: side(height) };
}

export function textDrawing(figure: Figure, zoom: number): Drawing {
  const { fontSize = 32, color = "#ffffff" } = figure.node;
  // Accents and tails reach outside the box.
  const margin = Math.ceil(fontSize / 4);
  const [width, height] = [figure.width + 2 * margin, figure.height + 2 * margin];
  const detail = Math.min(pixelsFor(1, zoom), MOST_PIXELS_ACROSS / Math.max(width, height));
  const canvas = pageCanvas(width * detail, height * detail, (context) => {
    context.scale(detail, detail);
    context.translate(margin, margin);
    context.fillStyle = color;
    drawText(context, figure);
  });
  const side = (pixels: number): Band[] => [[0, pixels, -margin, pixels / detail - margin]];
  return { region: wholeOf(canvas), across: side(canvas.width), down: side(canvas.height) };
}

/** The parts of some bands that lie between `start` and `end` of the art. */
const cropped = (bands: Band[], start: number, end: number): Band[] =>
  bands.flatMap(([fromStart, fromEnd, toStart, toEnd]): Band[] => {
    const [first, last] = [Math.max(toStart, start), Math.min(toEnd, end)];
    const source = (at: number): number => fromStart + ((at - toStart) * (fromEnd - fromStart)) / (toEnd - toStart);
    return last > first && fromEnd > fromStart ? [[source(first), source(last), first, last]] : [];
  });

/** A figure's box around its anchor, y down. */
export function boxOf({ anchorX, anchorY, width, height }: Figure): Box {
  return [-anchorX * width, (anchorY - 1) * height, width, height];
}

/** Places a drawing: cut to the figure's fill, flipped within its box, and shifted to its anchor. */
export function quadsOf(figure: Figure, { region, across, down }: Drawing): Quad[] {
  const { flipX, flipY } = figure.pose;
  const [left, top, width, height] = boxOf(figure);
  const [x, y, shownWidth, shownHeight] = figure.node.fillBy ? fillBox(figure) : [-1e9, -1e9, 2e9, 2e9];
  return cropped(down, y, y + shownHeight).flatMap(([v0, v1, y0, y1]) =>
    cropped(across, x, x + shownWidth).map(
      ([u0, u1, x0, x1]): Quad => ({
        from: partOf(region, [u0, v0, u1 - u0, v1 - v0]),
        to: [
          left + (flipX ? width - x0 : x0),
          top + (flipY ? height - y0 : y0),
          flipX ? x0 - x1 : x1 - x0,
          flipY ? y0 - y1 : y1 - y0,
        ],
      }),
    ),
  );
}
