import { FormatError, type Project, type SceneNode } from "@actionline/core";
import { describeFault } from "@actionline/core/authoring";
import { lockOn } from "../blocks/lock";
import { openDoc } from "../create";
import { type Doc, patched, Refusal, unusedName, withProject } from "../doc";
import { machinesOf, namesIn } from "../machines/machines";
import { withMask } from "../nodes/masks";
import { decompose, identity, type Matrix, relativeTo } from "../nodes/matrix";
import { familyOf, kindOf, type NodeEntry, nodeIndex } from "../nodes/node-tree";
import { replaceNode } from "../nodes/nodes";
import { withBlocksRefitted } from "../nodes/refit";
import { inSpace, restMatrix, withPose } from "../nodes/space";
import { hasTemplate } from "../nodes/templates";
import { quotedList, type Tell } from "../tell";
import { withTranslationsPasted } from "../texts/translations";
import { assetsUsedBy, fittedToArt } from "./art";
import { withAnimationPasted } from "./clips";
import { type CopiedNodes, templatesUsedBy } from "./copy";
import { withMachinesChosen, withMachinesPasted } from "./machines";

/** Checks the clipboard's text as a file is checked. */
export function readCopiedNodes(text: string): CopiedNodes {
  try {
    return openDoc(text).project;
  } catch (error) {
    throw error instanceof FormatError ? new Refusal(`Cannot paste: ${describeFault(error)}`) : error;
  }
}

/** Of the text of a whole project, all nodes are pasted. */
function rootsOf({ nodes, copied }: CopiedNodes): NodeEntry[] {
  const named = new Set(Array.isArray(copied) ? copied : nodes.map(({ id }) => id));
  const isInside = ({ parent }: NodeEntry): boolean => !!parent && (named.has(parent.node.id) || isInside(parent));
  const roots = [...nodeIndex(nodes).values()].filter((entry) => named.has(entry.node.id) && !isInside(entry));
  if (!roots.length) throw new Refusal("Cannot paste: the project on the clipboard has no nodes");
  return roots;
}

/** In front of `after`, or else of all the children of `parent`, or of all nodes. */
interface Landing {
  parent: NodeEntry | undefined;
  after?: string;
}

function landingOf(doc: Doc, root: NodeEntry, picked: readonly string[]): Landing {
  const index = nodeIndex(doc.project.nodes);
  const entryOf = (id: string | undefined): NodeEntry | undefined => (id === undefined ? id : index.get(id));
  const isOriginal = picked.includes(root.node.id);
  const near = entryOf(isOriginal ? root.node.id : picked.at(-1));
  let landing: Landing = { parent: near ? near.parent : entryOf(root.parent?.node.id), after: near?.node.id };
  if (near && !isOriginal && kindOf(near.node) === "group" && !near.node.children?.length) landing = { parent: near };
  // Nothing goes into a locked node, where it could be neither moved nor deleted.
  for (let lock: string | undefined; (lock = landing.parent && lockOn(doc, landing.parent.node.id)) !== undefined; )
    landing = { parent: index.get(lock)!.parent, after: lock };
  return landing;
}

/** From the old parent's pixels to the new one's. Undefined if they are the same, or if either has a scale of 0. */
function spaceChange(root: NodeEntry, { parent }: Landing): Matrix | undefined {
  const matrix = relativeTo(restMatrix(parent), restMatrix(root.parent));
  const { a, b, c, d } = matrix;
  const differs = Object.entries(identity()).some(([key, value]) => Math.abs(matrix[key as "a"] - value) > 1e-9);
  return differs && a * d - b * c ? matrix : undefined;
}

/** Gives the copied nodes and their blocks the numbers that show the same under new parents. Undefined if there are none. */
function refitted(source: Project, matrices: ReadonlyMap<string, Matrix>): Project | undefined {
  const moved = [...matrices].map(([id, matrix]) => inSpace(nodeIndex(source.nodes).get(id)!.node, matrix));
  const changes = new Map(moved.map(([node, change]) => [node.id, change]));
  let isExact = true;
  const doc = withBlocksRefitted({ project: source, clipIndex: 0 }, changes, new Set(), () => (isExact = false));
  const byId = new Map(moved.map(([node]) => [node.id, node]));
  const swapped = (node: SceneNode): SceneNode =>
    byId.get(node.id) ?? patched(node, { children: node.children?.map(swapped) });
  return isExact ? { ...doc.project, nodes: source.nodes.map(swapped) } : undefined;
}

function withNodesAt(doc: Doc, { parent, after }: Landing, nodes: SceneNode[]): Doc {
  if (after !== undefined) return replaceNode(doc, after, (old) => [old, ...nodes]);
  if (!parent) return withProject(doc, { nodes: [...doc.project.nodes, ...nodes] });
  return replaceNode(doc, parent.node.id, (old) => [
    { ...old, kind: kindOf(old), children: [...(old.children ?? []), ...nodes] },
  ]);
}

export interface Pasted {
  doc: Doc;
  /** The outermost of the new nodes. */
  ids: string[];
  /** What else was added or got another name. */
  notes: string[];
}

