import type { Action } from "@actionline/core";
import { withId } from "../../edits/blocks/blocks";
import { updateBlocks } from "../../edits/blocks/replace";
import type { Doc } from "../../edits/doc";
import { frameName, looksAlike } from "../../edits/poses/channels";
import { addBlock, takeBlocksOut } from "./add-block";
import { type Goal, valuesFor } from "./goals";
import { isAt, MOMENT } from "./marks";
import { boxesOf, type Subject } from "./subject";

// Poses of what changes at once: visibility, the frame, flips and the draw order.

/** An Animate with each of its frames in turn replaced. */
function withEachFrameAs(action: Action, name: string): Action[] {
  if (action.type !== "Animate") return [];
  return action.frames.map((old, index) => ({
    ...action,
    frames: action.frames.with(index, typeof old === "object" && "frame" in old ? { ...old, frame: name } : name),
  }));
}

function* waysTo(doc: Doc, subject: Subject, { time, values }: Goal): Generator<Doc> {
  const boxes = boxesOf(doc, subject);
  const block = (): Action => subject.channel.block(0, values, values);
  const instant = boxes.findLast(({ timing, start }) => !timing.length && isAt(start, time));
  if (instant) {
    yield takeBlocksOut(doc, [instant.id]);
    yield updateBlocks(doc, [instant.id], () => withId(block(), instant.id));
  }
  for (const { id, action, start, end } of boxes.toReversed()) {
    if (action.type !== "Animate" || time < start - MOMENT || time > end - MOMENT) continue;
    for (const changed of withEachFrameAs(action, frameName(values.frame)))
      yield updateBlocks(doc, [id], () => changed);
  }
  yield addBlock(doc, subject, time, time, block);
}

export function reachStepped(doc: Doc, subject: Subject, goal: Goal): Doc | undefined {
  for (const result of waysTo(doc, subject, goal))
    if (looksAlike(goal.values, valuesFor(result, subject, goal))) return result;
  return undefined;
}
