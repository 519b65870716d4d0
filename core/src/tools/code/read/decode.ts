import { decodeText } from "../../../format/decode.js";
import { FormatError } from "../../../model/fault.js";

// In every browser and in Node, but not in the language's own types.
declare const TextDecoder: new (
  encoding: string,
  options?: { fatal: boolean },
) => { decode(bytes: Uint8Array): string };

/**
 * A source file's text. Visual Studio saves in the system's code page, so what is not UTF-8 or UTF-16
 * is taken for Chinese, as most Cocos code is, if it can be, and else for Western.
 */
export function decodeSource(bytes: Uint8Array): string {
  try {
    return decodeText(bytes);
  } catch (error) {
    if (!(error instanceof FormatError)) throw error;
    if (bytes.includes(0)) throw new Error("it is not a text file");
  }
  // A Western letter before a plain one can pass for a Chinese character. Chinese comes in runs of high bytes.
  const isChinese = bytes.every((byte, index) => byte < 128 || bytes[index - 1]! > 127 || bytes[index + 1]! > 127);
  return new TextDecoder(isChinese ? "gb18030" : "windows-1252").decode(bytes);
}
