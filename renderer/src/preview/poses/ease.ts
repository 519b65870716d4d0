import type { Ease } from "@actionline/core";
import { type BlockId, fieldOf } from "../../edits/blocks/blocks";
import { updateBlocks } from "../../edits/blocks/replace";
import { type Doc, patched, Refusal } from "../../edits/doc";
import { CHANNELS } from "../../edits/poses/channels";
import type { Box } from "../../layout/boxes";
import { cyclesOf } from "./goals";
import { type Lap, lapOf } from "./loops";
import { arrivalsOf, isAt, type PoseRef, poseBlocks } from "./marks";
import { offsetChannel } from "./phase";
import { boxesOf, type Subject, subjectAt } from "./subject";
import { changeEach } from "./values";

type Change = (ease: Ease | undefined) => Ease | undefined;

/** The blocks that lead to these poses and can have an ease. */
export const easedBlocksOf = (doc: Doc, poses: readonly PoseRef[]): Box[] =>
  arrivalsOf(doc, poses).filter(({ action }) => fieldOf(action, "duration"));

const withEases = (doc: Doc, ids: BlockId[], change: Change): Doc =>
  updateBlocks(doc, ids, (block) => patched(block, { ease: change(block.ease) }));

/** An offset of the phase cuts a block at the lap's end. Easing each part would stop the node there, so the two are eased as one. */
function easedAcrossSeam(
  doc: Doc,
  subject: Subject,
  lap: Lap | undefined,
  ids: BlockId[],
  change: Change,
): Doc | undefined {
  const moving = (each: Doc): Box[] => boxesOf(each, subject).filter(({ timing }) => timing.length);
  const cycle = moving(doc).length > 2 ? cyclesOf(doc, subject, lap).findLast(({ isClosed }) => isClosed) : undefined;
  const chosen = moving(doc).filter(({ id }) => ids.includes(id));
  const first = cycle && chosen.find(({ start }) => isAt(start, cycle.start));
  if (!first || !chosen.some(({ end }) => isAt(end, cycle.end))) return undefined;
  const offset = first.end - first.start;
  let joined: Doc;
  try {
    joined = offsetChannel(doc, subject, cycle, -offset);
  } catch (error) {
    // Then no offset can have cut it either.
    if (error instanceof Refusal) return undefined;
    throw error;
  }
  if (moving(joined).length >= moving(doc).length) return undefined;
  return offsetChannel(withEases(joined, ids, change), subject, cycle, offset);
}

/** Changes how nodes get to these poses. */
export function easePoses(doc: Doc, poses: readonly PoseRef[], change: Change): Doc {
  const lap = lapOf(doc);
  const chosen = new Set(easedBlocksOf(doc, poses).map(({ id }) => id));
  const items = [...new Set(poses.map(({ node }) => node))].flatMap((node) =>
    CHANNELS.flatMap((channel) => {
      const ids = poseBlocks(doc, node, channel).flatMap(({ box }) => (chosen.has(box.id) ? box.id : []));
      return ids.length ? { node, channel, ids } : [];
    }),
  );
  return changeEach(doc, items, (part, { node, channel, ids }) => {
    const across = ids.length > 1 && easedAcrossSeam(part, subjectAt(part, node, channel, 0), lap, ids, change);
    return across || withEases(part, ids, change);
  });
}
