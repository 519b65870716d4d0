// What a drop of art does to a project. No asset that shows is changed unless `replaces` is set.

import type { Asset } from "@actionline/core";
import { frameNamesOf, isSound } from "@actionline/core/authoring";
import type { Doc } from "../doc";
import { addAsset, addSheet, assetsOf, earlierReadings, isFontName, relinkAsset, stemOf } from "./assets";
import { addBitmapFont, type BitmapFontFile, fontsAmong, isFontFile } from "./fonts";
import { baseName, folderOf, linkTo, pathOf, resolvePath } from "./links";
import { packsIn, type Reading, readingFor, type SheetFile } from "./sheet-file";

/** An image, a sound or a font file. */
export interface MediaFile {
  name: string;
  uri: string;
}

export interface Drop {
  media: MediaFile[];
  sheets: SheetFile[];
  bitmapFonts?: BitmapFontFile[];
}

/** A file with the name of other art in the project. */
export interface Clash {
  name: string;
  /** The frames that replacing a sheet would take away. */
  lost: string[];
}

export interface Imported {
  doc: Doc;
  clashes: Clash[];
  /** The images and sounds that came as assets of their own, by id, whether or not the project had them. */
  loose: string[];
  /** What was taken of each sheet, and the id of its first page. */
  sheets: { file: SheetFile; reading: Reading; id: string }[];
}

const sameName = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();

export type MediaKind = "an image" | "a sound" | "a font";

export const mediaKindOf = (asset: Asset): MediaKind =>
  isSound(asset) ? "a sound" : isFontFile(asset) ? "a font" : "an image";

export const mediaKindNamed = (name: string): MediaKind =>
  isFontName(name) ? "a font" : mediaKindOf({ id: name, uri: name });

/** Of the files that are left, the one that `wanted` means: of that name, or else of that name with another extension. */
function matching(files: readonly MediaFile[], wanted: string, kind: MediaKind = "an image"): MediaFile | undefined {
  const kin = files.filter(({ name }) => mediaKindNamed(name) === kind);
  return (
    kin.find(({ name }) => sameName(name, baseName(wanted))) ??
    kin.find(({ name }) => sameName(stemOf(name), baseName(wanted)) || sameName(stemOf(name), stemOf(wanted)))
  );
}

const isNamed = (asset: Asset, fileName: string): boolean =>
  mediaKindOf(asset) === mediaKindNamed(fileName) &&
  (sameName(asset.id, stemOf(fileName)) || (!asset.uri.startsWith("data:") && sameName(baseName(asset.uri), fileName)));

/** Keeping both made `head2` of `head.png`, and that is still the same file. */
const holds = (asset: Asset, { name, uri }: MediaFile): boolean =>
  asset.uri === uri && (isNamed(asset, name) || asset.id.replace(/\d+$/, "") === stemOf(name).replace(/\d+$/, ""));

const sameAssets = (a: Doc, b: Doc): boolean =>
  assetsOf(a).length === assetsOf(b).length &&
  assetsOf(a).every(({ uri, ...rest }, index) => {
    const { uri: otherUri, ...other } = assetsOf(b)[index]!;
    return uri === otherUri && JSON.stringify(rest) === JSON.stringify(other);
  });

class Importer implements Imported {
  readonly clashes: Clash[] = [];
  readonly loose: string[] = [];
  readonly sheets: Imported["sheets"] = [];
  private unused: MediaFile[];
  /** The ids of the assets that were there before the drop, and that no file has claimed. */
  private readonly open: Set<string>;

  constructor(
    public doc: Doc,
    private readonly drop: Drop,
    private readonly missing: ReadonlySet<string>,
    private readonly replaces: boolean,
  ) {
    this.unused = drop.media;
    this.open = new Set(assetsOf(doc).map(({ id }) => id));
  }

  run(): void {
    for (const file of this.drop.sheets) if (!this.hasAsPack(file)) this.addSheet(file);
    for (const file of this.drop.bitmapFonts ?? []) this.addBitmapFont(file);
    const spare = this.unused;
    for (const asset of this.openAssets()) {
      const wanted = asset.uri.startsWith("data:") ? asset.id : asset.uri;
      // A file that a new sheet has taken may be a missing image as well, but not another sheet's.
      const files = asset.frames ? spare : this.drop.media;
      const file = this.missing.has(asset.id) && matching(files, wanted, mediaKindOf(asset));
      if (file) this.relink(asset, file);
    }
    for (const file of this.unused) this.addMedia(file);
  }

  private hasAsPack({ uri }: SheetFile): boolean {
    return this.sheets.some(({ file, reading }) => packsIn(file, reading).includes(uri));
  }

  private openAssets(): Asset[] {
    return assetsOf(this.doc).filter(({ id }) => this.open.has(id));
  }

  private relink({ id }: Asset, file: MediaFile): void {
    this.doc = relinkAsset(this.doc, id, file.uri);
    this.open.delete(id);
    this.unused = this.unused.filter((each) => each !== file);
  }

