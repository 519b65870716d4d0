import { type Doc, Refusal } from "../../edits/doc";
import { familyOf, nodeIndex } from "../../edits/nodes/node-tree";
import { CHANNELS, type Channel, differing, shiftedLike, type Values } from "../../edits/poses/channels";
import { otherSideOf } from "../../edits/poses/sides";
import { runningAt } from "./edges";
import { firstLapTime, holdPose, type Pose, setPoses } from "./set-pose";
import { blocksOf, subjectAt } from "./subject";
import { changeEach, restValues, valuesAt } from "./values";

// A pose is carried over as its difference from rest, so it fits a node that stands elsewhere.

export interface CopiedPose {
  node: string;
  /** From the first pose that was copied. */
  after: number;
  values: Values;
  rest: Values;
}

/** Nodes with all that hangs from them, parents first. */
export const rigOf = (doc: Doc, ids: Iterable<string>): string[] => [
  ...new Set([...ids].flatMap((id) => familyOf(nodeIndex(doc.project.nodes).get(id)!.node))),
];

export function copyPoses(doc: Doc, poses: readonly { node: string; time: number }[]): CopiedPose[] {
  const first = poses.reduce((earliest, { time }) => Math.min(earliest, time), Infinity);
  return poses.map(({ node, time }) => ({
    node,
    after: time - first,
    values: valuesAt(doc, node, time),
    rest: restValues(doc, node),
  }));
}

function fittedTo(doc: Doc, node: string, time: number, { values, rest, node: source }: CopiedPose): Pose {
  const own = restValues(doc, node);
  const fitted = shiftedLike(own, rest, values);
  // Another part has art of its own.
  if (source !== node) Reflect.deleteProperty(fitted, "frame");
  return { node, time, values: source === node && !differing(rest, own).length ? values : fitted };
}

/** A whole pose is a pose of its still parts too, so that posing them at another time leaves this one as it is. */
function withWholePoses(doc: Doc, poses: Pose[]): Doc {
  return changeEach(setPoses(doc, poses), poses, (part, { node, time }) => {
    const isStill = (channel: Channel): boolean => {
      const subject = subjectAt(part, node, channel, time);
      const isMoving = runningAt(part, subject, firstLapTime(part, subject, time)).length > 0;
      return !channel.stepped && blocksOf(part, subject).length > 0 && !isMoving;
    };
    return CHANNELS.filter(isStill).reduce((result, channel) => holdPose(result, node, channel, time), part);
  });
}

/** Pastes onto the nodes that were copied. If none of those is among `onto`, each goes to the node in its place there. */
export function pastePoses(doc: Doc, copied: readonly CopiedPose[], time: number, onto: readonly string[]): Doc {
  const sources = [...new Set(copied.map(({ node }) => node))];
  const isElsewhere = onto.length > 0 && !onto.some((id) => sources.includes(id));
  if (isElsewhere && sources.length > 1 && sources.length !== onto.length)
    throw new Refusal(`The pose is of ${sources.length} nodes, and the selection has ${onto.length}`);
  const poses = copied.flatMap((pose) => {
    const node = isElsewhere ? onto[sources.indexOf(pose.node)]! : pose.node;
    return nodeIndex(doc.project.nodes).has(node) ? fittedTo(doc, node, time + pose.after, pose) : [];
  });
  if (!poses.length) throw new Refusal("The nodes of that pose are not here. Select others to paste it onto");
  return withWholePoses(
    doc,
    poses.toSorted((a, b) => a.time - b.time),
  );
}

const MIRRORED = ["x", "rotation", "skewX", "skewY"];

/** Each part takes the pose of its counterpart. With `mirrors`, left and right in each pose change places as well. */
export function exchangeSides(doc: Doc, poses: readonly { node: string; time: number }[], mirrors: boolean): Doc {
  const ids = [...nodeIndex(doc.project.nodes).keys()];
  const taken = (node: string, source: string, time: number): Pose => {
    const [pose] = copyPoses(doc, [{ node: source, time }]) as [CopiedPose];
    for (const key of mirrors ? MIRRORED : []) pose.values[key] = 2 * Number(pose.rest[key]) - Number(pose.values[key]);
    return fittedTo(doc, node, time, pose);
  };
  const changes = poses.flatMap(({ node, time }) => {
    const other = otherSideOf(node, ids);
    if (other === undefined) return mirrors ? [taken(node, node, time)] : [{ node, time, values: {} }];
    return [taken(node, other, time), taken(other, node, time)];
  });
  if (!mirrors && !poses.some(({ node }) => otherSideOf(node, ids)))
    throw new Refusal("No two of these nodes are a pair. Name them as in legL and legR, or “front arm” and “back arm”");
  return withWholePoses(doc, changes);
}
