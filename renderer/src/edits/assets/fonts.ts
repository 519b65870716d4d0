import type { Asset } from "@actionline/core";
import { frameNamesOf, isFont } from "@actionline/core/authoring";
import type { FontPage } from "@actionline/core/fonts";
import { type Doc, patched, unusedName } from "../doc";
import { assetsOf, stemOf, withAssets } from "./assets";

/** A .fnt file that has been read. `uri` is its link, or else its name. */
export interface BitmapFontFile {
  uri: string;
  pages: FontPage[];
}

/** Each font's assets, by its name: one file, or the pages of a bitmap font. */
export function fontsAmong(assets: readonly Asset[]): Map<string, Asset[]> {
  const fonts = new Map<string, Asset[]>();
  for (const asset of assets.filter(isFont))
    fonts.set(asset.font!.name, [...(fonts.get(asset.font!.name) ?? []), asset]);
  return fonts;
}

/** It is a TTF, OTF, WOFF or WOFF2 file, and not an image. */
export const isFontFile = (asset: Asset): boolean => isFont(asset) && !asset.font!.size;

/** Adds a bitmap font as one asset for each page, in place of the pages `earlier`, whose name it keeps. */
export function addBitmapFont(
  doc: Doc,
  { uri, pages }: BitmapFontFile,
  uriOf: (image: string, old: Asset | undefined) => string,
  earlier: Asset[] = [],
): Doc {
  const all = assetsOf(doc);
  const others = all.filter((asset) => !earlier.includes(asset));
  const name = earlier[0]?.font?.name ?? unusedName(stemOf(uri), fontsAmong(others).keys());
  const ids = new Set(all.flatMap((asset) => [asset.id, ...frameNamesOf(asset)]));
  const added = pages.map(({ image, ...metrics }, index) => {
    const old = earlier[index];
    const id = old?.id ?? unusedName(stemOf(image), ids);
    ids.add(id);
    return patched(old ?? {}, { id, uri: uriOf(image, old), sheet: uri, font: { name, ...metrics } }) as Asset;
  });
  return withAssets(doc, others.toSpliced(earlier[0] ? all.indexOf(earlier[0]) : others.length, 0, ...added));
}
