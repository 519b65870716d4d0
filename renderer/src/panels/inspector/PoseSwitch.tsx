import { type ReactElement, useMemo } from "react";
import type { Doc } from "../../edits/doc";
import type { Channel } from "../../edits/poses/channels";
import { posingTime } from "../../gestures/pose";
import { deletePoses } from "../../preview/poses/delete-pose";
import { inFirstLap, loopsAround } from "../../preview/poses/loops";
import { arrivalOf, hasEdgeAt, isAt, MOMENT, poseBlocks, sharedEdges } from "../../preview/poses/marks";
import { holdPose } from "../../preview/poses/set-pose";
import { changeEach } from "../../preview/poses/values";
import { commit } from "../../state/document";

/** The time of the pose that a node's channel has at `time`, which in a loop is in the first lap. */
function poseTime(doc: Doc, node: string, channel: Channel, time: number): number | undefined {
  const blocks = poseBlocks(doc, node, channel);
  // At time 0, a block that only begins leaves the node at rest.
  const isPosed = (each: number): boolean =>
    blocks.some(({ box }) => isAt(arrivalOf(box), each) || (each > MOMENT && hasEdgeAt(box, each)));
  return [time, inFirstLap(loopsAround(blocks), time)].find(isPosed);
}

const TEXTS = {
  posed: ["posed here", "Click to delete this pose"],
  animated: ["animated", "Click to keep this value as a pose"],
  rest: ["at rest", "Click to keep this value as a pose"],
};

interface Props {
  doc: Doc;
  nodes: string[];
  channel: Channel;
  time: number;
}

/** Says whether a property is posed at the playhead, animated or at rest, and adds or deletes that pose. */
export function PoseSwitch({ doc, nodes, channel, time }: Props): ReactElement {
  const [first] = nodes as [string];
  const isShared = useMemo(() => sharedEdges(doc, first, channel, 0).length > 0, [doc, first, channel]);
  const isPosed = nodes.every((node) => poseTime(doc, node, channel, time) !== undefined);
  const state = isPosed
    ? "posed"
    : isShared || nodes.some((node) => poseBlocks(doc, node, channel).length)
      ? "animated"
      : "rest";
  function toggle(): void {
    const now = posingTime() ?? 0;
    const poses = nodes.map((node) => ({
      node,
      time: poseTime(doc, node, channel, now) ?? now,
      properties: channel.properties,
    }));
    if (isPosed) commit("Delete pose", (old) => deletePoses(old, poses));
    else commit("Pose here", (old) => changeEach(old, poses, (part, { node }) => holdPose(part, node, channel, now)));
  }
  const [name, action] = TEXTS[state];
  return (
    <button
      type="button"
      className="pose-switch"
      data-state={state}
      aria-label={`The ${channel.name} is ${name}`}
      title={`The ${channel.name} is ${name}. ${action}`}
      onClick={toggle}
    />
  );
}
