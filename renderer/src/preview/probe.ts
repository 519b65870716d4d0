import { createPlayer, type FullPose, type Player, type Project } from "@actionline/core";
import { newPose, propertyOf } from "@actionline/core/scene";
import { type BlockId, idOf } from "../edits/blocks/blocks";
import { converted } from "../edits/blocks/convert";
import { ancestorsOf, emitsAround, locate } from "../edits/blocks/locate";
import { updateBlocks } from "../edits/blocks/replace";
import { clipOf, type Doc, Refusal } from "../edits/doc";
import { nodeIndex } from "../edits/nodes/node-tree";
import { playOptionsOf } from "../edits/texts/text-options";
import { assertValid } from "../edits/validate";
import type { Box } from "../layout/boxes";
import { boxOf, trackLayouts } from "../layout/rows";
import { groupProject, groupTracks } from "./groups";

// Edits that have to play the clip to know what to write.

/** A project whose first clip plays a node as the whole clip does, and leaves out what has no part in that. */
export function projectAround(doc: Doc, node: string): Project {
  const groups = [...groupTracks(doc, clipOf(doc).tracks).values()];
  const own = groups.find(({ nodes }) => nodes.some(({ id }) => id === node));
  return groupProject(doc, own ?? { tracks: [], clips: [], nodes: [nodeIndex(doc.project.nodes).get(node)!.node] });
}

export const playerFor = (doc: Doc, node: string): Player =>
  createPlayer(projectAround(doc, node), { ...playOptionsOf(doc.project) });

export function poseAt(doc: Doc, node: string, time: number): FullPose {
  const player = playerFor(doc, node);
  player.seek(time);
  return player.pose(node);
}

/** The pose that a leaf starts from, the first time that it runs. */
export function startPoseOf(doc: Doc, id: BlockId): FullPose {
  const { timing, clock } = boxOf(doc, id)!;
  if (timing.part) return newPose({ id: timing.node });
  const spot = locate(doc, id);
  if (emitsAround(spot).length)
    throw new Refusal(
      `Each copy of an Emit may start this ${spot.action.type} from another pose, so no numbers suit them all`,
    );
  // Whatever comes next in its Sequences may act at this same time, but only after the leaf has looked.
  const later = [spot, ...ancestorsOf(spot)].flatMap(({ parent, index }) =>
    parent?.action.type === "Sequence" ? parent.action.children.slice(index + 1).map(idOf) : [],
  );
  return poseAt(
    updateBlocks(doc, [id, ...later], (action) => ({ ...action, disabled: true })),
    timing.node,
    clock(0),
  );
}

function playsTheSame(before: Doc, after: Doc, box: Box): boolean {
  const { node, drives } = box.timing;
  const [one, other] = [playerFor(before, node), playerFor(after, node)];
  const end = 3 * Math.max(...trackLayouts(before).map(({ extent }) => extent));
  const across = (from: number, to: number): number[] =>
    Array.from({ length: 97 }, (_, i) => from + ((to - from) * i) / 96);
  return [...across(box.start, box.end), ...across(0, end)].every((time) => {
    one.seek(time);
    other.seek(time);
    const [a, b] = [one.pose(node), other.pose(node)];
    return [...drives, "x", "y"].every((field) => {
      const apart = Math.abs(Number(a[field]) - Number(b[field]));
      return (propertyOf(field).wrap ? Math.min(apart % 360, 360 - (apart % 360)) : apart) < 1e-5;
    });
  });
}

/** Turns a By block into a To, or back. Refuses where no numbers would keep the motion. */
export function convertBlock(doc: Doc, id: BlockId): Doc {
  const replacement = converted(locate(doc, id).action, () => startPoseOf(doc, id));
  const result = updateBlocks(doc, [id], () => replacement);
  assertValid(doc.project, result.project);
  const shared = ancestorsOf(locate(doc, id)).some(({ action }) => action.type === "Stagger");
  if (shared || !playsTheSame(doc, result, boxOf(doc, id)!)) {
    throw new Refusal(`No ${replacement.type} plays the same here: this block does not always start from one pose`);
  }
  return result;
}
