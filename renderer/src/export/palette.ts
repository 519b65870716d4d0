import { type Colour, quantize } from "gifenc";

// A pixel is its four bytes read as one number: 0xaabbggrr.

/** The last of a GIF's 256 indexes is kept for pixels that are clear, or the same as before. */
export const CLEAR = 255;

const RGB = 0xffffff;
const SAMPLE_PIXELS = 500_000;
const RECOUNT_FRAMES = 8;
const MOST_EXACT = 32;
/** A colour with this share of the pixels is a flat fill, where any error or dither would show. */
const FLAT_SHARE = 0.005;
/** The quantizer's time grows with the square of the shades that it is given. */
const MOST_SHADES = 8000;

/** A GIF's pixel is either clear or solid. */
const isSolid = (pixel: number): boolean => pixel >>> 31 === 1;

const colourOf = (rgb: number): Colour => [rgb & 255, (rgb >> 8) & 255, rgb >> 16];

/** Counts the colours of a whole film, so that all its frames share one palette and nothing flickers. */
export class Census {
  private readonly counts = new Uint32Array(RGB + 1);
  private readonly colours: number[] = [];
  private total = 0;
  private frames = 0;
  private before: Uint32Array | undefined;

  /** A pixel counts when it changes. One that stays counts now and then, or a backdrop would take all the colours. */
  add(pixels: Uint32Array): void {
    const { counts } = this;
    const before = this.frames++ % RECOUNT_FRAMES ? this.before : undefined;
    for (let at = 0; at < pixels.length; at++) {
      const pixel = pixels[at]!;
      if (!isSolid(pixel) || pixel === before?.[at]) continue;
      if (counts[pixel & RGB]!++ === 0) this.colours.push(pixel & RGB);
      this.total++;
    }
    this.before = pixels;
  }

  /** Exact where there are few colours, as in pixel art. */
  palette(): Colour[] {
    const { colours, counts, total } = this;
    if (colours.length <= CLEAR) return colours.map(colourOf);
    const flat = colours
      .filter((rgb) => counts[rgb]! >= total * FLAT_SHARE)
      .sort((a, b) => counts[b]! - counts[a]!)
      .slice(0, MOST_EXACT);
    const exact = new Set(flat);
    const sample: number[] = [];
    const shades = new Set<number>();
    for (const rgb of colours) {
      if (exact.has(rgb)) continue;
      shades.add(rgb & 0xf8fcf8);
      for (let copies = Math.min(1, SAMPLE_PIXELS / total) * counts[rgb]!; copies > 0; copies--) sample.push(rgb);
    }
    const format = shades.size > MOST_SHADES ? "rgb444" : "rgb565";
    const others = quantize(new Uint8Array(new Uint32Array(sample).buffer), CLEAR - flat.length, { format });
    return [...flat.map(colourOf), ...others];
  }
}

/** Bayer's 4 × 4 thresholds. Unlike error diffusion, they leave still parts of a picture still. */
const THRESHOLDS = [0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5];

/** How much a difference between two mixed colours counts against the mix, since it shows as grain. */
const GRAIN_COST = 0.04;

/** Maps pixels to a palette, mixing two of its colours where none is near enough. */
export class Ditherer {
  /** By colour: 1 << 24 once known, the sixteenths of the second index << 16, the second index << 8, the first. */
  private readonly mixes = new Uint32Array(RGB + 1);

  constructor(private readonly palette: Colour[]) {}

  private nearest(red: number, green: number, blue: number): number {
    let [best, least] = [0, Infinity];
    for (let index = 0; index < this.palette.length; index++) {
      const colour = this.palette[index]!;
      const distance = (red - colour[0]) ** 2 + (green - colour[1]) ** 2 + (blue - colour[2]) ** 2;
      if (distance >= least) continue;
      best = index;
      least = distance;
    }
    return best;
  }

  private mixFor(rgb: number): number {
    const { palette } = this;
    const [red, green, blue] = colourOf(rgb);
    const first = this.nearest(red, green, blue);
    const [fromRed, fromGreen, fromBlue] = palette[first]!;
    let [mix, mostGain] = [first, 0];
    for (let second = 0; second < palette.length; second++) {
      const colour = palette[second]!;
      const toRed = colour[0] - fromRed;
      const toGreen = colour[1] - fromGreen;
      const toBlue = colour[2] - fromBlue;
      const along = (red - fromRed) * toRed + (green - fromGreen) * toGreen + (blue - fromBlue) * toBlue;
      if (along <= 0) continue;
      const span = toRed ** 2 + toGreen ** 2 + toBlue ** 2;
      const share = Math.round((16 * along) / span) / 16;
      const gain = share * (2 * along - share * span - GRAIN_COST * (1 - share) * span);
      if (gain <= mostGain) continue;
      mix = ((share * 16) << 16) | (second << 8) | first;
      mostGain = gain;
    }
    return (1 << 24) | mix;
  }

  indexes(pixels: Uint32Array, width: number): Uint8Array {
    const { mixes } = this;
    const indexes = new Uint8Array(pixels.length).fill(CLEAR);
    for (let at = 0, y = 0; at < pixels.length; y++) {
      for (let x = 0; x < width; x++, at++) {
        const pixel = pixels[at]!;
        if (!isSolid(pixel)) continue;
        const mix = (mixes[pixel & RGB] ||= this.mixFor(pixel & RGB));
        indexes[at] = ((mix >> 16) & 255) > THRESHOLDS[(y & 3) * 4 + (x & 3)]! ? mix >> 8 : mix;
      }
    }
    return indexes;
  }
}
