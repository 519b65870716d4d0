import type { Frame } from "@actionline/core";

/** Vector art is drawn once at this many pixels to one, and then treated as a bitmap. */
const VECTOR_DETAIL = 2;
export const MOST_PIXELS_ACROSS = 4096;
const MOST_TINTS = 16;

export const cssColour = (colour: number): string => `#${colour.toString(16).padStart(6, "0")}`;

/** A bitmap, since drawing from a canvas or an image element costs more script for every sprite. */
export function drawn(
  width: number,
  height: number,
  draw: (context: OffscreenCanvasRenderingContext2D) => void,
): ImageBitmap {
  const canvas = new OffscreenCanvas(Math.max(1, Math.round(width)), Math.max(1, Math.round(height)));
  draw(canvas.getContext("2d")!);
  return canvas.transferToImageBitmap();
}

/** An asset's image file. */
export interface Source {
  /** Undefined while it loads, and if it has a `fault`. */
  image: HTMLImageElement | undefined;
  isVector: boolean;
  fault: string | undefined;
}

/** One frame, upright and untrimmed. Cutting it out of its sheet also keeps its neighbours from bleeding in. */
export class Picture {
  readonly width: number;
  readonly height: number;
  private plain: ImageBitmap | undefined;
  private readonly tints = new Map<number, ImageBitmap>();

  constructor(
    readonly source: Source,
    readonly fileName: string,
    private readonly frame?: Frame,
  ) {
    this.width = frame?.sourceW ?? source.image?.width ?? 0;
    this.height = frame?.sourceH ?? source.image?.height ?? 0;
  }

  private cut(image: HTMLImageElement): ImageBitmap {
    const { width, height, frame } = this;
    const detail = Math.min(this.source.isVector ? VECTOR_DETAIL : 1, MOST_PIXELS_ACROSS / Math.max(width, height));
    return drawn(width * detail, height * detail, (context) => {
      if (!frame) return context.drawImage(image, 0, 0, context.canvas.width, context.canvas.height);
      const { x, y, w, h, rotated, counterClockwise, trimLeft, trimTop } = frame;
      const [across, down] = rotated ? [h, w] : [w, h];
      context.imageSmoothingEnabled = detail !== 1;
      context.scale(detail, detail);
      context.translate(trimLeft, trimTop);
      if (rotated && counterClockwise) context.transform(0, 1, -1, 0, w, 0);
      else if (rotated) context.transform(0, -1, 1, 0, 0, h);
      context.drawImage(image, x, y, across, down, 0, 0, across, down);
    });
  }

  /** The picture multiplied by a colour, 0xrrggbb. Undefined while there is no image. */
  bitmap(tint = 0xffffff): ImageBitmap | undefined {
    const { image } = this.source;
    const plain = (this.plain ??= image && this.cut(image));
    if (tint === 0xffffff || !plain) return plain;
    let copy = this.tints.get(tint);
    if (!copy) {
      copy = drawn(plain.width, plain.height, (context) => {
        context.drawImage(plain, 0, 0);
        // Multiplying translucent pixels corrupts them. Drawing the picture over itself makes it opaque first.
        for (let doubling = 0; doubling < 11; doubling++) context.drawImage(context.canvas, 0, 0);
        context.globalCompositeOperation = "multiply";
        context.fillStyle = cssColour(tint);
        context.fillRect(0, 0, plain.width, plain.height);
        context.globalCompositeOperation = "destination-in";
        context.drawImage(plain, 0, 0);
      });
      if (this.tints.size >= MOST_TINTS) this.tints.delete(this.tints.keys().next().value!);
      this.tints.set(tint, copy);
    }
    return copy;
  }
}
