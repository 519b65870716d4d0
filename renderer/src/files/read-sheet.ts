import type { Sheet } from "@actionline/core/atlas";
import type { BitmapFontFile } from "../edits/assets/fonts";
import { baseName, folderOf, linkTo, pathOf, resolvePath } from "../edits/assets/links";
import type { Reading, SheetFile } from "../edits/assets/sheet-file";
import { host } from "../host/current";
import { readFile } from "../host/plain-files";

/** The link to a file that a linked sheet names. */
export const besideSheet = (sheetPath: string, written: string): string =>
  linkTo(resolvePath(folderOf(sheetPath), written));

const withSlices = ({ slices = [], ...sheet }: Sheet): Sheet => ({ ...sheet, frames: [...sheet.frames, ...slices] });

/** Its linked packs lie beside it if `uri` is a link, and are otherwise among the `dropped` files. */
export async function readSheetFile(bytes: Uint8Array, uri: string, dropped: File[] = []): Promise<SheetFile> {
  // The readers are loaded only once a sheet turns up.
  const { readSheet } = await import("@actionline/core/atlas");
  const [name, path] = [baseName(uri), pathOf(uri)];
  const uriOf = (pack: string): string => (path === undefined ? baseName(pack) : besideSheet(path, pack));
  async function bytesOf(pack: string): Promise<Uint8Array | undefined> {
    if (path !== undefined) return host.links?.read(pathOf(uriOf(pack))!);
    const file = dropped.find((each) => each.name === uriOf(pack));
    return file && (await readFile(file)).bytes;
  }

  // The reader cannot wait for a file, so a first reading only finds out which it wants.
  const packs = new Map<string, Uint8Array | undefined>();
  const alone = readSheet(bytes, name, { readPack: (pack) => void packs.set(pack, undefined) });
  for (const pack of packs.keys()) packs.set(pack, await bytesOf(pack).catch(() => undefined));
  const sheet = packs.size ? readSheet(bytes, name, { readPack: (pack) => packs.get(pack) }) : alone;
  let boxes: Reading | undefined;
  return {
    uri,
    sheet: withSlices(sheet),
    packs: [...packs.keys()].map(uriOf),
    boxesOnly: () => (boxes ??= { ...readSheet(bytes, name, { boxesOnly: true }), isBoxesOnly: true }),
  };
}

export async function readBitmapFontFile(bytes: Uint8Array, uri: string): Promise<BitmapFontFile> {
  const { readBitmapFont } = await import("@actionline/core/fonts");
  return { uri, pages: readBitmapFont(bytes, baseName(uri)) };
}
