import { createPlayer, type Project, type Screen } from "@actionline/core";
import { newPose } from "@actionline/core/scene";
import { frameRateOf } from "../../edits/doc";
import { nodeIndex } from "../../edits/nodes/node-tree";
import { playOptionsOf } from "../../edits/texts/text-options";
import { narrowed } from "../narrow";

export type Dot = [x: number, y: number];

const MOST_DOTS = 600;
/** The runtime bounds each seek, but hundreds of slow ones would keep a core busy for minutes. */
const MOST_SECONDS = 10;

/** Where a node is on each frame between two times, in its parent's pixels. Empty if it stays in one place. */
export function samplePath(question: {
  project: Project;
  node: string;
  from: number;
  to: number;
  screen?: Screen | undefined;
}): Dot[] {
  const { node, from, to, screen } = question;
  const deadline = performance.now() + 1000 * MOST_SECONDS;
  const project = narrowed(question.project, node, ["x", "y"]);
  if (!project) return [];
  const pose = newPose(nodeIndex(project.nodes).get(node)!.node);
  const player = createPlayer(project, { targets: { [node]: pose }, ...playOptionsOf(project), screen });
  const frameRate = frameRateOf({ project, clipIndex: 0 });
  const frames = Math.round((Math.min(to, player.duration) - from) * frameRate);
  // A long path shows every second or third frame, and so keeps its spacing true.
  const stride = Math.ceil(frames / MOST_DOTS) || 1;
  const dots = Array.from({ length: Math.floor(frames / stride) + 1 }, (_, index): Dot => {
    if (performance.now() > deadline) throw new RangeError(`it takes more than ${MOST_SECONDS} s to work out`);
    player.seek(from + (index * stride) / frameRate);
    return [pose.x, pose.y];
  });
  return dots.some(([x, y]) => Math.hypot(x - dots[0]![0], y - dots[0]![1]) > 1) ? dots : [];
}
