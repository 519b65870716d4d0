import { shownKind } from "@actionline/core/scene";
import { apply, type Matrix, relativeTo, unapply } from "../edits/nodes/matrix";
import { isInside, isLocked, type Placed, type Scene } from "./scene";

export type Bounds = [left: number, bottom: number, right: number, top: number];

/** A node's own box, in its own pixels. */
export function ownBounds({ anchorX, anchorY, width, height }: Placed): Bounds {
  return [-anchorX * width, -anchorY * height, (1 - anchorX) * width, (1 - anchorY) * height];
}

export function cornersOf([left, bottom, right, top]: Bounds, matrix: Matrix): [number, number][] {
  return [
    apply(matrix, left, bottom),
    apply(matrix, right, bottom),
    apply(matrix, right, top),
    apply(matrix, left, top),
  ];
}

export function boundsAround(points: readonly (readonly [number, number])[]): Bounds {
  const bounds: Bounds = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [x, y] of points) {
    [bounds[0], bounds[1], bounds[2], bounds[3]] = [
      Math.min(bounds[0], x),
      Math.min(bounds[1], y),
      Math.max(bounds[2], x),
      Math.max(bounds[3], y),
    ];
  }
  return bounds;
}

/** The box that handles go around, in the node's own pixels. A group's is that of what it holds. */
export function handleBounds({ placed }: Scene, item: Placed): Bounds {
  if (item.width || !item.node.children) return ownBounds(item);
  const corners = placed
    .filter((each) => each.width && isInside(each, item))
    .flatMap((each) => cornersOf(ownBounds(each), relativeTo(item.matrix, each.matrix)));
  const bounds = boundsAround(corners);
  return bounds.every(Number.isFinite) ? bounds : [0, 0, 0, 0];
}

/** The upright box around a node, in the stage's pixels. */
export const stageBounds = (scene: Scene, item: Placed): Bounds =>
  boundsAround(cornersOf(handleBounds(scene, item), item.matrix));

function covers(item: Placed, x: number, y: number): boolean {
  const [ownX, ownY] = unapply(item.matrix, x, y);
  const [left, bottom, right, top] = ownBounds(item);
  return ownX >= left && ownX <= right && ownY >= bottom && ownY <= top;
}

const isClippedAt = (item: Placed | undefined, x: number, y: number): boolean =>
  !!item && ((!!item.node.clipChildren && !covers(item, x, y)) || isClippedAt(item.parent, x, y));

/** It is drawn, and not locked. */
export const isPickable = (item: Placed): boolean =>
  item.shown && item.alpha > 0 && item.width > 0 && shownKind(item).hit !== "none" && !isLocked(item);

/** The topmost node at a point of the stage. */
export const nodeAt = ({ placed }: Scene, x: number, y: number): Placed | undefined =>
  placed.findLast((item) => isPickable(item) && covers(item, x, y) && !isClippedAt(item.parent, x, y));

/** The nodes that lie wholly within a box of the stage. */
export function nodesWithin(scene: Scene, [left, bottom, right, top]: Bounds): Placed[] {
  return scene.placed.filter(
    (item) =>
      isPickable(item) &&
      cornersOf(ownBounds(item), item.matrix).every(([x, y]) => x >= left && x <= right && y >= bottom && y <= top),
  );
}
