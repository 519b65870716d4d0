import { infoOf } from "../../edits/blocks/blocks";
import { drivesPosition, pointKeysOf, pointOf, withPointMoved } from "../../edits/blocks/positions";
import { updateBlocks } from "../../edits/blocks/replace";
import { isParam, roundedFinely } from "../../edits/blocks/values";
import { movePoint } from "../../edits/clips/params";
import { type Doc, Refusal } from "../../edits/doc";
import { withEndChanged } from "../../edits/poses/block-end";
import { differing, looksAlike, wholeTurnsBetween } from "../../edits/poses/channels";
import type { Box } from "../../layout/boxes";
import { secondsText } from "../../layout/labels";
import { boxOf } from "../../layout/rows";
import { turner } from "../turning";
import { addBlock } from "./add-block";
import { cutAt, isFrom, openerOf, runningAt, withFromWrittenOut } from "./edges";
import { type Goal, inOrder, valuesFor } from "./goals";
import { arrivalOf, edgesOf, isAt, MOMENT } from "./marks";
import { reachStepped } from "./stepped";
import { blocksOf, boxesOf, type Subject } from "./subject";

// Changes blocks until the runtime shows each goal. What a change does is measured and not worked out, since blocks
// add to, override and ease one another.

type Amounts = Record<string, number>;
type Change = (amounts: Amounts) => Doc;

/** Below this, a small change of pose would write a huge number. */
const LEAST_EFFECT = 0.05;

/** Makes the change that meets a goal, if any amount of it does. */
function solved(doc: Doc, subject: Subject, goal: Goal, change: Change): Doc | undefined {
  const now = valuesFor(doc, subject, goal);
  const missed = differing(goal.values, now);
  const missOf = (property: string): number => Number(goal.values[property]) - Number(now[property]);
  let amounts: Amounts = Object.fromEntries(missed.map((property) => [property, missOf(property)]));
  for (let attempt = 0; attempt < 4; attempt++) {
    const result = change(amounts);
    const reached = valuesFor(result, subject, goal);
    if (looksAlike(goal.values, reached)) return result;
    const effectOf = (property: string): number =>
      (Number(reached[property]) - Number(now[property])) / amounts[property]!;
    if (!missed.every((property) => Math.abs(effectOf(property)) > LEAST_EFFECT)) return undefined;
    amounts = Object.fromEntries(missed.map((property) => [property, missOf(property) / effectOf(property)]));
  }
  return undefined;
}

/** Changes the value that a block names: where it ends, or where a From begins. */
function endChanger(doc: Doc, subject: Subject, box: Box, goal: Goal): Change {
  const { id, action } = box;
  if (action.type === "RotateTo" && typeof action.angle === "number") {
    const turn = turner(doc, box, action.angle);
    return ({ rotation = 0 }) => updateBlocks(doc, [id], () => turn(rotation).action);
  }
  // To drag a place that a game supplies is to try another value of its parameter.
  const key = drivesPosition(action) ? pointKeysOf(action).at(-1)! : undefined;
  if (goal.isAsked && key !== undefined && pointOf(action, key).some(isParam))
    return ({ x = 0, y = 0 }) => movePoint(doc, id, key, roundedFinely(x), roundedFinely(y));
  const now = valuesFor(doc, subject, goal);
  return (amounts) => updateBlocks(doc, [id], () => withEndChanged(action, amounts, now));
}

/** A path through places takes the node to the first of them as it starts. */
const pathsFrom = (doc: Doc, subject: Subject, time: number): Box[] =>
  boxesOf(doc, subject).filter(
    ({ action, clock }) => infoOf(action).curve === "spline" && infoOf(action).mode === "to" && isAt(clock(0), time),
  );

/** Moves the first point of each path that begins at a goal, so that the node does not jump there. */
const withPathStartsMoved = (doc: Doc, subject: Subject, goal: Goal, { x = 0, y = 0 }: Amounts): Doc =>
  updateBlocks(
    doc,
    (goal.isEarly ? [] : pathsFrom(doc, subject, goal.time)).map(({ id }) => id),
    (path) => withPointMoved(path, 0, roundedFinely(x), roundedFinely(y)),
  );

/** The blocks that lead to a goal, the one that has the last word first. */
const arrivalsAt = (doc: Doc, subject: Subject, { time, isEarly }: Goal): Box[] =>
  boxesOf(doc, subject)
    .filter((box) => isAt(arrivalOf(box), time) && !(isEarly && !box.timing.length))
    .reverse();

