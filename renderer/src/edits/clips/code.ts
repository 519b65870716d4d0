import type { Action, Clip, SceneNode } from "@actionline/core";
import { type BlockId, idOf, mapDeep, withNewIds } from "../blocks/blocks";
import { insert, type Place } from "../blocks/insert";
import { clipOf, type Doc, patched, unusedName, withClip, withProject } from "../doc";
import { isStartingPose } from "../poses/starting-pose";
import { reachOf } from "./reach";

/** Clips that were read from code, and the nodes that they may need. */
export interface Import {
  clips: Clip[];
  nodes: SceneNode[];
  /** When the first clip's tracks start in the clip being edited. Without it, that is a new clip like the others. */
  time: number | undefined;
  /** Where a lone track goes instead. */
  place?: Place | undefined;
}

export const nodesOf = (clips: Clip[]): Set<string> =>
  new Set(clips.flatMap(({ tracks }) => tracks.flatMap(({ target, action }) => [target, ...reachOf(action).nodes])));

/** Later in a clip, those blocks are a pose like any other. */
const withoutStartingPose = (root: Action): Action =>
  mapDeep(root, (action) => (isStartingPose(action) ? patched(action, { name: undefined }) : action));

export function importClips(doc: Doc, { clips, nodes, time, place }: Import): [Doc, BlockId[]] {
  const needed = nodesOf(clips);
  const copies = clips.map((clip) => ({
    ...clip,
    tracks: clip.tracks.map((track) => ({
      ...track,
      action: withNewIds(time && clip === clips[0] ? withoutStartingPose(track.action) : track.action),
    })),
  }));
  const merged = time === undefined ? undefined : copies.shift();
  const all = [...doc.project.clips];
  for (const clip of copies)
    all.push({
      ...clip,
      name: unusedName(
        clip.name,
        all.map(({ name }) => name),
      ),
    });
  let result = withProject(doc, {
    nodes: [...doc.project.nodes, ...nodes.filter(({ id }) => needed.has(id))],
    clips: all,
  });
  if (!merged) return [{ ...result, clipIndex: doc.project.clips.length }, []];
  // A parameter that the clip has already keeps its value.
  if (merged.params) result = withClip(result, { params: { ...merged.params, ...clipOf(doc).params } });
  for (const { target, action } of merged.tracks) {
    result = insert(result, (merged.tracks.length === 1 && place) || { kind: "track", node: target, offset: time! }, [
      action,
    ]);
  }
  return [result, merged.tracks.map(({ action }) => idOf(action))];
}
