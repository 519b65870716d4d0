import { create, type Font } from "fontkit";
import { graphemesOf } from "../../model/letters.js";
import { INVISIBLE } from "../../scene/text/glyphs.js";
import type { CheckedFont } from "../lint/font-checks.js";

/** A letter that no font at hand has is drawn in one of the player's own, so its width can only be guessed. */
const guessedWidth = (letter: string): number => (letter.codePointAt(0)! >= 0x2e80 ? 1 : 0.6);

/**
 * Reads a TTF, OTF, WOFF or WOFF2 file, to measure text where there is no canvas, and to know its letters.
 * @throws {Error} if it is none of those.
 */
export function readFontFile(bytes: Uint8Array, fallback?: CheckedFont): CheckedFont & { hasWeights: boolean } {
  let font: Font;
  try {
    font = create(bytes) as Font;
    // Its tables are read only as they are needed.
    font.layout("0");
  } catch {
    throw new Error("it is damaged, or is not a TTF, OTF, WOFF or WOFF2 font");
  }
  const has = (code: number): boolean => font.hasGlyphForCodePoint(code);
  const weights = new Map<number, Font>();
  function atWeight(wanted: number): Font {
    const axis = font.variationAxes.wght;
    if (!axis) return font;
    const wght = Math.min(axis.max, Math.max(axis.min, wanted));
    if (!weights.has(wght)) weights.set(wght, font.getVariation({ wght }));
    return weights.get(wght)!;
  }
  return {
    has,
    hasWeights: !!font.variationAxes.wght,
    width(text, size, weight) {
      const runWidth = (run: string): number =>
        run ? (atWeight(weight).layout(run).advanceWidth * size) / font.unitsPerEm : 0;
      let [width, run] = [0, ""];
      for (const letter of graphemesOf(text)) {
        const shown = letter.replace(INVISIBLE, "");
        if (!shown || has(shown.codePointAt(0)!)) run += shown;
        else {
          width += runWidth(run) + (fallback?.width(letter, size, weight) ?? size * guessedWidth(letter));
          run = "";
        }
      }
      return width + runWidth(run);
    },
  };
}
