import type { Action, Value } from "@actionline/core";
import { templatesOf } from "@actionline/core/scene";
import { hostOf, OWN_NODE, runnerOf } from "../clips/aiming";
import { placedLike } from "../clips/runs";
import type { Doc } from "../doc";
import { nodeIndex } from "../nodes/node-tree";
import { emitsOf } from "../nodes/templates";
import { type BlockId, mapChildren } from "./blocks";
import { find } from "./locate";
import { drivesPosition, hasOffsets, mapCoordinates } from "./positions";
import { updateBlocks } from "./replace";
import { mappedValue } from "./values";

export { runnerOf };

/** For a template, where its copies are born. */
export function restingPlace({ project }: Doc, id: string): [number, number] {
  const [emit] = templatesOf(project).has(id) ? emitsOf(project, id) : [];
  const like = emit ? placedLike({ ...emit, node: id, emit }) : id;
  const { x = 0, y = 0 } = nodeIndex(project.nodes).get(like ?? "")?.node ?? {};
  return [x, y];
}

/** Changes the coordinates of the places, as opposed to the offsets, that an action takes its own node to or from. */
export function mapPlaces(action: Action, change: (value: Value, axis: 0 | 1) => Value): Action {
  if (action.type === "Stagger" || action.type === "Targeted") return action;
  if (action.type === "Emit" && action.space === "node") return action;
  if (drivesPosition(action) && !hasOffsets(action)) return mapCoordinates(action, change);
  return mapChildren(action, (child) => mapPlaces(child, change));
}

export const shiftedBy = (action: Action, x: number, y: number): Action =>
  mapPlaces(action, (value, axis) => mappedValue(value, 1, axis ? y : x));

/** Blocks that a Stagger has come to hold, or has let go of, keep their places as seen from the node that they run on. */
export function refitted(after: Doc, ids: BlockId[], before: Doc): Doc {
  return ids.reduce((doc, id) => {
    const [old, now] = [find(before, id), find(doc, id)];
    if (!old || !now || (hostOf(old) === OWN_NODE) === (hostOf(now) === OWN_NODE)) return doc;
    const [[fromX, fromY], [toX, toY]] = [restingPlace(doc, runnerOf(doc, old)), restingPlace(doc, runnerOf(doc, now))];
    return updateBlocks(doc, [id], (action) => shiftedBy(action, toX - fromX, toY - fromY));
  }, after);
}
