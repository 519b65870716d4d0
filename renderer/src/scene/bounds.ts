import type { SceneNode } from "@actionline/core";
import { allows, maskLimit, shownKind } from "@actionline/core/scene";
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
export const handleBounds = (scene: Scene, item: Placed): Bounds =>
  item.width || !item.node.children ? ownBounds(item) : contentBounds(scene, item);

function contentBounds({ placed }: Scene, item: Placed): Bounds {
  const corners = placed
    .filter((each) => each.width && isInside(each.parent, item))
    .flatMap((each) => cornersOf(ownBounds(each), relativeTo(item.matrix, each.matrix)));
  const bounds = boundsAround(corners);
  return bounds.every(Number.isFinite) ? bounds : [0, 0, 0, 0];
}

/** The size and anchor of a box of whole pixels around what a group holds. Undefined if it holds nothing. */
export function boxAroundContent(scene: Scene, item: Placed): Partial<SceneNode> | undefined {
  const bounds = contentBounds(scene, item).map((edge) => Number(edge.toFixed(6))) as Bounds;
  const [left, bottom] = [Math.floor(bounds[0]), Math.floor(bounds[1])];
  const [width, height] = [Math.ceil(bounds[2]) - left, Math.ceil(bounds[3]) - bottom];
  if (!width || !height) return undefined;
  const anchor = (share: number): number | undefined => (share === 0.5 ? undefined : Number(share.toFixed(6)) + 0);
  return { width, height, anchorX: anchor(-left / width), anchorY: anchor(-bottom / height) };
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

function isMaskedAt(scene: Scene, item: Placed | undefined, x: number, y: number): boolean {
  if (!item) return false;
  const limit = item.mask && maskLimit(scene.nodes, item.node, (id) => scene.byId.get(id));
  return !allows(limit, [x, y]) || isMaskedAt(scene, item.parent, x, y);
}

/** It is drawn, and not locked. */
export const isPickable = (item: Placed): boolean =>
  item.shown &&
  !item.isTemplate &&
  item.alpha > 0 &&
  item.width > 0 &&
  shownKind(item).hit !== "none" &&
  !isLocked(item);

/** The topmost node at a point of the stage. */
export const nodeAt = (scene: Scene, x: number, y: number): Placed | undefined =>
  scene.placed.findLast(
    (item) =>
      isPickable(item) && covers(item, x, y) && !isClippedAt(item.parent, x, y) && !isMaskedAt(scene, item, x, y),
  );

/** The nodes that lie wholly within a box of the stage. */
export function nodesWithin(scene: Scene, [left, bottom, right, top]: Bounds): Placed[] {
  return scene.placed.filter(
    (item) =>
      isPickable(item) &&
      cornersOf(ownBounds(item), item.matrix).every(([x, y]) => x >= left && x <= right && y >= bottom && y <= top),
  );
}
