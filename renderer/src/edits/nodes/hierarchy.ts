import type { Action, SceneNode } from "@actionline/core";
import { DEFAULT_POSE } from "@actionline/core/authoring";
import { mapChildren } from "../blocks/blocks";
import { drivesPosition, roundedFinely, transformed } from "../blocks/positions";
import { reachOf } from "../clips/reach";
import { type Doc, patched, Refusal, unusedName } from "../doc";
import { withTracksCopied } from "./casting";
import { apply, compose, decompose, identity, type Matrix, relativeTo } from "./matrix";
import { familyOf, kindOf, type NodeEntry, nodeIndex } from "./node-tree";
import { mapTracks, replaceNode } from "./nodes";

const entryOf = (doc: Doc, id: string): NodeEntry => nodeIndex(doc.project.nodes).get(id)!;

function ownMatrix(node: SceneNode, parent: Matrix): Matrix {
  const matrix = identity();
  compose(matrix, parent, { ...DEFAULT_POSE, ...node });
  return matrix;
}

/** From a node's own pixels to the stage's, at rest. */
const restMatrix = (entry: NodeEntry | undefined): Matrix =>
  entry ? ownMatrix(entry.node, restMatrix(entry.parent)) : identity();

/** Takes the points of a node's position blocks, in every clip, into another space. */
function withBlocksTransformed(doc: Doc, id: string, matrix: Matrix): Doc {
  const visit = (action: Action, node: string): Action => {
    if (action.type === "Stagger") return action;
    if (drivesPosition(action)) return node === id ? transformed(action, matrix) : action;
    return mapChildren(action, (child) => visit(child, action.type === "Targeted" ? action.target : node));
  };
  return mapTracks(doc, (track) =>
    track.target === id || reachOf(track.action).nodes.includes(id)
      ? { ...track, action: visit(track.action, track.target) }
      : track,
  );
}

/** Those of `pose`'s fields that differ from the node's, with defaults left out. */
function withPose(node: SceneNode, pose: Partial<Record<"x" | "y" | "rotation", number>>): SceneNode {
  const changes = Object.entries(pose).map(([key, value]) => {
    const rounded = roundedFinely(value);
    return [key, rounded === DEFAULT_POSE[key as "x"] && !(key in node) ? undefined : rounded];
  });
  return patched(node, Object.fromEntries(changes));
}

export interface TreePlace {
  where: "before" | "after" | "inside";
  node: string;
}

/** Moves a node in the tree. Under a new parent it stays where it is on the stage, and so do its position blocks. */
export function moveInTree(doc: Doc, id: string, place: TreePlace): Doc {
  const entry = entryOf(doc, id);
  if (familyOf(entry.node).includes(place.node)) throw new Refusal("A node cannot go inside itself");
  const anchor = entryOf(doc, place.node);
  const parent = place.where === "inside" ? anchor : anchor.parent;
  let { node } = entry;
  let result = doc;
  if (parent !== entry.parent) {
    const change = relativeTo(restMatrix(parent), restMatrix(entry.parent));
    if (!Number.isFinite(change.a))
      throw new Refusal(`"${parent!.node.id}" has a scale of 0, so nothing inside it can keep its place`);
    const own = ownMatrix(node, change);
    const isShift = Math.hypot(change.a - 1, change.b, change.c, change.d - 1) < 1e-9;
    const isMirrored = (node.scaleX ?? 1) < 0 !== change.a * change.d - change.b * change.c < 0;
    node = withPose(node, isShift || !Math.hypot(own.a, own.b) ? { x: own.e, y: own.f } : decompose(own, isMirrored));
    result = withBlocksTransformed(doc, id, change);
  }
  return replaceNode(
    replaceNode(result, id, () => []),
    place.node,
    (old) =>
      place.where === "inside"
        ? [{ ...old, kind: old.kind ?? kindOf(old), children: [...(old.children ?? []), node] }]
        : place.where === "before"
          ? [node, old]
          : [old, node],
  );
}

/** The place next to a node's sibling, or inside the one before it, or just outside its parent. */
export function placeFrom(doc: Doc, id: string, step: "back" | "forward" | "in" | "out"): TreePlace {
  const { node, parent } = entryOf(doc, id);
  const siblings = parent?.node.children ?? doc.project.nodes;
  const other = step === "out" ? parent?.node : siblings[siblings.indexOf(node) + (step === "forward" ? 1 : -1)];
  if (!other)
    throw new Refusal(
      {
        back: "It is already at the back",
        forward: "It is already in front",
        in: "There is no node above it to go into",
        out: "It has no parent",
      }[step],
    );
  return { node: other.id, where: step === "back" ? "before" : step === "in" ? "inside" : "after" };
}

/** Copies a node, its descendants and their animation. Gives the copy's id. */
export function duplicateNode(doc: Doc, id: string): [Doc, string] {
  const { node } = entryOf(doc, id);
  const taken = new Set(nodeIndex(doc.project.nodes).keys());
  const names = new Map<string, string>();
  for (const old of familyOf(node)) {
    names.set(old, unusedName(old, taken));
    taken.add(names.get(old)!);
  }
  const renamed = (old: string): string => names.get(old) ?? old;
  const copy = (old: SceneNode): SceneNode => patched(old, { id: renamed(old.id), children: old.children?.map(copy) });
  return [replaceNode(withTracksCopied(doc, names), id, () => [node, copy(node)]), renamed(id)];
}

/** Makes the point x, y of a node's own pixels its anchor. At rest nothing moves on the stage, its children included. */
export function moveAnchor(doc: Doc, id: string, x: number, y: number, size: { width: number; height: number }): Doc {
  const { node } = entryOf(doc, id);
  const [toX, toY] = apply(ownMatrix(node, identity()), x, y);
  const shift = (dx: number, dy: number): Matrix => ({ ...identity(), e: dx, f: dy });
  let result = withBlocksTransformed(doc, id, shift(toX - (node.x ?? 0), toY - (node.y ?? 0)));
  for (const child of node.children ?? []) result = withBlocksTransformed(result, child.id, shift(-x, -y));
  const anchor =
    size.width && size.height
      ? {
          anchorX: roundedFinely((node.anchorX ?? 0.5) + x / size.width),
          anchorY: roundedFinely((node.anchorY ?? 0.5) + y / size.height),
        }
      : {};
  const children = node.children?.map((child) => withPose(child, { x: (child.x ?? 0) - x, y: (child.y ?? 0) - y }));
  return replaceNode(result, id, () => [patched(withPose(node, { x: toX, y: toY }), { ...anchor, children })]);
}

/** Sets `locked` or `hidden`, which only the editor heeds. */
export function setNodeFlag(doc: Doc, id: string, flag: "locked" | "hidden", isOn: boolean): Doc {
  return replaceNode(doc, id, (node) => {
    const editor = patched(node.editor ?? {}, { [flag]: isOn || undefined });
    return [patched(node, { editor: Object.keys(editor).length ? editor : undefined })];
  });
}
