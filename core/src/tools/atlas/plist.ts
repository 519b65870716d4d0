import { mustBe } from "../../model/fault.js";
import { outlineField } from "./outline.js";
import {
  type Dictionary,
  isDictionary,
  isOn,
  pivotFields,
  type Reading,
  SheetFault,
  type SheetFrame,
} from "./sheet.js";

/** Numbers in Cocos's notation, `{{1,2},{3,4}}`, or a single one. */
function numbersIn(entry: Dictionary, key: string, count: number): number[] {
  const value = entry[key];
  const found = `${value}`.replace(/[{}\s]/g, "").split(",");
  if (found.length === count && found.every((text) => text && Number.isFinite(Number(text)))) return found.map(Number);
  throw new SheetFault(
    "",
    `${key} ${value === undefined ? "is missing" : mustBe(count > 1 ? `${count} numbers` : "a number", value)}`,
  );
}

function frameOf(name: string, entry: unknown, format: number, image: string): SheetFrame {
  if (!isDictionary(entry)) throw new SheetFault("", `it ${mustBe("a dictionary", entry)}`);
  const numbers = (key: string, count: number): number[] => numbersIn(entry, key, count);
  const optional = (key: string, count: number): number[] =>
    entry[key] === undefined || entry[key] === "" ? Array(count).fill(0) : numbers(key, count);
  let values: number[];
  if (format === 0) {
    const needed = ["x", "y", "width", "height"].flatMap((key) => numbers(key, 1));
    values = [
      ...needed,
      ...["offsetX", "offsetY", "originalWidth", "originalHeight"].flatMap((key) => optional(key, 1)),
    ];
  } else if (format < 3) values = [...numbers("frame", 4), ...optional("offset", 2), ...optional("sourceSize", 2)];
  else {
    // As in cocos2d-x, the size is spriteSize: some packers write textureRect's already turned.
    const rect = numbers("textureRect", 4);
    const size = entry.spriteSize === undefined ? rect.slice(2) : numbers("spriteSize", 2);
    values = [...rect.slice(0, 2), ...size, ...optional("spriteOffset", 2), ...optional("spriteSourceSize", 2)];
  }
  const [x = 0, y = 0, w = 0, h = 0, offsetX = 0, offsetY = 0, originalW = 0, originalH = 0] = values;
  // Early Zwoptex wrote negative sizes.
  const [sourceW, sourceH] = [Math.abs(originalW) || w, Math.abs(originalH) || h];
  const turned = format === 3 ? entry.textureRotated : format === 2 && entry.rotated;
  const aliases = Array.isArray(entry.aliases) ? entry.aliases.map(String) : [];
  // The offset is from centre to centre, with y up.
  const trimLeft = (sourceW - w) / 2 + offsetX;
  const trimTop = (sourceH - h) / 2 - offsetY;
  const rotated = isOn(turned);
  return {
    name,
    x,
    y,
    w,
    h,
    rotated,
    sourceW,
    sourceH,
    trimLeft,
    trimTop,
    image,
    ...(aliases.length > 0 && { aliases }),
  };
}

function addDetails(reading: Reading, frame: SheetFrame, entry: Dictionary, metadata: Dictionary): void {
  const list = (key: string): number[] => (`${entry[key]}`.match(/[^\s,]+/g) ?? []).map(Number);
  reading.extend(frame, "alpha", () => (isOn(metadata.premultiplyAlpha) ? { premultiplied: true } : undefined));
  reading.extend(frame, "pivot", () =>
    entry.anchor ? pivotFields(...(numbersIn(entry, "anchor", 2) as [number, number])) : undefined,
  );
  reading.extend(frame, "mesh", () =>
    entry.triangles ? outlineField(frame, list("verticesUV"), list("triangles")) : undefined,
  );
  reading.extend(frame, "borders", () => {
    if (frame.name.endsWith(".9.png")) throw new SheetFault("", "they are drawn in its pixels, and not in the sheet");
    return undefined;
  });
}

/** Reads Cocos formats 0 to 3. */
export function readPlist(reading: Reading, root: unknown, defaultImage: string): void {
  if (!isDictionary(root) || !isDictionary(root.frames))
    throw new SheetFault("", "not a sprite sheet: this property list has no frames");
  const metadata = isDictionary(root.metadata) ? root.metadata : {};
  const format = Number(metadata.format ?? 0);
  if (![0, 1, 2, 3].includes(format)) throw new SheetFault("metadata, format", mustBe("0, 1, 2 or 3", metadata.format));
  const image = `${metadata.textureFileName || metadata.realTextureFileName || defaultImage}`;
  for (const [name, entry] of Object.entries(root.frames)) {
    const frame = reading.addFrame(name, () => frameOf(name, entry, format, image));
    if (frame) addDetails(reading, frame, entry as Dictionary, metadata);
  }
}
