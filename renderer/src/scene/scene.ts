import type { CopyBatch, FullPose, Project, SceneNode, Screen } from "@actionline/core";
import {
  type Placed as AnyPlaced,
  arrange as arrangeTree,
  CopyTrees,
  DrawList,
  placedTree,
  STAGE,
  templatesOf,
} from "@actionline/core/scene";
import type { Matrix } from "../edits/nodes/matrix";
import { wordingOf } from "../preview/wording";
import type { Picture } from "./picture";
import { posesOn } from "./pinned";

export { isInside } from "@actionline/core/scene";

export type Placed = AnyPlaced<Picture>;

export interface Scene {
  nodes: Project["nodes"];
  /** The top-level nodes. These and `placed` go from back to front, as of the last `arrange`. */
  roots: Placed[];
  placed: Placed[];
  /** In the file's order, in which a parent comes before its children. */
  inTree: Placed[];
  byId: Map<string, Placed>;
  pictures: ReadonlyMap<string, Picture>;
  copyTrees: CopyTrees;
}

export function sceneOf(
  project: Project,
  poses: ReadonlyMap<string, FullPose> | undefined,
  pictures: Scene["pictures"],
  screen?: Screen,
  wording = wordingOf(project, project.clips[0]),
  /** The templates that are drawn all the same, so that they can be edited. */
  revealed: readonly string[] = [],
): Scene {
  const { nodes } = project;
  const poseOf = posesOn(project, poses, pictures, screen);
  const hidden = new Set([...templatesOf(project)].filter((id) => !revealed.includes(id)));
  const shownPose = (node: SceneNode): FullPose =>
    node.visible === false && revealed.includes(node.id) ? { ...poseOf(node), visible: true } : poseOf(node);
  const byId = new Map<string, Placed>();
  const roots = placedTree(nodes, shownPose, byId, hidden);
  const inTree = [...byId.values()];
  for (const item of inTree) item.wording = wording;
  const copyTrees = new CopyTrees({ pictures, wording, isEditor: true });
  return { nodes, roots, placed: inTree, inTree, byId, pictures, copyTrees };
}

function backToFront(item: Placed): Placed[] {
  const where = (isBehind: boolean): Placed[] =>
    item.children.filter(({ order }) => order < 0 === isBehind).flatMap(backToFront);
  return [...where(true), item, ...where(false)];
}

/** Carries every pose down the tree. */
export function arrange(scene: Scene): void {
  if (arrangeTree(scene.roots, scene.pictures)) scene.placed = scene.roots.flatMap(backToFront);
}

const list = new DrawList();

/** What an arranged scene draws, with the copies that its nodes have emitted. It holds until the next call. */
export function drawListOf({ roots, byId, copyTrees }: Scene, batches: readonly CopyBatch[] = []): DrawList {
  const emitters = batches.flatMap((batch) => {
    const [tree, item] = [copyTrees.of(batch), byId.get(batch.node)];
    if (batch.outer || !item) return [];
    (item.copies ??= []).push(tree);
    return item;
  });
  list.clear().addAll(roots);
  for (const item of emitters) item.copies = undefined;
  return list;
}

export const isLocked = (item: Placed | undefined): boolean =>
  !!item && (!!item.node.editor?.locked || isLocked(item.parent));

/** From the pixels that a node's x and y are in to the stage's. */
export const spaceOf = ({ parent }: Placed): Matrix => ({ ...(parent ?? STAGE).matrix });
