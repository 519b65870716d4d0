import type { Frame } from "@actionline/core";

export interface Size {
  width: number;
  height: number;
}

/** Of all of a project's images together. Decoded, a pixel takes four bytes, however small its file is. */
export const MOST_PIXELS = 200e6;

export const megapixels = (pixels: number): string => `${Math.ceil(pixels / 1e6)} megapixels`;

export const PAST_MOST_PIXELS = `with it, the project’s images are past the limit of ${megapixels(MOST_PIXELS)} together`;

export const sizeText = ({ width, height }: Size): string => `${width} × ${height}`;

/** Why an image is too small for a sheet's frames, if it is. */
export function misfitOf(frames: readonly Frame[] | undefined, image: Size): string | undefined {
  const needed = { width: 0, height: 0 };
  let outside = 0;
  for (const { x, y, w, h, rotated } of frames ?? []) {
    const [right, bottom] = rotated ? [x + h, y + w] : [x + w, y + h];
    // An SVG's size is rounded to whole pixels.
    if (right >= image.width + 1 || bottom >= image.height + 1) outside++;
    needed.width = Math.max(needed.width, Math.ceil(right));
    needed.height = Math.max(needed.height, Math.ceil(bottom));
  }
  if (!outside) return undefined;
  const lost = `${outside} of ${frames!.length} frames ${outside > 1 ? "are" : "is"} cut off`;
  return `the image is ${sizeText(image)} and the sheet needs ${sizeText(needed)}, so ${lost}`;
}
