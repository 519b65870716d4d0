import type { Action } from "../../../model/action.js";
import { keptCode } from "../kept.js";
import { childrenOf, sizeOf } from "./blocks.js";

const leavesOf = (action: Action): Action[] =>
  childrenOf(action).length ? childrenOf(action).flatMap(leavesOf) : [action];

const isPlaceholder = (action: Action): boolean =>
  (action.type === "DelayTime" || action.type === "Animate") && !!keptCode(action);

/** For the report: "Sequence, 5 blocks in all, with 1 placeholder". */
export function summaryOf(action: Action): string {
  const [blocks] = sizeOf(action);
  const leaves = leavesOf(action);
  const count = leaves.filter(isPlaceholder).length;
  const gaps = count === leaves.length ? "only placeholders" : `${count} placeholder${count > 1 ? "s" : ""}`;
  return `${action.type}${blocks > 1 ? `, ${blocks} blocks in all` : ""}${count ? `, with ${gaps}` : ""}`;
}
