import type { Frame } from "@actionline/core";
import { cutFrame, drawnCanvas } from "@actionline/core/scene";
import { Bitmaps } from "./bitmaps";

const WHITE = 0xffffff;
const MOST_TINTS = 16;
/** A side is not halved below this. Tinting so few pixels takes no time worth saving. */
const LEAST_SIDE = 256;

export const cssColour = (colour: number): string => `#${colour.toString(16).padStart(6, "0")}`;

/** A bitmap, since drawing from a canvas or an image element costs more script for every sprite. */
export const drawn = (...how: Parameters<typeof drawnCanvas>): ImageBitmap =>
  drawnCanvas(...how).transferToImageBitmap();

/** How often a side can be halved and still have `wanted` pixels: once for 2048 shown at 600. */
const halvings = (side: number, wanted: number): number =>
  Math.max(0, Math.floor(Math.log2(side / Math.max(LEAST_SIDE, wanted))));

/** Multiplying translucent pixels corrupts them. Drawing a picture over itself makes them opaque first. */
const solidCopy = (bitmap: ImageBitmap): ImageBitmap =>
  drawn(bitmap.width, bitmap.height, (context) => {
    context.drawImage(bitmap, 0, 0);
    for (let doubling = 0; doubling < 11; doubling++) context.drawImage(context.canvas, 0, 0);
  });

/** An asset's image file. */
export interface Source {
  /** Undefined while it loads, and if it has a `fault`. */
  image: HTMLImageElement | undefined;
  isVector: boolean;
  fault: string | undefined;
  /** The file is sound, and its only fault is that the project has too many pixels. */
  isLeftOut?: boolean;
}

/** One frame, upright and untrimmed. */
export class Picture {
  readonly width: number;
  readonly height: number;
  /** The picture as it is, and the copies that tints are made from. */
  private readonly copies = new Bitmaps();
  private readonly tints = new Bitmaps(MOST_TINTS);

  constructor(
    readonly source: Source,
    readonly fileName: string,
    private readonly frame?: Frame,
  ) {
    this.width = frame?.sourceW ?? source.image?.width ?? 0;
    this.height = frame?.sourceH ?? source.image?.height ?? 0;
  }

  /**
   * The picture multiplied by a colour, 0xrrggbb. Undefined while there is no image. A TintTo needs a new one for each
   * frame, so a large one is made with little more than the `across` × `down` pixels that it will cover.
   */
  bitmap(tint = WHITE, across = Infinity, down = Infinity): ImageBitmap | undefined {
    const { image, isVector } = this.source;
    if (!image) return undefined;
    const { copies, tints } = this;
    const plain = copies.get(0) ?? copies.keep(0, cutFrame(image, this.frame, isVector).transferToImageBitmap());
    if (tint === WHITE) return plain;
    const [x, y] = [halvings(plain.width, across), halvings(plain.height, down)];
    const level = 16 * x + y;
    const key = level * (WHITE + 1) + tint;
    const known = tints.get(key);
    if (known) return known;
    const [width, height] = [plain.width >> x, plain.height >> y];
    const small =
      copies.get(level) ??
      copies.keep(
        level,
        drawn(width, height, (context) => context.drawImage(plain, 0, 0, width, height)),
      );
    const solid = copies.get(-1 - level) ?? copies.keep(-1 - level, solidCopy(small));
    const tinted = drawn(width, height, (context) => {
      context.drawImage(solid, 0, 0);
      context.globalCompositeOperation = "multiply";
      context.fillStyle = cssColour(tint);
      context.fillRect(0, 0, width, height);
      context.globalCompositeOperation = "destination-in";
      context.drawImage(small, 0, 0);
    });
    return tints.keep(key, tinted);
  }
}
