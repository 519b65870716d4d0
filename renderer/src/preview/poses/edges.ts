import type { Action } from "@actionline/core";
import { fieldOf, idOf, infoOf, withId } from "../../edits/blocks/blocks";
import { replace } from "../../edits/blocks/replace";
import { drawsNumbers, isEdge, paramsIn } from "../../edits/blocks/values";
import { type Doc, patched, Refusal } from "../../edits/doc";
import { splitLeaf } from "../../edits/poses/split";
import { type Box, ownTime } from "../../layout/boxes";
import { ancestorsOf } from "../../layout/retime";
import { boxOf } from "../../layout/rows";
import { startPoseOf } from "../probe";
import { addBlock } from "./add-block";
import { valuesFor } from "./goals";
import { isLoop } from "./loops";
import { MOMENT } from "./marks";
import { boxesOf, type Subject } from "./subject";
import { valuesOf } from "./values";

// Giving a channel a block's edge at a time where it has none.

export const isFrom = ({ action }: Box): boolean => infoOf(action).mode === "from";

/** The From that is first to drive the channel, and so holds its value from time 0. */
export function openerOf(doc: Doc, subject: Subject): Box | undefined {
  const [first] = boxesOf(doc, subject).toSorted((a, b) => a.start - b.start);
  const isFirst = first && !subject.shared.some((time) => time < first.start);
  return isFirst && isFrom(first) && first.timing.length && !first.flipped ? first : undefined;
}

/** Those that run at a time, the latest to start first. */
export const runningAt = (doc: Doc, subject: Subject, time: number): Box[] =>
  boxesOf(doc, subject)
    .filter(({ start, end }) => start < time - MOMENT && end > time + MOMENT)
    .reverse()
    .sort((a, b) => b.start - a.start);

/** A From ends wherever the node was, so for another pose it is written out: a start, and a block from there. */
export function withFromWrittenOut(doc: Doc, subject: Subject, box: Box): Doc {
  const { id, action, clock } = box;
  const { node, channel } = subject;
  if (paramsIn(action).length || drawsNumbers(action)) {
    throw new Refusal(
      `This ${action.type} starts from a parameter or a random number, and ends at the rest pose. Pose its start, or use Setup`,
    );
  }
  const end = valuesOf(doc, node, startPoseOf(doc, id), channel);
  const start = valuesFor(doc, subject, { time: clock(0) });
  const { ease, name } = action;
  const block = withId(patched(channel.block(fieldOf(action, "duration") as number, start, end), { ease, name }), id);
  const isOpener = openerOf(doc, subject)?.id === id;
  const isLooped = ancestorsOf(box).some(isLoop);
  const edges = Object.entries(action).filter(([key, value]) => (key === "x" || key === "y") && isEdge(value));
  const opening = (): Action => patched(channel.block(0, end, start), Object.fromEntries(edges));
  const jump: Action[] = isOpener && !isLooped ? [] : [withId(opening())];
  const written = replace(doc, id, [...jump, block], "ripple");
  return isOpener && !isLooped ? addBlock(written, subject, 0, 0, opening) : written;
}

export interface Cut {
  doc: Doc;
  /** The part that now leads to the cut. */
  arrival: Box;
  keepsEase: boolean;
}

/** Cuts a running block in two at a time. With `exactly`, each part gets its own piece of the ease. */
export function cutAt(whole: Doc, subject: Subject, running: Box, time: number, exactly: boolean): Cut {
  const doc = isFrom(running) ? withFromWrittenOut(whole, subject, running) : whole;
  const box = boxOf(doc, running.id)!;
  const { node, channel } = subject;
  const share = ownTime(box, time) / (box.timing.length * box.speed);
  if (!(share > 0 && share < 1 - MOMENT))
    throw new Refusal(`An ease around this ${box.action.type} has taken it past its end here, where no pose can be`);
  const start = valuesOf(doc, node, startPoseOf(doc, box.id), channel);
  const { before, after, keepsEase } = splitLeaf(box.timing, share, start, valuesFor(doc, subject, { time }), exactly);
  const result = replace(doc, box.id, [...before, ...after], "ripple");
  return { doc: result, arrival: boxOf(result, idOf(before.at(-1)!))!, keepsEase };
}
