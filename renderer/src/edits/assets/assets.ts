import type { Action, Asset, Frame } from "@actionline/core";
import type { Sheet, SheetFrame } from "@actionline/core/atlas";
import { frameNamesOf } from "@actionline/core/authoring";
import { withId } from "../blocks/blocks";
import { type Doc, patched, tidyNumber, unusedName, withProject } from "../doc";
import { baseName, pathOf } from "./links";

export const assetsOf = (doc: Doc): Asset[] => doc.project.assets ?? [];

export const withAssets = (doc: Doc, assets: Asset[]): Doc =>
  withProject(doc, { assets: assets.length ? assets : undefined });

/** Of a frame whose sheet gives it no duration, in seconds. */
export const FRAME_DURATION = 0.1;

export const stemOf = (path: string): string => baseName(path).replace(/\.\w+$/, "") || "image";

/** walk2 before walk10. */
export const inNaturalOrder = new Intl.Collator("en", { numeric: true }).compare;

/** Adds a sound, or an image as one frame, unless the project has it. Gives its name. */
export function addAsset(doc: Doc, fileName: string, uri: string): [Doc, string] {
  const assets = assetsOf(doc);
  const same = assets.find(
    (asset) => asset.uri === uri && !asset.frames && (!uri.startsWith("data:") || asset.id === stemOf(fileName)),
  );
  const id =
    same?.id ??
    unusedName(
      stemOf(fileName),
      assets.flatMap((asset) => [asset.id, ...frameNamesOf(asset)]),
    );
  return [same ? doc : withAssets(doc, [...assets, { id, uri }]), id];
}

export const relinkAsset = (doc: Doc, id: string, uri: string): Doc =>
  withAssets(
    doc,
    assetsOf(doc).map((asset) => (asset.id === id ? { ...asset, uri } : asset)),
  );

/** Nodes and blocks keep naming its frames, and get a warning. */
export const removeAsset = (doc: Doc, id: string): Doc =>
  withAssets(
    doc,
    assetsOf(doc).filter((asset) => asset.id !== id),
  );

/** The project's name for each frame of a sheet, and for its aliases. libGDX's index goes back where its packer took it from. */
function namesIn({ frames }: Sheet): string[][] {
  const taken = new Set<string>();
  return frames.map(({ name, index = -1, aliases = [] }) =>
    [index < 0 ? name : `${name}_${index}`, ...aliases].map((wanted) => {
      const free = taken.has(wanted) ? unusedName(`${wanted} 2`, taken) : wanted;
      taken.add(free);
      return free;
    }),
  );
}

function animationsOf({ animations, frames }: Sheet, names: string[]): Asset["animations"] {
  const taken = new Set<string>();
  const list = animations.map(({ name: wanted, steps }) => {
    const name = taken.has(wanted) ? unusedName(`${wanted} 2`, taken) : wanted;
    taken.add(name);
    const durations = steps.map((step) => Math.max(1, frames[step]!.durationMs ?? 100));
    const shortest = Math.min(...durations);
    const held = steps.map((step, i) =>
      durations[i] === shortest ? names[step]! : { frame: names[step]!, units: tidyNumber(durations[i]! / shortest) },
    );
    return { name, frames: held, frameDuration: shortest / 1000 };
  });
  return list.length ? list : undefined;
}

const geometryOf = ({ image, index, aliases, durationMs, ...frame }: SheetFrame): Frame => frame;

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
 * The sheets among `assets` that have this one's file name, each as its pages. The one that shares the most frame names
 * comes first.
 */
export function earlierReadings(assets: Asset[], sheet: Sheet, sheetUri: string): Asset[][] {
  const names = new Set(namesIn(sheet).flat());
  const shared = ({ frames = [], prefix = "" }: Asset): number =>
    frames.filter(({ name }) => names.has(name.slice(prefix.length))).length;
  const total = (pages: Asset[]): number => pages.reduce((sum, page) => sum + shared(page), 0);
  const readings = new Map<string, Asset[]>();
  for (const asset of assets) {
    if (!asset.sheet || baseName(asset.sheet).toLowerCase() !== baseName(sheetUri).toLowerCase()) continue;
    // Without a link, two sheets of one name and no prefix can be told apart only by their frames.
    const key = JSON.stringify([asset.sheet, asset.prefix, pathOf(asset.sheet) ?? shared(asset) > 0]);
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
  sheet: Sheet,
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
    const frames = sheet.frames.flatMap((frame, i) =>
      frame.image === image ? names[i]!.map((name) => ({ ...geometryOf(frame), name })) : [],
    );
    const animations = page
      ? undefined
      : animationsOf(
          sheet,
          names.map(([name]) => name!),
        );
    return patched(old ?? {}, {
      id,
      uri: uriOf(image, old),
      sheet: sheetUri,
      prefix: prefix || undefined,
      frames,
      animations,
    }) as Asset;
  });
  return withAssets(doc, others.toSpliced(earlier[0] ? all.indexOf(earlier[0]) : others.length, 0, ...pages));
}

export const animateOf = (frames: string[]): Action =>
  withId({ type: "Animate", frames: frames.toSorted(inNaturalOrder), frameDuration: 0.1 });
