import { MOST_ART_BYTES } from "../../../electron/bridge/bridge";

const MOST_PIXELS_ACROSS = 8192;

const TYPES: Record<string, string> = {
  png: "image/png",
  jpg: "image/jpeg",
  jpeg: "image/jpeg",
  webp: "image/webp",
  svg: "image/svg+xml",
};

export const IMAGE_EXTENSIONS = Object.keys(TYPES).map((extension) => `.${extension}`);

export const imageTypeOf = (fileName: string): string | undefined =>
  TYPES[fileName.toLowerCase().match(/\.(png|jpe?g|webp|svg)$/)?.[1] ?? ""];

/** An image file's contents as a `data:` URI. */
export function dataUriOf(contents: Blob, fileName: string): Promise<string> {
  return new Promise((resolve, reject) => {
    if (contents.size > MOST_ART_BYTES) throw new Error(`it is past the limit of ${MOST_ART_BYTES / 1e6} MB`);
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(contents.slice(0, contents.size, imageTypeOf(fileName)));
  });
}

/** Loads a `data:` URI. In an image element an SVG runs no script and fetches nothing. */
export async function loadImage(uri: string): Promise<HTMLImageElement> {
  const image = new Image();
  await new Promise((resolve, reject) => {
    image.onload = resolve;
    image.onerror = () => reject(new Error("it is damaged, or is not a PNG, JPEG, WebP or SVG image"));
    image.src = uri;
  });
  if (Math.max(image.width, image.height) > MOST_PIXELS_ACROSS) {
    throw new Error(`it is ${image.width} × ${image.height}, past the limit of ${MOST_PIXELS_ACROSS} pixels across`);
  }
  return image;
}
