import type { Asset, Pose, Project, SceneNode } from "@actionline/core";
import type { NodeKind } from "@actionline/core/authoring";
import { kindOf, nodeIndex } from "../../edits/node-tree";
import { restingPose } from "../../preview/preview";
import { compose, identity, type Matrix, unapply } from "./matrix";

/** A node as it stands on the stage: its own look, and what its ancestors carry down to it. */
export interface Placed {
  node: SceneNode;
  kind: NodeKind;
  parent: Placed | undefined;
  pose: Pose;
  /** From the node's own y-up pixels to the canvas. */
  matrix: Matrix;
  shown: boolean;
  /** From 0 to 1. */
  alpha: number;
  red: number;
  green: number;
  blue: number;
  /** Its fill, 0xrrggbb. */
  colour: number;
  /** As last drawn. */
  width: number;
  height: number;
}

export interface Scene {
  /** In drawing order. */
  placed: Placed[];
  byId: Map<string, Placed>;
  assets: Map<string, Asset>;
}

export function sceneOf({ nodes, assets = [] }: Project, poses: ReadonlyMap<string, Pose> | undefined): Scene {
  const byId = new Map<string, Placed>();
  for (const [id, { node, parent }] of nodeIndex(nodes)) {
    byId.set(id, {
      node,
      kind: kindOf(node),
      parent: parent && byId.get(parent.node.id),
      pose: poses?.get(id) ?? restingPose(node),
      matrix: identity(),
      shown: true,
      alpha: 1,
      red: 1,
      green: 1,
      blue: 1,
      colour: node.color ? Number.parseInt(node.color.slice(1), 16) : 0xffffff,
      width: 0,
      height: 0,
    });
  }
  return { placed: [...byId.values()], byId, assets: new Map(assets.map((asset) => [asset.id, asset])) };
}

/** Carries every pose down the tree. `view` takes the stage's pixels to the canvas. */
export function arrange({ placed }: Scene, view: Matrix): void {
  for (const item of placed) {
    const { pose, parent } = item;
    compose(item.matrix, parent ? parent.matrix : view, pose);
    item.shown = pose.visible && !pose.removed && (!parent || parent.shown);
    item.alpha = (pose.opacity / 255) * (parent ? parent.alpha : 1);
    item.red = (pose.r / 255) * (parent ? parent.red : 1);
    item.green = (pose.g / 255) * (parent ? parent.green : 1);
    item.blue = (pose.b / 255) * (parent ? parent.blue : 1);
  }
}

/** A node's box in its own pixels. */
export function boundsOf({
  node: { anchorX = 0.5, anchorY = 0.5 },
  width,
  height,
}: Placed): [left: number, bottom: number, right: number, top: number] {
  return [-anchorX * width, -anchorY * height, (1 - anchorX) * width, (1 - anchorY) * height];
}

export function contains(item: Placed, x: number, y: number): boolean {
  const [ownX, ownY] = unapply(item.matrix, x, y);
  const [left, bottom, right, top] = boundsOf(item);
  return item.width > 0 && ownX >= left && ownX <= right && ownY >= bottom && ownY <= top;
}
