// AngelCode's .fnt, in its text, XML and binary forms.
import { decodeText } from "../../format/decode.js";
import { quote } from "../../model/fault.js";
import type { AssetFont, Glyph } from "../../model/text.js";

// In every browser and in Node, but not in the language's own types.
declare const TextDecoder: new () => { decode(bytes: Uint8Array): string };

export interface FontPage extends Omit<Required<AssetFont>, "name"> {
  /** The path of its image, from the .fnt file. */
  image: string;
}

/** A line of the text form, or what stands for one in the other two. */
interface Entry {
  tag: string;
  values: Record<string, string | number | undefined>;
  where: string;
}

const MOST_BYTES = 20e6;
const MOST_PIXELS = 16_384;

const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };

const unescaped = (text: string): string =>
  text.replace(/&(?:#(x[\da-f]{1,5}|\d{1,6})|(\w+));/gi, (whole, code?: string, name = "") =>
    code ? String.fromCodePoint(Number(`0${code}`)) : (ENTITIES[name] ?? whole),
  );

/** An XML parser will not do: Glyph Designer and others write `letter="""` and `letter="<"` in both forms. */
function textEntries(text: string): Entry[] {
  const isXml = text.trimStart().startsWith("<");
  const plain = text.replace(/\r\n?/g, "\n").replace(/\b(letter|char)="(.|[^"\n]*)"(?=[\s/>]|$)/gu, "");
  let line = 1;
  return plain.split(isXml ? "<" : "\n").map((part) => {
    const where = `line ${line}`;
    line += isXml ? part.split("\n").length - 1 : 1;
    const values: Entry["values"] = Object.create(null);
    for (const [, key, double, single, bare] of part.matchAll(/\b(\w{1,20})\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S*))/g)) {
      const value = (double ?? single ?? bare)!;
      values[key!] ??= isXml ? unescaped(value) : value;
    }
    return { tag: /^\s*(\w+)/.exec(part)?.[1] ?? "", values, where };
  });
}

function binaryEntries(bytes: Uint8Array): Entry[] {
  if (bytes[3] !== 3) throw new Error(`it is version ${bytes[3]} of the binary form; save it as text`);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const entries: Entry[] = [];
  const add = (tag: string, at: number, values: Entry["values"]): unknown =>
    entries.push({ tag, values, where: `byte ${at}` });
  const [word, signed, long] = [
    (at: number) => view.getUint16(at, true),
    (at: number) => view.getInt16(at, true),
    (at: number) => view.getInt32(at, true),
  ];
  for (let start = 9, end = 4; end < bytes.length; start = end + 5) {
    const type = bytes[end];
    end = start <= bytes.length ? start + view.getUint32(start - 4, true) : Infinity;
    if (end > bytes.length) throw new Error(`it is cut short at byte ${bytes.length}`);
    if (type === 1 && end - start >= 2) add("info", start, { size: signed(start) });
    // The specification numbers its bits from the top, and writers differ on which end that is.
    if (type === 2 && end - start >= 11)
      add("common", start, { lineHeight: word(start), packed: bytes[start + 10]! & 0x81 });
    if (type === 3) {
      const files = new TextDecoder().decode(bytes.subarray(start, end)).split("\0").slice(0, -1);
      for (const [id, file] of files.entries()) add("page", start, { id, file });
    }
    for (let at = start; type === 4 && at + 20 <= end; at += 20) {
      const box = { x: word(at + 4), y: word(at + 6), width: word(at + 8), height: word(at + 10) };
      const place = { xoffset: signed(at + 12), yoffset: signed(at + 14), xadvance: signed(at + 16) };
      add("char", at, { id: long(at), ...box, ...place, page: bytes[at + 18] });
    }
    for (let at = start; type === 5 && at + 10 <= end; at += 10)
      add("kerning", at, { first: long(at), second: long(at + 4), amount: signed(at + 8) });
  }
  return entries;
}

