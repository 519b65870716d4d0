// Fonts as a 2D canvas measures and draws them.
import type { AssetFont } from "../../model/text.js";
import { Glyphs } from "./glyphs.js";
import type { Measurer, TextLine, Typeface } from "./layout.js";

export type Context = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

/** Letters that are drawn in one go. Its `y` is the middle of its line. */
export type Run = Pick<TextLine, "text" | "x" | "y" | "isRightToLeft">;

export interface Font extends Measurer {
  /** No two fonts in a page share one. */
  readonly id: string;
  /** Its glyphs have colours of their own, which a text's colour multiplies. */
  readonly isBitmap: boolean;
  /** How far its ink may reach outside a line one font size high, in font sizes. */
  readonly reach: number;
  /** Draws in the context's fill. With a `spread`, that many pixels fatter on all sides. */
  draw(context: Context, run: Run, face: Typeface, spread: number): void;
}

/** By name. */
export type Fonts = ReadonlyMap<string, Font>;

const BUILT_IN = '"Inter Variable", sans-serif';

export const fontOf = (size: number): string => `700 ${size}px ${BUILT_IN}`;

let ruler: CanvasRenderingContext2D | undefined;

function outlineFont(families: string, reach: number): Font {
  function choose(context: Context, size: number, weight: number): void {
    context.font = `${weight} ${size}px ${families}`;
    // Otherwise letters are spaced in whole pixels, and a line's length depends on the zoom.
    context.textRendering = "geometricPrecision";
  }
  return {
    id: families,
    isBitmap: false,
    reach,
    width(text, size, weight) {
      choose((ruler ??= document.createElement("canvas").getContext("2d")!), size, weight);
      return ruler.measureText(text).width;
    },
    draw(context, { text, x, y, isRightToLeft }, { fontSize, fontWeight }, spread) {
      choose(context, fontSize, fontWeight);
      context.textAlign = "left";
      context.textBaseline = "middle";
      // Safari before 15 has no `direction`, but every browser obeys this pair of marks.
      const shown = isRightToLeft ? `\u202b${text}\u202c` : text;
      context.fillText(shown, x, y);
      if (!spread) return;
      context.strokeStyle = context.fillStyle;
      context.lineWidth = 2 * spread;
      context.lineJoin = "round";
      context.strokeText(shown, x, y);
    },
  };
}

/** For a text that names no font, or one that could not be loaded. */
export const DEFAULT_FONT = /* @__PURE__ */ outlineFont(BUILT_IN, 0.35);

/** Two 32-bit FNV-1a hashes, each with a prime of its own. */
function hashOf(bytes: Uint8Array): string {
  let [one, other] = [0x811c9dc5, 0x811c9dc5];
  for (let at = 0; at < bytes.length; at++) {
    one = Math.imul(one ^ bytes[at]!, 0x01000193);
    other = Math.imul(other ^ bytes[at]!, 0x5bd1e995);
  }
  return `${(one >>> 0).toString(36)}-${(other >>> 0).toString(36)}`;
}

const loadedFonts = new Map<string, Promise<Font>>();

/**
 * Loads a TTF, OTF, WOFF or WOFF2 file. Its family is named after its bytes, so fonts of one name from two exports do not
 * clash, and loading a file again adds nothing to the page. It claims every weight, or the browser would fake a bold.
 */
export function loadFontFile(bytes: Uint8Array): Promise<Font> {
  const family = `actionline-${hashOf(bytes)}`;
  const load = async (): Promise<Font> => {
    try {
      document.fonts.add(await new FontFace(family, bytes as Uint8Array<ArrayBuffer>, { weight: "1 1000" }).load());
    } catch {
      throw new Error("it is damaged, or is not a TTF, OTF, WOFF or WOFF2 font");
    }
    return outlineFont(`"${family}", ${BUILT_IN}`, 0.75);
  };
  if (!loadedFonts.has(family)) loadedFonts.set(family, load());
  return loadedFonts.get(family)!;
}

/** Where to draw a glyph so that together its copies are `spread` fatter. The inner ring closes the gaps of thin strokes. */
function stampsFor(spread: number): [x: number, y: number][] {
  const stamps: [number, number][] = [[0, 0]];
  for (const radius of spread > 2 ? [spread, spread / 2] : spread ? [spread] : []) {
    const count = 4 * Math.min(12, Math.ceil(radius + 1));
    for (let step = 0; step < count; step++)
      stamps.push([radius * Math.cos((2 * Math.PI * step) / count), radius * Math.sin((2 * Math.PI * step) / count)]);
  }
  return stamps;
}

let bitmapFonts = 0;

type BitmapFont = Font & Pick<Glyphs, "has">;

export function bitmapFont(
  pages: readonly { font: AssetFont; image: HTMLImageElement }[],
  isSmooth: boolean,
): BitmapFont {
  const glyphs = new Glyphs(
    pages.map(({ font }) => font),
    DEFAULT_FONT,
  );
  return {
    id: `${++bitmapFonts}`,
    isBitmap: true,
    reach: Math.max(DEFAULT_FONT.reach, glyphs.reach + 0.1),
    has: (code) => glyphs.has(code),
    width: (text, size, weight) => glyphs.width(text, size, weight),
    draw(context, run, face, spread) {
      const scale = face.fontSize / glyphs.size;
      const lineTop = run.y - (scale * glyphs.lineHeight) / 2;
      const stamps = stampsFor(spread);
      context.imageSmoothingEnabled = isSmooth;
      glyphs.place(run.text, face.fontSize, face.fontWeight, (glyph, pen) => {
        if (typeof glyph === "string")
          return DEFAULT_FONT.draw(context, { ...run, text: glyph, x: run.x + pen }, face, spread);
        const { page, x, y, w, h } = glyph;
        const [left, top] = [run.x + pen + scale * glyph.left, lineTop + scale * glyph.top];
        for (const [across, down] of w && h ? stamps : [])
          context.drawImage(pages[page]!.image, x, y, w, h, left + across, top + down, scale * w, scale * h);
      });
    },
  };
}
