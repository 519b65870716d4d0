// What there is to draw, as plain data. An art's own space is in the stage's pixels, from its top left corner, y down.

import type { Gradient } from "../model/paint.js";
import type { Look, SceneNode } from "../model/project.js";
import type { ColourEffect } from "./colour-effect.js";
import type { Matrix } from "./matrix.js";
import type { Font } from "./text/fonts.js";
import type { TextLayout, TextLine } from "./text/layout.js";
import type { TextSpan } from "./text/spans.js";

export type Box = [x: number, y: number, width: number, height: number];

/** A frame or a whole image, as it is on the stage: in the stage's pixels, whatever its sheet's scale. */
export interface Metrics {
  width: number;
  height: number;
  anchorX?: number | undefined;
  anchorY?: number | undefined;
  slice?: Look["slice"] | undefined;
}

/** Along one axis, a stretch of a picture and the stretch of the art that it covers. */
export type Band = [fromStart: number, fromEnd: number, toStart: number, toEnd: number];

interface Sized {
  width: number;
  height: number;
}

/** A grid of a picture's regions: one for a sprite or a glyph, and nine for a panel. */
export interface FrameArt extends Sized {
  type: "frame";
  name: string | null;
  /** Undefined if there is no such frame. */
  picture: Metrics | undefined;
  across: Band[];
  down: Band[];
}

/** A box with round corners. An ellipse's radii are half its sides. */
export interface ShapeArt extends Sized {
  type: "shape";
  radiusX: number;
  radiusY: number;
  /** 0xrrggbb. */
  color: number;
  /** In place of `color`, across the whole box. */
  gradient?: Gradient | undefined;
  /** Only what lies between these distances from its edge is drawn: [0, 4] is an outline, and [4, Infinity] its inside. */
  depths?: [from: number, to: number] | undefined;
  /** A clip or a pin gives it its size, so the next frame may have another. */
  isResized?: boolean;
}

export interface TextArt extends Sized {
  type: "text";
  /** Arts with one key have the same pixels. */
  key: string;
  /** How far its ink may reach outside its box. */
  margin: number;
  color: number;
  node: SceneNode;
  layout: TextLayout<Font>;
  /** What it shows of the layout, and where that lies in the text's box. */
  spans: readonly (TextLine | TextSpan)[];
  x: number;
  y: number;
  /** "back" is the shadow and the outline alone, and "front" the letters alone. */
  layer: "all" | "back" | "front";
  /** It is letters in one colour, which can be drawn straight onto any canvas. */
  isPlain: boolean;
}

export type Art = FrameArt | ShapeArt | TextArt;

/** What an art's pixels are multiplied by, each from 0 to 1. */
export interface Shade {
  alpha: number;
  red: number;
  green: number;
  blue: number;
  /** Applied after those. An engine carries it down by itself, so a part has none. */
  effect?: ColourEffect | undefined;
}

/** An art, put somewhere. */
export interface Part extends Shade {
  art: Art;
  /** From the art's space to the node's, which has y up. */
  matrix: Matrix;
  /** A letter's own flash and grey, which come before its node's. */
  own?: { flash: number; saturation: number; flashColor: string | undefined };
  /** Only this much of the art shows. */
  crop: Box | undefined;
}

export const WHITE = 0xffffff;

export const colourOf = (css = "#ffffff"): number => Number.parseInt(css.slice(1), 16);

/** A colour, 0xrrggbb, under a shade. */
export function shaded(colour: number, { red, green, blue }: Shade): number {
  if (red === 1 && green === 1 && blue === 1) return colour;
  return (
    (Math.round((colour >> 16) * red) << 16) |
    (Math.round(((colour >> 8) & 255) * green) << 8) |
    Math.round((colour & 255) * blue)
  );
}

export const isEllipse = ({ width, height, radiusX, radiusY }: ShapeArt): boolean =>
  2 * radiusX >= width && 2 * radiusY >= height;

/** It is all of its picture, stretched. */
export function isWhole({ across, down, picture }: FrameArt): boolean {
  if (across.length > 1 || down.length > 1) return false;
  return across[0]![1] - across[0]![0] === picture!.width && down[0]![1] - down[0]![0] === picture!.height;
}

/** Where three bands begin and end along one side. Borders that do not fit shrink in proportion. */
function sliceEdges(length: number, first: number, last: number): number[] {
  const squeeze = Math.min(1, length / (first + last || 1));
  return [0, first * squeeze, length - last * squeeze, length];
}

/** One side of a nine-slice: its length and its two borders in the picture, and then in the art. */
export function slicedBands(from: [number, number, number], to: [number, number, number]): Band[] {
  const [source, target] = [sliceEdges(...from), sliceEdges(...to)];
  return [0, 1, 2].map((band) => [source[band]!, source[band + 1]!, target[band]!, target[band + 1]!]);
}

/** The same bands, from a copy of the picture that has `detail` pixels to one. They start and end on whole pixels. */
export const bandsInPixels = (bands: readonly Band[], detail: number): Band[] =>
  bands.map(([start, end, toStart, toEnd]) => [Math.round(start * detail), Math.round(end * detail), toStart, toEnd]);
