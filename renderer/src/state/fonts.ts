import type { Project } from "@actionline/core";
import type { CheckedFont } from "@actionline/core/lint";
import { bitmapFont, type Font, loadFontFile } from "@actionline/core/scene";
import { fontsAmong } from "../edits/assets/fonts";
import { decodeDataUri } from "../host/data-uri";

/** A font that can be drawn, and that knows which letters it has. */
export type LoadedFont = Font & CheckedFont & { hasWeights?: boolean };

/** A canvas cannot say which letters a font has, so the file is read as well. */
export async function loadFont(dataUri: string): Promise<LoadedFont> {
  const bytes = decodeDataUri(dataUri);
  const [font, { readFontFile }] = await Promise.all([loadFontFile(bytes), import("@actionline/core/fonts")]);
  const { has, hasWeights } = readFontFile(bytes);
  return { ...font, has, hasWeights };
}

interface Loaded {
  image: HTMLImageElement | undefined;
  font?: LoadedFont;
}

/** By their first page's metrics, with what they were made of. */
const bitmapFonts = new WeakMap<object, { parts: unknown[]; font: LoadedFont }>();

/** Those whose files have all loaded, by name. */
export function fontsOf({ assets = [], stage }: Project, sourceOf: (uri: string) => Loaded): Map<string, LoadedFont> {
  const fonts = new Map<string, LoadedFont>();
  for (const [name, own] of fontsAmong(assets)) {
    const pages = own.map(({ font, uri }) => ({ font: font!, image: sourceOf(uri).image! }));
    const first = pages[0]!.font;
    if (first.size && pages.every(({ image }) => image)) {
      const parts = [stage?.pixelArt, ...pages.flatMap(({ font, image }) => [font, image])];
      const known = bitmapFonts.get(first)?.parts;
      if (known?.length !== parts.length || known.some((part, at) => part !== parts[at]))
        bitmapFonts.set(first, { parts, font: bitmapFont(pages, !stage?.pixelArt) });
    }
    const font = first.size
      ? pages.every(({ image }) => image) && bitmapFonts.get(first)!.font
      : sourceOf(own[0]!.uri).font;
    if (font) fonts.set(name, font);
  }
  return fonts;
}
