import { mustBe, quote } from "../../model/fault.js";
import { bordersField, isOn, type Reading, SheetFault, type SheetFrame, scaleField } from "./sheet.js";

/** A name on a line of its own, and the `key: value` lines under it. */
interface Section {
  name: string;
  line: number;
  /** It is the first of the file, or follows an empty line. */
  opens: boolean;
  entries: Map<string, { text: string; line: number }>;
}

const PAGE_KEYS = ["format", "filter", "repeat", "pma", "scale"];
const REGION_KEYS = ["xy", "bounds", "rotate", "orig", "offset", "offsets", "index", "split", "pad"];
const KNOWN_KEYS = new Set([...PAGE_KEYS, ...REGION_KEYS, "size"]);

const keyOf = (line = ""): string => line.slice(0, Math.max(0, line.indexOf(":"))).trim();

const hasAny = ({ entries }: Section, keys: string[]): boolean => keys.some((key) => entries.has(key));

/** A name may have a colon. It is no entry of the section before it if the next line could not be one. */
function isNameWithColon(content: string, next: string | undefined, last: Section | undefined): boolean {
  const nextKey = keyOf(next);
  if (KNOWN_KEYS.has(keyOf(content)) || !KNOWN_KEYS.has(nextKey)) return false;
  if (!last) return /\.\w+$/.test(content);
  const isPage = last.opens && !hasAny(last, REGION_KEYS);
  return last.entries.has(nextKey) || (isPage && REGION_KEYS.includes(nextKey));
}

function sectionsOf(text: string, allowsColons: boolean): Section[] {
  const sections: Section[] = [];
  const lines = text.split(/\r\n|\r|\n/).map((line) => line.trim());
  let opens = true;
  for (const [index, content] of lines.entries()) {
    const line = index + 1;
    if (content && (!content.includes(":") || (allowsColons && isNameWithColon(content, lines[line], sections.at(-1)))))
      sections.push({ name: content, line, opens, entries: new Map() });
    else if (content)
      sections.at(-1)?.entries.set(keyOf(content), { text: content.slice(content.indexOf(":") + 1).trim(), line });
    opens = !content || !sections.length;
  }
  return sections;
}

function numbersIn({ entries }: Section, key: string, count: number): number[] | undefined {
  const entry = entries.get(key);
  const found = entry?.text.split(",").map((part) => (part.trim() ? Number(part) : Number.NaN));
  if (!found || (found.length === count && found.every(Number.isFinite))) return found;
  const wanted = count > 1 ? `${count} numbers` : "a number";
  throw new SheetFault(`line ${entry!.line}`, `${key} ${mustBe(wanted, entry!.text)}`);
}

/** By degrees counter-clockwise. Spine's polygon packing uses all four. */
const TURNS: Record<number, Pick<SheetFrame, "rotated" | "counterClockwise" | "upsideDown">> = {
  0: { rotated: false },
  90: { rotated: true, counterClockwise: true },
  180: { rotated: false, upsideDown: true },
  270: { rotated: true },
};

function turnOf({ entries }: Section): (typeof TURNS)[number] {
  const { text = "", line } = entries.get("rotate") ?? {};
  const degrees = /^true$/i.test(text) ? 90 : /^false$/i.test(text) ? 0 : Number(text);
  const turn = TURNS[((degrees % 360) + 360) % 360];
  if (turn) return turn;
  throw new SheetFault(`line ${line}`, `rotate ${mustBe("true, false, 0, 90, 180 or 270", text)}`);
}

function frameOf(region: Section, image: string | undefined): SheetFrame {
  const { name, line } = region;
  if (image === undefined) throw new SheetFault(`line ${line}`, "a region comes before any page's image");
  const numbers = (key: string, count: number): number[] | undefined => numbersIn(region, key, count);
  const [x, y, w, h] = numbers("bounds", 4) ?? [...(numbers("xy", 2) ?? []), ...(numbers("size", 2) ?? [])];
  if (x === undefined || y === undefined || w === undefined || h === undefined) {
    throw new SheetFault(`line ${line}`, `region ${quote(name)} needs bounds, or xy and size`);
  }
  const [left = 0, bottom = 0, sourceW = 0, sourceH = 0] = numbers("offsets", 4) ?? [
    ...(numbers("offset", 2) ?? [0, 0]),
    ...(numbers("orig", 2) ?? []),
  ];
  const { rotated, ...turn } = turnOf(region);
  return {
    ...{ name, x, y, w, h, rotated, sourceW: sourceW || w, sourceH: sourceH || h },
    // libGDX measures the trim from the bottom.
    ...{ trimLeft: left, trimTop: (sourceH || h) - h - bottom, image, index: numbers("index", 1)?.[0] ?? -1 },
    ...turn,
  };
}

function pageFields(reading: Reading, page: Section): Partial<SheetFrame> {
  const { name, entries } = page;
  const scale = (): Partial<SheetFrame> =>
    scaleField(numbersIn(page, "scale", 1)?.[0] ?? 1, `line ${entries.get("scale")?.line}`);
  const premultiplied = isOn(entries.get("pma")?.text) && !reading.options.boxesOnly;
  return { ...reading.detail(`the scale of ${quote(name)}`, scale), ...(premultiplied && { premultiplied }) };
}

function isPage(section: Section): boolean {
  const { name, opens, entries } = section;
  if (hasAny(section, REGION_KEYS)) return false;
  return opens || hasAny(section, PAGE_KEYS) || (entries.has("size") && /\.(png|jpe?g|webp)$/i.test(name));
}

/** Every pair is compared, and polygon packing shows early if at all. */
const MOST_COMPARED = 1000;

/** Equal pictures share a box, which is no overlap. */
function hasOverlaps(frames: SheetFrame[]): boolean {
  const boxes = frames.slice(0, MOST_COMPARED).map(({ image, x, y, w, h, rotated }) => ({
    image,
    x,
    y,
    right: x + (rotated ? h : w),
    bottom: y + (rotated ? w : h),
  }));
  return boxes.some((a) =>
    boxes.some(
      (b) =>
        a.x < b.right &&
        b.x < a.right &&
        a.y < b.bottom &&
        b.y < a.bottom &&
        a.image === b.image &&
        (a.x !== b.x || a.y !== b.y || a.right !== b.right || a.bottom !== b.bottom),
    ),
  );
}

/** Reads a libGDX or Spine atlas in either syntax: `xy`, `size`, `orig` and `offset`, or `bounds` and `offsets`. */
export function readGdxAtlas(reading: Reading, text: string): void {
  let image: string | undefined;
  let shared: Partial<SheetFrame> = {};
  for (const section of sectionsOf(text, !reading.options.boxesOnly)) {
    if (isPage(section)) {
      [image, shared] = [section.name, pageFields(reading, section)];
      continue;
    }
    const frame = reading.addFrame(section.name, () => ({ ...frameOf(section, image), ...shared }));
    if (!frame) continue;
    reading.extend(frame, "borders", () => {
      const [left = 0, right = 0, top = 0, bottom = 0] = numbersIn(section, "split", 4) ?? [];
      return bordersField(frame, [left, top, right, bottom]);
    });
  }
  if (hasOverlaps(reading.frames))
    reading.warnings.push("its frames may show parts of each other: Spine keeps their polygons in the skeleton’s file");
}
