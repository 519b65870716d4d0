import type { Action, Asset, Project } from "@actionline/core";
import { frameNamesOf, isSound } from "@actionline/core/authoring";
import { walk } from "../../edits/blocks/blocks";

// A project on its way to a worker, and its blocks on their way back.

const standIns = new WeakMap<Asset[], Asset[]>();

/** An empty asset for each frame and each sound. Lint reads only their names, and the real ones can be megabytes. */
function namesOnly(assets: Asset[]): Asset[] {
  let names = standIns.get(assets);
  if (!names) {
    names = assets.flatMap((asset) =>
      isSound(asset) ? { id: asset.id, uri: ".wav" } : frameNamesOf(asset).map((id) => ({ id, uri: "" })),
    );
    standIns.set(assets, names);
  }
  return names;
}

/** What it takes to play a project. */
export function withoutAssets({
  format,
  version,
  stage,
  editor,
  nodes,
  clips,
  language,
  translations,
}: Project): Project {
  return { format, version, stage, editor, nodes, clips, language, translations };
}

/** What it takes to lint a project. */
export function withAssetNames(project: Project): Project {
  return { ...withoutAssets(project), assets: project.assets && namesOnly(project.assets) };
}

/** Ids are symbol keys, which a copy for a worker loses, so both sides name a block by its place in this list. */
export function listBlocks({ clips }: Pick<Project, "clips">): Action[] {
  return clips.flatMap(({ tracks }) => tracks.flatMap(({ action }) => [...walk(action)]));
}

export function blockNumbers(project: Project): Map<Action, number> {
  return new Map(listBlocks(project).map((action, number) => [action, number]));
}
