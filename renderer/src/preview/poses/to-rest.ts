import { roundedFinely } from "../../edits/blocks/values";
import { type Doc, patched } from "../../edits/doc";
import { editNode } from "../../edits/nodes/rest-pose";
import { takeBlocksOut } from "./add-block";
import { poseBlocks } from "./marks";
import { isInStartingPose } from "./subject";
import { valuesAt } from "./values";

/** For a scene that was laid out in Animate: what this clip's starting pose says becomes true of every clip. */
export function withStartingPoseAtRest(doc: Doc, nodes: readonly string[]): Doc {
  return nodes.reduce((result, node) => {
    const blocks = poseBlocks(result, node).filter(({ box }) => isInStartingPose(box));
    const entries = blocks.flatMap(({ channel }) => Object.entries(valuesAt(result, node, 0, channel)));
    const rest = entries.map(([key, value]) => [key, typeof value === "number" ? roundedFinely(value) : value]);
    const bare = takeBlocksOut(
      result,
      blocks.map(({ box }) => box.id),
    );
    return blocks.length ? editNode(bare, node, (old) => patched(old, Object.fromEntries(rest))) : result;
  }, doc);
}
