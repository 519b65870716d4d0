// Where a bitmap font's glyphs go. Its metrics come with the asset, so nothing here reads a file.
import { graphemesOf, isBlank } from "../../model/letters.js";
import type { AssetFont, Glyph } from "../../model/text.js";
import type { Measurer } from "./layout.js";

/** Soft hyphens, joiners, direction marks and variation selectors, which no font needs a glyph for. */
export const INVISIBLE = /[\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]|[\ufe00-\ufe0f]/g;

interface PagedGlyph extends Glyph {
  page: number;
}

/** A glyph, or else a letter that the font lacks, and where the pen is for it. */
type Put = (what: PagedGlyph | string, x: number) => void;

export class Glyphs implements Measurer {
  /** The size at which it shows pixel for pixel. */
  readonly size: number;
  readonly lineHeight: number;
  /** How far a glyph may reach outside its place in a line one font size high, in font sizes. */
  readonly reach: number = 0;
  private readonly byCode = new Map<number, PagedGlyph>();

  constructor(
    pages: readonly AssetFont[],
    readonly fallback: Measurer,
  ) {
    const { size = 1, lineHeight = size } = pages[0]!;
    [this.size, this.lineHeight] = [size, lineHeight];
    for (const [page, { glyphs = [] }] of pages.entries()) {
      for (const glyph of glyphs) {
        this.byCode.set(glyph.code, { ...glyph, page });
        const { w, h, left, advance } = glyph;
        const top = glyph.top - (lineHeight - size) / 2;
        if (w && h) this.reach = Math.max(this.reach, Math.max(-left, left + w - advance, -top, top + h - size) / size);
      }
    }
  }

  has(code: number): boolean {
    return this.byCode.has(code);
  }

  /** Goes through a run from its start, and returns its width. */
  place(text: string, size: number, weight: number, put?: Put): number {
    const scale = size / this.size;
    let x = 0;
    let last: Glyph | undefined;
    for (const letter of graphemesOf(text)) {
      const shown = letter.replace(INVISIBLE, "").normalize();
      const glyphs = Array.from(isBlank(shown) ? " " : shown, (sign) => this.byCode.get(sign.codePointAt(0)!));
      if (glyphs.includes(undefined)) {
        put?.(letter, x);
        x += this.fallback.width(letter, size, weight);
        last = undefined;
        continue;
      }
      for (const glyph of glyphs as PagedGlyph[]) {
        x += scale * (last?.kerning?.find((pair) => pair[0] === glyph.code)?.[1] ?? 0);
        put?.(glyph, x);
        x += scale * glyph.advance;
        last = glyph;
      }
    }
    return x;
  }

  width(text: string, size: number, weight: number): number {
    return this.place(text, size, weight);
  }
}
