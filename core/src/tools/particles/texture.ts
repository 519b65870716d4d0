import { encode } from "fast-png";
import { decompressSync } from "fflate";
import { decode } from "tiff";
import { pastLimit } from "../../model/fault.js";

// In every browser and in Node, but not in the language's own types.
declare const atob: (text: string) => string;

export interface Texture {
  type: "png" | "jpeg";
  bytes: Uint8Array;
}

const MOST_PIXELS_ACROSS = 2048;
/** Room for an uncompressed TIFF of that size. */
const MOST_BYTES = 17e6;

function pngOf(tiff: Uint8Array): Uint8Array {
  const [header] = decode(tiff, { ignoreImageData: true, pages: [0] });
  if (Math.max(header!.width, header!.height) > MOST_PIXELS_ACROSS)
    throw new Error(`it is ${pastLimit(MOST_PIXELS_ACROSS, "pixels across")}`);
  const { width, height, data, components, bitsPerSample, palette } = decode(tiff, { pages: [0] })[0]!;
  if (bitsPerSample !== 8 || palette) throw new Error("it is a TIFF, but not of 8 bits a colour");
  return encode({ width, height, data: data as Uint8Array, channels: components });
}

/** A `textureImageData`: an image, compressed and then in base64. Particle Designer's are TIFFs, which no browser shows. */
export function embeddedTexture(text: string): Texture {
  const packed = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  const bytes = decompressSync(packed, { out: new Uint8Array(MOST_BYTES) });
  if (bytes.length >= MOST_BYTES) throw new Error(`it is ${pastLimit(MOST_BYTES / 1e6, "MB")}`);
  if (bytes[0] === 0x89) return { type: "png", bytes: bytes.slice() };
  if (bytes[0] === 0xff) return { type: "jpeg", bytes: bytes.slice() };
  return { type: "png", bytes: pngOf(bytes) };
}
