// Aseprite's tags count the frames of the sprite, whatever part of it was exported and however that was split. Only
// the frames' names tell what the sheet holds. By default they are "title (layer) #tag 3.aseprite".

export interface Tag {
  name: string;
  from: number;
  to: number;
  direction: string;
  repeats: number;
}

interface Named {
  name: string;
  index: number | undefined;
  gridCell: string | undefined;
}

/** A frame of the sheet, and what its name says. */
export interface Cel {
  /** Among the sheet's frames. Undefined if it was skipped. */
  index: number | undefined;
  number: number | undefined;
  /** The name of the tag that it is from. */
  tag: string | undefined;
  /** It has the default form, whose numbers count from 0. */
  isDefault: boolean;
}

/** The frames of one layer of one sprite. */
export interface Strip {
  title: string;
  /** What tells it from the sheet's other strips. */
  label: string;
  cels: Cel[];
  /** Those of its sprite. */
  tags: Tag[];
}

type Parsed = Cel & { title: string; layer: string };

export const lengthOf = ({ from, to }: Tag): number => to - from + 1;

/** How many frames a sprite with these tags has at least. */
export const spanOf = (tags: Tag[]): number => tags.reduce((span, { to }) => Math.max(span, to + 1), 0);

export function grouped<Item>(items: Item[], keyOf: (item: Item) => unknown): Item[][] {
  const groups = new Map<unknown, Item[]>();
  for (const item of items) if (!groups.get(keyOf(item))?.push(item)) groups.set(keyOf(item), [item]);
  return [...groups.values()];
}

const LONGEST_NAME = 300;
const SPRITE_FILE = /\.ase(prite)?$/i;

/** Finds the longest of some names as a word of a text: "walk" in "hero_walk_3" and "walk3", but not in "walker". */
function finderOf(names: string[]): (text: string) => RegExpMatchArray | null {
  const words = names
    .filter((name) => /\p{L}/u.test(name) && name.length < LONGEST_NAME)
    .sort((a, b) => b.length - a.length);
  const escaped = words.map(
    (word) => word.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&") + (/\d$/.test(word) ? "(?!\\d)" : ""),
  );
  const pattern = new RegExp(`(?<!\\p{L})(?:${escaped.join("|")})(?!\\p{L})`, "gu");
  return (text) => (words.length ? ([...text.matchAll(pattern)].at(-1) ?? null) : null);
}

const without = (text: string, { index = 0, 0: found }: RegExpMatchArray): string =>
  `${text.slice(0, index)} ${text.slice(index + found.length)}`;

