import type { Action, Value } from "@actionline/core";
import { fieldOf, isPlain, isWait } from "../../edits/blocks/blocks";
import { lineOf, locate } from "../../edits/blocks/locate";
import { replace, replaceLine } from "../../edits/blocks/replace";
import { offsetValue } from "../../edits/blocks/values";
import { type Doc, patched } from "../../edits/doc";
import { CHANNELS } from "../../edits/poses/channels";
import type { Box } from "../../layout/boxes";
import { boxOf } from "../../layout/rows";
import { addBlock, takeBlocksOut } from "./add-block";
import { isFrom, withFromWrittenOut } from "./edges";
import { cyclesOf, goalsOf } from "./goals";
import { hasEdgeAt, isAt, isHold, MOMENT, meansChannel, type PoseRef } from "./marks";
import { previousPoseTime, reach } from "./reach";
import { setPoses, withoutIdleBlocks } from "./set-pose";
import { blocksOf, boxesOf, isInStartingPose, type Subject, subjectAt } from "./subject";
import { changeEach, restValues } from "./values";

const lengthened = (action: Action, seconds: number): Action =>
  patched(action, { duration: offsetValue(fieldOf(action, "duration") as Value, seconds) });

/** Makes the block that leaves a pose begin at the pose before. It is the one that stays, as it names the pose that stays. */
function joined(doc: Doc, subject: Subject, leaving: Box, arriving: Box | undefined, from: number): Doc {
  const spot = locate(doc, leaving.id);
  const { line, index } = lineOf(spot);
  const before = leaving.parent?.children[index + (leaving.flipped ? 1 : -1)];
  if (
    line.length > 1 &&
    before &&
    (arriving ? before === arriving : isWait(before.action) && isAt(before.start, from))
  ) {
    const kept = leaving.flipped && arriving ? before : leaving;
    const block = lengthened(kept.action, (kept === before ? leaving : before).timing.length * leaving.speed);
    if (line.length === 2 && isPlain(leaving.parent!.action))
      return replace(doc, leaving.parent!.id, [block], "ripple");
    return replaceLine(doc, spot, line.toSpliced(leaving.flipped ? index : index - 1, 2, block), "ripple");
  }
  const without = takeBlocksOut(doc, [leaving.id, ...(arriving ? [arriving.id] : [])], true);
  return addBlock(without, subject, from, leaving.end, (duration) => patched(leaving.action, { duration }));
}

/** Takes out one pose of one channel, after time 0. The poses on either side stay, and one block leads between them. */
export function withoutPose(whole: Doc, subject: Subject, time: number): Doc {
  const touches = (box: Box): boolean => hasEdgeAt(box, time);
  const instants = boxesOf(whole, subject).filter((box) => touches(box) && !box.timing.length);
  if (subject.channel.stepped)
    return takeBlocksOut(
      whole,
      instants.map(({ id }) => id),
    );
  const cycles = cyclesOf(whole, subject, undefined);
  const goals = goalsOf(whole, subject, cycles).filter(
    (goal) =>
      !isAt(goal.time, time) &&
      !cycles.some(({ end, until }) => goal.time > end + MOMENT && goal.time < until + MOMENT),
  );
  const doc = boxesOf(whole, subject)
    .filter((box) => touches(box) && isFrom(box) && box.timing.length)
    .reduce((result, { id }) => withFromWrittenOut(result, subject, boxOf(result, id)!), whole);
  const jumps = boxesOf(doc, subject).filter((box) => touches(box) && !box.timing.length);
  const bare = takeBlocksOut(
    doc,
    jumps.map(({ id }) => id),
  );
  const arriving = blocksOf(bare, subject).findLast(({ box }) => isAt(box.end, time));
  const leaving = boxesOf(bare, subject).findLast(({ start }) => isAt(start, time));
  const arrival = arriving && !isHold(arriving) ? arriving.box : undefined;
  const holds = blocksOf(bare, subject).filter((block) => isHold(block) && touches(block.box));
  const result = leaving
    ? joined(bare, subject, leaving, arrival, arrival?.start ?? previousPoseTime(bare, subject, time))
    : takeBlocksOut(bare, arrival ? [arrival.id] : holds.map(({ box }) => box.id));
  return withoutIdleBlocks(reach(result, subject, goals), subject);
}

/** Deletes poses. At time 0 that gives the node its rest pose back. */
export function deletePoses(doc: Doc, poses: readonly PoseRef[]): Doc {
  const channelsOf = (pose: PoseRef) => CHANNELS.filter((channel) => meansChannel(pose, channel));
  const later = poses.filter(({ time }) => time > MOMENT).toSorted((a, b) => b.time - a.time);
  const thinned = changeEach(doc, later, (part, pose) =>
    channelsOf(pose).reduce((result, channel) => {
      const subject = subjectAt(result, pose.node, channel, pose.time);
      const isPosed = blocksOf(result, subject).some(({ box }) => hasEdgeAt(box, pose.time));
      return isPosed ? withoutPose(result, subject, pose.time) : result;
    }, part),
  );
  const starts = poses
    .filter(({ time }) => time <= MOMENT)
    .flatMap((pose) =>
      channelsOf(pose).flatMap((channel) => {
        const blocks = boxesOf(thinned, subjectAt(thinned, pose.node, channel, 0)).filter(isInStartingPose);
        return blocks.length
          ? { node: pose.node, time: 0, channel, blocks, values: restValues(thinned, pose.node, channel) }
          : [];
      }),
    );
  const rested = setPoses(
    thinned,
    starts.filter(({ channel }) => !channel.stepped),
  );
  return takeBlocksOut(
    rested,
    starts.flatMap(({ blocks }) => blocks.map(({ id }) => id)),
  );
}
