import { mustBe, quote } from "../../model/fault.js";
import { type Sheet, SheetFault, type SheetFrame } from "./sheet.js";

/** A name on a line of its own, and the `key: value` lines under it. */
interface Section {
  name: string;
  line: number;
  /** It is the first of the file, or follows an empty line. */
  opens: boolean;
  entries: Map<string, { text: string; line: number }>;
}

function sectionsOf(text: string): Section[] {
  const sections: Section[] = [];
  let opens = true;
  for (const [index, written] of text.split(/\r\n|\r|\n/).entries()) {
    const content = written.trim();
    const colon = content.indexOf(":");
    if (content && colon < 0) sections.push({ name: content, line: index + 1, opens, entries: new Map() });
    else if (content)
      sections
        .at(-1)
        ?.entries.set(content.slice(0, colon).trim(), { text: content.slice(colon + 1).trim(), line: index + 1 });
    opens = !content || !sections.length;
  }
  return sections;
}

function frameOf({ name, line, entries }: Section, image: string): SheetFrame {
  const numbers = (key: string, count: number): number[] | undefined => {
    const entry = entries.get(key);
    const found = entry?.text.split(",").map((part) => (part.trim() ? Number(part) : Number.NaN));
    if (!found || (found.length === count && found.every(Number.isFinite))) return found;
    throw new SheetFault(
      `line ${entry!.line}`,
      `${key} ${mustBe(count > 1 ? `${count} numbers` : "a number", entry!.text)}`,
    );
  };
  const [x, y, w, h] = numbers("bounds", 4) ?? [...(numbers("xy", 2) ?? []), ...(numbers("size", 2) ?? [])];
  if (x === undefined || y === undefined || w === undefined || h === undefined) {
    throw new SheetFault(`line ${line}`, `region ${quote(name)} needs bounds, or xy and size`);
  }
  const [left = 0, bottom = 0, sourceW = 0, sourceH = 0] = numbers("offsets", 4) ?? [
    ...(numbers("offset", 2) ?? [0, 0]),
    ...(numbers("orig", 2) ?? []),
  ];
  const turn = entries.get("rotate");
  if (turn && !/^(true|false|0|90)$/i.test(turn.text))
    throw new SheetFault(`line ${turn.line}`, `rotate ${mustBe("true, false, 0 or 90", turn.text)}`);
  const rotated = /^(true|90)$/i.test(turn?.text ?? "");
  return {
    ...{ name, x, y, w, h, rotated, sourceW: sourceW || w, sourceH: sourceH || h },
    // libGDX measures the trim from the bottom.
    ...{ trimLeft: left, trimTop: (sourceH || h) - h - bottom, image, index: numbers("index", 1)?.[0] ?? -1 },
    ...(rotated && { counterClockwise: true }),
  };
}

/** Reads a libGDX atlas in either syntax: `xy`, `size`, `orig` and `offset`, or `bounds` and `offsets`. */
export function readGdxAtlas(text: string): Sheet {
  const frames: SheetFrame[] = [];
  let image: string | undefined;
  for (const section of sectionsOf(text)) {
    const isRegion = section.entries.has("xy") || section.entries.has("bounds");
    if (!isRegion && (section.opens || /\.(png|jpe?g|webp)$/i.test(section.name))) image = section.name;
    else if (image === undefined)
      throw new SheetFault(`line ${section.line}`, "a region comes before any page's image");
    else frames.push(frameOf(section, image));
  }
  return { frames, animations: [] };
}
