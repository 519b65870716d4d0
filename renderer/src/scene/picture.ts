import type { Frame } from "@actionline/core";
import { cutFrame, drawnCanvas } from "@actionline/core/scene";

const MOST_TINTS = 16;

export const cssColour = (colour: number): string => `#${colour.toString(16).padStart(6, "0")}`;

/** A bitmap, since drawing from a canvas or an image element costs more script for every sprite. */
export const drawn = (...how: Parameters<typeof drawnCanvas>): ImageBitmap =>
  drawnCanvas(...how).transferToImageBitmap();

/** An asset's image file. */
export interface Source {
  /** Undefined while it loads, and if it has a `fault`. */
  image: HTMLImageElement | undefined;
  isVector: boolean;
  fault: string | undefined;
}

/** One frame, upright and untrimmed. */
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

  /** The picture multiplied by a colour, 0xrrggbb. Undefined while there is no image. */
  bitmap(tint = 0xffffff): ImageBitmap | undefined {
    const { image, isVector } = this.source;
    const plain = (this.plain ??= image && cutFrame(image, this.frame, isVector).transferToImageBitmap());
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
