import type { Doc } from "../edits/doc";
import { hasEdgeAt, isAt, meansChannel, type PoseRef, poseBlocks } from "../preview/poses/marks";
import { retimePoses } from "../preview/poses/retime";
import { clock } from "./clock";
import { currentDoc, tryCommit } from "./document";
import { goTo } from "./playback";
import { selectPoses, useSelection } from "./selection";

/** Of `poses`, those that are still there. An edit of blocks can take one away. */
export const existing = (doc: Doc, poses: readonly PoseRef[]): PoseRef[] =>
  poses.filter((pose) =>
    poseBlocks(doc, pose.node).some(({ box, channel }) => meansChannel(pose, channel) && hasEdgeAt(box, pose.time)),
  );

export const selectedPoses = (): PoseRef[] => existing(currentDoc(), useSelection.getState().poses);

export const hasPoses = (): boolean => selectedPoses().length > 0;

export const later = (poses: readonly PoseRef[], seconds: number): PoseRef[] =>
  poses.map((pose) => ({ ...pose, time: pose.time + seconds }));

/** Retimes poses and selects them. The playhead goes to a single pose, and stays on one of several. Gives the reason if they cannot move. */
export function movePoses(poses: readonly PoseRef[], seconds: number): string | undefined {
  const refusal = tryCommit("Retime pose", (doc) => retimePoses(doc, poses, seconds));
  if (refusal) return refusal;
  selectPoses(later(poses, seconds));
  const shown = poses.every(({ time }) => isAt(time, poses[0]!.time))
    ? poses[0]
    : poses.find(({ time }) => isAt(time, clock.time));
  if (shown) goTo(shown.time + seconds);
  return undefined;
}
