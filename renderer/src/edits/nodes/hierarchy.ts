import type { Action, SceneNode } from "@actionline/core";
import type { Metrics } from "@actionline/core/scene";
import { assetsOf } from "../assets/assets";
import { infoOf } from "../blocks/blocks";
import { roundedFinely } from "../blocks/values";
import { runName, runsOf } from "../clips/runs";
import { type Doc, patched, Refusal, unusedName, withProject } from "../doc";
import { withAnimationCopied } from "../machines/duplicate";
import { sameItems } from "../same";
import { type Tell, UNHEARD } from "../tell";
import { apply, decompose, identity, type Matrix, relativeTo } from "./matrix";
import { familyOf, kindOf, type NodeEntry, nodeIndex } from "./node-tree";
import { replaceNode } from "./nodes";
import { withBlocksRefitted } from "./refit";
import { inSpace, ownMatrix, restMatrix, type SpaceChange, shiftOf, withPose } from "./space";
import { hasOnlyRestPose, templatesAround } from "./templates";

export const entryOf = (doc: Doc, id: string): NodeEntry => nodeIndex(doc.project.nodes).get(id)!;

export interface TreePlace {
  where: "before" | "after" | "inside";
  node: string;
}

function parentAt(doc: Doc, ids: string[], place: TreePlace): NodeEntry | undefined {
  if (ids.some((id) => familyOf(entryOf(doc, id).node).includes(place.node)))
    throw new Refusal("A node cannot go inside itself");
  const anchor = entryOf(doc, place.node);
  return place.where === "inside" ? anchor : anchor.parent;
}

/** From the pixels of one parent to those of another. What they have in common is left out, since it may be flat. */
function between(from: NodeEntry | undefined, to: NodeEntry | undefined): Matrix {
  const line = (entry: NodeEntry | undefined): NodeEntry[] => (entry ? [entry, ...line(entry.parent)] : []);
  const shared = line(from).find((entry) => line(to).includes(entry));
  const [old, now] = [restMatrix(from, shared), restMatrix(to, shared)];
  for (const [{ a, b, c, d }, entry] of [
    [now, to],
    [old, from],
  ] as const) {
    if (!(a * d - b * c))
      throw new Refusal(`"${entry!.node.id}" has a scale of 0, so nothing can keep its place on going in or out`);
  }
  return relativeTo(now, old);
}

/** Takes the nodes `ids` out of the tree, and puts `nodes` at a place. */
function regrafted(doc: Doc, ids: string[], place: TreePlace, nodes: SceneNode[]): Doc {
  const gone = new Set(ids);
  const pruned = (list: SceneNode[]): SceneNode[] =>
    list.flatMap((node) => {
      if (gone.has(node.id)) return [];
      const children = node.children && pruned(node.children);
      if (!children || sameItems(children, node.children)) return node;
      // Without children and a kind, a group would be drawn as a box.
      return children.length ? { ...node, children } : patched(node, { kind: kindOf(node), children: undefined });
    });
  return replaceNode(withProject(doc, { nodes: pruned(doc.project.nodes) }), place.node, (old) =>
    place.where === "inside"
      ? [{ ...old, kind: kindOf(old), children: [...(old.children ?? []), ...nodes] }]
      : place.where === "before"
        ? [...nodes, old]
        : [old, ...nodes],
  );
}

/** Moves nodes, given in drawing order, in the tree. Under a new parent their poses and blocks get numbers that show the same. */
export function moveInTree(doc: Doc, ids: string[], place: TreePlace, tell: Tell = UNHEARD): Doc {
  const parent = parentAt(doc, ids, place);
  const changes = new Map<string, SpaceChange>();
  const nodes = ids.map((id) => {
    const entry = entryOf(doc, id);
    if (entry.parent === parent) return entry.node;
    const [node, change] = inSpace(entry.node, between(entry.parent, parent));
    // Copies take nothing from their template's ancestors, so it keeps its numbers.
    if (templatesAround(doc.project, id)[0] === id && hasOnlyRestPose(doc.project, id))
      return withPose(entry.node, { x: node.x ?? 0, y: node.y ?? 0 });
    const [was, is] = [entry.parent, parent].map((each) => templatesAround(doc.project, each?.node.id ?? "")[0]);
    if (was !== is && is !== undefined)
      tell(`“${id}” would be part of the template “${is}”, and show only in its copies.`);
    else if (was !== is) tell(`“${id}” would no longer be part of the copies of “${was}”.`);
    changes.set(id, change);
    return node;
  });
  const refitted = changes.size ? withBlocksRefitted(doc, changes, new Set(changes.keys()), tell) : doc;
  return regrafted(refitted, ids, place, nodes);
}

