import type { Ease } from "@actionline/core";
import { fieldOf, wait } from "../../edits/blocks/blocks";
import { insert } from "../../edits/blocks/insert";
import { updateBlocks } from "../../edits/blocks/replace";
import { type Doc, patched, Refusal, tidyNumber } from "../../edits/doc";
import { CHANNELS } from "../../edits/poses/channels";
import { easeThrough, WORST_FIT } from "../../edits/poses/split";
import type { Box } from "../../layout/boxes";
import { ancestorsOf } from "../../layout/retime";
import { boxOf } from "../../layout/rows";
import { addBlock, takeBlocksOut } from "./add-block";
import { withoutPose } from "./delete-pose";
import { cutAt, isFrom, runningAt } from "./edges";
import { type Cycle, cyclesOf, goalsOf, valuesFor } from "./goals";
import { clipLength, type Lap, lapOf } from "./loops";
import { isAt, isBent, MOMENT, poseBlocks } from "./marks";
import { reach } from "./reach";
import { withoutIdleBlocks } from "./set-pose";
import { boxesOf, isInStartingPose, type Subject, subjectAt } from "./subject";
import { changeEach } from "./values";

// Makes a node play its loop later or earlier than the others: what falls off one end of the lap comes in at the other.

const COMMON_EASES: (Ease | undefined)[] = [undefined, "SineInOut", "QuadInOut", "CubicInOut"];

/** An earlier offset cut a block at the lap's end. Once both parts are side by side again, they become one. */
function rejoined(doc: Doc, subject: Subject, time: number): Doc {
  const boxes = boxesOf(doc, subject).filter(({ timing }) => timing.length);
  const [before, after] = [boxes.find(({ end }) => isAt(end, time)), boxes.find(({ start }) => isAt(start, time))];
  if (!before || !after || before.action.type !== after.action.type) return doc;
  const numbersOf = (each: Doc): number[][] =>
    Array.from({ length: 19 }, (_, step) =>
      Object.values(valuesFor(each, subject, { time: before.start + ((after.end - before.start) * step) / 18 })).map(
        Number,
      ),
    );
  const apart = (one: number[], other: number[]): number => Math.hypot(...one.map((value, i) => value - other[i]!));
  const wanted = numbersOf(doc);
  const travel = apart(wanted[0]!, wanted[18]!);
  if (!travel) return doc;
  const joined = withoutPose(doc, subject, time);
  const named = boxes.map(({ action }) => action.ease).filter((ease) => typeof ease === "string");
  const fitted = easeThrough(apart(wanted[0]!, wanted[6]!) / travel, apart(wanted[0]!, wanted[12]!) / travel);
  for (const ease of new Set([...named, ...COMMON_EASES, fitted])) {
    const eased = updateBlocks(joined, [after.id], (block) => patched(block, { ease }));
    if (numbersOf(eased).every((numbers, step) => apart(numbers, wanted[step]!) < (WORST_FIT / 2) * travel))
      return eased;
  }
  return doc;
}

function assertMovable(subject: Subject, boxes: Box[]): void {
  const isTangled = (box: Box): boolean =>
    isFrom(box) ||
    typeof (fieldOf(box.action, "duration") ?? 0) !== "number" ||
    ancestorsOf(box).some(isBent) ||
    boxes.some((other) => other !== box && other.start < box.end - MOMENT && other.end > box.start + MOMENT);
  const conditional = boxes.find((box) => ancestorsOf(box).some(({ action }) => action.type === "If"));
  if (conditional)
    throw new Refusal(
      `The ${conditional.action.type} of “${subject.node}” cannot be moved round the loop: it is inside an If`,
    );
  const tangled = boxes.find(isTangled);
  if (tangled) {
    throw new Refusal(
      `The ${tangled.action.type} of “${subject.node}” cannot be moved round the loop: it needs a fixed length, a start and an end of its own`,
    );
  }
}

