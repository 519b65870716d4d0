import type { SceneNode } from "@actionline/core";
import { nodeIndex } from "../edits/nodes/node-tree";
import { textWidth } from "./labels";

// The column of node names.

export const LEAST_LABELS = 236;
const MOST_LABELS = 340;
/** The arrows on both sides of a name, and the padding. */
const CHROME = 56;

/** Deeper levels take smaller steps, so that every level still shows and the names keep their room. */
export const indentOf = (depth: number): number => Math.min(depth, 4) * 12 + Math.min(Math.max(0, depth - 4), 16) * 5;

/** As wide as the names need, within limits. */
export function labelsWidth(nodes: readonly SceneNode[]): number {
  let widest = LEAST_LABELS;
  for (const [id, { depth }] of nodeIndex(nodes)) {
    const start = CHROME + indentOf(depth);
    if (start + id.length * 12 > widest) widest = Math.max(widest, start + textWidth(id, 12));
  }
  return Math.min(widest, MOST_LABELS);
}
