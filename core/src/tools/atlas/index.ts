import { decodeText } from "../../format/decode.js";
import { describeFault } from "../../format/describe.js";
import { FormatError, pastLimit, quote } from "../../model/fault.js";
import { readGdxAtlas } from "./gdx.js";
import { readJsonSheet } from "./json.js";
import { readPlist } from "./plist.js";
import { type Sheet, SheetFault } from "./sheet.js";

export type { Sheet, SheetAnimation, SheetFrame } from "./sheet.js";

const MOST_BYTES = 10e6;
const MOST_PIXELS_ACROSS = 16_384;

function read(bytes: Uint8Array, fileName: string): Sheet {
  if (bytes.length > MOST_BYTES) throw new SheetFault("", `it is ${pastLimit(MOST_BYTES / 1e6, "MB")}`);
  const defaultImage = `${fileName.replace(/^.*[\\/]/, "").replace(/\.[^.]*$/, "")}.png`;
  if (String.fromCharCode(...bytes.subarray(0, 6)) === "bplist") return readPlist(bytes, defaultImage);
  const text = decodeText(bytes);
  const opening = text.trimStart()[0];
  if (opening === "<") return readPlist(text.trim(), defaultImage);
  return opening === "{" || opening === "[" || /\.json$/i.test(fileName)
    ? readJsonSheet(text, defaultImage)
    : readGdxAtlas(text);
}

/**
 * Reads a sprite sheet: a Cocos property list, TexturePacker or Aseprite JSON, or a libGDX atlas.
 * One that names no image has the PNG of its own base name.
 * @throws {Error} naming the file, the place and the cause.
 */
export function readSheet(bytes: Uint8Array, fileName: string): Sheet {
  try {
    const sheet = read(bytes, fileName);
    if (!sheet.frames.length) throw new SheetFault("", "not a sprite sheet: it has no frames");
    for (const { name, x, y, w, h, sourceW, sourceH } of sheet.frames) {
      const measures = [x, y, w, h, sourceW, sourceH];
      if (measures.some((measure) => measure < 0))
        throw new SheetFault(`frame ${quote(name)}`, "has a negative position or size");
      if (Math.max(...measures) > MOST_PIXELS_ACROSS)
        throw new SheetFault(`frame ${quote(name)}`, `is ${pastLimit(MOST_PIXELS_ACROSS, "pixels")}`);
    }
    return sheet;
  } catch (error) {
    if (error instanceof FormatError) throw new Error(`${fileName}: ${describeFault(error)}`);
    if (error instanceof SheetFault) throw new Error(`${fileName}: ${error.message}`);
    throw error;
  }
}