export function offsetChannel(doc: Doc, subject: Subject, cycle: Cycle, seconds: number): Doc {
  const { start, end } = cycle;
  const period = end - start;
  const offset = tidyNumber(((seconds % period) + period) % period);
  if (isAt(offset, 0) || isAt(offset, period)) return doc;
  const inLap = (each: Doc): Box[] =>
    boxesOf(each, subject).filter(
      (box) => box.start > start - MOMENT && box.end < end + MOMENT && !isInStartingPose(box),
    );
  assertMovable(subject, inLap(doc));
  const cut = end - offset;
  const [running] = runningAt(doc, subject, cut);
  const split = running && !subject.channel.stepped ? cutAt(doc, subject, running, cut, true) : undefined;
  if (running && !split?.keepsEase) {
    throw new Refusal(
      `The ${running.action.type} of “${subject.node}” would not play the same in two parts. Choose an offset that falls on one of its poses`,
    );
  }
  const whole = split?.doc ?? doc;
  const boxes = inLap(whole).toSorted((a, b) => +(b.start > cut - MOMENT) - +(a.start > cut - MOMENT));
  const outside = goalsOf(doc, subject, []).filter(({ time }) => time < start - MOMENT || time > cycle.until + MOMENT);
  let result = takeBlocksOut(
    whole,
    boxes.map(({ id }) => id),
    true,
  );
  for (const box of boxes) {
    const shift = box.start > cut - MOMENT ? offset - period : offset;
    result = addBlock(result, subject, tidyNumber(box.start + shift), tidyNumber(box.end + shift), () => box.action);
  }
  // A lap of what changes at once has to say again how it began.
  const times = subject.channel.stepped
    ? [
        [start, cut],
        [start + offset, start],
      ]
    : [[start, cut]];
  const goals = times.map(([time, source]) => ({ time: time!, values: valuesFor(doc, subject, { time: source! }) }));
  const moved = withoutIdleBlocks(reach(result, subject, [...outside, ...goals]), subject);
  return subject.channel.stepped ? moved : rejoined(moved, subject, start + offset);
}

function cycleOf(doc: Doc, subject: Subject, lap: Lap | undefined): Cycle | undefined {
  const [repeat, inner] = cyclesOf(doc, subject, undefined);
  if (inner) throw new Refusal(`“${subject.node}” has more than one loop of its ${subject.channel.name}`);
  const whole = lap && { start: 0, end: lap.length, until: lap.length, isClosed: true };
  const cycle = repeat ?? (subject.channel.stepped ? whole : cyclesOf(doc, subject, lap)[0]);
  if (cycle ? !cycle.isClosed && !subject.channel.stepped : lap)
    throw new Refusal(
      `The ${subject.channel.name} of “${subject.node}” does not end as it began. Close the loop first`,
    );
  return cycle;
}

/** Makes nodes play their loops later by some seconds, or earlier if that is below 0. */
export function offsetPhase(doc: Doc, nodes: readonly string[], seconds: number): Doc {
  const lap = lapOf(doc);
  let hasLoop = false;
  const items = nodes.flatMap((node) =>
    CHANNELS.filter((channel) => poseBlocks(doc, node, channel).some(({ box }) => !isInStartingPose(box))).map(
      (channel) => ({ node, channel }),
    ),
  );
  const result = changeEach(doc, items, (part, { node, channel }) => {
    const loops = subjectAt(part, node, channel, Infinity).loops.map((id) => boxOf(part, id)!);
    const subject = subjectAt(part, node, channel, loops[0]?.start ?? 0);
    const cycle = cycleOf(part, subject, lap);
    hasLoop ||= !!cycle;
    return cycle ? offsetChannel(part, subject, cycle, seconds) : part;
  });
  if (!hasLoop) throw new Refusal("Nothing of this node loops. Turn the clip’s Loop on, or put its blocks in a Repeat");
  // The node may now rest at the lap's end, which must not make the lap shorter.
  const isShorter = lap && clipLength(result) < lap.length - MOMENT;
  return isShorter ? insert(result, { kind: "track", node: nodes[0]!, offset: 0 }, wait(lap.length)) : result;
}
