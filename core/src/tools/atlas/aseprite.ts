// What Aseprite adds to TexturePacker's JSON: tags, slices, inner padding and grids.
import { mustBe, quote } from "../../model/fault.js";
import { BOX, itemsOf, numberIn, numbersIn, textOf } from "./json-values.js";
import {
  bordersAround,
  type Dictionary,
  isDictionary,
  MOST_STEPS,
  pivotFields,
  type Reading,
  SheetFault,
  type SheetFrame,
  stemOf,
} from "./sheet.js";
import { lengthOf, type Strip, stripsOf, type Tag, tagsInNames } from "./strips.js";
import { framesOfTag, placeStrips, type Timeline } from "./timeline.js";

export interface AsepriteFrame {
  name: string;
  /** Among the sheet's frames. Undefined if it was skipped. */
  index: number | undefined;
  /** Where its cell lies in the sprite, if that was split by its grid. */
  gridCell: string | undefined;
}

const DIRECTIONS = ["forward", "reverse", "pingpong", "pingpong_reverse"];
/** Of tags and slices, times the layers that each is looked for in. */
const MOST_PARTS = 2000;

/**
 * Inner padding is counted in a frame's box, but not in its trim. With Split Grid, the trim is the cell's place in the
 * sprite, which this gives. No other tool writes durations.
 */
export function withoutAsepritePadding(
  frame: SheetFrame,
  { duration, spriteSourceSize }: Dictionary,
): string | undefined {
  if (duration === undefined || frame.rotated || !isDictionary(spriteSourceSize)) return undefined;
  const [w, h] = [spriteSourceSize.w, spriteSourceSize.h].map((side) => Number(textOf(side))) as [number, number];
  const padding = (frame.w - w) / 2;
  if (w > 0 && h > 0 && padding > 0 && Number.isInteger(padding) && frame.h - h === 2 * padding)
    Object.assign(frame, { x: frame.x + padding, y: frame.y + padding, w, h });
  const { trimLeft, trimTop } = frame;
  if (w !== frame.sourceW || h !== frame.sourceH || !(trimLeft || trimTop)) return undefined;
  Object.assign(frame, { trimLeft: 0, trimTop: 0 });
  return `${trimLeft},${trimTop}`;
}

function tagOf(entry: unknown, place: string): Tag {
  if (!isDictionary(entry)) throw new SheetFault(place, mustBe("an object", entry));
  const [from = 0, to = 0] = numbersIn(entry, ["from", "to"], place);
  if (!(Number.isInteger(from) && Number.isInteger(to) && from >= 0 && from <= to && to - from < MOST_STEPS))
    throw new SheetFault(place, `${from} to ${to} is not a range of frames`);
  const direction = textOf(entry.direction) || "forward";
  if (!DIRECTIONS.includes(direction))
    throw new SheetFault(`${place}.direction`, mustBe(`one of ${DIRECTIONS.join(", ")}`, direction));
  return {
    name: textOf(entry.name) ?? "",
    from,
    to,
    direction,
    repeats: entry.repeat ? numberIn(entry, "repeat", place) : 0,
  };
}

/** Without a repeat count a ping-pong is one round trip that can loop. With one, each way counts once. */
function stepsOf(frames: number[], direction: string, repeats: number): number[] {
  const way = direction.endsWith("reverse") ? frames.toReversed() : frames;
  const back = way.toReversed();
  const turns = direction.startsWith("pingpong") && way.length > 1;
  const steps = [...way];
  if (turns && !repeats) steps.push(...back.slice(1, -1));
  for (let pass = 1; pass < repeats; pass++) steps.push(...(turns ? (pass % 2 ? back : way).slice(1) : way));
  return steps;
}

/** A tag plays once on each layer that has frames of it. After the first, the layer is added to its name. */
function addTag(reading: Reading, tag: Tag, timelines: Timeline[]): void {
  const { warnings, animations } = reading;
  const found = timelines.flatMap((timeline) => {
    const frames = framesOfTag(timeline, tag);
    return frames.length ? [{ frames, label: timeline.strip.label }] : [];
  });
  const range = `its frames ${tag.from} to ${tag.to}`;
  if (!found.length) warnings.push(`skipped tag ${quote(tag.name)}: ${range} are not in the sheet`);
  const isTooLong = tag.repeats * lengthOf(tag) > MOST_STEPS;
  if (isTooLong && found.length)
    warnings.push(
      `skipped the repeats of tag ${quote(tag.name)}: it plays more than the limit of ${MOST_STEPS} frames`,
    );
  for (const [layer, { frames, label }] of found.entries()) {
    const name = layer ? `${tag.name} (${label})` : tag.name;
    animations.push({ name, steps: stepsOf(frames, tag.direction, isTooLong ? 0 : tag.repeats) });
    if (frames.length < lengthOf(tag))
      warnings.push(`skipped part of tag ${quote(name)}: the sheet has only ${frames.length} of ${range}`);
  }
}

interface SliceKey {
  frame: number;
  bounds: number[];
  center: number[] | undefined;
  pivot: number[] | undefined;
}

function keysOf(slice: unknown, place: string): SliceKey[] {
  const keys = itemsOf((slice as Dictionary | null)?.keys).map((key, index): SliceKey => {
    const at = `${place}.keys[${index}]`;
    const frame = numberIn(key, "frame", at);
    const { bounds, center, pivot } = key as Dictionary;
    return {
      ...{ frame, bounds: numbersIn(bounds, BOX, `${at}.bounds`) },
      center: center ? numbersIn(center, BOX, `${at}.center`) : undefined,
      pivot: pivot ? numbersIn(pivot, ["x", "y"], `${at}.pivot`) : undefined,
    };
  });
  if (!keys.length) throw new SheetFault("", "it has no keys");
  return keys;
}

