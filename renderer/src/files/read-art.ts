import { addSheet } from "../edits/assets/assets";
import type { Size } from "../edits/assets/fit";
import type { BitmapFontFile } from "../edits/assets/fonts";
import type { Drop, MediaFile } from "../edits/assets/import";
import { linkTo, pathOf } from "../edits/assets/links";
import { emptyDoc } from "../edits/create";
import { messageOf } from "../edits/message";
import { assertValid } from "../edits/validate";
import { host } from "../host/current";
import { dataUriOf, fontTypeOf, imageTypeOf, loadImage, soundTypeOf } from "../host/images";
import { readFile } from "../host/plain-files";
import { loadSound } from "../host/sounds";
import { loadFont } from "../state/fonts";
import { readBitmapFontFile, readSheetFile } from "./read-sheet";

/** Only an image has a size. */
export type ReadMedia = MediaFile & { size: Size | undefined };

export interface ReadDrop extends Drop {
  media: ReadMedia[];
  bitmapFonts: BitmapFontFile[];
  /** A line for each file that cannot be used. */
  failures: string[];
}

export const isMedia = ({ name }: File): boolean => !!(imageTypeOf(name) ?? soundTypeOf(name) ?? fontTypeOf(name));

async function linkOf(file: File): Promise<string | undefined> {
  const path = await host.links?.pathOf(file);
  return path && linkTo(path);
}

/** Its uri is a link on the desktop, else the embedded data. Either way the file is known to load. */
export async function readMedia(file: File): Promise<ReadMedia> {
  const { name } = file;
  const data = await dataUriOf(file, name);
  const load = soundTypeOf(name) ? loadSound : fontTypeOf(name) ? loadFont : undefined;
  const size = load ? void (await load(data)) : await loadImage(data);
  return { name, size, uri: (await linkOf(file)) || data };
}

/** A sheet's or a .fnt file's contents, and its link or else its name. */
async function readDescription(file: File): Promise<[bytes: Uint8Array, uri: string]> {
  const link = await linkOf(file);
  // Only a sheet that is read by its link gives the right to read its packs.
  return [link ? await host.links!.read(pathOf(link)!) : (await readFile(file)).bytes, link || file.name];
}

/** Phaser's and PixiJS's bitmap fonts are mostly called .xml. */
const isBitmapFont = ({ name }: File, bytes: Uint8Array): boolean =>
  /\.fnt$/i.test(name) || /^\s*info\s+face=|<font[\s>]/.test(new TextDecoder().decode(bytes.subarray(0, 256)));

async function addDescription(drop: ReadDrop, file: File, dropped: File[]): Promise<void> {
  if (!/\.(plist|atlas|json|txt|xml|fnt)$/i.test(file.name))
    throw new Error(
      "it is not a PNG, JPEG, WebP or SVG image, a sprite sheet, a WAV, OGG or MP3 sound, or a TTF, OTF, WOFF or BMFont font",
    );
  const [bytes, uri] = await readDescription(file);
  if (isBitmapFont(file, bytes)) return void drop.bitmapFonts.push(await readBitmapFontFile(bytes, uri));
  const read = await readSheetFile(bytes, uri, dropped);
  // Tried alone, since a refusal later on would be of the whole drop.
  const empty = emptyDoc();
  assertValid(empty.project, addSheet(empty, read.sheet, file.name, (image) => image).project);
  drop.sheets.push(read);
}

/** A line that begins with the file's name, which some readers' errors have already. */
export function failureOf({ name }: File, error: unknown): string {
  const message = messageOf(error);
  return message.startsWith(name) ? message : `${name}: ${message}`;
}

/** Each file stands or falls alone. */
export async function readDrop(files: File[]): Promise<ReadDrop> {
  const drop: ReadDrop = { media: [], sheets: [], bitmapFonts: [], failures: [] };
  for (const file of files) {
    try {
      if (isMedia(file)) drop.media.push(await readMedia(file));
      else await addDescription(drop, file, files);
    } catch (error) {
      drop.failures.push(failureOf(file, error));
    }
  }
  return drop;
}
