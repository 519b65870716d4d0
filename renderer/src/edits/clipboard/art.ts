import type { Action, AnimationFrame, Asset, Clip, Frame, Project, SceneNode, State } from "@actionline/core";
import { frameNamesOf, isSound } from "@actionline/core/authoring";
import { stemOf } from "../assets/assets";
import { pathOf } from "../assets/links";
import { mapDeep, walk } from "../blocks/blocks";
import { isParam, paramsIn } from "../blocks/values";
import { patched, unusedName } from "../doc";
import { mapStates } from "../machines/machines";

// The images, sounds and fonts that go along with copied nodes.

type Kind = "frame" | "sound" | "font";
type Rename = (name: string, kind: Kind) => string;

const kindOf = (asset: Asset): Kind => (isSound(asset) ? "sound" : asset.font ? "font" : "frame");

/** What nodes and blocks call the things in an asset. */
const namesOf = (asset: Asset): string[] =>
  isSound(asset) ? [asset.id] : asset.font ? [asset.font.name] : frameNamesOf(asset);

/** The text parameters that name a frame, in the clip itself or in one that it passes them to. */
function frameParamsOf(project: Project, name: string, known: Map<string, Set<string>>): Set<string> {
  if (!known.has(name)) {
    // Copied blocks come without the clips that they play.
    const { params, tracks = [] } = project.clips.find((clip) => clip.name === name) ?? {};
    const usesIn = (action: Action): string[] => {
      if (action.type !== "Clip") return action.type === "Animate" ? paramsIn(action) : [];
      const passed = [...frameParamsOf(project, action.clip, known)].map((inner) => action.params?.[inner]);
      return passed.filter(isParam).map(({ param }) => param);
    };
    known.set(name, new Set(params ? tracks.flatMap(({ action }) => [...walk(action)].flatMap(usesIn)) : []));
  }
  return known.get(name)!;
}

function renamedFrame<Held extends AnimationFrame>(held: Held, rename: Rename): Held {
  if (typeof held === "string") return rename(held, "frame") as Held;
  const fields: Exclude<AnimationFrame, string> = held;
  return "frame" in fields ? ({ ...fields, frame: renamedFrame(fields.frame, rename) } as Held) : held;
}

/** Changes every frame and sound that nodes, blocks, states and parameters name. */
function withArtRenamed(project: Project, rename: Rename): Project {
  const known = new Map<string, Set<string>>();
  function inParams<Owner extends Clip | Action<"Clip"> | State>(owner: Owner, clip: string): Owner {
    if (!owner.params) return owner;
    const frames = frameParamsOf(project, clip, known);
    const entries = Object.entries(owner.params).map(([name, value]) => [
      name,
      frames.has(name) && typeof value === "string" ? rename(value, "frame") : value,
    ]);
    return { ...owner, params: Object.fromEntries(entries) };
  }
  function inAction(action: Action): Action {
    if (action.type === "Sound") return { ...action, asset: rename(action.asset, "sound") };
    if (action.type === "Clip") return inParams(action, action.clip);
    if (action.type !== "Animate") return action;
    return { ...action, frames: action.frames.map((frame) => renamedFrame(frame, rename)) };
  }
  const inNode = (node: SceneNode): SceneNode =>
    patched(node, {
      frame: node.frame && rename(node.frame, "frame"),
      font: node.font && rename(node.font, "font"),
      children: node.children?.map(inNode),
    });
  const clips = project.clips.map((clip) => ({
    ...inParams(clip, clip.name),
    tracks: clip.tracks.map((track) => ({ ...track, action: mapDeep(track.action, inAction) })),
  }));
  const machines = project.machines?.map((machine) =>
    mapStates(machine, (state) => (state.clip === undefined ? state : inParams(state, state.clip))),
  );
  return patched(project, { nodes: project.nodes.map(inNode), clips, machines });
}

/** The assets file by file: the pages of a sheet stay together, and any other asset is alone. */
export function bySheet<Each extends Asset>(assets: readonly Each[]): Each[][] {
  const sheets = new Map<unknown, Each[]>();
  for (const asset of assets) {
    const key = asset.font?.name ?? (asset.sheet === undefined ? asset : JSON.stringify([asset.sheet, asset.prefix]));
    if (!sheets.get(key)?.push(asset)) sheets.set(key, [asset]);
  }
  return [...sheets.values()];
}

/** Those of `assets` that a project shows or plays. A sheet comes whole, as it would on being read again. */
export function assetsUsedBy(project: Project, assets: readonly Asset[]): Asset[] {
  const used = { frame: new Set<string>(), sound: new Set<string>(), font: new Set<string>() };
  withArtRenamed(project, (name, kind) => {
    used[kind].add(name);
    return name;
  });
  const isUsed = (asset: Asset): boolean => namesOf(asset).some((name) => used[kindOf(asset)].has(name));
  return bySheet(assets)
    .filter((pages) => pages.some(isUsed))
    .flat();
}

