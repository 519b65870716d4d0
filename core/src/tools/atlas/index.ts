import { decodeText } from "../../format/decode.js";
import { describeFault } from "../../format/describe.js";
import { FormatError, pastLimit } from "../../model/fault.js";
import { type Emitter, emitterOf } from "../particles/emitter.js";
import { readGdxAtlas } from "./gdx.js";
import { readJsonSheet } from "./json.js";
import { readPlist } from "./plist.js";
import { parsePropertyList } from "./property-list.js";
import {
  defaultImageOf,
  isDictionary,
  MOST_BYTES,
  Reading,
  type Sheet,
  SheetFault,
  type SheetOptions,
} from "./sheet.js";

export type { Sheet, SheetAnimation, SheetFrame, SheetOptions } from "./sheet.js";

export type { Emitter };

/** Runs a reader, whose faults are those of this file. */
function inFile<Result>(bytes: Uint8Array, fileName: string, read: () => Result): Result {
  try {
    if (bytes.length > MOST_BYTES) throw new SheetFault("", `it is ${pastLimit(MOST_BYTES / 1e6, "MB")}`);
    return read();
  } catch (error) {
    if (error instanceof FormatError) throw new Error(`${fileName}: ${describeFault(error)}`);
    if (error instanceof SheetFault) throw new Error(`${fileName}: ${error.message}`);
    throw error;
  }
}

function read(reading: Reading, bytes: Uint8Array, fileName: string): void {
  const list = parsePropertyList(bytes);
  if (list) return readPlist(reading, list.root, defaultImageOf(fileName));
  const text = decodeText(bytes);
  const opening = text.trimStart()[0];
  return opening === "{" || opening === "[" || /\.json$/i.test(fileName)
    ? readJsonSheet(reading, text, fileName)
    : readGdxAtlas(reading, text);
}

/**
 * Reads a sprite sheet: a Cocos property list, TexturePacker or Aseprite JSON, or a libGDX atlas.
 * One that names no image has the PNG of its own base name. An entry that cannot be read is named in `warnings`.
 * @throws {Error} naming the file, the place and the cause, if no frame can be read.
 */
export function readSheet(bytes: Uint8Array, fileName: string, options: SheetOptions = {}): Sheet {
  return inFile(bytes, fileName, () => {
    const reading = new Reading(options);
    read(reading, bytes, fileName);
    const { frames, animations, slices, warnings } = reading;
    if (!frames.length) throw new SheetFault("", reading.firstLoss ?? "not a sprite sheet: it has no frames");
    return { frames, animations, ...(slices.length > 0 && { slices }), ...(warnings.length > 0 && { warnings }) };
  });
}

/**
 * Reads a particle system from a Cocos or Particle Designer property list. Undefined for any other file, such as a sheet.
 * @throws {Error} naming the file, the place and the cause.
 */
export function readEmitter(bytes: Uint8Array, fileName: string): Emitter | undefined {
  return inFile(bytes, fileName, () => {
    const root = parsePropertyList(bytes)?.root;
    return isDictionary(root) && "maxParticles" in root ? emitterOf(root) : undefined;
  });
}
