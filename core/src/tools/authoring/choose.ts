import type { Action } from "../../model/action.js";
import { machinesOf } from "../../model/machine.js";
import { type Asset, type Clip, frameNamesOf, isSound, type Project } from "../../model/project.js";
import { unknownName } from "../../model/suggest.js";
import { actionsIn, nodesIn } from "./walk.js";

/** Undefined stands for a frame that a parameter names. */
function framesShownBy(action: Action): (string | undefined)[] {
  if (action.type !== "Animate") return [];
  return action.frames.map((entry) => {
    const name = typeof entry === "object" && !("param" in entry) ? entry.frame : entry;
    return typeof name === "string" ? name : undefined;
  });
}

/** Tells whether the nodes or these clips need an asset. A game may give a parameter any frame. */
function neededBy({ nodes }: Project, clips: Clip[]): (asset: Asset) => boolean {
  const actions = actionsIn(clips);
  const frames = new Set([...nodesIn(nodes).map(({ frame }) => frame ?? null), ...actions.flatMap(framesShownBy)]);
  const sounds = new Set(actions.flatMap((action) => (action.type === "Sound" ? [action.asset] : [])));
  return (asset) =>
    isSound(asset)
      ? sounds.has(asset.id)
      : frames.has(undefined) || frameNamesOf(asset).some((name) => frames.has(name));
}

/** The named clips, followed by those that they play. */
export function withPlayedClips({ clips }: Project, names: readonly string[]): Clip[] {
  const byName = new Map(clips.map((clip) => [clip.name, clip]));
  for (const name of names) if (!byName.has(name)) throw new Error(unknownName("clip", name, byName.keys()));
  const chosen = new Set(clips.filter(({ name }) => names.includes(name)));
  // A set's loop also visits what is added on the way.
  for (const clip of chosen) {
    for (const action of actionsIn([clip])) if (action.type === "Clip") chosen.add(byName.get(action.clip)!);
  }
  return [...chosen];
}

/**
 * The project with only the named clips and those that they play, and without the assets that only the others use.
 * A machine stays if all its clips do.
 * @throws {Error} for an unknown name.
 */
export function chooseClips(project: Project, names: readonly string[]): Project {
  const clips = withPlayedClips(project, names);
  const [isNeeded, wasNeeded] = [neededBy(project, clips), neededBy(project, project.clips)];
  const assets = project.assets?.filter((asset) => isNeeded(asset) || !wasNeeded(asset));
  const kept = new Set<unknown>([undefined, ...clips.map(({ name }) => name)]);
  const all = machinesOf(project);
  const machines = all.filter(({ states }) => states.every(({ clip }) => kept.has(clip)));
  return { ...project, clips, ...(all.length > 0 && { machines }), ...(assets && { assets }) };
}