const tidy = (text: string): string => text.replace(/[\s_\-/:.#()]+/g, " ").trim();

function parserOf(tags: Tag[], layers: string[]): (frame: Named) => Parsed {
  const [findTag, findLayer] = [finderOf(tags.map(({ name }) => name)), finderOf(layers)];
  const stills = new Set(tags.flatMap((tag) => (lengthOf(tag) === 1 ? tag.name : [])));
  return ({ name, index, gridCell }) => {
    let rest = name.slice(-LONGEST_NAME).replace(/\.[a-z]{3,8}$/i, "");
    const [, before, marked] = rest.match(/^(.*?) #(.+)$/s) ?? [];
    const isDefault = marked !== undefined || (SPRITE_FILE.test(name) && (/ \d+$/.test(rest) || !findTag(rest)));
    let [tag, digits]: (string | undefined)[] = [];
    if (marked !== undefined) {
      // A tag of one frame has no number after it, but its name may end in one.
      [, tag, digits] = (!stills.has(marked) && marked.match(/^(.+) (\d+)$/s)) || ["", marked];
      rest = before!;
    } else if (isDefault) [, rest = "", digits] = rest.match(/^(.*) (\d+)$/s) ?? ["", rest];
    else {
      const found = findTag(rest);
      if (found) [tag, rest] = [found[0], without(rest, found)];
    }
    const layer = (isDefault && rest.match(/ \((.*)\)$/s)) || (!isDefault && findLayer(rest));
    if (layer) rest = without(rest, layer);
    const last = !isDefault && rest.match(/\d+(?=\D*$)/);
    if (last) [digits, rest] = [last[0], without(rest, last)];
    return {
      ...{ index, tag, isDefault, number: digits === undefined ? undefined : Number(digits), title: tidy(rest) },
      layer: [layer && (layer[1] ?? layer[0]), gridCell].filter(Boolean).join(" "),
    };
  };
}

/** The tags of a sheet that was split by them, but does not list them. They get places one after another. */
export function tagsInNames(frames: Named[]): Tag[] {
  const tagged = frames.map(parserOf([], [])).filter(({ tag }) => tag !== undefined);
  let from = 0;
  return grouped(tagged, ({ title, tag }) => `${title}\n${tag}`).map((cels) => {
    const length = grouped(cels, ({ layer }) => layer).reduce((most, own) => Math.max(most, own.length), 0);
    from += length;
    return { name: cels[0]!.tag!, from: from - length, to: from - 1, direction: "forward", repeats: 0 };
  });
}

/** Splits a list before each item that `opens` a new part. */
function splitBefore<Item>(items: Item[], opens: (item: Item, previous: Item) => boolean): Item[][] {
  const parts: Item[][] = [];
  for (const [at, item] of items.entries()) {
    if (!at || opens(item, items[at - 1]!)) parts.push([]);
    parts.at(-1)!.push(item);
  }
  return parts;
}

/** Splits cels where their numbers start again. */
export const runsOf = (cels: Cel[]): Cel[][] => splitBefore(cels, (cel, previous) => cel.number! <= previous.number!);

/** The tags of each sprite. They are listed sprite by sprite, and by their first frames within each. */
function tagsBySprite(tags: Tag[], sprites: Parsed[][]): Tag[][] | undefined {
  if (sprites.length === 1 || !tags.length) return sprites.map(() => tags);
  // With a tag format such as "{title}_{tag}".
  const findTitle = finderOf(sprites.map(([first]) => first!.title));
  const owners = tags.map(({ name }) => findTitle(tidy(name))?.[0]);
  if (!owners.includes(undefined)) return sprites.map(([first]) => tags.filter((_, at) => owners[at] === first!.title));
  for (const least of [0, 1]) {
    const lists = splitBefore(tags, (tag, previous) => tag.from - previous.from < least);
    if (lists.length === sprites.length) return lists;
  }
  if (!sprites.flat().some(({ tag }) => tag !== undefined)) return undefined;
  const left = [...tags];
  return sprites.map((cels) =>
    [...new Set(cels.map(({ tag }) => tag))].flatMap((name) => {
      const at = left.findIndex((tag) => tag.name === name);
      return at < 0 ? [] : left.splice(at, 1);
    }),
  );
}

/** A title may have a tag's name in it, as "walk" has in a sprite with the tags "walk" and "stand". */
function hasTagInTitle(cels: Parsed[], tags: Tag[]): boolean {
  const named = tags.find(({ name }) => name === cels[0]?.tag);
  if (!named || cels.some(({ tag, isDefault }) => isDefault || tag !== named.name)) return false;
  return runsOf(cels).some((run) => run.length > lengthOf(named));
}

/** Splits a sheet's frames by sprite and by layer, as far as their names allow. */
export function stripsOf(frames: Named[], tags: Tag[], layers: string[]): Strip[] {
  let cels = frames.map(parserOf(tags, layers));
  if (hasTagInTitle(cels, tags)) cels = frames.map(parserOf([], layers));
  const sprites = grouped(cels, ({ title }) => title);
  const span = spanOf(tags);
  const isFromAseprite = cels.every(({ isDefault }) => isDefault);
  const fitsAll = (own: Parsed[]): boolean => own.length >= span || own.every(({ tag }) => tag !== undefined);
  const lists = sprites.length <= 100 ? tagsBySprite(tags, sprites) : undefined;
  const stripsIn = (own: Parsed[], ownTags: Tag[]): Strip[] =>
    grouped(own, ({ layer }) => layer).map((each) => {
      const { title, layer } = each[0]!;
      return {
        title,
        label: [sprites.length > 1 && title, layer].filter(Boolean).join(" "),
        cels: each,
        tags: ownTags,
      };
    });
  let strips: Strip[];
  if (lists && (isFromAseprite || tags.length || sprites.length === 1))
    strips = sprites.flatMap((own, at) => stripsIn(own, lists[at]!));
  // Under another format, what seem to be titles may be layers.
  else if (!isFromAseprite && tags.length && sprites.every(fitsAll))
    strips = sprites.flatMap((own) => stripsIn(own, tags));
  else if (isFromAseprite && sprites.some((own) => own.length >= span)) {
    // Some of the sprites have no tags.
    const [only, other] = sprites.filter((own) => own.length >= span);
    strips = sprites.flatMap((own) => stripsIn(own, own === only && !other ? tags : []));
  } else {
    // The names say nothing, so they may have been given by hand or by another tool.
    const plain = cels.map(({ index }) => ({ index, number: undefined, tag: undefined, isDefault: false }));
    strips = [{ title: "", label: "", cels: plain, tags }];
  }
  return strips.flatMap(splitWhereNumbersRestart);
}

/** With a format such as "{frame}", nothing but that shows where the next tag or layer begins. */
function splitWhereNumbersRestart(strip: Strip): Strip[] {
  const { cels, tags, label } = strip;
  const runs = cels.some(({ tag }) => tag !== undefined) ? [] : runsOf(cels);
  if (runs.length < 2) return [strip];
  // A tool that sorts keys puts 10 before 2. Aseprite's own numbers only ever rise, or come again.
  const numbers = new Set(cels.flatMap(({ number, isDefault }) => (isDefault ? (number ?? []) : [])));
  if (numbers.size === cels.length) return [{ ...strip, cels: cels.toSorted((a, b) => a.number! - b.number!) }];
  if (!tags.length) return [strip];
  const layers = runs.length / tags.length;
  const tagAt = (run: number): Tag => tags[Math.floor(run / layers)]!;
  const isByTag = Number.isInteger(layers) && runs.every((run, at) => run.length <= lengthOf(tagAt(at)));
  const asLayers = (lists: Cel[][]): Strip[] =>
    lists.map((own, at) => ({
      ...strip,
      cels: own,
      label: lists.length > 1 ? `${label} layer ${at + 1}`.trim() : label,
    }));
  if (isByTag) {
    const tagged = runs.map((run, at) => run.map((cel) => ({ ...cel, tag: tagAt(at).name })));
    return asLayers(grouped([...tagged.keys()], (at) => at % layers).map((own) => own.flatMap((run) => tagged[run]!)));
  }
  if (runs.some((run) => run.length >= spanOf(tags))) return asLayers(runs);
  return [{ ...strip, cels: cels.map((cel) => ({ ...cel, number: undefined })) }];
}
