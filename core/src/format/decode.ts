import { FormatError } from "../model/fault.js";

// In every browser and in Node, but not in the language's own types.
declare const TextDecoder: new (
  encoding: string,
  options?: { fatal: boolean },
) => { decode(bytes: Uint8Array): string };

/** A file's text. Windows tools may save UTF-16; any other encoding is refused rather than garbled. */
export function decodeText(bytes: Uint8Array): string {
  const [first, second] = bytes;
  const isLittle = (first === 0xff && second === 0xfe) || (!!first && second === 0);
  const isBig = (first === 0xfe && second === 0xff) || (first === 0 && !!second);
  try {
    return new TextDecoder(isLittle ? "utf-16le" : isBig ? "utf-16be" : "utf-8", { fatal: true }).decode(bytes);
  } catch {
    const text = new TextDecoder("utf-8").decode(bytes);
    const before = text.slice(0, Math.max(0, text.indexOf("\uFFFD")));
    if (!before || text.includes("\0")) throw new FormatError("$", "not a text file");
    throw new FormatError("$", `line ${before.split("\n").length} is not UTF-8 text; save the file as UTF-8`);
  }
}
