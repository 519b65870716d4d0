import type { Look } from "@actionline/core/authoring";
import { MOST_PIXELS_ACROSS, sliceEdges } from "@actionline/core/scene";
import { drawn } from "./picture";

interface Size {
  width: number;
  height: number;
}

const made = new WeakMap<ImageBitmap, Map<string, ImageBitmap>>();
const MOST_SIZES = 16;

/** A picture stretched to a size, except for its borders. It is one bitmap, since nine drawn apart would show seams. */
export function nineSliced(
  bitmap: ImageBitmap,
  own: Size,
  slice: Look["slice"],
  { width, height }: Size,
  smooth: boolean,
): ImageBitmap {
  const sizes = made.get(bitmap) ?? new Map<string, ImageBitmap>();
  const key = [width, height, smooth, ...slice].join();
  if (sizes.has(key)) return sizes.get(key)!;
  const [left, top, right, bottom] = slice;
  const detail = bitmap.width / own.width;
  const scale = Math.min(Math.max(1, detail), MOST_PIXELS_ACROSS / Math.max(width, height));
  const pixels = (edges: number[], by: number): number[] => edges.map((edge) => Math.round(edge * by));
  const [fromX, fromY] = [
    pixels(sliceEdges(own.width, left, right), detail),
    pixels(sliceEdges(own.height, top, bottom), detail),
  ];
  const [toX, toY] = [pixels(sliceEdges(width, left, right), scale), pixels(sliceEdges(height, top, bottom), scale)];
  const cell = (xs: number[], ys: number[], i: number, j: number) =>
    [xs[i]!, ys[j]!, xs[i + 1]! - xs[i]!, ys[j + 1]! - ys[j]!] as const;
  const result = drawn(width * scale, height * scale, (context) => {
    context.imageSmoothingEnabled = smooth;
    for (const i of [0, 1, 2])
      for (const j of [0, 1, 2]) context.drawImage(bitmap, ...cell(fromX, fromY, i, j), ...cell(toX, toY, i, j));
  });
  if (sizes.size >= MOST_SIZES) sizes.clear();
  made.set(bitmap, sizes.set(key, result));
  return result;
}
