import { bandsInPixels, type FrameArt, MOST_PIXELS_ACROSS } from "@actionline/core/scene";
import { drawn } from "./picture";

const made = new WeakMap<ImageBitmap, Map<string, ImageBitmap>>();
const MOST_SIZES = 16;

/** The regions of an art as one bitmap, since a canvas shows seams between regions that are drawn apart. */
export function gridBitmap(bitmap: ImageBitmap, art: FrameArt, smooth: boolean): ImageBitmap {
  const { picture, width, height, across, down } = art;
  const sizes = made.get(bitmap) ?? new Map<string, ImageBitmap>();
  const key = `${smooth} ${across[1]} ${width} ${down[1]} ${height}`;
  if (sizes.has(key)) return sizes.get(key)!;
  const detail = bitmap.width / picture!.width;
  const scale = Math.min(Math.max(1, detail), MOST_PIXELS_ACROSS / Math.max(width, height));
  const span = (start: number, end: number) => [Math.round(start * scale), Math.round(end * scale)] as const;
  const result = drawn(width * scale, height * scale, (context) => {
    context.imageSmoothingEnabled = smooth;
    for (const [u0, u1, left, right] of bandsInPixels(across, detail))
      for (const [v0, v1, top, bottom] of bandsInPixels(down, detail)) {
        const [[x0, x1], [y0, y1]] = [span(left, right), span(top, bottom)];
        context.drawImage(bitmap, u0, v0, u1 - u0, v1 - v0, x0, y0, x1 - x0, y1 - y0);
      }
  });
  if (sizes.size >= MOST_SIZES) sizes.clear();
  made.set(bitmap, sizes.set(key, result));
  return result;
}
