// Reading a project's sheets again.

import type { Asset } from "@actionline/core";
import { frameNamesOf } from "@actionline/core/authoring";
import { addSheet, assetsOf, earlierReadings, stemOf } from "../edits/assets/assets";
import { addBitmapFont, fontsAmong } from "../edits/assets/fonts";
import { baseName, linkTo, pathOf } from "../edits/assets/links";
import { packsIn, type Reading, readingFor, type SheetFile } from "../edits/assets/sheet-file";
import type { Doc } from "../edits/doc";
import { messageOf } from "../edits/message";
import { host } from "../host/current";
import { commit, currentDoc } from "../state/document";
import { notify } from "../state/notices";
import { noteSheet, sheetNotes } from "../state/sheets";
import { besideSheet, readBitmapFontFile, readSheetFile } from "./read-sheet";

/** Names the first thing that was left out. The Assets tab keeps them all. */
export function reportSkipped(sheets: { file: SheetFile; reading: Reading }[]): void {
  const [first, ...more] = sheets.flatMap(({ file, reading: { warnings = [] } }) =>
    warnings.map((warning) => `${baseName(file.uri)}: ${warning}.`),
  );
  if (first) notify(more.length ? `${first} The Assets tab has ${more.length} more.` : first, true);
}

function withReading(doc: Doc, { uri }: SheetFile, reading: Reading, pages: Asset[]): Doc {
  const path = pathOf(uri);
  // A page that was relinked by hand stays so.
  const uriOf = (image: string, old: Asset | undefined): string =>
    pages.find((page) => page.id === stemOf(image) || stemOf(page.uri) === stemOf(image))?.uri ??
    (path === undefined ? (old?.uri ?? image) : besideSheet(path, image));
  return addSheet(doc, reading, uri, uriOf, pages);
}

const frameCountOf = (doc: Doc): number => assetsOf(doc).flatMap(frameNamesOf).length;

async function reloadBitmapFont(path: string): Promise<void> {
  const file = await readBitmapFontFile(await host.links!.read(path), linkTo(path));
  const fonts = [...fontsAmong(assetsOf(currentDoc())).values()].filter(([first]) => first!.sheet === file.uri);
  // A page that was relinked by hand stays so.
  const uriOf = (image: string, old: Asset | undefined): string =>
    old && [old.id, stemOf(old.uri)].includes(stemOf(image)) ? old.uri : besideSheet(path, image);
  commit(`Reload ${baseName(path)}`, (doc) =>
    fonts.reduce((each, pages) => addBitmapFont(each, file, uriOf, pages), doc),
  );
}

async function reload(path: string, hasChanged: boolean): Promise<void> {
  if (assetsOf(currentDoc()).some(({ sheet, font }) => font && sheet === linkTo(path))) return reloadBitmapFont(path);
  const file = await readSheetFile(await host.links!.read(path), linkTo(path));
  const pagesIn = (doc: Doc): Asset[] => assetsOf(doc).filter(({ sheet }) => sheet === file.uri);
  const [before, pages] = [currentDoc(), pagesIn(currentDoc())];
  if (!pages.length) return;
  const reading = readingFor(file, pages);
  const reloaded = (doc: Doc): Doc => withReading(doc, file, reading, pagesIn(doc));
  const known = sheetNotes().get(pages[0]!.id)?.warnings;
  noteSheet(pages[0]!.id, file, reading);
  // A packer writes its packs one after another.
  const lacksPack = !reading.isBoxesOnly && packsIn(file, reading).length < file.packs!.length;
  if (lacksPack && frameCountOf(reloaded(before)) < frameCountOf(before))
    throw new Error("One of its linked packs is missing or damaged.");
  if (!commit(`Reload ${baseName(path)}`, reloaded)) return;
  noteSheet(pagesIn(currentDoc())[0]!.id, file, reading);
  if (hasChanged && `${known}` !== `${reading.warnings}`) reportSkipped([{ file, reading }]);
}

/** Reads linked sheets again, all or those of one file, since their artist may have repacked them. Reading also watches them. */
export async function refreshSheets(only?: string): Promise<void> {
  const linked = assetsOf(currentDoc()).flatMap(({ id, sheet }) => {
    const files = [sheet, ...(sheetNotes().get(id)?.file.packs ?? [])];
    return only === undefined || files.includes(linkTo(only)) ? (pathOf(sheet) ?? []) : [];
  });
  for (const path of host.links ? new Set(linked) : []) {
    await reload(path, only !== undefined).catch((error) =>
      notify(`${baseName(path)} could not be read, so its frames stay as they were. ${messageOf(error)}`, true),
    );
  }
}

/** Gives a project from an earlier release all that a sheet says. Packs that it has as sheets of their own become pages. */
export function readInFull({ id, prefix }: Asset, file: SheetFile): void {
  const [assets, packs] = [assetsOf(currentDoc()), packsIn(file, file.sheet)];
  const own = earlierReadings(assets, file).find((pages) => pages.some((page) => page.id === id)) ?? [];
  const pages = assets.filter((page) => own.includes(page) || (packs.includes(page.sheet!) && page.prefix === prefix));
  if (!commit(`Use all of ${baseName(file.uri)}`, (doc) => withReading(doc, file, file.sheet, pages))) return;
  // The offer is kept for after an undo.
  noteSheet(id, file, file.sheet, sheetNotes().get(id)?.unused);
  reportSkipped([{ file, reading: file.sheet }]);
}
