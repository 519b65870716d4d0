import { chardet } from "jschardet";

// In every browser and in Node, but not in the language's own types.
declare const TextDecoder: new (
  encoding: string,
) => { decode(bytes?: Uint8Array, options?: { stream: boolean }): string };

/**
 * What Cocos sources are saved in, by the detector's names and by TextDecoder's. A source has few words to tell
 * an encoding by, and each further candidate takes some files from these.
 */
const DETECTED: Record<string, string> = {
  "utf-8": "utf-8",
  "utf-8-sig": "utf-8",
  "utf-16-le": "utf-16le",
  "utf-16-be": "utf-16be",
  gb18030: "gb18030",
  cp932: "shift_jis",
  cp1252: "windows-1252",
};

/** The offsets of the bytes that are kept around one that is not ASCII. */
const NEIGHBOURS = [-4, -3, -2, -1, 0, 1, 2, 3, 4];

/** More than a source may have, in any encoding. */
const MOST_BYTES = 4_000_000;

/** The detector's models are of prose, and would take the code between two Chinese comments for English. */
function withoutPlainCode(bytes: Uint8Array): Uint8Array {
  // UTF-16 and binary files are told by their share of zeros, so those stay whole.
  if (bytes.includes(0)) return bytes;
  const isTelling = (byte = 0): boolean => byte > 127;
  return bytes.subarray(0, MOST_BYTES).filter((_, index) => NEIGHBOURS.some((step) => isTelling(bytes[index + step])));
}

/** The encoding that a source file is most likely in. */
export function likelyEncoding(bytes: Uint8Array): string {
  const options = { includeEncodings: [...Object.keys(DETECTED), "utf-16"], compatNames: false };
  const { encoding } = chardet.detect(withoutPlainCode(bytes), options);
  if (encoding && encoding !== "utf-16") return DETECTED[encoding]!;
  // The detector has one name for both byte order marks, and takes unmarked UTF-16 that is mostly digits for binary.
  if (encoding || !bytes[0] !== !bytes[1]) return bytes[0] && bytes[0] !== 0xfe ? "utf-16le" : "utf-16be";
  throw new Error("it is not a text file");
}

/**
 * A source file's text. `encoding` is a name that TextDecoder knows, such as "gbk" or "euc-kr", and is detected if left out.
 * Bytes that are not text in it become U+FFFD, so that one broken comment does not cost the file.
 * @throws {RangeError} for an unknown encoding, and an Error if none is given and the bytes are not text.
 */
export function decodeSource(bytes: Uint8Array, { encoding }: { encoding?: string | undefined } = {}): string {
  const decoder = new TextDecoder(encoding ?? likelyEncoding(bytes));
  // Unless it streams, Node reads Windows-1252 as Latin-1, and loses its quotes and the euro sign.
  return decoder.decode(bytes, { stream: true }) + decoder.decode();
}
