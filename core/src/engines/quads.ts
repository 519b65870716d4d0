// Every art as parts of a canvas, so that an engine needs to draw nothing but sprites.
import {
  type Art,
  type Band,
  bandsInPixels,
  drawArt,
  type FrameArt,
  identity,
  isEllipse,
  type Matrix,
  MOST_PIXELS_ACROSS,
  multiply,
  type Part,
  Pen,
  pageCanvas,
  type ShapeArt,
  shaded,
  slicedBands,
  type TextArt,
  textImage,
  WHITE,
} from "../scene/index.js";
import type { Picture } from "./picture.js";
import { partOf, type Region, wholeOf } from "./region.js";

/** What one sprite shows. */
export interface Quad {
  from: Region;
  /** From the region's untrimmed pixels to its container's space, both with y down. */
  matrix: Matrix;
  alpha: number;
  /** 0xrrggbb. */
  tint: number;
}

/** An art in pixels: a region, and the grid of its parts that covers the art. */
export interface Drawing {
  region: Region;
  across: Band[];
  down: Band[];
}

export function frameDrawing({ across, down }: FrameArt, picture: Picture): Drawing {
  const region = picture.region(true);
  return {
    region,
    across: bandsInPixels(across, region.width / picture.width),
    down: bandsInPixels(down, region.height / picture.height),
  };
}

/** A zoom in half octaves: 1 is 0, and 2 is 2. An integer, since a fraction that a call returns is allocated. */
export const zoomStep = (zoom: number): number => Math.round(2 * Math.log2(zoom || 1)) | 0;

export const zoomAt = (step: number): number => 2 ** (step / 2);

/** The pixels to give a length that is shown `zoom` times as large. In powers of two, so that it seldom changes. */
export const pixelsFor = (length: number, zoom: number): number =>
  Math.min(2 ** Math.max(0, Math.ceil(Math.log2(length * zoom * 1.25))), MOST_PIXELS_ACROSS / 4) || 1;

/** Its canvas is drawn for the size at which it shows. */
export const isOutline = (art: Art): boolean =>
  art.type === "text" || (art.type === "shape" && (art.radiusX > 0 || !!art.depths));

/** Shapes of any size share a few canvases, which `shapes` keeps. */
export function shapeDrawing(art: ShapeArt, zoom: number, shapes: Map<string, HTMLCanvasElement>): Drawing {
  const shared = (width: number, height: number, radiusX: number, radiusY: number): Region => {
    const sample = { ...art, width, height, radiusX, radiusY };
    const key = JSON.stringify(sample);
    const canvas = shapes.get(key) ?? pageCanvas(width, height, (context) => drawArt(new Pen(context), sample));
    shapes.set(key, canvas);
    return wholeOf(canvas);
  };
  const { width, height, radiusX, radiusY } = art;
  const [x, y] = [pixelsFor(radiusX, zoom), pixelsFor(radiusY, zoom)];
  if (!radiusX || isEllipse(art)) {
    const region = radiusX ? shared(2 * x, 2 * y, x, y) : shared(1, 1, 0, 0);
    return { region, across: [[0, region.width, 0, width]], down: [[0, region.height, 0, height]] };
  }
  return {
    region: shared(2 * x + 2, 2 * y + 2, x, y),
    across: slicedBands([2 * x + 2, x, x], [width, radiusX, radiusX]),
    down: slicedBands([2 * y + 2, y, y], [height, radiusY, radiusY]),
  };
}

export function textDrawing(art: TextArt, zoom: number): Drawing {
  const { margin } = art;
  const { canvas, detail } = textImage(art, pixelsFor(1, zoom));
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

export function quadsOf(part: Part, { region, across, down }: Drawing): Quad[] {
  const [x, y, width, height] = part.crop ?? [-1e9, -1e9, 2e9, 2e9];
  const { a, b, c, d, e, f } = part.matrix;
  const yDown = { a, b: -b, c, d: -d, e, f: -f };
  return cropped(down, y, y + height).flatMap(([v0, v1, y0, y1]) =>
    cropped(across, x, x + width).map(([u0, u1, x0, x1]): Quad => {
      const matrix = identity();
      multiply(matrix, yDown, { a: (x1 - x0) / (u1 - u0), b: 0, c: 0, d: (y1 - y0) / (v1 - v0), e: x0, f: y0 });
      const from = partOf(region, [u0, v0, u1 - u0, v1 - v0]);
      return { from, matrix, alpha: part.alpha, tint: shaded(WHITE, part) };
    }),
  );
}

/** A matrix as an engine's fields: x slides by `shear` × y, and then come the scale, the turn in radians and the move. */
export function decompose({ a, b, c, d, e: x, f: y }: Matrix) {
  if (!b && !c) return { x, y, rotation: 0, scaleX: a, scaleY: d, shear: 0 };
  const scaleX = Math.hypot(a, b);
  const shear = (a * c + b * d) / scaleX ** 2;
  const [rotation, scaleY] = [Math.atan2(b, a), (a * d - b * c) / scaleX || 0];
  return { x, y, rotation, scaleX, scaleY, shear: Math.abs(shear) > 1e-9 ? shear : 0 };
}