export const previousPoseTime = (doc: Doc, subject: Subject, time: number): number => {
  const loopEdges = subject.loops.flatMap((id) => boxOf(doc, id) ?? []).flatMap(({ start, end }) => [start, end]);
  const times = [0, ...edgesOf(blocksOf(doc, subject)), ...subject.shared, ...subject.keyPoses, ...loopEdges];
  return Math.max(0, ...times.filter((each) => each < time - MOMENT));
};

/** Adds a block that leads from the pose before to a goal. */
export function withBlockTo(doc: Doc, subject: Subject, goal: Goal): Doc {
  const from = previousPoseTime(doc, subject, goal.time);
  const now = valuesFor(doc, subject, goal);
  return addBlock(doc, subject, from, goal.time, (duration) =>
    subject.channel.block(duration, now, { ...now, ...goal.values }),
  );
}

/** Each way to meet a goal, from the least change of structure to the most. Undefined where one does not work. */
function* waysTo(doc: Doc, subject: Subject, goal: Goal): Generator<Doc | undefined> {
  const through = (base: Doc, box: Box): Doc | undefined => {
    if (base !== doc && looksAlike(goal.values, valuesFor(base, subject, goal))) return base;
    const change = endChanger(base, subject, box, goal);
    return solved(base, subject, goal, (amounts) => withPathStartsMoved(change(amounts), subject, goal, amounts));
  };
  const opener = openerOf(doc, subject);
  if (opener && goal.time < opener.start + MOMENT) yield through(doc, opener);
  for (const box of goal.isEarly ? [] : boxesOf(doc, subject))
    if (isFrom(box) && box !== opener && isAt(box.clock(0), goal.time)) yield through(doc, box);
  for (const box of arrivalsAt(doc, subject, goal)) {
    const base = isFrom(box) && box.timing.length ? withFromWrittenOut(doc, subject, box) : doc;
    yield through(base, boxOf(base, box.id)!);
  }
  if (pathsFrom(doc, subject, goal.time).length)
    yield solved(doc, subject, goal, (amounts) => withPathStartsMoved(doc, subject, goal, amounts));
  for (const box of runningAt(doc, subject, goal.time)) {
    const cut = cutAt(doc, subject, box, goal.time, false);
    yield through(cut.doc, cut.arrival);
  }
  const added = withBlockTo(doc, subject, goal);
  const block = arrivalsAt(added, subject, goal).find(({ id }) => !boxOf(doc, id));
  yield block && through(added, block);
}

function reachOne(doc: Doc, subject: Subject, goal: Goal): Doc | undefined {
  if (subject.channel.stepped) return reachStepped(doc, subject, goal);
  for (const result of waysTo(doc, subject, goal)) if (result) return result;
  return undefined;
}

/** A RotateTo forgets whole turns, so the angles after it may be some turns off and look the same. */
const mayLoseTurns = (doc: Doc, subject: Subject, goal: Goal): boolean =>
  !arrivalsAt(doc, subject, goal).some(({ action }) => action.type === "RotateBy" || goal.isAsked);

const MOST_PASSES = 6;

/** Makes a channel show all of its goals, or refuses. */
export function reach(doc: Doc, subject: Subject, goals: Goal[]): Doc {
  let result = doc;
  const isMissed = (goal: Goal): boolean => !looksAlike(goal.values, valuesFor(result, subject, goal));
  // Where blocks overlap, meeting one goal disturbs an earlier one.
  for (let pass = 0; pass < MOST_PASSES; pass++) {
    let turns = 0;
    for (const each of inOrder(goals)) {
      const { rotation } = each.values;
      const goal = turns ? { ...each, values: { rotation: Number(rotation) + turns } } : each;
      const isOff = differing(goal.values, valuesFor(result, subject, goal)).length > 0;
      const wantsTurns = !pass && (goal.isAsked || !mayLoseTurns(result, subject, goal));
      if (isOff && (wantsTurns || isMissed(goal))) result = reachOne(result, subject, goal) ?? result;
      if (typeof rotation === "number")
        turns = wholeTurnsBetween(rotation, Number(valuesFor(result, subject, goal).rotation));
    }
    if (!goals.some(isMissed)) return result;
  }
  const { time, isAsked } = goals.find((goal) => goal.isAsked && isMissed(goal)) ?? goals.find(isMissed)!;
  const what = `the ${subject.channel.name} of “${subject.node}” at ${secondsText(time)}`;
  throw new Refusal(
    isAsked
      ? `Another block decides ${what}. “Why is it here?” shows which`
      : `That would change ${what} too, which other blocks decide. Hold Alt to let later poses follow`,
  );
}
