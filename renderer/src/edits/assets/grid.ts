// The cells of an image that is laid out as a grid, and a first guess at that grid.
import type { Size } from "./fit";

export interface Grid {
  columns: number;
  rows: number;
  /** Of one cell. */
  width: number;
  height: number;
  /** From the image's edges to the outer cells. */
  margin: number;
  /** Between two cells. */
  spacing: number;
  skipsEmpty: boolean;
}

export interface Cell {
  x: number;
  y: number;
  row: number;
}

/** As an ImageData has them. */
export interface Pixels extends Size {
  data: Uint8ClampedArray;
}

export const MOST_CELLS = 10_000;

/** The grid with cells as large as its columns and rows allow. */
export function withCellsFitted(grid: Grid, image: Size): Grid {
  const { margin, spacing } = grid;
  const side = (length: number, count: number): number => Math.floor((length - 2 * margin + spacing) / count) - spacing;
  return { ...grid, width: side(image.width, grid.columns), height: side(image.height, grid.rows) };
}

/** The grid with as many cells as fit. As in Tiled and Phaser, the margin may be missing on the right and at the bottom. */
export function withCountsFitted(grid: Grid, image: Size): Grid {
  const { margin, spacing } = grid;
  const count = (length: number, side: number): number => Math.floor((length - margin + spacing) / (side + spacing));
  return { ...grid, columns: count(image.width, grid.width), rows: count(image.height, grid.height) };
}

/** The pixels beyond the last column and the last row. */
export function leftOver({ columns, rows, width, height, margin, spacing }: Grid, image: Size): Size {
  return {
    width: image.width - margin - columns * (width + spacing) + spacing,
    height: image.height - margin - rows * (height + spacing) + spacing,
  };
}

/** Why an image cannot be cut so, if it cannot. */
export function gridFault(grid: Grid, image: Size): string | undefined {
  const { columns, rows, width, height, margin, spacing } = grid;
  const left = leftOver(grid, image);
  const isWhole = [columns, rows, width, height, margin, spacing].every(Number.isInteger);
  if (!isWhole || Math.min(columns - 1, rows - 1, width - 1, height - 1, margin, spacing, left.width, left.height) < 0)
    return "The cells do not fit in the image.";
  return columns * rows > MOST_CELLS ? `${columns * rows} cells are past the limit of ${MOST_CELLS}.` : undefined;
}

/** Row by row, from the top left. */
export const cellsOf = ({ columns, rows, width, height, margin, spacing }: Grid): Cell[] =>
  Array.from({ length: columns * rows }, (_, index) => {
    const row = Math.floor(index / columns);
    return { x: margin + (index % columns) * (width + spacing), y: margin + row * (height + spacing), row };
  });

/** Tells which pixels of an image are drawn on: those that are neither clear nor its backdrop. */
export class Ink {
  readonly words: Uint32Array;
  /** The colour of an opaque image's edges, where they have one colour all round. */
  private readonly backdrop: number;

  constructor(readonly image: Pixels) {
    const { width, height, data } = image;
    const words = (this.words = new Uint32Array(data.buffer));
    let same = 0;
    for (let x = 0; x < width; x++) same += +(words[x] === words[0]) + +(words[(height - 1) * width + x] === words[0]);
    for (let y = 0; y < height; y++)
      same += +(words[y * width] === words[0]) + +(words[(y + 1) * width - 1] === words[0]);
    const isPlain = same > 1.6 * (width + height) && words.some((word) => word !== words[0]);
    this.backdrop = isPlain && words.every((word) => word >>> 24 === 255) ? words[0]! : 0;
  }

  covers(word: number): boolean {
    return word >>> 24 !== 0 && word !== this.backdrop;
  }

  isEmpty({ x, y }: Cell, { width, height }: Size): boolean {
    for (let row = y; row < y + height; row++) {
      const start = row * this.image.width + x;
      for (let at = start; at < start + width; at++) if (this.covers(this.words[at]!)) return false;
    }
    return true;
  }
}

export const keptCells = (grid: Grid, ink: Ink): Cell[] =>
  cellsOf(grid).filter((cell) => !grid.skipsEmpty || !ink.isEmpty(cell, grid));
