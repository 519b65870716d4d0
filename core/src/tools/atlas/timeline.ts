// Works out which frame of its sprite each frame of an Aseprite sheet is.
import { quote } from "../../model/fault.js";
import { type Cel, grouped, lengthOf, runsOf, type Strip, spanOf, type Tag } from "./strips.js";

/** Indexes among the sheet's frames, by the frame of the sprite. */
type Frames = Map<number, number>;

export interface Timeline {
  strip: Strip;
  frames: Frames;
  /** Where tags were exported by themselves: each one's own frames, since tags that overlap each have a copy. */
  exported?: Map<Tag, Frames>;
  /** A warning, where the sheet can be read in several ways. */
  doubt?: string;
}

const framesAt = (cels: Cel[], timeOf: (cel: Cel, at: number) => number): Frames =>
  new Map(
    cels.flatMap((cel, at): [number, number][] => (cel.index === undefined ? [] : [[timeOf(cel, at), cel.index]])),
  );

const isIn = ({ from, to }: Tag, time: number): boolean => time >= from && time <= to;

const isNumbered = (cels: Cel[]): boolean =>
  cels.every(({ number }) => number !== undefined) && runsOf(cels).length === 1;

/** A format such as "{frame1}" counts from 1. By default, a first number of 1 means that frame 0 was empty. */
function firstNumberOf(cels: Cel[], count: number): number {
  const [first, last] = [cels[0]!, cels.at(-1)!];
  return first.number && (last.number === count || (!first.isDefault && first.number === 1)) ? 1 : 0;
}

/** With a tag format, the name in the list has more in it than the one in a frame's name. */
const tagNamed = (tags: Tag[], name: string): Tag | undefined =>
  tags.find((tag) => tag.name === name) ??
  tags.filter((tag) => tag.name.includes(name)).sort((a, b) => a.name.length - b.name.length)[0];

/** Where the frames' names have their tags. */
function placeByTags(strip: Strip): Timeline {
  const { cels, tags } = strip;
  const isAsListed = ({ tag: name }: Cel, at: number): boolean =>
    name === undefined ? !tags.some((tag) => isIn(tag, at)) : tags.some((tag) => tag.name === name && isIn(tag, at));
  if (cels.length >= spanOf(tags) && cels.every(isAsListed)) return { strip, frames: framesAt(cels, (_, at) => at) };
  // Numbers that run on through several tags are the sprite's own.
  const first =
    cels.some(({ tag }) => tag !== cels[0]!.tag) && isNumbered(cels)
      ? [0, 1].find((start) => cels.every((cel) => isAsListed(cel, cel.number! - start)))
      : undefined;
  if (first !== undefined) return { strip, frames: framesAt(cels, ({ number }) => number! - first) };

  const exported = new Map<Tag, Frames>();
  const hasZero = cels.some(({ number }) => number === 0);
  const left = [...tags];
  let unsure: string | undefined;
  // Two tags may have one name. Then the numbers start again under that name.
  for (const own of grouped(cels, ({ tag }) => tag).flatMap(runsOf)) {
    const name = own[0]!.tag;
    const tag = name === undefined ? undefined : tagNamed(left, name);
    if (!tag) {
      if (name !== undefined && tagNamed(tags, name)) unsure ??= name;
      continue;
    }
    left.splice(left.indexOf(tag), 1);
    const base = hasZero || own[0]!.isDefault ? 0 : 1;
    const times = [0, tag.from].map((start) => own.map(({ number }) => start + number! - base));
    // "{frame}" counts from the start of the sprite, unless the sheet is split by tags. "{tagframe}" never does.
    const found = isNumbered(own) ? times.find((list) => list.every((time) => isIn(tag, time))) : undefined;
    if (!found && own.length !== lengthOf(tag)) unsure ??= name;
    exported.set(
      tag,
      framesAt(own, (_, at) => found?.[at] ?? tag.from + at),
    );
  }
  const frames = new Map([...exported.values()].flatMap((own) => [...own]));
  const doubt = `the frames named after tag ${quote(unsure)} do not match its length, and are taken for its first ones`;
  return { strip, exported, frames, ...(unsure !== undefined && { doubt }) };
}

