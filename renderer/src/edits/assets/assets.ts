import type { Action, Asset, Frame } from "@actionline/core";
import type { Sheet, SheetFrame } from "@actionline/core/atlas";
import { frameNamesOf } from "@actionline/core/authoring";
import { withId } from "../blocks/blocks";
import { type Doc, patched, tidyNumber, unusedName, withProject } from "../doc";
import { baseName, folderOf, pathOf } from "./links";
import { hasPivot, isReadInFull, type Reading, type SheetFile } from "./sheet-file";

export const assetsOf = (doc: Doc): Asset[] => doc.project.assets ?? [];

export const withAssets = (doc: Doc, assets: Asset[]): Doc =>
  withProject(doc, { assets: assets.length ? assets : undefined });

/** Of a frame whose sheet gives it no duration, in seconds. */
export const FRAME_DURATION = 0.1;

export const stemOf = (path: string): string => baseName(path).replace(/\.\w+$/, "") || "image";

/** walk2 before walk10. */
export const inNaturalOrder = new Intl.Collator("en", { numeric: true }).compare;

export const isFontName = (fileName: string): boolean => /\.(ttf|otf|woff2?)$/i.test(fileName);

/** Adds a sound, a font, or an image as one frame, unless the project has it. Gives its name. */
export function addAsset(doc: Doc, fileName: string, uri: string): [Doc, string] {
  const assets = assetsOf(doc);
  const same = assets.find(
    (asset) =>
      asset.uri === uri && !asset.frames && !asset.sheet && (!uri.startsWith("data:") || asset.id === stemOf(fileName)),
  );
  const id =
    same?.id ??
    unusedName(
      stemOf(fileName),
      assets.flatMap((asset) => [asset.id, asset.font?.name ?? asset.id, ...frameNamesOf(asset)]),
    );
  const added = isFontName(fileName) ? { id, uri, font: { name: id } } : { id, uri };
  return [same ? doc : withAssets(doc, [...assets, added]), id];
}

export const relinkAsset = (doc: Doc, id: string, uri: string): Doc =>
  withAssets(
    doc,
    assetsOf(doc).map((asset) => (asset.id === id ? { ...asset, uri } : asset)),
  );

/** Nodes and blocks keep naming it, and get a warning. A bitmap font goes with all its pages. */
export function removeAsset(doc: Doc, id: string): Doc {
  const font = assetsOf(doc).find((asset) => asset.id === id)?.font?.name;
  return withAssets(
    doc,
    assetsOf(doc).filter((asset) => asset.id !== id && (font === undefined || asset.font?.name !== font)),
  );
}

type SheetAction = NonNullable<Asset["animations"]>[number];

/** Gives each name as it is the first time, and then as "name 2", "name 3" and so on. */
function newNamer(): (wanted: string) => string {
  const [taken, counts] = [new Set<string>(), new Map<string, number>()];
  return (wanted) => {
    let [name, count] = [wanted, counts.get(wanted) ?? 1];
    while (taken.has(name)) name = `${wanted} ${++count}`;
    taken.add(name);
    counts.set(wanted, count);
    return name;
  };
}

/** The project's name for each frame of a sheet, and for its aliases. libGDX's index goes back where its packer took it from. */
function namesIn({ frames }: Sheet): string[][] {
  const free = newNamer();
  return frames.map(({ name, index = -1, aliases = [] }) =>
    [index < 0 ? name : `${name}_${index}`, ...aliases].map(free),
  );
}

const DEFAULT_MS = 1000 * FRAME_DURATION;

/** The fields of an Animate that shows each frame for its own number of milliseconds. */
function timed(names: string[], milliseconds: number[]): Pick<SheetAction, "frames" | "frameDuration"> {
  const shortest = milliseconds.reduce((least, each) => Math.min(least, each), milliseconds[0] ?? DEFAULT_MS);
  const frames = names.map((frame, at) =>
    milliseconds[at] === shortest ? frame : { frame, units: tidyNumber(milliseconds[at]! / shortest) },
  );
  return { frames, frameDuration: shortest / 1000 };
}

const millisecondsOf = ({ durationMs = DEFAULT_MS }: SheetFrame): number => Math.max(1, durationMs);

function animationsOf({ animations, frames }: Sheet, names: string[][]): Asset["animations"] {
  const free = newNamer();
  const list = animations.map(({ name, steps }) => ({
    name: free(name),
    ...timed(
      steps.map((step) => names[step]![0]!),
      steps.map((step) => millisecondsOf(frames[step]!)),
    ),
  }));
  return list.length ? list : undefined;
}

/** It has no pivot in the middle, for which alone the project would need format version 2. */
const geometryOf = ({ image, index, aliases, durationMs, pack, ...frame }: SheetFrame): Frame =>
  hasPivot(frame) ? frame : patched(frame, { anchorX: undefined, anchorY: undefined });

/** `durations` has the milliseconds of each of the page's frames, for an Animate of any of them. */
const notesWith = (old: Asset | undefined, durations: number[]): Asset["editor"] =>
  patched(old?.editor ?? {}, {
    readInFull: true,
    durations: durations.some((each) => each !== DEFAULT_MS) ? durations : undefined,
  });

