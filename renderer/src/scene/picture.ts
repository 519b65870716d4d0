import type { Frame } from "@actionline/core";
import {
  type ColourEffect,
  cssColour,
  cutFrame,
  drawnCanvas,
  type Metrics,
  metricsOf,
  WHITE,
} from "@actionline/core/scene";
import { Bitmaps } from "./bitmaps";

const MOST_TINTS = 16;
/** A side is not made shorter than this. Tinting so few pixels takes no time worth saving. */
const LEAST_SIDE = 256;

/** A bitmap, since drawing from a canvas or an image element costs more script for every sprite. */
export const drawn = (...how: Parameters<typeof drawnCanvas>): ImageBitmap =>
  drawnCanvas(...how).transferToImageBitmap();

/** How often a side can be divided by √2 and still have `wanted` pixels: three times for 2048 shown at 600. */
const stepsDown = (side: number, wanted: number): number =>
  Math.max(0, Math.floor(2 * Math.log2(side / Math.max(LEAST_SIDE, wanted || 0))));

const stepped = (side: number, steps: number): number => Math.round(side / 2 ** (steps / 2));

function isOpaque(bitmap: ImageBitmap): boolean {
  const { width, height } = bitmap;
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true })!;
  context.drawImage(bitmap, 0, 0);
  const { data } = context.getImageData(0, 0, width, height);
  for (let alpha = 3; alpha < data.length; alpha += 4) if (data[alpha] !== 255) return false;
  return true;
}

/** Multiplying translucent pixels corrupts them. Drawing a picture over itself makes them opaque first. */
export function solidOf(bitmap: ImageBitmap): ImageBitmap {
  if (bitmap.width * bitmap.height > LEAST_SIDE ** 2 && isOpaque(bitmap)) return bitmap;
  return drawn(bitmap.width, bitmap.height, (context) => {
    context.drawImage(bitmap, 0, 0);
    for (let doubling = 0; doubling < 11; doubling++) context.drawImage(context.canvas, 0, 0);
  });
}

/** Greys and flashes a canvas whose pixels are all opaque. */
export function applyEffect(
  context: CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D,
  effect: ColourEffect,
): void {
  const { saturation, flash, red, green, blue } = effect;
  const cover = (operation: GlobalCompositeOperation, alpha: number, style: string): void => {
    if (!alpha) return;
    Object.assign(context, { globalCompositeOperation: operation, globalAlpha: alpha, fillStyle: style });
    context.fillRect(0, 0, context.canvas.width, context.canvas.height);
  };
  cover("saturation", 1 - saturation, "#808080");
  cover("source-over", flash, `rgb(${[red, green, blue].map((level) => (255 * level) / flash).join()})`);
  context.globalAlpha = 1;
}

/** An asset's image file. */
export interface Source {
  /** Undefined while it loads, and if it has a `fault`. */
  image: HTMLImageElement | HTMLCanvasElement | undefined;
  isVector: boolean;
  fault: string | undefined;
  /** The file is sound, and its only fault is that the project has too many pixels. */
  isLeftOut?: boolean;
}

/** One frame, upright and untrimmed. */
export class Picture implements Metrics {
  declare readonly width: number;
  declare readonly height: number;
  declare readonly anchorX: Metrics["anchorX"];
  declare readonly anchorY: Metrics["anchorY"];
  declare readonly slice: Metrics["slice"];
  /** The picture as it is, and the copies that tints are made from. */
  private readonly copies = new Bitmaps();
  private readonly tints = new Bitmaps(MOST_TINTS);

  constructor(
    readonly source: Source,
    readonly fileName: string,
    readonly frame?: Frame,
  ) {
    const { width = 0, height = 0 } = source.image ?? {};
    Object.assign(this, frame ? metricsOf(frame) : { width, height });
  }

  /**
   * The picture multiplied by a colour, 0xrrggbb, and then under an effect. Undefined while there is no image. A TintTo
   * needs a new one for each frame, so a large one is made with little more than the `across` × `down` pixels that it
   * will cover.
   */
  bitmap(tint = WHITE, effect?: ColourEffect, across = Infinity, down = Infinity): ImageBitmap | undefined {
    const { image, isVector } = this.source;
    if (!image) return undefined;
    const { copies, tints } = this;
    const plain =
      copies.get(0) ?? copies.keep(0, cutFrame(image, this.frame, isVector, drawnCanvas).transferToImageBitmap());
    if (tint === WHITE && !effect) return plain;
    const [x, y] = [stepsDown(plain.width, across), stepsDown(plain.height, down)];
    const level = 16 * x + y;
    const key = effect ? [level, tint, ...Object.values(effect)].join() : level * (WHITE + 1) + tint;
    const known = tints.get(key);
    if (known) return known;
    const [width, height] = [stepped(plain.width, x), stepped(plain.height, y)];
    const small =
      copies.get(level) ??
      copies.keep(
        level,
        drawn(width, height, (context) => context.drawImage(plain, 0, 0, width, height)),
      );
    const solid = copies.get(-1 - level) ?? copies.keep(-1 - level, solidOf(small));
    const tinted = drawn(width, height, (context) => {
      context.drawImage(solid, 0, 0);
      context.globalCompositeOperation = "multiply";
      context.fillStyle = cssColour(tint);
      context.fillRect(0, 0, width, height);
      if (effect) applyEffect(context, effect);
      if (solid === small) return;
      context.globalCompositeOperation = "destination-in";
      context.drawImage(small, 0, 0);
    });
    return tints.keep(key, tinted);
  }
}