/** Where the sheet has too few frames for its tags, and just as many as one of them. */
function placeAsOneTag(strip: Strip, fileNames: string): Timeline | undefined {
  const { cels, tags } = strip;
  const wordsOf = (text: string): string => ` ${text.toLowerCase().replace(/[^\p{L}\d]+/gu, " ")} `;
  const fitting = tags.filter((tag) => lengthOf(tag) === cels.length);
  const [named] = fitting
    .filter(({ name }) => wordsOf(fileNames).includes(wordsOf(name)))
    .sort((a, b) => b.name.length - a.name.length);
  // A default name would have the tag in it, and a sprite's first frames are likelier to end where a tag does.
  const isStart = cels[0]!.isDefault || tags.some(({ from, to }) => from > 0 && to === cels.length - 1);
  const tag = named ?? (isStart ? undefined : fitting[0]);
  if (!tag) return undefined;
  const frames = framesAt(cels, (_, at) => tag.from + at);
  const doubt = `the sheet’s ${cels.length} frames are taken for tag ${quote(tag.name)}, only because it is as long`;
  return { strip, frames, exported: new Map([[tag, frames]]), ...(!named && { doubt }) };
}

/** What the rest of the sheet says about one of its strips. */
interface Evidence {
  fileNames: string;
  /** Some frame has the number 0, so a strip that starts at 1 has lost an empty frame. */
  hasZero: boolean;
  isAlone: boolean;
  /** Another layer has every frame, so a short one ends in empty frames. */
  hasWholeLayer: boolean;
}

function placeStrip(strip: Strip, { fileNames, hasZero, isAlone, hasWholeLayer }: Evidence): Timeline {
  const { cels, tags } = strip;
  if (cels.some(({ tag }) => tag !== undefined)) return placeByTags(strip);
  const span = spanOf(tags);
  const inOrder = { strip, frames: framesAt(cels, (_, at) => at) };
  if (!tags.length && !isNumbered(cels)) return inOrder;
  const doubt = `the tags count ${span} frames and the sheet has ${cels.length}, which are taken for the sprite’s first ones`;
  if (isNumbered(cels)) {
    // Frames that were left out for being empty leave gaps in the numbers.
    const first = hasZero ? 0 : firstNumberOf(cels, span);
    const count = cels.at(-1)!.number! - first + 1;
    const isOwnCount =
      cels[0]!.isDefault || hasZero || cels.length < span || (cels[0]!.number === first && count < 2 * cels.length);
    const isShort = count < span && !hasWholeLayer;
    if (count > cels.length && isOwnCount)
      return { strip, frames: framesAt(cels, ({ number }) => number! - first), ...(isShort && { doubt }) };
    if (first && cels[0]!.isDefault)
      return { ...inOrder, doubt: "the frames’ numbers are taken to count from 1, but frame 0 may have been empty" };
    if (cels.length >= span || hasWholeLayer) return inOrder;
  } else if (cels.length >= span) return { ...inOrder, ...(cels.length > span && { doubt }) };
  // Split Tags leaves out the frames between tags.
  else if (cels.length === tags.reduce((sum, tag) => sum + lengthOf(tag), 0)) {
    const times = tags.flatMap((tag) => Array.from({ length: lengthOf(tag) }, (_, at) => tag.from + at));
    return { strip, frames: framesAt(cels, (_, at) => times[at]!) };
  }
  return (isAlone ? placeAsOneTag(strip, fileNames) : undefined) ?? { ...inOrder, doubt };
}

/** `fileNames` are the sheet's and its image's, which may say which tag was exported. */
export function placeStrips(strips: Strip[], fileNames: string): Timeline[] {
  const hasZero = strips.some(({ cels }) => cels.some(({ number }) => number === 0));
  const whole = new Set(strips.flatMap(({ cels, tags, title }) => (cels.length >= spanOf(tags) ? title : [])));
  const isAlone = strips.length === 1;
  return strips.map((strip) =>
    placeStrip(strip, { fileNames, hasZero, isAlone, hasWholeLayer: !isAlone && whole.has(strip.title) }),
  );
}

/** The indexes of the frames that a timeline has of a tag. */
export function framesOfTag({ frames, exported }: Timeline, tag: Tag): number[] {
  const own = exported?.get(tag);
  const found: number[] = [];
  for (let time = tag.from; time <= tag.to; time++) {
    const index = own?.get(time) ?? frames.get(time);
    if (index !== undefined) found.push(index);
  }
  // A tag that was not exported may overlap one that was.
  const isAround = (outer: Tag): boolean => isIn(outer, tag.from) && isIn(outer, tag.to);
  return !exported || own || found.length === lengthOf(tag) || [...exported.keys()].some(isAround) ? found : [];
}