  private addMedia(file: MediaFile): void {
    const same = assetsOf(this.doc).find((asset) => holds(asset, file));
    if (same) return void (same.frames || same.sheet || this.loose.push(same.id));
    const named = this.openAssets().filter((asset) => isNamed(asset, file.name));
    const rival = named.find(({ id }) => id === stemOf(file.name)) ?? named[0];
    if (rival) {
      this.clashes.push({ name: file.name, lost: [] });
      this.open.delete(rival.id);
      if (this.replaces) return this.relink(rival, file);
    }
    const [doc, id] = addAsset(this.doc, file.name, file.uri);
    this.doc = doc;
    this.loose.push(id);
  }

  /** The dropped file for each of these images, which are then no longer loose. */
  private claim(images: Iterable<string>): Map<string, MediaFile | undefined> {
    const files = new Map<string, MediaFile | undefined>();
    for (const image of images) files.set(image, matching(this.unused, image) ?? matching(this.drop.media, image));
    this.unused = this.unused.filter((each) => ![...files.values()].includes(each));
    return files;
  }

  private addBitmapFont(file: BitmapFontFile): void {
    const path = pathOf(file.uri);
    const files = this.claim(file.pages.map(({ image }) => image));
    const uriOf = (image: string, old: Asset | undefined): string => {
      const beside = path === undefined ? undefined : linkTo(resolvePath(folderOf(path), image));
      const alone = assetsOf(this.doc).find((asset) => !asset.sheet && isNamed(asset, baseName(image)));
      return files.get(image)?.uri ?? beside ?? old?.uri ?? alone?.uri ?? image;
    };
    const over = (pages: Asset[], source = uriOf): Doc => addBitmapFont(this.doc, file, source, pages);
    const namesakes = [...fontsAmong(this.openAssets()).values()].filter(([first]) =>
      sameName(baseName(first!.sheet ?? ""), baseName(file.uri)),
    );
    const isUnchanged = (pages: Asset[]): boolean =>
      sameAssets(
        this.doc,
        over(pages, (image, old) => (old && this.missing.has(old.id) ? old.uri : uriOf(image, old))),
      );
    const own = namesakes.find((pages) => (path !== undefined && pages[0]!.sheet === file.uri) || isUnchanged(pages));
    const earlier = own ?? namesakes[0] ?? [];
    if (!own && earlier.length) this.clashes.push({ name: baseName(file.uri), lost: [] });
    this.doc = over(own || this.replaces ? earlier : []);
    for (const { id } of earlier) this.open.delete(id);
  }

  private addSheet(file: SheetFile): void {
    const { sheet, uri, packs = [] } = file;
    const path = pathOf(uri);
    const files = this.claim(new Set(sheet.frames.map((frame) => frame.image)));
    const isLinked = (page: Asset): boolean => path !== undefined && [uri, ...packs].includes(page.sheet!);
    const uriOf = (image: string, old: Asset | undefined): string => {
      const dropped = files.get(image)?.uri;
      if (path !== undefined)
        return dropped ?? (old && isLinked(old) ? old.uri : linkTo(resolvePath(folderOf(path), image)));
      const alone = assetsOf(this.doc).find((asset) => !asset.sheet && isNamed(asset, baseName(image)));
      return dropped ?? old?.uri ?? alone?.uri ?? image;
    };
    const over = (pages: Asset[], source = uriOf): Doc =>
      addSheet(this.doc, readingFor(file, pages), uri, source, pages);
    // Giving a picture to a page that has none takes nothing away.
    const isUnchanged = (pages: Asset[]): boolean =>
      sameAssets(
        this.doc,
        over(pages, (image, old) => (old && this.missing.has(old.id) ? old.uri : uriOf(image, old))),
      );

    const readings = earlierReadings(this.openAssets(), file);
    const own = readings.find((pages) => isLinked(pages[0]!) || isUnchanged(pages));
    const earlier = own ?? readings[0] ?? [];
    const replaced = over(earlier);
    if (!own && earlier.length) {
      const left = new Set(assetsOf(replaced).flatMap(frameNamesOf));
      this.clashes.push({ name: baseName(uri), lost: earlier.flatMap(frameNamesOf).filter((name) => !left.has(name)) });
    }
    const [before, isReplaced] = [new Set(assetsOf(this.doc)), own || this.replaces];
    this.doc = isReplaced ? replaced : over([]);
    const { id: first } = assetsOf(this.doc).find((asset) => !before.has(asset))!;
    this.sheets.push({ file, reading: readingFor(file, isReplaced ? earlier : []), id: first });
    for (const { id } of earlier) this.open.delete(id);
  }
}

/** `missing` has the ids of the assets that could not be read. A file of such a one's name relinks it. */
export function importDrop(doc: Doc, drop: Drop, missing: ReadonlySet<string>, replaces: boolean): Imported {
  const importer = new Importer(doc, drop, missing, replaces);
  importer.run();
  return importer;
}
