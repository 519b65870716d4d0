import type { FullPose, Project } from "@actionline/core";
import { type Figure, measure, newFigure } from "@actionline/core/scene";
import { compose, identity, type Matrix } from "../edits/nodes/matrix";
import { nodeIndex } from "../edits/nodes/node-tree";
import { restingPose } from "../preview/preview";
import type { Picture } from "./picture";

/** A node as it stands on the stage: its own look, and what its ancestors carry down to it. */
export interface Placed extends Figure<Picture> {
  parent: Placed | undefined;
  /** The nearest ancestor that clips its children. */
  clipper: Placed | undefined;
  /** Its `drawOrder`, as of the last `arrange`. */
  order: number;
  /** From the node's own pixels to the stage's, both with y up. */
  matrix: Matrix;
  shown: boolean;
  /** From 0 to 1. */
  alpha: number;
  red: number;
  green: number;
  blue: number;
  /** Its fill, 0xrrggbb. */
  colour: number;
}

export interface Scene {
  /** From back to front, as of the last `arrange`. */
  placed: Placed[];
  /** In the file's order, in which a parent comes before its children. */
  inTree: Placed[];
  byId: Map<string, Placed>;
  pictures: ReadonlyMap<string, Picture>;
}

export function sceneOf(
  { nodes }: Project,
  poses: ReadonlyMap<string, FullPose> | undefined,
  pictures: Scene["pictures"],
): Scene {
  const byId = new Map<string, Placed>();
  for (const [id, { node, parent: holder }] of nodeIndex(nodes)) {
    const parent = holder && byId.get(holder.node.id);
    byId.set(id, {
      ...newFigure(node, poses?.get(id) ?? restingPose(node)),
      parent,
      clipper: parent?.node.clipChildren ? parent : parent?.clipper,
      order: 0,
      matrix: identity(),
      shown: true,
      alpha: 1,
      red: 1,
      green: 1,
      blue: 1,
      colour: node.color ? Number.parseInt(node.color.slice(1), 16) : 0xffffff,
    });
  }
  const inTree = [...byId.values()];
  return { placed: inTree, inTree, byId, pictures };
}

const STAGE = identity();

function backToFront(inTree: readonly Placed[]): Placed[] {
  const families = new Map<Placed | undefined, Placed[]>();
  for (const item of inTree) if (!families.get(item.parent)?.push(item)) families.set(item.parent, [item]);
  const result: Placed[] = [];
  const add = (item: Placed | undefined): void => {
    const children = families.get(item)?.sort((a, b) => a.order - b.order) ?? [];
    for (const child of children) if (child.order < 0) add(child);
    if (item) result.push(item);
    for (const child of children) if (child.order >= 0) add(child);
  };
  add(undefined);
  return result;
}

/** Carries every pose down the tree. */
export function arrange(scene: Scene): void {
  let isReordered = false;
  for (const item of scene.inTree) {
    const { pose, parent, node } = item;
    const order = pose.drawOrder ?? 0;
    isReordered ||= order !== item.order;
    item.order = order;
    compose(item.matrix, parent ? parent.matrix : STAGE, pose);
    item.shown = pose.visible && !pose.removed && !node.editor?.hidden && (!parent || parent.shown);
    item.alpha = (pose.opacity / 255) * (parent ? parent.alpha : 1);
    item.red = (pose.r / 255) * (parent ? parent.red : 1);
    item.green = (pose.g / 255) * (parent ? parent.green : 1);
    item.blue = (pose.b / 255) * (parent ? parent.blue : 1);
    measure(item, scene.pictures);
  }
  if (isReordered) scene.placed = backToFront(scene.inTree);
}

export const isInside = (item: Placed | undefined, ancestor: Placed): boolean =>
  !!item && (item === ancestor || isInside(item.parent, ancestor));

export const isLocked = (item: Placed | undefined): boolean =>
  !!item && (!!item.node.editor?.locked || isLocked(item.parent));

/** From the pixels that a node's x and y are in to the stage's. */
export const spaceOf = ({ parent }: Placed): Matrix => ({ ...(parent?.matrix ?? STAGE) });
