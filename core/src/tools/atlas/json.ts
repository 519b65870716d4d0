import { decodeText } from "../../format/decode.js";
import { describeFault } from "../../format/describe.js";
import { FormatError, mustBe, pastLimit, quote } from "../../model/fault.js";
import { type AsepriteFrame, readAsepriteMeta, withoutAsepritePadding } from "./aseprite.js";
import { BOX, entriesOf, itemsOf, numberIn, numbersIn, parseInOrder, textOf } from "./json-values.js";
import { outlineField } from "./outline.js";
import {
  bordersAround,
  bordersField,
  type Dictionary,
  defaultImageOf,
  isDictionary,
  isOn,
  MOST_BYTES,
  MOST_STEPS,
  pivotFields,
  type Reading,
  SheetFault,
  type SheetFrame,
  scaleField,
} from "./sheet.js";

const MOST_PACKS = 100;
const MOST_MILLISECONDS = 1e9;

/** What the frames of one image share. */
type Page = Pick<SheetFrame, "image" | "scale" | "premultiplied" | "pack">;

function frameOf(name: unknown, entry: unknown, page: Page, place: string): SheetFrame {
  if (!isDictionary(entry)) throw new SheetFault(place, mustBe("an object", entry));
  if (textOf(name) === undefined) throw new SheetFault(`${place}.filename`, mustBe("text", name));
  const [x = 0, y = 0, w = 0, h = 0] = numbersIn(entry.frame, BOX, `${place}.frame`);
  const inner = (part: string, key: string, otherwise: number): number =>
    entry[part] ? numberIn(entry[part], key, `${place}.${part}`) : otherwise;
  return {
    ...{ name: `${name}`, x, y, w, h, rotated: entry.rotated === true || entry.rotated === "true" },
    ...{ sourceW: inner("sourceSize", "w", w), sourceH: inner("sourceSize", "h", h) },
    ...{ trimLeft: inner("spriteSourceSize", "x", 0), trimTop: inner("spriteSourceSize", "y", 0) },
    ...page,
  };
}

function durationIn(entry: Dictionary, place: string): number {
  const duration = numberIn(entry, "duration", place);
  if (duration > MOST_MILLISECONDS) throw new SheetFault("", `it is ${pastLimit(MOST_MILLISECONDS, "milliseconds")}`);
  return duration;
}

function addDetails(reading: Reading, frame: SheetFrame, entry: Dictionary, place: string): void {
  const numbers = (key: string, keys: string[]): number[] => numbersIn(entry[key], keys, `${place}.${key}`);
  if (entry.duration !== undefined) {
    const durationMs = reading.orSkip(`the duration of ${quote(frame.name)}`, () => durationIn(entry, place));
    if (durationMs !== undefined) frame.durationMs = durationMs;
  }
  reading.extend(frame, "trim", () => {
    const { w, h } = frame;
    const rotated = isOn(entry.rotated);
    // PixiJS and Phaser both pass over the sizes of a frame that says that it is not trimmed.
    const isWhole = entry.trimmed === false && !(rotated && frame.sourceW === h && frame.sourceH === w);
    return {
      rotated,
      ...((isWhole || !frame.sourceW || !frame.sourceH) && { sourceW: w, sourceH: h, trimLeft: 0, trimTop: 0 }),
    };
  });
  reading.extend(frame, "pivot", () => {
    // As in Phaser, `anchor` goes before `pivot`. Both count from the top.
    const key = ["anchor", "pivot"].find((each) => entry[each]);
    const [x = 0, y = 0] = key ? numbers(key, ["x", "y"]) : [];
    return key ? pivotFields(x, 1 - y) : undefined;
  });
  reading.extend(frame, "borders", () => {
    if (entry.scale9Borders) return bordersAround(frame, numbers("scale9Borders", BOX));
    if (!entry.borders) return undefined;
    // PixiJS does not divide these by the scale, so they are not in the image's pixels.
    const borders = numbers("borders", ["left", "top", "right", "bottom"]).map((each) => each * (frame.scale ?? 1));
    return bordersField(frame, borders as NonNullable<SheetFrame["slice"]>);
  });
  reading.extend(frame, "mesh", () => {
    const flat = (list: unknown): number[] =>
      itemsOf(list)
        .flat()
        .map((value) => Number(textOf(value)));
    return entry.triangles ? outlineField(frame, flat(entry.verticesUV), flat(entry.triangles)) : undefined;
  });
}

/** One JSON file: the sheet itself, or a pack that it links to. */
class JsonFile {
  readonly root: Dictionary;
  readonly meta: Dictionary;
  /** In the file's order, by which tags count them. Those that were skipped are here too. */
  readonly frames: AsepriteFrame[] = [];

  constructor(
    private readonly reading: Reading,
    text: string,
    private readonly fileName: string,
    private readonly pack?: string,
  ) {
    const root = parseInOrder(text);
    if (!isDictionary(root)) throw new SheetFault("$", `not a sprite sheet: it ${mustBe("an object", root)}`);
    this.root = root;
    this.meta = isDictionary(root.meta) ? root.meta : {};
    if (!Array.isArray(root.textures)) this.readPage(root.frames, this.meta, "$", "$.meta");
    for (const [index, page] of itemsOf(root.textures).entries()) {
      const [about, place] = [isDictionary(page) ? page : {}, `$.textures[${index}]`];
      const { image: _ofNoPage, ...shared } = this.meta;
      reading.orLose(`page ${index + 1}`, () => this.readPage(about.frames, { ...shared, ...about }, place, place));
    }
    readAsepriteMeta(reading, this.meta, this.frames, fileName);
  }

