import { parse, parseBinary } from "plist";
import { decodeText } from "../../format/decode.js";
import { SheetFault } from "./sheet.js";

/**
 * What would make the parser refuse the whole list is left for the entry to answer for: an odd number, which is read as
 * text, and a key without a value. A packer may also forget to escape the & in a name.
 */
const mended = (xml: string): string =>
  xml
    .replace(/<(\/?)(?:integer|real)\b/g, "<$1string")
    .replace(/<\/key>(?=\s*<key>)/g, "</key><string/>")
    .replace(/&(?!#?\w+;)/g, "&amp;");

/** What an XML or a binary property list holds. Undefined for a text that is not XML. */
export function parsePropertyList(bytes: Uint8Array): { root: unknown } | undefined {
  const xml = String.fromCharCode(...bytes.subarray(0, 6)) === "bplist" ? undefined : decodeText(bytes).trim();
  if (xml !== undefined && !xml.startsWith("<")) return undefined;
  try {
    return { root: xml === undefined ? parseBinary(bytes) : parse(mended(xml)) };
  } catch (error) {
    throw new SheetFault("", `not a valid property list: ${(error as Error).message.split("\n")[0]}`);
  }
}
