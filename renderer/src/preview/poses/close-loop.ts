import { updateBlocks } from "../../edits/blocks/replace";
import { type Doc, patched, Refusal, tidyNumber, withClip } from "../../edits/doc";
import { boxOf } from "../../layout/rows";
import { goalsOf, valuesFor } from "./goals";
import { clipLength, openChannels } from "./loops";
import { columnsOf, edgesOf, isAt, MOMENT } from "./marks";
import { reach } from "./reach";
import { blocksOf, boxesOf, subjectAt } from "./subject";
import { changeEach } from "./values";

/**
 * Makes the clip loop, and adds what takes each node back to its first pose: by the playhead if that is past the clip's
 * end, else by that end. If a node only arrives then, the way back takes as long as the last step between poses did.
 */
export function closeLoop(doc: Doc, playhead: number): Doc {
  const length = clipLength(doc);
  if (length === Infinity)
    throw new Refusal("This clip never ends, as it has an endless block, so it has no loop to close");
  if (!length) throw new Refusal("Pose something at a later time first: this clip has no length yet");
  const open = openChannels(doc);
  const arrivesLast = open.some(({ node, channel }) => {
    const subject = subjectAt(doc, node, channel, length);
    return [...edgesOf(blocksOf(doc, subject)), ...subject.shared].some((time) => isAt(time, length));
  });
  const lastStep = length - (columnsOf(doc).findLast((time) => time < length - MOMENT) ?? 0);
  const end = playhead > length + MOMENT ? playhead : arrivesLast ? tidyNumber(length + lastStep) : length;
  const closed = changeEach(doc, open, (part, { node, channel }) => {
    const subject = subjectAt(part, node, channel, end);
    const [first, last] = [0, length].map((time) => valuesFor(part, subject, { time }));
    // After whole turns, the nearest angle that looks like the first will do.
    const turns = 360 * Math.round((Number(last!.rotation) - Number(first!.rotation)) / 360);
    const values = turns ? { rotation: Number(first!.rotation) + turns } : first!;
    const kept = goalsOf(part, subject, []).filter(({ time }) => time < end - MOMENT);
    const result = reach(part, subject, [...kept, { time: end, values }]);
    // The way back eases as the way there did.
    const { ease } =
      boxesOf(part, subject)
        .toSorted((a, b) => a.end - b.end)
        .at(-1)?.action ?? {};
    const added = boxesOf(result, subject).flatMap(({ id }) => (boxOf(part, id) ? [] : id));
    return updateBlocks(result, added, (block) => patched(block, { ease }));
  });
  return withClip(closed, { loop: true });
}
