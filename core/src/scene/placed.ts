import { type Blend, sharedBlend } from "../model/blends.js";
import type { FullPose } from "../model/pose.js";
import type { SceneNode } from "../model/project.js";
import type { Metrics } from "./art.js";
import { effectOf } from "./colour-effect.js";
import type { CopyTree } from "./copy-tree.js";
import { type Figure, newFigure } from "./figure.js";
import { measure } from "./kinds/index.js";
import type { Pictures } from "./kinds/kind.js";
import { compose } from "./matrix.js";
import { newSpace, type Space, STAGE } from "./space.js";

/** A node as it stands on the stage: its own look, and what its ancestors carry down to it. */
export interface Placed<Picture extends Metrics = Metrics> extends Figure<Picture>, Space {
  parent: Placed<Picture> | undefined;
  /** From back to front, as of the last `arrange`. */
  children: Placed<Picture>[];
  /** Its place among its siblings in the file. */
  index: number;
  /** Its `drawOrder`, as of the last `arrange`. */
  order: number;
  mask: Placed<Picture> | undefined;
  /** With a mask: the blend with which it and its children go onto what is behind them. */
  sharedBlend: Blend;
  /** It is a template or lies in one, so only its copies are drawn. */
  isTemplate: boolean;
  /** What it has emitted. */
  copies: CopyTree[] | undefined;
}

/** Some siblings and all inside them. `byId` gets each, in the file's order. A mask that is not in it is ignored. */
export function placedTree<Picture extends Metrics>(
  nodes: readonly SceneNode[],
  poseOf: (node: SceneNode) => FullPose,
  byId: Map<string, Placed<Picture>>,
  templates?: ReadonlySet<string>,
): Placed<Picture>[] {
  const masked: Placed<Picture>[] = [];
  const grow = (siblings: readonly SceneNode[] = [], parent?: Placed<Picture>): Placed<Picture>[] =>
    siblings.map((node, index) => {
      const item: Placed<Picture> = {
        ...newFigure<Picture>(node, poseOf(node)),
        ...newSpace(),
        parent,
        children: [],
        index,
        order: 0,
        mask: undefined,
        sharedBlend: "normal",
        isTemplate: !!(parent?.isTemplate || templates?.has(node.id)),
        copies: undefined,
      };
      byId.set(node.id, item);
      if (node.mask !== undefined) masked.push(item);
      item.children = grow(node.children, item);
      return item;
    });
  const roots = grow(nodes);
  for (const item of masked) {
    item.mask = byId.get(item.node.mask!);
    item.sharedBlend = sharedBlend(item.node);
  }
  return roots;
}

/** Sets `out` to the space of a node that has this pose and lies in `parent`. */
export function carry(out: Space, parent: Space, pose: FullPose, flashColor?: string): void {
  compose(out.matrix, parent.matrix, pose);
  out.shown = parent.shown && pose.visible && !pose.removed;
  out.alpha = (pose.opacity / 255) * parent.alpha;
  out.red = (pose.r / 255) * parent.red;
  out.green = (pose.g / 255) * parent.green;
  out.blue = (pose.b / 255) * parent.blue;
  out.effect = effectOf(parent.effect, pose, flashColor);
}

const byOrder = (one: Placed, other: Placed): number => one.order - other.order || one.index - other.index;

/** Puts siblings from back to front. True if any order has changed. */
export function sortByOrder(siblings: Placed[]): boolean {
  let isUnsorted = false;
  for (let at = 0; at < siblings.length; at++) {
    const item = siblings[at]!;
    const order = item.pose.drawOrder ?? 0;
    isUnsorted ||= order !== item.order;
    item.order = order;
  }
  if (isUnsorted) siblings.sort(byOrder);
  return isUnsorted;
}

/** Carries the poses of some siblings down the tree, measures all, and sorts them. True if any order has changed. */
export function arrange<Picture extends Metrics>(
  siblings: Placed<Picture>[],
  pictures: Pictures<Picture>,
  space: Space = STAGE,
): boolean {
  let isReordered = sortByOrder(siblings);
  for (let at = 0; at < siblings.length; at++) {
    const item = siblings[at]!;
    const { pose, children } = item;
    carry(item, space, pose, item.node.flashColor);
    if (item.node.editor?.hidden) item.shown = false;
    measure(item, pictures);
    if (children.length && arrange(children, pictures, item)) isReordered = true;
  }
  return isReordered;
}

export const isInside = (item: Placed | undefined, ancestor: Placed): boolean =>
  !!item && (item === ancestor || isInside(item.parent, ancestor));
