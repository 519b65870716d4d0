import type { Asset } from "@actionline/core";

export interface Art {
  width: number;
  height: number;
  /** Undefined until it has loaded, and for good if it cannot. */
  bitmap: ImageBitmap | undefined;
  failed: boolean;
  /** The last few tinted copies, by colour. */
  tinted: Map<number, ImageBitmap>;
}

/** Vector art is drawn once at this many pixels to one, and then treated as a bitmap. */
const VECTOR_DETAIL = 2;
const MOST_PIXELS_ACROSS = 4096;
const MOST_TINTS = 16;

const loaded = new WeakMap<Asset, Art>();

/** A bitmap, since drawing from a canvas or an image element costs more script for every sprite. */
function bitmapOf(
  source: CanvasImageSource,
  width: number,
  height: number,
  change?: (context: OffscreenCanvasRenderingContext2D) => void,
): ImageBitmap {
  const canvas = new OffscreenCanvas(Math.max(1, width), Math.max(1, height));
  const context = canvas.getContext("2d")!;
  context.drawImage(source, 0, 0, canvas.width, canvas.height);
  change?.(context);
  return canvas.transferToImageBitmap();
}

/** An asset's picture. Only embedded images load, so no project can make the editor fetch anything. */
export function artOf(asset: Asset, onLoad: () => void): Art {
  const known = loaded.get(asset);
  if (known) return known;
  const art: Art = {
    width: 0,
    height: 0,
    bitmap: undefined,
    failed: !/^data:image\//i.test(asset.uri),
    tinted: new Map(),
  };
  loaded.set(asset, art);
  if (art.failed) return art;
  const image = new Image();
  image.onload = () => {
    const { width, height } = image;
    const detail = Math.min(
      /^data:image\/svg/i.test(asset.uri) ? VECTOR_DETAIL : 1,
      MOST_PIXELS_ACROSS / Math.max(width, height),
    );
    Object.assign(art, { width, height, bitmap: bitmapOf(image, width * detail, height * detail) });
    onLoad();
  };
  image.onerror = () => {
    art.failed = true;
    onLoad();
  };
  image.src = asset.uri;
  return art;
}

/** The picture multiplied by a colour, 0xrrggbb. */
export function tinted({ bitmap, tinted: copies }: Art, colour: number): ImageBitmap {
  if (colour === 0xffffff) return bitmap!;
  let copy = copies.get(colour);
  if (!copy) {
    const { width, height } = bitmap!;
    copy = bitmapOf(bitmap!, width, height, (context) => {
      // Multiplying translucent pixels corrupts them. Drawing the picture over itself makes it opaque first.
      for (let doubling = 0; doubling < 8; doubling++) context.drawImage(context.canvas, 0, 0);
      context.globalCompositeOperation = "multiply";
      context.fillStyle = cssColour(colour);
      context.fillRect(0, 0, width, height);
      context.globalCompositeOperation = "destination-in";
      context.drawImage(bitmap!, 0, 0);
    });
    if (copies.size >= MOST_TINTS) copies.delete(copies.keys().next().value!);
    copies.set(colour, copy);
  }
  return copy;
}

export const cssColour = (colour: number): string => `#${colour.toString(16).padStart(6, "0")}`;
