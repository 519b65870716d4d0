import type { Action } from "@actionline/core";
import { hostOf, OWN_NODE } from "../clips/aiming";
import type { Doc } from "../doc";
import { identity } from "../nodes/matrix";
import { nodeIndex } from "../nodes/node-tree";
import { type BlockId, mapChildren } from "./blocks";
import { find, type Spot } from "./locate";
import { drivesPosition, hasOffsets, transformed } from "./positions";
import { updateBlocks } from "./replace";
import { nodeAt } from "./timing";

/** The node that a block's numbers are made for: inside a Stagger, the first child. */
export function runnerOf(doc: Doc, spot: Spot): string {
  const node = nodeAt(spot);
  return (hostOf(spot) === OWN_NODE && nodeIndex(doc.project.nodes).get(node)?.node.children?.[0]?.id) || node;
}

export function restingPlace(doc: Doc, id: string): [number, number] {
  const { x = 0, y = 0 } = nodeIndex(doc.project.nodes).get(id)?.node ?? {};
  return [x, y];
}

/** An action with its places, as opposed to its offsets, moved by x and y. */
export function shiftedBy(action: Action, x: number, y: number): Action {
  if (action.type === "Stagger" || action.type === "Targeted") return action;
  if (drivesPosition(action) && !hasOffsets(action)) return transformed(action, { ...identity(), e: x, f: y });
  return mapChildren(action, (child) => shiftedBy(child, x, y));
}

/** Blocks that a Stagger has come to hold, or has let go of, keep their places as seen from the node that they run on. */
export function refitted(after: Doc, ids: BlockId[], before: Doc): Doc {
  return ids.reduce((doc, id) => {
    const [old, now] = [find(before, id), find(doc, id)];
    if (!old || !now || (hostOf(old) === OWN_NODE) === (hostOf(now) === OWN_NODE)) return doc;
    const [[fromX, fromY], [toX, toY]] = [restingPlace(doc, runnerOf(doc, old)), restingPlace(doc, runnerOf(doc, now))];
    return updateBlocks(doc, [id], (action) => shiftedBy(action, toX - fromX, toY - fromY));
  }, after);
}