/** `moveInTree` that changes no number: the nodes take along a new group, which stands as their old parent did. */
export function moveWithSpace(doc: Doc, ids: string[], place: TreePlace): Doc {
  const parent = parentAt(doc, ids, place);
  const taken = new Set(nodeIndex(doc.project.nodes).keys());
  const nodes: SceneNode[] = [];
  for (const [index, id] of ids.entries()) {
    const { node, parent: old } = entryOf(doc, id);
    if (old === parent) nodes.push(node);
    else if (index && entryOf(doc, ids[index - 1]!).parent === old) nodes.at(-1)!.children!.push(node);
    else {
      const group: SceneNode = { id: unusedName(`${id} space`, taken), kind: "group" };
      taken.add(group.id);
      nodes.push({ ...withPose(group, decompose(between(old, parent), false)), children: [node] });
    }
  }
  return regrafted(doc, ids, place, nodes);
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

/** Copies nodes, their descendants and their animation. Gives each copy's id by its original's. */
export function withCopies(doc: Doc, ids: string[]): [Doc, Map<string, string>] {
  const taken = new Set(nodeIndex(doc.project.nodes).keys());
  const names = new Map<string, string>();
  for (const old of ids.flatMap((id) => familyOf(entryOf(doc, id).node))) {
    names.set(old, unusedName(old, taken));
    taken.add(names.get(old)!);
  }
  const copy = (old: SceneNode): SceneNode =>
    patched(old, { id: names.get(old.id), mask: names.get(old.mask!) ?? old.mask, children: old.children?.map(copy) });
  const grown = ids.reduce((result, id) => replaceNode(result, id, (node) => [node, copy(node)]), doc);
  return [withAnimationCopied(doc, grown, names), names];
}

function dependsOnAnchor(action: Action): boolean {
  const { drives = {} } = infoOf(action);
  return action.type === "Shake" ? !!action.angle : !!(drives.rotation || drives.scaleX || drives.skewX);
}

function linesUpByPivots(doc: Doc, node: SceneNode, action: Action): boolean {
  if (action.type !== "Animate" || (node.anchorX !== undefined && node.anchorY !== undefined)) return false;
  const names = new Set<unknown>(
    action.frames.map((held) => (typeof held === "object" && "frame" in held ? held.frame : held)),
  );
  const shown = assetsOf(doc).flatMap(({ frames = [] }) =>
    frames.filter(({ name }) => names.has(name) || name === node.frame),
  );
  return new Set(shown.map(({ anchorX, anchorY }) => `${anchorX} ${anchorY}`)).size > 1;
}

/** Makes the point x, y of a node's own pixels its anchor. Nothing moves on the stage, unless the node turns, scales or skews. */
export function moveAnchor(doc: Doc, id: string, x: number, y: number, size: Metrics, tell: Tell = UNHEARD): Doc {
  const { node } = entryOf(doc, id);
  if (!x && !y) return doc;
  const [toX, toY] = apply(ownMatrix(node, identity()), x, y);
  const changes = new Map((node.children ?? []).map((child) => [child.id, shiftOf(-x, -y)]));
  changes.set(id, shiftOf(toX - (node.x ?? 0), toY - (node.y ?? 0)));
  const result = withBlocksRefitted(doc, changes, new Set(), tell);
  for (const run of runsOf(doc.project)) {
    if (run.node !== id || run.isOff) continue;
    if (dependsOnAnchor(run.action)) tell(`${runName(run)} would work about the new anchor.`);
    if (linesUpByPivots(doc, node, run.action))
      tell(`${runName(run)} would no longer line its frames up by their pivots.`);
  }
  const anchor =
    size.width && size.height
      ? {
          anchorX: roundedFinely((size.anchorX ?? node.anchorX ?? 0.5) + x / size.width),
          anchorY: roundedFinely((size.anchorY ?? node.anchorY ?? 0.5) + y / size.height),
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
