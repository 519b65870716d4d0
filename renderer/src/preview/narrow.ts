import type { Action, Project } from "@actionline/core";
import { ACTIONS, type Timing, trackTimer } from "@actionline/core/authoring";
import { mapDeep } from "../edits/blocks/blocks";
import { seedOf } from "../edits/doc";

export const leavesOf = (timing: Timing): Timing[] =>
  timing.drives.length ? [timing] : timing.parts.flatMap(leavesOf);

/** The leaves of the first clip that drive a property, once for each node that they run on. */
function driversOf(project: Project): Timing[] {
  const clip = project.clips[0]!;
  const time = trackTimer(project, clip, seedOf(project));
  const earlier = new Map<string, number>();
  return clip.tracks.flatMap((track) => {
    const nth = earlier.get(track.target) ?? 0;
    earlier.set(track.target, nth + 1);
    return leavesOf(time(track, nth));
  });
}

/**
 * A project whose first clip plays these properties of some nodes as before, and as little else as it can, so that a
 * slow property does not cost the others their answer. Undefined if nothing drives them.
 */
export function narrowed(project: Project, nodes: string | string[], properties: string[]): Project | undefined {
  const drivers = driversOf(project);
  const related = drivers.filter(({ drives }) => drives.some((each) => properties.includes(each)));
  const wanted = new Set([nodes].flat());
  const own = related.filter(({ node }) => wanted.has(node));
  // A RemoveSelf stops tracks, and removes the nodes under its own too.
  const removals = drivers.filter(({ drives }) => drives.includes("removed"));
  if (!own.length && !removals.length) return undefined;
  const follows = own.some(({ action }) => ACTIONS.get(action.type)!.curve === "follow");
  const idle = new Set(drivers.map(({ action }) => action));
  for (const { action } of [...(follows ? related : own), ...removals]) idle.delete(action);
  // A disabled block keeps its time and its random draws, which a deleted one would not.
  const silenced = (action: Action): Action => (idle.has(action) ? { ...action, disabled: true } : action);
  const clips = project.clips.map((clip) => ({
    ...clip,
    tracks: clip.tracks.map((track) => ({ ...track, action: mapDeep(track.action, silenced) })),
  }));
  return { ...project, clips };
}
