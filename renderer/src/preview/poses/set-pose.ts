import type { BlockId } from "../../edits/blocks/blocks";
import { fieldOf } from "../../edits/blocks/blocks";
import { type Doc, Refusal } from "../../edits/doc";
import { CHANNELS, type Channel, differing, looksAlike, shiftedLike, type Values } from "../../edits/poses/channels";
import type { Box } from "../../layout/boxes";
import { boxOf } from "../../layout/rows";
import { addBlock, takeBlocksOut } from "./add-block";
import { cutAt, openerOf, runningAt } from "./edges";
import { type Cycle, cyclesOf, type Goal, goalsOf, valuesFor } from "./goals";
import { inFirstLap, type Lap, lapOf } from "./loops";
import { edgesOf, isAt, MOMENT } from "./marks";
import { reach, withBlockTo } from "./reach";
import { blocksOf, boxesOf, isInStartingPose, type Subject, subjectAt } from "./subject";
import { changeEach } from "./values";

export interface Pose {
  node: string;
  time: number;
  values: Values;
}

export interface PoseOptions {
  /** Later poses change by as much, where they would stay. A closed loop still ends as it begins. */
  shiftLater?: boolean;
  /** The block whose end is being posed. Poses that lie inside it go along. */
  block?: BlockId | undefined;
}

export const firstLapTime = (doc: Doc, { loops }: Subject, time: number): number =>
  inFirstLap(
    loops.map((id) => boxOf(doc, id)!),
    time,
  );

const isOnSeam = ({ start, end }: Cycle, time: number): boolean => isAt(time, start) || isAt(time, end);

/** The two ends of a closed loop are one pose, and loops that meet there share it. */
function timesOfOnePose(cycles: Cycle[], time: number): number[] {
  const times = new Set([time]);
  for (const each of times) {
    for (const cycle of cycles) {
      const isLastEnd = isAt(each, cycle.until);
      if (cycle.isClosed && (isOnSeam(cycle, each) || isLastEnd))
        for (const edge of [cycle.start, cycle.end, cycle.until]) if (edge < Infinity) times.add(edge);
    }
  }
  return [...times];
}

function goalsFor(doc: Doc, subject: Subject, pose: Pose, lap: Lap | undefined, options: PoseOptions): Goal[] {
  const cycles = cyclesOf(doc, subject, lap);
  const time = firstLapTime(doc, subject, pose.time);
  const old = valuesFor(doc, subject, { time: pose.time });
  const wanted = { ...old, ...pose.values };
  const shifted = (goal: Goal): Goal => ({ ...goal, values: shiftedLike(goal.values, old, wanted) });
  const goalAt = (each: number): Goal => shifted({ time: each, values: valuesFor(doc, subject, { time: each }) });
  const linked = timesOfOnePose(cycles, time);
  // The end of a lap that is not closed says how far each lap gets, so all that the later laps show goes along.
  const open = cycles.find((cycle) => !cycle.isClosed && isOnSeam(cycle, time));
  const isLapEnd = open && isAt(time, open.end);
  const asked: Goal = isLapEnd
    ? { time, shownAt: pose.time, values: wanted }
    : isAt(time, pose.time)
      ? { time, values: wanted }
      : goalAt(time);
  const opener = openerOf(doc, subject);
  const block = options.block === undefined ? undefined : boxOf(doc, options.block);
  const goesAlong = (each: number): boolean =>
    linked.some((other) => isAt(each, other)) ||
    cycles.some((cycle) => each > cycle.end + MOMENT && each < cycle.until + MOMENT) ||
    (!!opener && Math.max(each, time) < opener.start + MOMENT) ||
    (!!block && each > block.start + MOMENT && each < block.end);
  const shiftsUntil = Math.min(
    ...cycles
      .filter(({ isClosed, start, end }) => isClosed && time > start + MOMENT && time < end + MOMENT)
      .map(({ end }) => end),
  );
  const follows = (each: number): boolean =>
    (!!options.shiftLater && each > time && each < shiftsUntil - MOMENT) ||
    (!!open && !isLapEnd && isAt(each, open.end));
  const kept = goalsOf(doc, subject, cycles)
    .filter((goal) => (goal.isEarly ? !(isLapEnd && goal.time > time) : !goesAlong(goal.time)))
    .map((goal) => (follows(goal.time) ? shifted(goal) : goal));
  return [
    ...kept,
    { ...asked, isAsked: true },
    ...linked.filter((each) => !isAt(each, time) && cycles.some((cycle) => isOnSeam(cycle, each))).map(goalAt),
  ];
}

