import type { Action, Asset, SceneNode } from "@actionline/core";
import { frameNamesOf, isSound } from "@actionline/core/authoring";
import { fontsAmong } from "../assets/fonts";
import { type Doc, patched, unusedName, withProject } from "../doc";
import { nodeIndex } from "../nodes/node-tree";
import { mapDeep, walk } from "./blocks";

// The sounds, images and fonts that go from project to project with a preset.

export interface PresetAsset {
  /** Its data is embedded. */
  asset: Asset;
  /** The file that the data came from, so that a project which links to it does not get a second copy. */
  link?: string | undefined;
}

/** Of a sheet, only the frames that the blocks and their templates show. */
export function assetsNamedBy({ project }: Doc, root: Action, templates: SceneNode[] = []): Asset[] {
  const actions = [...walk(root)];
  const sounds = new Set(actions.flatMap((action) => (action.type === "Sound" ? action.asset : [])));
  const shown = new Set<unknown>(
    actions
      .flatMap((action) => (action.type === "Animate" ? action.frames : []))
      .map((frame) => (typeof frame === "object" && "frame" in frame ? frame.frame : frame)),
  );
  const nodes = [...nodeIndex(templates).values()].map(({ node }) => node);
  for (const { frame } of nodes) shown.add(frame);
  function isNamed(asset: Asset): boolean {
    if (asset.font) return nodes.some(({ font }) => font === asset.font!.name);
    return isSound(asset) ? sounds.has(asset.id) : frameNamesOf(asset).some((name) => shown.has(name));
  }
  return (project.assets ?? [])
    .filter(isNamed)
    .map((asset) =>
      patched(asset, { frames: asset.frames?.filter(({ name }) => shown.has(name)), animations: undefined }),
    );
}

function copyIn(assets: Asset[], { asset, link }: PresetAsset): Asset | undefined {
  const copies = assets.filter(({ uri }) => uri === asset.uri || uri === link);
  return copies.find(({ id }) => id === asset.id) ?? copies[0];
}

/** A sound is added unless the project has that very sound. A frame or a font is added unless the project has one of its name. */
export function withPresetAssets(doc: Doc, carried: PresetAsset[]): Doc {
  const assets = [...(doc.project.assets ?? [])];
  const fonts = fontsAmong(assets);
  for (const each of carried) {
    const { asset } = each;
    const names = new Set(assets.flatMap(frameNamesOf));
    const isKnown = asset.font ? fonts.has(asset.font.name) : frameNamesOf(asset).every((name) => names.has(name));
    if (isSound(asset) ? copyIn(assets, each) : isKnown) continue;
    const id = unusedName(asset.id, [...assets.map((other) => other.id), ...names]);
    assets.push(patched(asset, { id, frames: asset.frames?.filter(({ name }) => !names.has(name)) }));
  }
  return assets.length > (doc.project.assets?.length ?? 0) ? withProject(doc, { assets }) : doc;
}

/** The project may know a preset's sound by another name. */
export function withSoundsNamed({ project }: Doc, root: Action, carried: PresetAsset[]): Action {
  return mapDeep(root, (action) => {
    if (action.type !== "Sound") return action;
    const own = carried.find(({ asset }) => asset.id === action.asset);
    return { ...action, asset: (own && copyIn(project.assets ?? [], own)?.id) ?? action.asset };
  });
}
