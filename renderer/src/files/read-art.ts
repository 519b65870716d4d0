import type { Sheet } from "@actionline/core/atlas";
import { addSheet } from "../edits/assets/assets";
import type { Size } from "../edits/assets/fit";
import type { Drop, MediaFile } from "../edits/assets/import";
import { linkTo } from "../edits/assets/links";
import { emptyDoc } from "../edits/create";
import { messageOf } from "../edits/message";
import { assertValid } from "../edits/validate";
import { host } from "../host/current";
import { dataUriOf, imageTypeOf, loadImage, soundTypeOf } from "../host/images";
import { readFile } from "../host/plain-files";
import { loadSound } from "../host/sounds";

/** A sound has no size. */
export type ReadMedia = MediaFile & { size: Size | undefined };

export interface ReadDrop extends Drop {
  media: ReadMedia[];
  /** A line for each file that cannot be used. */
  failures: string[];
}

export const isMedia = ({ name }: File): boolean => !!(imageTypeOf(name) ?? soundTypeOf(name));

/** The readers are loaded only once a sheet turns up. */
export const parseSheet = async (bytes: Uint8Array, name: string): Promise<Sheet> =>
  (await import("@actionline/core/atlas")).readSheet(bytes, name);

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

async function readSheetFile(file: File): Promise<Drop["sheets"][number]> {
  if (!/\.(plist|atlas|json|txt|xml)$/i.test(file.name))
    throw new Error("it is not a PNG, JPEG, WebP or SVG image, a sprite sheet, or a WAV, OGG or MP3 sound");
  const sheet = await parseSheet((await readFile(file)).bytes, file.name);
  // Tried alone, since a refusal later on would be of the whole drop.
  const empty = emptyDoc();
  assertValid(empty.project, addSheet(empty, sheet, file.name, (image) => image).project);
  return { sheet, uri: (await linkOf(file)) || file.name };
}

/** Each file stands or falls alone. */
export async function readDrop(files: File[]): Promise<ReadDrop> {
  const drop: ReadDrop = { media: [], sheets: [], failures: [] };
  for (const file of files) {
    try {
      if (isMedia(file)) drop.media.push(await readMedia(file));
      else drop.sheets.push(await readSheetFile(file));
    } catch (error) {
      const message = messageOf(error);
      drop.failures.push(message.startsWith(file.name) ? message : `${file.name}: ${message}`);
    }
  }
  return drop;
}
