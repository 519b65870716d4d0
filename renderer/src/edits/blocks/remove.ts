import type { Doc } from "../doc";
import { type BlockId, idOf } from "./blocks";
import { find, outermost } from "./locate";
import { type Later, replace } from "./replace";

export function removeBlocks(doc: Doc, ids: Iterable<BlockId>, later: Later): Doc {
  // Waits go first: removing a block can merge the waits around it into one that was not chosen.
  const isDelay = (type: string): number => +(type === "DelayTime");
  return outermost(doc, ids)
    .sort((a, b) => isDelay(b.action.type) - isDelay(a.action.type))
    .map(({ action }) => idOf(action))
    .reduce((result, id) => (find(result, id) ? replace(result, id, [], later) : result), doc);
}
