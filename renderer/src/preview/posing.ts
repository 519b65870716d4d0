import type { SceneNode } from "@actionline/core";
import type { BlockId } from "../edits/blocks/blocks";
import { roundedFinely } from "../edits/blocks/values";
import { type Doc, patched } from "../edits/doc";
import { nodeIndex } from "../edits/nodes/node-tree";
import { updateNode } from "../edits/nodes/nodes";
import { editNode } from "../edits/nodes/rest-pose";
import { channelOfProperty, type Values } from "../edits/poses/channels";
import { secondsText } from "../layout/labels";
import { isFrom } from "./poses/edges";
import { arrivalOf, isAt, isHold, MOMENT, poseBlocks } from "./poses/marks";
import { setPoses } from "./poses/set-pose";
import { restValues, valuesAt } from "./poses/values";
import { turner } from "./turning";

// What the stage's handles change: the rest pose in Setup, and a pose in Animate.

/** An offset, an angle with a 0 after it, two factors, or a growth in pixels and the size that it is from. */
export type Amount = [number, number];

export type Change = "move" | "rotate" | "scale" | "width" | "height";

const changesNothing = (change: Change, [first, second]: Amount): boolean =>
  (change === "width" || change === "height" ? [first] : [first, second]).every(
    (value) => value === (change === "scale" ? 1 : 0) || Number.isNaN(value),
  );

const plus = (value: Values[string] | undefined, amount: number): number => roundedFinely(Number(value) + amount);

const times = (value: Values[string] | undefined, factor: number): number =>
  factor === 1 ? Number(value) : Number((Number(value) * factor).toFixed(3)) + 0;

const CHANGES: Record<Change, { property: string; values(now: Values, amount: Amount): Values }> = {
  move: { property: "x", values: ({ x, y }, [dx, dy]) => ({ x: plus(x, dx), y: plus(y, dy) }) },
  rotate: { property: "rotation", values: ({ rotation }, [angle]) => ({ rotation: plus(rotation, angle) }) },
  scale: {
    property: "scaleX",
    values: (now, [x, y]) => ({ scaleX: times(now.scaleX, x), scaleY: times(now.scaleY, y) }),
  },
  width: { property: "width", values: (_, [growth, size]) => ({ width: Math.max(1, plus(size, growth)) }) },
  height: { property: "height", values: (_, [growth, size]) => ({ height: Math.max(1, plus(size, growth)) }) },
};

export interface Poser {
  /** The time at which the change shows in full. */
  time: number;
  /** It takes an amount for each node. */
  apply(doc: Doc, amounts: Amount[], shiftLater?: boolean): Doc;
  /** What is being changed, for the animator. */
  text: string;
  /** What else the animator should know, about a change of the first node. */
  note(amount: Amount, shiftLater?: boolean): string | undefined;
}

/** A Tween would start from 0 on a node that takes its size from its image, so the node is given that size. */
export const withOwnSize = (doc: Doc, id: string, side: "width" | "height", size: number): Doc =>
  nodeIndex(doc.project.nodes).get(id)!.node[side] === undefined ? updateNode(doc, id, { [side]: size }) : doc;

/** With no `playhead` it changes the rest pose. With a block `selected`, it poses that block's end, or a From's start. */
export function poser(
  doc: Doc,
  nodes: string[],
  change: Change,
  playhead?: number,
  selected?: ReadonlySet<BlockId>,
): Poser {
  const { property, values } = CHANGES[change];
  const changed = (amounts: Amount[]): [string, Amount][] =>
    nodes.flatMap((node, index) => (changesNothing(change, amounts[index]!) ? [] : [[node, amounts[index]!]]));
  if (playhead === undefined) {
    const atRest = (result: Doc, [id, amount]: [string, Amount]): Doc =>
      editNode(result, id, (node): SceneNode => patched(node, values(restValues(result, id), amount)));
    return {
      time: 0,
      text: "Rest pose",
      note: () => undefined,
      apply: (old, amounts) => changed(amounts).reduce(atRest, old),
    };
  }
  const channel = channelOfProperty(property)!;
  const boxes = poseBlocks(doc, nodes[0] ?? "", channel).flatMap((each) => (isHold(each) ? [] : each.box));
  const block = boxes.find(({ id }) => selected?.has(id));
  const time = !block ? playhead : isFrom(block) ? block.clock(0) : arrivalOf(block);
  const arrival = boxes.findLast((box) => isAt(arrivalOf(box), time));
  const { action } = arrival ?? {};
  const turn =
    action?.type === "RotateTo" && typeof action.angle === "number" && time
      ? turner(doc, arrival!, action.angle)
      : undefined;
  const hasLater = boxes.some(({ end }) => end > time + MOMENT);
  return {
    time,
    text: block
      ? `${isFrom(block) ? "Start" : "End"} of ${block.action.type}`
      : time < MOMENT
        ? "Starting pose of this clip"
        : `Pose at ${secondsText(time)}`,
    note: ([angle], shiftLater) =>
      turn?.(angle).note ?? (hasLater ? (shiftLater ? "Later poses follow" : "Alt shifts later poses too") : undefined),
    apply(old, amounts, shiftLater) {
      const items = changed(amounts);
      const isSize = change === "width" || change === "height";
      const ready = isSize ? items.reduce((result, [id, [, size]]) => withOwnSize(result, id, change, size), old) : old;
      const poses = items.map(([node, amount]) => ({
        node,
        time,
        values: values(valuesAt(old, node, time, channel), amount),
      }));
      return setPoses(ready, poses, { shiftLater, block: block?.id });
    },
  };
}