function entriesOf(bytes: Uint8Array): Entry[] {
  if (bytes.length > MOST_BYTES) throw new Error(`it is past the limit of ${MOST_BYTES / 1e6} MB`);
  if (String.fromCharCode(...bytes.subarray(0, 3)) === "BMF") return binaryEntries(bytes);
  try {
    return textEntries(decodeText(bytes));
  } catch {
    // BMFont writes the face's name in the code page of the PC that it ran on, and nothing here needs that name.
    return textEntries(new TextDecoder().decode(bytes));
  }
}

function numberIn({ tag, values, where }: Entry, key: string, least = -MOST_PIXELS, fallback?: number): number {
  const written = values[key] ?? fallback;
  if (written === undefined) throw new Error(`${where}: a ${tag} has no ${key}`);
  const value = written === "" ? NaN : Number(written);
  const most = /^(id|first|second)$/.test(key) ? Infinity : MOST_PIXELS;
  if (value >= least && value <= most) return value;
  throw new Error(`${where}: ${key} must be a number from ${least} to ${most}, not ${quote(written)}`);
}

function glyphOf(entry: Entry): Glyph {
  const [x, y, w, h] = ["x", "y", "width", "height"].map((key) => numberIn(entry, key, 0)) as [0, 0, 0, 0];
  const [left, top] = [numberIn(entry, "xoffset", undefined, 0), numberIn(entry, "yoffset", undefined, 0)];
  return { code: numberIn(entry, "id"), x, y, w, h, left, top, advance: numberIn(entry, "xadvance") };
}

function pagesOf(entries: Entry[]): FontPage[] {
  const all = (tag: string): Entry[] => entries.filter((entry) => entry.tag === tag);
  const [[info], [common], chars, [declared]] = [all("info"), all("common"), all("char"), all("chars")];
  if (!common || !chars.length) throw new Error("it is not a BMFont file: it has no letters, or no “common” line");
  if (Number(common.values.packed)) throw new Error("its letters are packed into colour channels; export it unpacked");
  if (all("distanceField").length) throw new Error("it is a distance field; export it as a plain bitmap font");
  // Hiero's count is one short, and tools that merge fonts leave theirs as it was, so only a great lack means anything.
  if (Number(declared?.values.count) > 2 * chars.length + 2)
    throw new Error(`it is cut short: it has ${chars.length} of its ${declared!.values.count} letters`);
  const lineHeight = numberIn(common, "lineHeight", 1);
  // A size below 0 only says that BMFont matched it to the height of the letters.
  const size = (info && Math.abs(numberIn(info, "size", undefined, 0))) || lineHeight;
  const pages = new Map<number, FontPage>();
  for (const page of all("page")) {
    const image = `${page.values.file ?? ""}`;
    if (!/\.(png|jpe?g|webp)$/i.test(image))
      throw new Error(`${page.where}: the page ${quote(image)} is not a PNG, JPEG or WebP image`);
    pages.set(numberIn(page, "id", 0, 0), { image, size, lineHeight, glyphs: [] });
  }
  const glyphs = new Map<number, Glyph>();
  for (const entry of chars) {
    const glyph = glyphOf(entry);
    // BMFont's "invalid char" is −1.
    if (glyph.code < 32 || glyph.code > 0x10ffff || glyph.code % 1 || glyphs.has(glyph.code)) continue;
    const id = numberIn(entry, "page", 0, 0);
    if (!pages.has(id)) throw new Error(`${entry.where}: a letter is on page ${id}, which the file does not list`);
    pages.get(id)!.glyphs.push(glyph);
    glyphs.set(glyph.code, glyph);
  }
  if (!glyphs.size) throw new Error("it has no letters");
  for (const entry of all("kerning")) {
    const [first, second] = [glyphs.get(numberIn(entry, "first")), numberIn(entry, "second")];
    const amount = numberIn(entry, "amount");
    if (first && amount && glyphs.has(second)) (first.kerning ??= []).push([second, amount]);
  }
  return [...pages.values()].filter((page) => page.glyphs.length);
}

/**
 * Reads a bitmap font as its pages, each with the metrics of the glyphs on it.
 * @throws {Error} naming the file, the place and the cause.
 */
export function readBitmapFont(bytes: Uint8Array, fileName: string): FontPage[] {
  try {
    return pagesOf(entriesOf(bytes));
  } catch (error) {
    throw new Error(`${fileName}: ${(error as Error).message}`);
  }
}
