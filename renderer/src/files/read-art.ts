import { addSheet } from "../edits/assets/assets";
import type { Size } from "../edits/assets/fit";
import type { Drop, MediaFile } from "../edits/assets/import";
import { linkTo, pathOf } from "../edits/assets/links";
import { emptyDoc } from "../edits/create";
import { messageOf } from "../edits/message";
import { assertValid } from "../edits/validate";
import { host } from "../host/current";
import { dataUriOf, imageTypeOf, loadImage, soundTypeOf } from "../host/images";
import { readFile } from "../host/plain-files";
import { loadSound } from "../host/sounds";
import { readSheetFile } from "./read-sheet";

/** A sound has no size. */
export type ReadMedia = MediaFile & { size: Size | undefined };

export interface ReadDrop extends Drop {
  media: ReadMedia[];
  /** A line for each file that cannot be used. */
  failures: string[];
}

export const isMedia = ({ name }: File): boolean => !!(imageTypeOf(name) ?? soundTypeOf(name));

async function linkOf(file: File): Promise<string | undefined> {
  const path = await host.links?.pathOf(file);
  return path && linkTo(path);
}

/** Its uri is a link on the desktop, else the embedded data. Either way the file is known to load. */
export async function readMedia(file: File): Promise<ReadMedia> {
  const { name } = file;
  const data = await dataUriOf(file, name);
  const size = soundTypeOf(name) ? void (await loadSound(data)) : await loadImage(data);
  return { name, size, uri: (await linkOf(file)) || data };
}

async function readDroppedSheet(file: File, dropped: File[]): Promise<Drop["sheets"][number]> {
  if (!/\.(plist|atlas|json|txt|xml)$/i.test(file.name))
    throw new Error("it is not a PNG, JPEG, WebP or SVG image, a sprite sheet, or a WAV, OGG or MP3 sound");
  const link = await linkOf(file);
  // Only a sheet that is read by its link gives the right to read its packs.
  const bytes = link ? await host.links!.read(pathOf(link)!) : (await readFile(file)).bytes;
  const read = await readSheetFile(bytes, link || file.name, dropped);
  // Tried alone, since a refusal later on would be of the whole drop.
  const empty = emptyDoc();
  assertValid(empty.project, addSheet(empty, read.sheet, file.name, (image) => image).project);
  return read;
}

/** Each file stands or falls alone. */
export async function readDrop(files: File[]): Promise<ReadDrop> {
  const drop: ReadDrop = { media: [], sheets: [], failures: [] };
  for (const file of files) {
    try {
      if (isMedia(file)) drop.media.push(await readMedia(file));
      else drop.sheets.push(await readDroppedSheet(file, files));
    } catch (error) {
      const message = messageOf(error);
      drop.failures.push(message.startsWith(file.name) ? message : `${file.name}: ${message}`);
    }
  }
  return drop;
}