/** The earlier page for each image: the one of its name, since a repack may reorder them, or else the next that is left. */
function pagesFor(images: string[], earlier: Asset[]): (Asset | undefined)[] {
  const left = new Set(earlier);
  const take = (page: Asset | undefined): Asset | undefined => (page && left.delete(page) ? page : undefined);
  const isOf = ({ id, uri }: Asset, stem: string): boolean =>
    id === stem || (!uri.startsWith("data:") && stemOf(uri) === stem);
  return images
    .map((image) => take([...left].find((page) => isOf(page, stemOf(image)))))
    .map((page) => page ?? take([...left][0]));
}

/**
 * The sheets among `assets` that have the file name of this one or of one of its packs, each as its pages. The one that
 * shares the most frame names comes first.
 */
export function earlierReadings(assets: Asset[], { sheet, uri, packs = [] }: SheetFile): Asset[][] {
  const fileOf = (path: string): string => baseName(path).toLowerCase();
  const packed = new Set(packs.length ? [uri, ...packs].map(fileOf) : []);
  const names = new Set(namesIn(sheet).flat());
  const shared = ({ frames = [], prefix = "" }: Asset): number =>
    frames.filter(({ name }) => names.has(name.slice(prefix.length))).length;
  const total = (pages: Asset[]): number => pages.reduce((sum, page) => sum + shared(page), 0);
  const readings = new Map<string, Asset[]>();
  for (const asset of assets) {
    if (!asset.sheet) continue;
    const isPack = packed.has(fileOf(asset.sheet)) && isReadInFull(asset);
    if (!isPack && fileOf(asset.sheet) !== fileOf(uri)) continue;
    const path = pathOf(asset.sheet);
    // Without a link, two sheets of one name and no prefix can be told apart only by their frames.
    const key = JSON.stringify([isPack || asset.sheet, asset.prefix, path ? folderOf(path) : shared(asset) > 0]);
    readings.set(key, [...(readings.get(key) ?? []), asset]);
  }
  return [...readings.values()].sort((a, b) => total(b) - total(a));
}

/**
 * Adds a sheet as one asset for each page, in place of the pages `earlier`. If any of its frame names is taken, all get
 * the sheet's name in front. `uriOf` gives a page's uri from its file name, and the page that it replaces.
 */
export function addSheet(
  doc: Doc,
  sheet: Reading,
  sheetUri: string,
  uriOf: (image: string, old: Asset | undefined) => string,
  earlier = assetsOf(doc).filter((asset) => asset.sheet === sheetUri),
): Doc {
  const all = assetsOf(doc);
  const bare = namesIn(sheet);
  const others = all.filter((asset) => !earlier.includes(asset));
  const taken = new Set(others.flatMap(frameNamesOf));
  const clashes = (start: string): boolean => bare.flat().some((name) => taken.has(start + name));
  let prefix = earlier[0]?.prefix ?? "";
  for (let count = 1; clashes(prefix); count++) prefix = `${stemOf(sheetUri)}${count > 1 ? count : ""}/`;
  const names = bare.map((list) => list.map((name) => prefix + name));

  const ids = new Set(others.map(({ id }) => id));
  const images = [...new Set(sheet.frames.map(({ image }) => image))];
  const replaced = pagesFor(images, earlier);
  const pages = images.map((image, page) => {
    const old = replaced[page];
    const id = old?.id ?? unusedName(stemOf(image), [...ids, ...earlier.map((asset) => asset.id)]);
    ids.add(id);
    const own = sheet.frames.flatMap((frame, i) =>
      frame.image === image ? names[i]!.map((name) => ({ ...frame, name })) : [],
    );
    return patched(old ?? {}, {
      id,
      uri: uriOf(image, old),
      sheet: sheetUri,
      prefix: prefix || undefined,
      frames: own.map(geometryOf),
      animations: page ? undefined : animationsOf(sheet, names),
      editor: sheet.isBoxesOnly ? old?.editor : notesWith(old, own.map(millisecondsOf)),
    }) as Asset;
  });
  return withAssets(doc, others.toSpliced(earlier[0] ? all.indexOf(earlier[0]) : others.length, 0, ...pages));
}

/** In natural order, each for as long as its sheet says. */
export function animateOf(frames: string[], assets: readonly Asset[] = []): Action {
  const known = new Map<string, number>();
  for (const { frames: own = [], editor } of assets) {
    const durations: unknown[] = Array.isArray(editor?.durations) ? editor.durations : [];
    for (const [at, each] of durations.entries())
      if (own[at] && typeof each === "number" && each >= 1) known.set(own[at].name, each);
  }
  const names = frames.toSorted(inNaturalOrder);
  return withId({
    type: "Animate",
    ...timed(
      names,
      names.map((name) => known.get(name) ?? DEFAULT_MS),
    ),
  });
}

export const frameNamed = (doc: Doc, wanted: unknown): Frame | undefined =>
  assetsOf(doc)
    .flatMap(({ frames = [] }) => frames)
    .find(({ name }) => name === wanted);
