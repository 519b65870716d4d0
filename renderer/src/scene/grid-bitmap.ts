import { drawGrid, drawnCanvas, type FrameArt } from "@actionline/core/scene";

const made = new WeakMap<ImageBitmap, Map<string, ImageBitmap>>();
const MOST_SIZES = 16;

/** `drawGrid`, kept for each size that is in use. */
export function gridBitmap(bitmap: ImageBitmap, art: FrameArt, smooth: boolean): ImageBitmap {
  const { width, height, across, down } = art;
  const sizes = made.get(bitmap) ?? new Map<string, ImageBitmap>();
  const key = `${smooth} ${across[1]} ${width} ${down[1]} ${height}`;
  if (sizes.has(key)) return sizes.get(key)!;
  const result = drawGrid(bitmap, art, smooth, drawnCanvas).transferToImageBitmap();
  if (sizes.size >= MOST_SIZES) sizes.clear();
  made.set(bitmap, sizes.set(key, result));
  return result;
}