const goesNowhere = ({ action }: Box): boolean =>
  (action.type === "MoveBy" || action.type === "RotateBy") &&
  !action.name &&
  !action.ease &&
  ["x", "y", "angle"].every((key) => !fieldOf(action, key));

/** A person would write a wait for a block that goes nowhere, and nothing for a starting pose that is the rest pose. */
export function withoutIdleBlocks(doc: Doc, subject: Subject): Doc {
  const start = valuesFor(doc, subject, { time: 0 });
  return boxesOf(doc, subject).reduce((result, box) => {
    if (goesNowhere(box)) return takeBlocksOut(result, [box.id], true);
    if (!isInStartingPose(box)) return result;
    const without = takeBlocksOut(result, [box.id]);
    const isRest = !openerOf(without, subject) && !differing(start, valuesFor(without, subject, { time: 0 })).length;
    return isRest ? without : result;
  }, doc);
}

/** In a closed loop, a part that stands still in a pose of the whole rig is part of that pose. */
function withKeyPoses(doc: Doc, subject: Subject, lap: Lap | undefined): Subject {
  if (!lap || subject.channel.stepped || subject.loops.length || !cyclesOf(doc, subject, lap).length) return subject;
  return { ...subject, keyPoses: lap.keyPoses().filter((time) => !runningAt(doc, subject, time).length) };
}

function poseChannel(doc: Doc, channel: Channel, pose: Pose, lap: Lap | undefined, options: PoseOptions): Doc {
  const subject = subjectAt(doc, pose.node, channel, pose.time);
  const values = Object.fromEntries(Object.entries(pose.values).filter(([key]) => channel.properties.includes(key)));
  if (!differing(values, valuesFor(doc, subject, { time: pose.time })).length) return doc;
  let posed = doc;
  // A pose in a later lap is made in the first. Where those two begin differently, that takes a second go.
  for (let attempt = 0; attempt < 3; attempt++) {
    const now = withKeyPoses(posed, subjectAt(posed, pose.node, channel, pose.time), lap);
    posed = withoutIdleBlocks(reach(posed, now, goalsFor(posed, now, { ...pose, values }, lap, options)), now);
    if (looksAlike(values, valuesFor(posed, subject, { time: pose.time }))) return posed;
  }
  throw new Refusal("The laps of this loop differ from one another. Pose it in its first lap");
}

const channelsIn = (values: Values): Channel[] =>
  CHANNELS.filter(({ properties }) => properties.some((property) => property in values));

/** Makes nodes show these values at these times, while every other pose stays where it was. */
export function setPoses(doc: Doc, poses: readonly Pose[], options: PoseOptions = {}): Doc {
  const lap = lapOf(doc);
  return changeEach(doc, poses, (part, pose) =>
    channelsIn(pose.values).reduce((result, channel) => poseChannel(result, channel, pose, lap, options), part),
  );
}

export const setPose = (doc: Doc, node: string, time: number, values: Values, options?: PoseOptions): Doc =>
  setPoses(doc, [{ node, time, values }], options);

/** Makes a pose of what a channel shows anyway, so that later posing leaves it. */
export function holdPose(doc: Doc, node: string, channel: Channel, when: number): Doc {
  const subject = subjectAt(doc, node, channel, when);
  const time = firstLapTime(doc, subject, when);
  if (edgesOf(blocksOf(doc, subject)).some((edge) => isAt(edge, time))) return doc;
  const goal = { time, values: valuesFor(doc, subject, { time }) };
  if (channel.stepped) return addBlock(doc, subject, time, time, () => channel.block(0, goal.values, goal.values));
  const goals = [...goalsOf(doc, subject, []), goal];
  const [running] = runningAt(doc, subject, time);
  const held = running ? cutAt(doc, subject, running, time, true).doc : withBlockTo(doc, subject, goal);
  return goals.every((each) => looksAlike(each.values, valuesFor(held, subject, each)))
    ? held
    : reach(held, subject, goals);
}
