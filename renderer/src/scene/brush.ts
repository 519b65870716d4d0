import { drawn } from "./picture";

/** A larger picture does not come in thousands, and is not worth a second copy. */
const MOST_PIXELS = 256 * 256;

const brushes = new WeakMap<ImageBitmap, Brush | undefined>();

/** A picture as a fill. Filling a rectangle with it takes a third of the script that `drawImage` does. */
export interface Brush {
  pattern: CanvasPattern;
  width: number;
  height: number;
}

function newBrush(context: CanvasRenderingContext2D, bitmap: ImageBitmap): Brush | undefined {
  const { width, height } = bitmap;
  if (width * height > MOST_PIXELS) return undefined;
  // The edge pixels are repeated outwards, or smoothing would mix in the opposite edge.
  const bands = (length: number): [from: number, to: number, size: number][] => [
    [0, 0, 1],
    [0, 1, length],
    [length - 1, length + 1, 1],
  ];
  const padded = drawn(width + 2, height + 2, (copy) => {
    for (const [fromX, x, across] of bands(width))
      for (const [fromY, y, down] of bands(height))
        copy.drawImage(bitmap, fromX, fromY, across, down, x, y, across, down);
  });
  const pattern = context.createPattern(padded, "repeat")!;
  pattern.setTransform({ e: -1, f: -1 });
  return { pattern, width, height };
}

export function brushOf(context: CanvasRenderingContext2D, bitmap: ImageBitmap): Brush | undefined {
  if (!brushes.has(bitmap)) brushes.set(bitmap, newBrush(context, bitmap));
  return brushes.get(bitmap);
}
