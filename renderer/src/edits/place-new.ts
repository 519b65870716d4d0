import type { Action } from "@actionline/core";
import { reaimed } from "./aiming";
import { type BlockId, idOf } from "./blocks";
import type { Doc } from "./doc";
import { insert, type Place } from "./insert";
import { ancestorsOf, locate } from "./locate";
import { nodeIndex } from "./node-tree";
import { nodeAt } from "./timing";

/** Makes a block that suits the node that it is to run on. */
export type Maker = (doc: Doc, node: string) => Action;

/** Adds a new block at a place on the rows of `node`. Inside a Targeted or a Stagger it runs on another node, and is made for that. */
export function placeNew(doc: Doc, place: Place, node: string, make: Maker): [Doc, BlockId[]] {
  let block = make(doc, node);
  let result = insert(doc, place, [block]);
  const spot = locate(result, idOf(block));
  const isEach = ancestorsOf(spot).some(({ action }) => action.type === "Stagger");
  const runner = (isEach && nodeIndex(doc.project.nodes).get(nodeAt(spot))?.node.children?.[0]?.id) || nodeAt(spot);
  if (runner !== node) {
    block = make(doc, runner);
    result = insert(doc, place, [block]);
  }
  const ids = [idOf(block)];
  return [place.kind === "around" ? reaimed(result, [place.anchor], doc) : reaimed(result, ids), ids];
}
