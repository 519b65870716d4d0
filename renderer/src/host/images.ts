import { withSvgSize } from "@actionline/core/scene";
import { extensionOf, FONT_TYPES, IMAGE_TYPES, MOST_ART_BYTES, SOUND_TYPES } from "../../../electron/bridge/files";

const MOST_PIXELS_ACROSS = 8192;

const dotted = (types: Map<string, string>): string[] => [...types.keys()].map((extension) => `.${extension}`);

export const IMAGE_EXTENSIONS = dotted(IMAGE_TYPES);

export const SOUND_EXTENSIONS = dotted(SOUND_TYPES);

export const FONT_EXTENSIONS = dotted(FONT_TYPES);

export const fontTypeOf = (fileName: string): string | undefined => FONT_TYPES.get(extensionOf(fileName));

export const imageTypeOf = (fileName: string): string | undefined => IMAGE_TYPES.get(extensionOf(fileName));

export const soundTypeOf = (fileName: string): string | undefined => SOUND_TYPES.get(extensionOf(fileName));

/** The contents of an image, a sound or a font as a `data:` URI. */
export function dataUriOf(contents: Blob, fileName: string): Promise<string> {
  return new Promise((resolve, reject) => {
    if (contents.size > MOST_ART_BYTES) throw new Error(`it is past the limit of ${MOST_ART_BYTES / 1e6} MB`);
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(
      contents.slice(0, contents.size, imageTypeOf(fileName) ?? soundTypeOf(fileName) ?? fontTypeOf(fileName)),
    );
  });
}

/** Loads a `data:` URI. In an image element an SVG runs no script and fetches nothing. */
export async function loadImage(uri: string): Promise<HTMLImageElement> {
  const image = new Image();
  await new Promise((resolve, reject) => {
    image.onload = resolve;
    image.onerror = () => reject(new Error("it is damaged, or is not a PNG, JPEG, WebP or SVG image"));
    image.src = withSvgSize(uri);
  });
  if (Math.max(image.width, image.height) > MOST_PIXELS_ACROSS) {
    throw new Error(`it is ${image.width} × ${image.height}, past the limit of ${MOST_PIXELS_ACROSS} pixels across`);
  }
  return image;
}