const areaOf = ({ name, ...area }: Frame): string => JSON.stringify(Object.entries(area).sort());

const withoutPrefix = ({ prefix = "" }: Asset, name: string): string => name.slice(prefix.length);

/** What `own` calls each frame or sound of `page`. Undefined unless it has them all. */
function namesAmong(own: readonly Asset[], page: Asset): string[] | undefined {
  const copies = own.filter(
    ({ uri, frames, font }) => uri === page.uri && !frames === !page.frames && !font === !page.font,
  );
  if (page.font) {
    // Two bitmap fonts may share an image.
    const same = copies.find(({ font }) => JSON.stringify(font!.glyphs) === JSON.stringify(page.font!.glyphs));
    return same && namesOf(same);
  }
  if (!page.frames) return copies.length ? [(copies.find(({ id }) => id === page.id) ?? copies[0]!).id] : undefined;
  // A linked sheet may have been repacked since the copy, so its frames go by name alone.
  const readings = own.filter(({ sheet }) => pathOf(sheet) !== undefined && sheet === page.sheet);
  const known = new Map<string, string>();
  for (const asset of [...copies, ...readings]) {
    for (const frame of asset.frames ?? []) {
      const [area, name] = [readings.includes(asset) ? "" : areaOf(frame), withoutPrefix(asset, frame.name)];
      known.set(area + name, frame.name);
      if (area) known.set(area, frame.name);
    }
  }
  const names = page.frames.map((frame) => {
    const [area, name] = [areaOf(frame), withoutPrefix(page, frame.name)];
    return known.get(name) ?? known.get(area + name) ?? known.get(area);
  });
  return names.every((name): name is string => name !== undefined) ? names : undefined;
}

/** As on import: if any frame's name is taken, all get the sheet's name in front. */
function withFreeNames(pages: Asset[], taken: ReadonlySet<string>): Asset[] {
  const first = pages[0]!;
  const ids = new Set(taken);
  const freeId = ({ id }: Asset): string => {
    const free = unusedName(id, ids);
    ids.add(free);
    return free;
  };
  if (first.font) {
    const name = unusedName(first.font.name, taken);
    return pages.map((page) => ({ ...page, id: freeId(page), font: { ...page.font, name } }));
  }
  if (!first.frames) return pages.map((page) => ({ ...page, id: unusedName(page.id, taken) }));
  const bare = pages.flatMap((page) => frameNamesOf(page).map((name) => withoutPrefix(page, name)));
  let prefix = first.prefix ?? "";
  for (let count = 1; bare.some((name) => taken.has(prefix + name)); count++)
    prefix = `${stemOf(first.sheet ?? first.id)}${count > 1 ? count : ""}/`;
  const rename = (name: string): string => prefix + withoutPrefix(first, name);
  return pages.map((page) => {
    return patched(page, {
      id: freeId(page),
      prefix: prefix || undefined,
      frames: page.frames?.map((frame) => ({ ...frame, name: rename(frame.name) })),
      animations: page.animations?.map((animation) => ({
        ...animation,
        frames: animation.frames.map((frame) => renamedFrame(frame, rename)),
      })),
    });
  });
}

/**
 * `source` with its art under names that it can have beside `own`. Its `assets` are then only those that `own` lacks.
 * `renamed` has the old id of each of those that had to give way to other art of its name.
 */
export function fittedToArt(source: Project, own: readonly Asset[]): { project: Project; renamed: Map<Asset, string> } {
  const taken = new Set(own.flatMap((asset) => [asset.id, ...namesOf(asset)]));
  const names = { frame: new Map<string, string>(), sound: new Map<string, string>(), font: new Map<string, string>() };
  const [assets, renamed] = [[] as Asset[], new Map<Asset, string>()];
  for (const pages of bySheet(source.assets ?? [])) {
    const known = pages.map((page) => namesAmong(own, page));
    const added = known.every(Boolean) ? [] : withFreeNames(pages, taken);
    for (const [index, page] of pages.entries()) {
      const fresh = added[index];
      const now = fresh ? namesOf(fresh) : known[index]!;
      for (const [at, old] of namesOf(page).entries()) names[kindOf(page)].set(old, now[at]!);
      if (!fresh) continue;
      assets.push(fresh);
      for (const name of [fresh.id, ...now]) taken.add(name);
      if (now[0] !== namesOf(page)[0]) renamed.set(fresh, page.id);
    }
  }
  return { project: { ...withArtRenamed(source, (name, kind) => names[kind].get(name) ?? name), assets }, renamed };
}