/** Adds copied nodes beside the `picked` ones, with their animation and art. They stand and move on the stage as they did. */
export function pasteNodes(doc: Doc, clipboard: CopiedNodes, picked: readonly string[], tell: Tell): Pasted {
  const chosenRoots = rootsOf(clipboard);
  const art = fittedToArt(clipboard, doc.project.assets ?? []);
  const templates = templatesUsedBy(art.project, new Set(chosenRoots.flatMap(({ node }) => familyOf(node))))
    .filter((node) => !hasTemplate(doc.project, node))
    .map((node): NodeEntry => ({ node, parent: undefined, depth: 0 }));
  const roots = [...chosenRoots, ...templates];
  const landings = roots.map(
    (root): Landing => (templates.includes(root) ? { parent: undefined } : landingOf(doc, root, picked)),
  );
  const matrices = new Map<string, Matrix>();
  for (const [index, root] of roots.entries()) {
    const matrix = spaceChange(root, landings[index]!);
    if (matrix) matrices.set(root.node.id, matrix);
  }
  const fitted = matrices.size ? refitted(art.project, matrices) : art.project;
  const source = fitted ?? art.project;

  const own = nodeIndex(doc.project.nodes);
  const rootOf = new Map(roots.flatMap(({ node }) => familyOf(node).map((id) => [id, node.id])));
  const taken = new Set([...own.keys(), ...rootOf.keys()]);
  const freeId = (wanted: string): string => {
    const id = unusedName(wanted, taken);
    taken.add(id);
    return id;
  };
  const newIds = new Map([...rootOf.keys()].map((id) => [id, own.has(id) ? freeId(id) : id]));
  const notes: string[] = [];
  function maskFor({ id, mask }: SceneNode): string | undefined {
    if (mask === undefined || newIds.has(mask) || own.has(mask)) return newIds.get(mask!) ?? mask;
    notes.push(`“${newIds.get(id)}” has lost its mask “${mask}”, which was not copied.`);
    return undefined;
  }
  const renamed = (node: SceneNode): SceneNode =>
    patched(withMask(node, maskFor(node)), { id: newIds.get(node.id), children: node.children?.map(renamed) });
  const nodes = roots.map(({ node: { id } }): SceneNode => {
    const old = nodeIndex(source.nodes).get(id)!.node;
    // It would be of little use if it could not be moved off its original.
    const node = patched(renamed(old), { editor: old.editor?.hidden ? { hidden: true } : undefined });
    if (fitted || !matrices.has(id)) return node;
    const group = withPose({ id: freeId(`${node.id} space`), kind: "group" }, decompose(matrices.get(id)!, false));
    return { ...group, children: [node] };
  });

  const places = new Map<string, [Landing, SceneNode[]]>();
  for (const [index, landing] of landings.entries()) {
    const key = JSON.stringify([landing.parent?.node.id, landing.after]);
    if (!places.get(key)?.[1].push(nodes[index]!)) places.set(key, [landing, [nodes[index]!]]);
  }
  const grown = [...places.values()].reduce((result, [landing, list]) => withNodesAt(result, landing, list), doc);

  const sameParents = new Set(roots.flatMap(({ parent }) => parent?.node.id ?? []));
  for (const [index, { parent }] of roots.entries())
    if (parent && parent.node.id !== landings[index]!.parent?.node.id) sameParents.delete(parent.node.id);
  const pasted = { newIds, rootOf, sameParents };
  const chosen = withMachinesChosen(doc.project, source, newIds);
  const tracked = withAnimationPasted(grown.project, chosen, pasted, tell, (note) => notes.push(note));
  const animated = withMachinesPasted(doc.project, withProject(grown, { clips: tracked }), chosen, newIds);
  const { clips } = animated.project;
  const assets = assetsUsedBy(animated.project, source.assets!);

  const newClips = clips.slice(doc.project.clips.length).map(({ name }) => name);
  if (newClips.length) notes.unshift(`Added the ${newClips.length > 1 ? "clips" : "clip"} ${quotedList(newClips)}.`);
  const brought = nodes.slice(chosenRoots.length).map(({ id }) => id);
  if (brought.length) notes.push(`Added the ${brought.length > 1 ? "templates" : "template"} ${quotedList(brought)}.`);
  const machines = namesIn(machinesOf(animated.project).slice(machinesOf(doc.project).length));
  if (machines.length)
    notes.unshift(`Added the ${machines.length > 1 ? "machines" : "machine"} ${quotedList(machines)}.`);
  const clashes = assets.flatMap((asset) => art.renamed.get(asset) ?? []);
  if (clashes.length) notes.push(`The project has other art named ${quotedList(clashes)}, so both are kept.`);
  const result = withProject(animated, {
    ...(assets.length && { assets: [...(doc.project.assets ?? []), ...assets] }),
  });
  return {
    doc: withTranslationsPasted(result, source),
    ids: nodes.slice(0, chosenRoots.length).map(({ id }) => id),
    notes,
  };
}
