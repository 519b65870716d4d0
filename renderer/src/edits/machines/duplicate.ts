import type { Action, Clip } from "@actionline/core";
import { signalsOf } from "@actionline/core/authoring";
import { mapDeep, withNewIds } from "../blocks/blocks";
import { castOf, targetOf, withTargets } from "../clips/cast";
import { type Doc, withProject } from "../doc";
import { withTracksCopied } from "../nodes/copying";
import { withNodesRenamed } from "../nodes/nodes";
import { clipsOfMachine, machinesOf } from "./machines";
import { copyClipNames, hearsFrom, machinesOwnedBy, withClipsRenamed, withMachineCopies } from "./owned";

/**
 * Gives copies of nodes the originals' animation. A machine that their pointer signals drive is copied, with its clips.
 * Any other machine moves the originals and the copies together.
 */
export function withAnimationCopied(before: Doc, grown: Doc, copies: ReadonlyMap<string, string>): Doc {
  const { project } = before;
  const result = withTracksCopied(grown, copies);
  const machines = machinesOwnedBy(project, copies).filter((machine) => hearsFrom(project, machine, copies.keys()));
  if (!machines.length) return result;
  const others = machinesOf(project).filter((machine) => !machines.includes(machine));
  const names = copyClipNames(project.clips, machines, copies);
  const renamed = (id: string): string => copies.get(id) ?? id;
  const reaimed = (action: Action): Action =>
    action.type === "Clip"
      ? withTargets(
          action,
          castOf(project, action.clip).map((inner) => [inner, renamed(targetOf(action, inner))]),
        )
      : action;
  const copied = (clip: Clip): Clip => ({
    ...clip,
    name: names.get(clip.name)!,
    tracks: clip.tracks.map((track) => ({
      ...track,
      target: renamed(track.target),
      action: mapDeep(withNewIds(withNodesRenamed(track.action, renamed, false)), reaimed),
    })),
  });
  const common = new Set(others.flatMap(clipsOfMachine));
  const clips = [
    ...result.project.clips.map((clip, index) =>
      names.has(clip.name) && !common.has(clip.name) ? project.clips[index]! : clip,
    ),
    ...project.clips.filter(({ name }) => names.has(name)).map(copied),
  ];
  const added = machines.map((machine) => withClipsRenamed(machine, names));
  return withMachineCopies(project, withProject(result, { clips }), added, copies, signalsOf(others));
}
