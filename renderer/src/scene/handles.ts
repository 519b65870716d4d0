import type { Action, FullPose } from "@actionline/core";
import { fieldOf } from "../edits/blocks/blocks";
import { hasOffsets, type PointKey, pointKeysOf, pointOf } from "../edits/blocks/positions";
import { typicalValue } from "../edits/blocks/timing";
import { isParam } from "../edits/blocks/values";
import type { Doc } from "../edits/doc";
import { apply, type Matrix, unapply } from "../edits/nodes/matrix";
import type { Box } from "../layout/boxes";
import { cornersOf, handleBounds } from "./bounds";
import { type Placed, type Scene, spaceOf } from "./scene";

type Spot = [x: number, y: number];

/** Something to drag on the stage. Places are in the stage's pixels. */
export type Handle = { at: Spot /** A line is drawn to it from here. */; from?: Spot } & (
  | { kind: "scale" /** Which sides it is on: −1, 0 or 1. */; side: [number, number] }
  | { kind: "rotate" }
  | { kind: "point"; block: Box; key: PointKey /** The parameters that it sets. */; label?: string }
  | { kind: "height"; block: Box }
);

const ROTATE_REACH = 22;
/** On a smaller node, handles in the middle of the sides would leave nothing to move it by. */
const LEAST_SIDE = 44;

/** The handles that scale and turn a node. `view` is needed because some are placed in the screen's pixels. */
export function boxHandles(scene: Scene, item: Placed, view: Matrix): Handle[] {
  const bounds = handleBounds(scene, item);
  const [left, bottom, right, top] = bounds;
  const at = (sideX: number, sideY: number): Spot =>
    apply(item.matrix, (left + right + sideX * (right - left)) / 2, (bottom + top + sideY * (top - bottom)) / 2);
  const [one, two, three] = cornersOf(bounds, item.matrix) as [Spot, Spot, Spot];
  const onScreen = ([ax, ay]: Spot, [bx, by]: Spot): number => Math.hypot(ax - bx, ay - by) * view.a;
  const [across, up] = [onScreen(one, two), onScreen(two, three)];
  if (!(across > 0 && up > 0)) return [];
  const sides = [-1, 0, 1].flatMap((x) => [-1, 0, 1].map((y): Spot => [x, y]));
  const scales = sides
    .filter(
      ([x, y]) =>
        (x || y) && (x || across > LEAST_SIDE) && (y || up > LEAST_SIDE) && Math.max(across, up) > LEAST_SIDE / 2,
    )
    // Scaling is about the anchor, so a handle on it could do nothing.
    .filter(([x, y]) => (x && (x > 0 ? right : left)) || (y && (y > 0 ? top : bottom)))
    .map((side): Handle => ({ kind: "scale", side, at: at(...side) }));
  return [...scales, { kind: "rotate", from: at(0, 1), at: at(0, 1 + (2 * ROTATE_REACH) / up) }];
}

export const boundNames = (action: Action, key: PointKey): string =>
  [...new Set(pointOf(action, key).flatMap((value) => (isParam(value) ? value.param : [])))].join(", ");

/** The handles of a block that drives a position, and that starts from `start`. A random point is shown at its middle. */
export function pathHandles(doc: Doc, item: Placed, block: Box, start: Pick<FullPose, "x" | "y">): Handle[] {
  const { action } = block;
  const space = spaceOf(item);
  const placeOf = (key: PointKey): Spot => {
    const place = pointOf(action, key).map((value, axis) => {
      const origin = axis ? start.y : start.x;
      return value === undefined ? origin : typicalValue(doc, value) + (hasOffsets(action) ? origin : 0);
    });
    return apply(space, place[0]!, place[1]!);
  };
  const end = pointKeysOf(action).includes("end") ? placeOf("end") : undefined;
  const handles = pointKeysOf(action).map((key): Handle => {
    const label = key === "c1" || key === "c2" ? "" : boundNames(action, key);
    const from = key === "c1" ? apply(space, start.x, start.y) : key === "c2" ? end : undefined;
    return { kind: "point", block, key, at: placeOf(key), from, label };
  });
  const [height, jumps] = [fieldOf(action, "height"), fieldOf(action, "jumps")];
  if (end && typeof height === "number" && typeof jumps === "number" && jumps > 0) {
    const [endX, endY] = unapply(space, ...end);
    const [x, y] = [start.x + (endX - start.x) / (2 * jumps), start.y + (endY - start.y) / (2 * jumps)];
    handles.push({ kind: "height", block, at: apply(space, x, y + height), from: apply(space, x, y) });
  }
  return handles;
}