  private pageOf(about: Dictionary, place: string): Page {
    const { pack, reading } = this;
    const image = (pack?.match(/^.*[\\/]/)?.[0] ?? "") + (textOf(about.image) || defaultImageOf(this.fileName));
    const details = reading.detail(`the scale of ${quote(image)}`, () => {
      // Where a sheet has no scale, PixiJS takes it from a name such as gems@2x.png.
      const scale = about.scale ? numberIn(about, "scale", place) : Number(image.match(/@([\d.]+)x/)?.[1]);
      return scaleField(scale || 1, `${place}.scale`);
    });
    const isPremultiplied = [about.premultipliedAlpha, about.premultiplyAlpha, about.pma].some(isOn);
    const premultiplied = isPremultiplied && !reading.options.boxesOnly;
    return { image, ...details, ...(premultiplied && { premultiplied }), ...(pack && { pack }) };
  }

  private entriesIn(frames: unknown, place: string): [name: unknown, entry: unknown, place: string][] {
    if (Array.isArray(frames))
      return frames.map((entry, index) => [entry?.filename ?? entry?.name, entry, `${place}[${index}]`]);
    if (!isDictionary(frames))
      throw new SheetFault(place, `not a sprite sheet: it ${mustBe("a list or an object", frames)}`);
    const entries = this.reading.options.boxesOnly ? [...new Map(entriesOf(frames))] : entriesOf(frames);
    return entries.map(([name, entry]) => [name, entry, `${place}[${quote(name)}]`]);
  }

  private readPage(frames: unknown, about: Dictionary, place: string, aboutPlace: string): void {
    const { reading } = this;
    const entries = this.entriesIn(frames, `${place}.frames`);
    const page = this.pageOf(about, aboutPlace);
    for (const [number, [name, entry, at]] of entries.entries()) {
      const frame = reading.addFrame(name ?? number + 1, () => frameOf(name, entry, page, at));
      const gridCell =
        frame && !reading.options.boxesOnly ? withoutAsepritePadding(frame, entry as Dictionary) : undefined;
      if (frame) addDetails(reading, frame, entry as Dictionary, at);
      this.frames.push({ name: textOf(name) ?? "", index: frame && reading.frames.length - 1, gridCell });
    }
  }
}

/** TexturePacker splits a PixiJS sheet that outgrows one image into files that name each other. */
function linkedPacks(reading: Reading, { meta }: JsonFile, fileName: string): JsonFile[] {
  const paths = new Set(itemsOf(meta.related_multi_packs).flatMap((path) => textOf(path) || []));
  paths.delete(fileName.replace(/^.*[\\/]/, ""));
  const read = (path: string, index: number): JsonFile => {
    if (index >= MOST_PACKS) throw new SheetFault("", `it is ${pastLimit(MOST_PACKS, "packs")}`);
    const bytes = reading.options.readPack?.(path);
    if (!bytes) throw new SheetFault("", "it was not found with the sheet");
    if (bytes.length > MOST_BYTES) throw new SheetFault("", `it is ${pastLimit(MOST_BYTES / 1e6, "MB")}`);
    try {
      return new JsonFile(reading, decodeText(bytes), path, path);
    } catch (error) {
      throw error instanceof FormatError ? new SheetFault("", describeFault(error)) : error;
    }
  };
  return [...paths].flatMap(
    (path, index) => reading.detail(`the linked pack ${quote(path)}`, () => read(path, index)) ?? [],
  );
}

/** PixiJS's are lists of frame names, which may be in any of the packs. Several packs may list the same one, or parts of it. */
function addAnimations(reading: Reading, files: JsonFile[]): void {
  const indexOf = new Map(reading.frames.map(({ name }, index) => [name, index]));
  const lists = new Map<string, unknown[]>();
  for (const { root } of files) {
    for (const [name, list] of isDictionary(root.animations) ? entriesOf(root.animations) : []) {
      reading.detail(`animation ${quote(name)}`, () => {
        if (!Array.isArray(list)) throw new SheetFault("", `it ${mustBe("a list of frame names", list)}`);
        const known = lists.get(name) ?? [];
        if (list.length > MOST_STEPS) throw new SheetFault("", `it is ${pastLimit(MOST_STEPS, "frames")}`);
        const listed = new Set(known);
        const added = list.filter((frame) => !listed.has(frame));
        const all = [...known, ...added];
        // Parts come in the order of the packing, and the packer made the animation from the numbers in the names.
        lists.set(
          name,
          known.length && added.length ? all.sort((a, b) => inNaturalOrder(textOf(a) ?? "", textOf(b) ?? "")) : all,
        );
      });
    }
  }
  for (const [name, list] of lists) {
    const steps = list.flatMap((frame) => indexOf.get(textOf(frame)!) ?? []);
    const missing = list.filter((frame) => !indexOf.has(textOf(frame)!));
    const lack = `the sheet lacks ${quote(missing[0])}${missing.length > 1 ? ` and ${missing.length - 1} more` : ""}`;
    if (steps.length) reading.animations.push({ name, steps });
    if (!steps.length) reading.warnings.push(`skipped animation ${quote(name)}: ${list.length ? lack : "it is empty"}`);
    else if (missing.length) reading.warnings.push(`skipped part of animation ${quote(name)}: ${lack}`);
  }
}

const inNaturalOrder = new Intl.Collator("en", { numeric: true }).compare;

/** Reads TexturePacker's hash, array and multi-page layouts, with what PixiJS, Phaser and Aseprite add to them. */
export function readJsonSheet(reading: Reading, text: string, fileName: string): void {
  const file = new JsonFile(reading, text, fileName);
  addAnimations(reading, [file, ...linkedPacks(reading, file, fileName)]);
}
