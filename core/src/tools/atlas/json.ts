import { parseJson } from "../../format/parse.js";
import { mustBe, quote } from "../../model/fault.js";
import {
  type Dictionary,
  isDictionary,
  type Sheet,
  type SheetAnimation,
  SheetFault,
  type SheetFrame,
} from "./sheet.js";

function numberIn(owner: unknown, key: string, place: string): number {
  const value = isDictionary(owner) ? owner[key] : undefined;
  const number = typeof value === "string" && value.trim() ? Number(value) : value;
  if (Number.isFinite(number)) return number as number;
  throw new SheetFault(`${place}.${key}`, value === undefined ? "is missing" : mustBe("a number", value));
}

function frameOf(name: unknown, entry: unknown, image: string, place: string): SheetFrame {
  if (!isDictionary(entry)) throw new SheetFault(place, mustBe("an object", entry));
  if (typeof name !== "string") throw new SheetFault(`${place}.filename`, mustBe("text", name));
  const [x = 0, y = 0, w = 0, h = 0] = ["x", "y", "w", "h"].map((key) => numberIn(entry.frame, key, `${place}.frame`));
  const inner = (part: string, key: string, otherwise: number): number =>
    entry[part] === undefined ? otherwise : numberIn(entry[part], key, `${place}.${part}`);
  return {
    ...{ name, x, y, w, h, rotated: `${entry.rotated}` === "true" },
    ...{ sourceW: inner("sourceSize", "w", w), sourceH: inner("sourceSize", "h", h) },
    ...{ trimLeft: inner("spriteSourceSize", "x", 0), trimTop: inner("spriteSourceSize", "y", 0) },
    image,
    ...(entry.duration !== undefined && { durationMs: numberIn(entry, "duration", place) }),
  };
}

function framesOf({ frames }: Dictionary, image: string, place: string): SheetFrame[] {
  if (Array.isArray(frames))
    return frames.map((entry, i) => frameOf(entry?.filename, entry, image, `${place}.frames[${i}]`));
  if (!isDictionary(frames))
    throw new SheetFault(`${place}.frames`, `not a sprite sheet: it ${mustBe("a list or an object", frames)}`);
  return Object.entries(frames).map(([name, entry]) => frameOf(name, entry, image, `${place}.frames[${quote(name)}]`));
}

const DIRECTIONS = ["forward", "reverse", "pingpong", "pingpong_reverse"];
const MOST_STEPS = 10_000;

/** Without a repeat count a ping-pong is one round trip that can loop. With one, each way counts once. */
function animationOf(tag: Dictionary, frameCount: number, place: string): SheetAnimation {
  const [from = 0, to = 0] = ["from", "to"].map((key) => numberIn(tag, key, place));
  if (!(Number.isInteger(from) && Number.isInteger(to) && from >= 0 && from <= to && to < frameCount)) {
    throw new SheetFault(place, `frames ${from} to ${to} are not among the sheet's ${frameCount}`);
  }
  const direction = `${tag.direction ?? "forward"}`;
  if (!DIRECTIONS.includes(direction))
    throw new SheetFault(`${place}.direction`, mustBe(`one of ${DIRECTIONS.join(", ")}`, direction));
  const repeats = tag.repeat === undefined ? 0 : numberIn(tag, "repeat", place);
  if (repeats * (to - from + 1) > MOST_STEPS)
    throw new SheetFault(`${place}.repeat`, `plays more than the limit of ${MOST_STEPS} frames`);
  const way = Array.from({ length: to - from + 1 }, (_, i) => (direction.endsWith("reverse") ? to - i : from + i));
  const back = way.toReversed();
  const turns = direction.startsWith("pingpong") && way.length > 1;
  const steps = [...way];
  if (turns && !repeats) steps.push(...back.slice(1, -1));
  for (let pass = 1; pass < repeats; pass++) steps.push(...(turns ? (pass % 2 ? back : way).slice(1) : way));
  return { name: `${tag.name ?? ""}`, steps };
}

/** Reads TexturePacker's hash, array and multi-page layouts, and Aseprite's, which are those with tags. */
export function readJsonSheet(text: string, defaultImage: string): Sheet {
  const root = parseJson(text);
  if (!isDictionary(root)) throw new SheetFault("$", `not a sprite sheet: it ${mustBe("an object", root)}`);
  const meta = isDictionary(root.meta) ? root.meta : {};
  const frames = Array.isArray(root.textures)
    ? root.textures.flatMap((page, i) => framesOf(page ?? {}, `${page?.image ?? defaultImage}`, `$.textures[${i}]`))
    : framesOf(root, `${meta.image ?? defaultImage}`, "$");
  const tags = Array.isArray(meta.frameTags) ? meta.frameTags : [];
  return { frames, animations: tags.map((tag, i) => animationOf(tag, frames.length, `$.meta.frameTags[${i}]`)) };
}