/** The part of a frame that a slice covers, as a frame of its own. */
function sliceOf(name: string, frame: SheetFrame, { bounds, center, pivot }: SliceKey): SheetFrame {
  const [x = 0, y = 0, sourceW = 0, sourceH = 0] = bounds;
  const [left, top] = [Math.max(x, frame.trimLeft), Math.max(y, frame.trimTop)];
  const w = Math.min(x + sourceW, frame.trimLeft + frame.w) - left;
  const h = Math.min(y + sourceH, frame.trimTop + frame.h) - top;
  if (w <= 0 || h <= 0 || frame.rotated) throw new SheetFault("", "it covers nothing of its frame");
  const part: SheetFrame = {
    ...{ name, x: frame.x + left - frame.trimLeft, y: frame.y + top - frame.trimTop, w, h, rotated: false },
    ...{ sourceW, sourceH, trimLeft: left - x, trimTop: top - y, image: frame.image },
  };
  const [pivotX = 0, pivotY = 0] = pivot ?? [];
  return {
    ...part,
    ...(center && bordersAround(part, center)),
    ...(pivot && pivotFields(pivotX / sourceW, 1 - pivotY / sourceH)),
  };
}

/**
 * A slice of the whole sprite gives its frames their borders and pivot. So does an animation's first slice that has a
 * pivot. One with borders is a picture of its own, as is any slice of a still sprite.
 */
function addSlice(reading: Reading, name: string, keys: SliceKey[], timelines: Timeline[]): void {
  const isStill = timelines.every(({ frames }) => frames.size === 1);
  let isUsed = false;
  for (const { frames } of timelines) {
    for (const [time, index] of frames) {
      // A key holds until the next one.
      const key = keys.findLast(({ frame }) => frame <= time);
      const frame = reading.frames[index]!;
      if (!key) continue;
      const { bounds, center, pivot } = key;
      const isWhole = `${bounds}` === `0,0,${frame.sourceW},${frame.sourceH}`;
      if (!isWhole && (center || isStill))
        return void reading.addFrame(name, () => sliceOf(name, frame, key), reading.slices);
      const isPivot = pivot && frame.anchorX === undefined;
      if (center) Object.assign(frame, bordersAround(frame, center));
      if (isPivot)
        Object.assign(
          frame,
          pivotFields((bounds[0]! + pivot[0]!) / frame.sourceW, 1 - (bounds[1]! + pivot[1]!) / frame.sourceH),
        );
      isUsed ||= isWhole || !!isPivot;
    }
  }
  if (!isUsed) throw new SheetFault("", "it is neither the frames’ pivot nor a picture with borders");
}

function addSlices(reading: Reading, slices: unknown[], timelines: Timeline[]): void {
  const isOfOneSprite = timelines.every(({ strip }) => strip.title === timelines[0]!.strip.title);
  for (const [index, slice] of slices.entries()) {
    const name = textOf((slice as Dictionary | null)?.name) ?? `${index + 1}`;
    reading.detail(`slice ${quote(name)}`, () => {
      if (index >= MOST_PARTS) throw new SheetFault("", `it is past the limit of ${MOST_PARTS} slices`);
      if (!isOfOneSprite) throw new SheetFault("", "the sheet does not say which of its sprites has it");
      addSlice(reading, name, keysOf(slice, `$.meta.slices[${index}]`), timelines);
    });
  }
}

/** Without tags, each layer is one animation, so that its durations are at hand. */
function addWholeStrips(reading: Reading, strips: Strip[], fileName: string): void {
  for (const { cels, label } of strips) {
    const steps = cels.flatMap(({ index }) => index ?? []);
    if (steps.length > 1) reading.animations.push({ name: strips.length > 1 ? label : stemOf(fileName), steps });
  }
}

export function readAsepriteMeta(reading: Reading, meta: Dictionary, frames: AsepriteFrame[], fileName: string): void {
  const entries = itemsOf(meta.frameTags);
  const isAseprite = /aseprite|libresprite/i.test(textOf(meta.app) ?? "") && !reading.options.boxesOnly;
  if (!(entries.length || isAseprite || meta.slices) || !reading.frames.length) return;
  const listed = entries.flatMap((entry, index) => {
    const name = quote((entry as Dictionary | null)?.name ?? index + 1);
    return reading.orSkip(`tag ${name}`, () => tagOf(entry, `$.meta.frameTags[${index}]`)) ?? [];
  });
  const tags = entries.length || !isAseprite ? listed : tagsInNames(frames);
  const layers = itemsOf(meta.layers).flatMap((layer) => textOf((layer as Dictionary | null)?.name) || []);
  const strips = stripsOf(frames, tags.slice(0, MOST_PARTS), layers.slice(0, MOST_PARTS));
  if (strips.length * tags.length > 10 * MOST_PARTS || tags.length > MOST_PARTS)
    return void reading.warnings.push(`skipped all ${tags.length} tags: with its layers, the sheet has too many`);
  const timelines = placeStrips(strips, `${stemOf(fileName)} ${stemOf(textOf(meta.image) ?? "")}`);
  const doubt = tags.length > 0 && timelines.find((timeline) => timeline.doubt)?.doubt;
  if (doubt) reading.warnings.push(`${doubt}. To be sure, export all frames, with Aseprite’s default item filename`);
  for (const tag of tags) {
    const own = timelines.filter(({ strip }) => strip.tags.includes(tag));
    if (own.length) addTag(reading, tag, own);
    else reading.warnings.push(`skipped tag ${quote(tag.name)}: the sheet does not say which of its sprites has it`);
  }
  if (isAseprite && !tags.length) addWholeStrips(reading, strips, fileName);
  addSlices(reading, itemsOf(meta.slices), timelines);
}
