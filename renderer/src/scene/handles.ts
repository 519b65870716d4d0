import type { Action } from "@actionline/core";
import { type PointKey, pointOf } from "../edits/blocks/positions";
import { isParam } from "../edits/blocks/values";
import type { Doc } from "../edits/doc";
import { apply, type Matrix } from "../edits/nodes/matrix";
import type { Box } from "../layout/boxes";
import type { HandleKey, PathPoint, Spot } from "../preview/path-points";
import { type Bounds, cornersOf, handleBounds } from "./bounds";
import { type Placed, type Scene, spaceOf } from "./scene";

/** Something to drag on the stage. Places are in the stage's pixels. */
export type Handle = { at: Spot /** A line is drawn to it from here. */; from?: Spot } & (
  | { kind: "scale" /** Which sides it is on: −1, 0 or 1. */; side: [number, number] }
  | { kind: "rotate" }
  | { kind: "point"; block: Box; key: HandleKey /** The parameters that it sets. */; label?: string }
  | {
      kind: "particle";
      /** What it sets. */
      name: string;
      label?: string;
      /** The edit that takes it to a point of the stage, and its value there in words. */
      dragTo(to: Spot): { edit(doc: Doc): Doc; text: string };
    }
);

const ROTATE_REACH = 22;
/** On a smaller node, handles in the middle of the sides would leave nothing to move it by. */
const LEAST_SIDE = 44;

/** A limb is turned by its free end: the side that is far from its anchor. Any other node is turned by its top. */
function farSide([left, bottom, right, top]: Bounds): Spot {
  const [across, up] = [(left + right) / (right - left), (bottom + top) / (top - bottom)];
  if (Math.abs(across) > Math.max(0.45, Math.abs(up))) return [Math.sign(across), 0];
  return [0, up < -0.45 ? -1 : 1];
}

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
  const [x, y] = farSide(bounds);
  const beyond = 1 + (2 * ROTATE_REACH) / (x ? across : up);
  return [...scales, { kind: "rotate", from: at(x, y), at: at(x * beyond, y * beyond) }];
}

export const boundNames = (action: Action, key: PointKey): string =>
  [...new Set(pointOf(action, key).flatMap((value) => (isParam(value) ? value.param : [])))].join(", ");

/** The handles of a block that drives a position. */
export function pathHandles(item: Placed, block: Box, points: PathPoint[]): Handle[] {
  const space = spaceOf(item);
  return points.map(({ key, at, from }) => ({
    kind: "point",
    block,
    key,
    at: apply(space, ...at),
    from: from && apply(space, ...from),
    label: from || key === "height" ? "" : boundNames(block.action, key),
  }));
}
