import type { FullPose, Project, SceneNode } from "@actionline/core";
import type { NodeKind } from "@actionline/core/authoring";
import { compose, identity, type Matrix } from "../edits/matrix";
import { kindOf, nodeIndex } from "../edits/node-tree";
import { restingPose } from "../preview/preview";
import type { Picture } from "./picture";
import { LINE_HEIGHT, textOf, widthOf } from "./text";

const DEFAULT_SIZE = 64;

/** A node as it stands on the stage: its own look, and what its ancestors carry down to it. */
export interface Placed {
  node: SceneNode;
  kind: NodeKind;
  parent: Placed | undefined;
  depth: number;
  pose: FullPose;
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
  /** A group has a size only if it clips its children. */
  width: number;
  height: number;
  /** What `picture` or `lines` were worked out for. */
  content: string | null | undefined;
  picture: Picture | undefined;
  lines: string[];
}

export interface Scene {
  /** In drawing order. */
  placed: Placed[];
  byId: Map<string, Placed>;
  pictures: ReadonlyMap<string, Picture>;
}

export function sceneOf(
  { nodes }: Project,
  poses: ReadonlyMap<string, FullPose> | undefined,
  pictures: Scene["pictures"],
): Scene {
  const byId = new Map<string, Placed>();
  for (const [id, { node, parent, depth }] of nodeIndex(nodes)) {
    byId.set(id, {
      node,
      kind: kindOf(node),
      parent: parent && byId.get(parent.node.id),
      depth,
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
      content: undefined,
      picture: undefined,
      lines: [],
    });
  }
  return { placed: [...byId.values()], byId, pictures };
}

/** Any node shows a frame once an Animate gives it one. */
export const showsFrame = ({ kind, pose }: Placed): boolean =>
  pose.frame !== null || kind === "sprite" || kind === "panel";

function measure(item: Placed, { pictures }: Scene): void {
  const { node, pose, kind } = item;
  if (kind === "text" && pose.frame === null) {
    const text = textOf(node, pose);
    if (text === item.content) return;
    const { fontSize = 32 } = node;
    item.content = text;
    item.lines = text.split(/\r?\n/);
    item.width = widthOf(item.lines, fontSize);
    item.height = item.lines.length * fontSize * LINE_HEIGHT;
    return;
  }
  if (pose.frame !== item.content) item.picture = pose.frame === null ? undefined : pictures.get(pose.frame);
  item.content = pose.frame;
  const isBare = kind === "group" && !node.clipChildren && pose.frame === null;
  // A shape's size is not its frame's. A Tween may drive either.
  const sized = pose.frame === null || kind === "sprite" || kind === "panel" ? node : undefined;
  item.width = isBare
    ? 0
    : Math.max(0, (pose.width as number | undefined) ?? sized?.width ?? (item.picture?.width || DEFAULT_SIZE));
  item.height = isBare
    ? 0
    : Math.max(0, (pose.height as number | undefined) ?? sized?.height ?? (item.picture?.height || DEFAULT_SIZE));
}

const STAGE = identity();

/** Carries every pose down the tree. */
export function arrange(scene: Scene): void {
  for (const item of scene.placed) {
    const { pose, parent, node } = item;
    compose(item.matrix, parent ? parent.matrix : STAGE, pose);
    item.shown = pose.visible && !pose.removed && !node.editor?.hidden && (!parent || parent.shown);
    item.alpha = (pose.opacity / 255) * (parent ? parent.alpha : 1);
    item.red = (pose.r / 255) * (parent ? parent.red : 1);
    item.green = (pose.g / 255) * (parent ? parent.green : 1);
    item.blue = (pose.b / 255) * (parent ? parent.blue : 1);
    measure(item, scene);
  }
}

export const isInside = (item: Placed | undefined, ancestor: Placed): boolean =>
  !!item && (item === ancestor || isInside(item.parent, ancestor));

export const isLocked = (item: Placed | undefined): boolean =>
  !!item && (!!item.node.editor?.locked || isLocked(item.parent));

/** From the pixels that a node's x and y are in to the stage's. */
export const spaceOf = ({ parent }: Placed): Matrix => ({ ...(parent?.matrix ?? STAGE) });
