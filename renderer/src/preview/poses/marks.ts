import type { SceneNode } from "@actionline/core";
import type { Timing } from "@actionline/core/authoring";
import { hasItems, isWait } from "../../edits/blocks/blocks";
import type { Doc } from "../../edits/doc";
import { type Channel, channelOf } from "../../edits/poses/channels";
import { forRecent } from "../../edits/recent";
import type { Box, TrackLayout } from "../../layout/boxes";
import { trackLayouts } from "../../layout/rows";

// A pose is not stored: it is a time at which a node's blocks begin or end.

/** Times this close are one pose. */
export const MOMENT = 1e-6;

export const isAt = (one: number, other: number): boolean => Math.abs(one - other) < MOMENT;

export const hasEdgeAt = ({ start, end }: Box, time: number): boolean => isAt(start, time) || isAt(end, time);

/** An ease or a reversal bends the time of all that is inside it. */
export const isBent = ({ timing }: Box): boolean => !!timing.unease || timing.reversed;

/** A block that poses one node and no other. A wait that ends a row of them holds the pose, and counts too. */
export interface PoseBlock {
  box: Box;
  node: string;
  channel: Channel;
}

export const isHold = ({ box }: PoseBlock): boolean => isWait(box.action);

/** The time that a block's numbers lead to. Backwards, that is its left edge. */
export const arrivalOf = ({ flipped, start, end }: Box): number => (flipped ? start : end);

const known = new WeakMap<TrackLayout, PoseBlock[]>();

function poseBlocksOf(layout: TrackLayout): PoseBlock[] {
  let blocks = known.get(layout);
  if (!blocks) {
    const visit = (box: Box, index: number): PoseBlock[] => {
      const { action, parent, timing } = box;
      if (box.off || box.never || hasItems(action)) return [];
      if (box.shape === "container") return box.children.flatMap(visit);
      const holds = isWait(action) && parent?.action.type === "Sequence" && index && parent.children.at(-1) === box;
      const channel = channelOf(holds ? parent.children[index - 1]!.action : action);
      return channel ? [{ box, node: timing.node, channel }] : [];
    };
    known.set(layout, (blocks = visit(layout.root, 0)));
  }
  return blocks;
}

/** In the order of the graph. */
export const poseBlocksByNode = forRecent((doc: Doc): ReadonlyMap<string, PoseBlock[]> => {
  const byNode = new Map<string, PoseBlock[]>();
  for (const layout of trackLayouts(doc)) {
    for (const block of poseBlocksOf(layout)) if (!byNode.get(block.node)?.push(block)) byNode.set(block.node, [block]);
  }
  return byNode;
});

export const poseBlocks = (doc: Doc, node: string, channel?: Channel): PoseBlock[] =>
  (poseBlocksByNode(doc).get(node) ?? []).filter((block) => !channel || block.channel === channel);

export function distinctTimes(times: number[]): number[] {
  const distinct: number[] = [];
  for (const time of new Float64Array(times).sort())
    if (Number.isFinite(time) && !(distinct.length && isAt(time, distinct.at(-1)!))) distinct.push(time);
  return distinct;
}

export const edgesOf = (blocks: PoseBlock[]): number[] =>
  distinctTimes(blocks.flatMap(({ box }) => [box.start, box.end]));

/** A node's pose at a time, or only some properties of it. */
export interface PoseRef {
  node: string;
  time: number;
  properties?: string[] | undefined;
}

export interface Mark extends PoseRef {
  channels: Channel[];
  /** A block leads to it. Otherwise the node only holds an earlier pose until then. */
  arrives: boolean;
}

export function marksOf(doc: Doc, node: string): Mark[] {
  const edges = poseBlocks(doc, node).flatMap((block) =>
    [block.box.start, block.box.end].map((time) => ({ time, block })),
  );
  const marks: Mark[] = [];
  for (const { time, block } of edges.sort((a, b) => a.time - b.time)) {
    if (!marks.length || !isAt(marks.at(-1)!.time, time)) marks.push({ node, time, channels: [], arrives: false });
    const mark = marks.at(-1)!;
    if (!mark.channels.includes(block.channel)) mark.channels.push(block.channel);
    mark.arrives ||= !isHold(block) && isAt(arrivalOf(block.box), time);
  }
  return marks;
}

export const meansChannel = ({ properties }: PoseRef, channel: Channel): boolean =>
  !properties || channel.properties.some((property) => properties.includes(property));

/** The blocks that lead to these poses. */
export const arrivalsOf = (doc: Doc, poses: readonly PoseRef[]): Box[] =>
  poses.flatMap((pose) =>
    poseBlocks(doc, pose.node).flatMap((block) =>
      !isHold(block) && meansChannel(pose, block.channel) && isAt(arrivalOf(block.box), pose.time) ? block.box : [],
    ),
  );

/** Every node's pose at a time. */
export const posesAt = (doc: Doc, time: number): PoseRef[] =>
  [...poseBlocksByNode(doc)].flatMap(([node, blocks]) =>
    blocks.some(({ box }) => hasEdgeAt(box, time)) ? { node, time } : [],
  );

const edgesOfTrack = new WeakMap<TrackLayout, number[]>();

/** The times at which any node has a pose. */
export function columnsOf(doc: Doc): number[] {
  const times: number[] = [];
  for (const layout of trackLayouts(doc)) {
    if (!edgesOfTrack.has(layout)) edgesOfTrack.set(layout, edgesOf(poseBlocksOf(layout)));
    for (const time of edgesOfTrack.get(layout)!) times.push(time);
  }
  return distinctTimes(times);
}

/** When a Stagger or a Clip starts and stops driving a channel of a node. Of a loop, only the laps that matter at `near`. */
export function sharedEdges(doc: Doc, node: string, channel: Channel, near: number): number[] {
  const edgesIn = (timing: Timing, clock: (own: number) => number): number[] => {
    const { action, parts, length, period, laps, reversed, unease } = timing;
    if (action.disabled || !laps || action.type === "Emit") return [];
    if (!parts.length) return timing.node === node && channelOf(action) === channel ? [clock(0), clock(length)] : [];
    const lap = laps > 1 && period ? Math.max(0, Math.floor((near - clock(0)) / period)) : 0;
    const inside = (time: number): number => clock(reversed ? length - time : (unease?.(time) ?? time));
    return [...new Set([0, lap, lap + 1, laps - 1])]
      .filter((each) => each < laps)
      .flatMap((each) =>
        parts
          .filter(({ start }) => start < Infinity)
          .flatMap((part) => edgesIn(part, (own) => inside((each && each * period) + part.start + own))),
      );
  };
  const visit = (box: Box): number[] => {
    if (box.off || box.never || box.action.type === "Emit") return [];
    const isShared = box.action.type === "Stagger" || box.action.type === "Clip";
    return isShared ? edgesIn(box.timing, box.clock) : box.children.flatMap(visit);
  };
  return distinctTimes(trackLayouts(doc).flatMap(({ root }) => visit(root)));
}

/** A panel is resized where others are scaled. On any other node, the size is part of its look until a block drives it. */
export const posesSize = (doc: Doc, node: SceneNode): boolean =>
  node.kind === "panel" || poseBlocks(doc, node.id).some(({ channel }) => /^(width|height)$/.test(channel.name));
