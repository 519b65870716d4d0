import type { BlockId } from "../../edits/blocks/blocks";
import type { Doc } from "../../edits/doc";
import type { Channel } from "../../edits/poses/channels";
import { isStartingPose } from "../../edits/poses/starting-pose";
import type { Box } from "../../layout/boxes";
import { ancestorsOf } from "../../layout/retime";
import { loopsAround } from "./loops";
import { isAt, isHold, MOMENT, type PoseBlock, poseBlocks, sharedEdges } from "./marks";

/** One channel of one node, with what was found out about it before an edit began. */
export interface Subject {
  node: string;
  channel: Channel;
  /** The Repeats that drive it, outermost first. */
  loops: BlockId[];
  /** When a Stagger or a Clip starts and stops driving it. */
  shared: number[];
  /** More times at which it is to stay as it is. */
  keyPoses: number[];
  /** Blocks that the edit leaves alone, and whose edges are no poses to it. */
  background: ReadonlySet<BlockId>;
}

export const isInStartingPose = ({ parent, start }: Box): boolean =>
  !start && !!parent && isStartingPose(parent.action);

/** A loop and a block beside it, such as a hover and an entrance, are two motions. A pose is for the block while that runs. */
function backgroundAt(blocks: PoseBlock[], time: number): Box[] {
  return loopsAround(blocks).flatMap((loop) => {
    const boxes = blocks.filter((block) => !isHold(block)).map(({ box }) => box);
    const isMember = (box: Box): boolean => ancestorsOf(box).includes(loop);
    const beside = boxes.filter(
      (box) => !isMember(box) && box.timing.length && box.start < loop.end - MOMENT && box.end > loop.start + MOMENT,
    );
    const isForBlock = beside.some(({ start, end }) => time > start - MOMENT && time < end + MOMENT);
    const isForLoop = !isForBlock && time > loop.start - MOMENT && time < loop.end + MOMENT;
    if (isForLoop || !beside.length) return beside;
    return blocks.map(({ box }) => box).filter(isMember);
  });
}

export function subjectAt(doc: Doc, node: string, channel: Channel, time: number): Subject {
  const all = poseBlocks(doc, node, channel);
  const aside = new Set(backgroundAt(all, time).map(({ id }) => id));
  // Of two loops side by side, each would leave the pose to the other. The later one takes it.
  const last = loopsAround(all).at(-1);
  if (last && all.every(({ box }) => aside.has(box.id) || isAt(box.end, 0)))
    for (const { box } of all) if (ancestorsOf(box).includes(last)) aside.delete(box.id);
  return {
    node,
    channel,
    loops: loopsAround(all.filter(({ box }) => !aside.has(box.id))).map(({ id }) => id),
    shared: sharedEdges(doc, node, channel, time),
    keyPoses: [],
    background: aside,
  };
}

export const blocksOf = (doc: Doc, { node, channel, background }: Subject): PoseBlock[] =>
  poseBlocks(doc, node, channel).filter(({ box }) => !background.has(box.id));

/** Its blocks that are no waits. */
export const boxesOf = (doc: Doc, subject: Subject): Box[] =>
  blocksOf(doc, subject).flatMap((block) => (isHold(block) ? [] : block.box));
