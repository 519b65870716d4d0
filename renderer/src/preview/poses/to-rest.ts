import { roundedFinely } from "../../edits/blocks/values";
import { type Doc, patched } from "../../edits/doc";
import { editNode } from "../../edits/nodes/rest-pose";
import { takeBlocksOut } from "./add-block";
import { type PoseBlock, poseBlocks } from "./marks";
import { isInStartingPose } from "./subject";
import { valuesAt } from "./values";

/** The blocks of a starting pose that nothing later changes. They lay a node out, where others begin an entrance. */
export const layoutBlocks = (doc: Doc, node: string): PoseBlock[] =>
  poseBlocks(doc, node).filter(({ channel }) =>
    poseBlocks(doc, node, channel).every(({ box }) => isInStartingPose(box)),
  );

/** For a scene that was laid out in Animate: what this clip only lays out becomes true of every clip. */
export function withLayoutAtRest(doc: Doc, nodes: readonly string[]): Doc {
  return nodes.reduce((result, node) => {
    const blocks = layoutBlocks(result, node);
    const entries = blocks.flatMap(({ channel }) => Object.entries(valuesAt(result, node, 0, channel)));
    const rest = entries.map(([key, value]) => [key, typeof value === "number" ? roundedFinely(value) : value]);
    const bare = takeBlocksOut(
      result,
      blocks.map(({ box }) => box.id),
    );
    return blocks.length ? editNode(bare, node, (old) => patched(old, Object.fromEntries(rest))) : result;
  }, doc);
}
