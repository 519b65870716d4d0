import type { NodeKind } from "@actionline/core/authoring";
import { newNode } from "../edits/create";
import type { Doc } from "../edits/doc";
import { deleteNode } from "../edits/nodes/casting";
import { duplicateNode, moveInTree, placeFrom, setNodeFlag } from "../edits/nodes/hierarchy";
import { nodeIndex } from "../edits/nodes/node-tree";
import { addNode } from "../edits/nodes/nodes";
import { chooseArt } from "../files/art";
import { isInside } from "../scene/scene";
import { commit, commitNode, currentDoc } from "../state/document";
import { notify } from "../state/notices";
import { selectedNodes } from "../state/scene";
import { pickNodes, useSelection } from "../state/selection";
import { toggleNode, useView } from "../state/view";
import type { Command } from "./command";
import { hasNode } from "./context";

/** The selected nodes that are not inside another of them, in drawing order. */
export function outerIds(doc: Doc): string[] {
  const items = selectedNodes();
  const chosen = new Set(
    items.filter((item) => !items.some((other) => other !== item && isInside(item, other))).map(({ node }) => node.id),
  );
  return [...nodeIndex(doc.project.nodes).keys()].filter((id) => chosen.has(id));
}

const CASCADE = 40;

/** A new node goes inside the selected one if that is a group. */
function addOfKind(doc: Doc, kind: NodeKind): [Doc, string] {
  const [selected] = selectedNodes();
  const node = newNode(doc.project, kind);
  const parent = selected?.kind === "group" ? selected.node : undefined;
  const siblings = parent ? (parent.children ?? []) : doc.project.nodes;
  let { x = 0, y = 0 } = parent ? {} : node;
  // It steps aside rather than hide the one that was added before it.
  while (kind !== "group" && siblings.some((other) => other.x === x && other.y === y))
    [x, y] = [x + CASCADE, y - CASCADE];
  return addNode(doc, { ...node, x, y }, parent?.id);
}

/** Nodes belong to all clips, so it says which of those out of sight it has changed. */
export function deleteNodes(): void {
  const { project, clipIndex } = currentDoc();
  if (!commit("Delete node", (doc) => outerIds(doc).reduce(deleteNode, doc))) return;
  const changed = currentDoc().project.clips.filter(
    ({ tracks }, index) =>
      index !== clipIndex && JSON.stringify(tracks) !== JSON.stringify(project.clips[index]!.tracks),
  );
  if (changed.length) notify(`This also changed ${changed.map(({ name }) => `“${name}”`).join(", ")}`);
}

export function duplicateNodes(): void {
  const copies: string[] = [];
  const duplicate = (doc: Doc, id: string): Doc => {
    const [result, copy] = duplicateNode(doc, id);
    copies.push(copy);
    return result;
  };
  if (commit("Duplicate node", (doc) => outerIds(doc).reduce(duplicate, doc))) pickNodes(copies);
}

/** The group takes the place of the frontmost node, and stands in the middle of those that were its siblings. */
function groupNodes(doc: Doc): [Doc, string] {
  const ids = outerIds(doc);
  const { node, parent } = nodeIndex(doc.project.nodes).get(ids.at(-1)!)!;
  const members = (parent?.node.children ?? doc.project.nodes).filter((each) => ids.includes(each.id));
  const middle = (axis: "x" | "y"): number => {
    const places = members.map((member) => member[axis] ?? 0);
    return (Math.min(...places) + Math.max(...places)) / 2;
  };
  const [added, id] = addNode(doc, { id: "group", kind: "group", x: middle("x"), y: middle("y") }, parent?.node.id);
  const placed = moveInTree(added, id, { where: "after", node: node.id });
  return [ids.reduce((result, member) => moveInTree(result, member, { where: "inside", node: id }), placed), id];
}

const adding = (kind: NodeKind, name: string): Command => ({
  id: `node-${kind}`,
  label: `Add ${name}`,
  run: () => commitNode(`Add ${name}`, (doc) => addOfKind(doc, kind)),
});

const viewSwitch = (key: "muted" | "soloed" | "folded", id: string, label: string, chord: string): Command => ({
  id,
  label,
  keys: [chord],
  enabled: hasNode,
  checked: () => useView.getState()[key].has(useSelection.getState().node ?? ""),
  run: () => toggleNode(key, useSelection.getState().node!),
});

function flagSwitch(flag: "locked" | "hidden", label: string, chord: string): Command {
  const checked = (): boolean => hasNode() && selectedNodes().every(({ node }) => node.editor?.[flag]);
  const run = (): boolean =>
    commit(label, (doc) =>
      selectedNodes().reduce((result, { node }) => setNodeFlag(result, node.id, flag, !checked()), doc),
    );
  return { id: flag, label, keys: [chord], enabled: hasNode, checked, run };
}

const treeStep = (step: "back" | "forward" | "in" | "out", label: string, keys?: string[]): Command => ({
  id: `node-${step}`,
  label,
  keys,
  enabled: hasNode,
  run: () =>
    commit(label, (doc) => {
      const ids = step === "forward" || step === "out" ? outerIds(doc).reverse() : outerIds(doc);
      return ids.reduce((result, id) => moveInTree(result, id, placeFrom(result, id, step)), doc);
    }),
});

export const NODE_COMMANDS: Command[] = [
  { id: "import", label: "Import images, sheets and sounds…", keys: ["Ctrl+I"], run: chooseArt },
  adding("rect", "rectangle"),
  adding("ellipse", "ellipse"),
  adding("text", "text"),
  adding("sprite", "sprite"),
  adding("panel", "nine-slice panel"),
  adding("group", "group"),
  { id: "duplicate-node", label: "Duplicate node", enabled: hasNode, run: duplicateNodes },
  { id: "delete-node", label: "Delete node", enabled: hasNode, run: deleteNodes },
  {
    id: "group-nodes",
    label: "Group nodes",
    keys: ["G"],
    enabled: hasNode,
    run: () => commitNode("Group nodes", groupNodes),
  },
  treeStep("forward", "Bring forward", ["Ctrl+]"]),
  treeStep("back", "Send backward", ["Ctrl+["]),
  treeStep("in", "Move into the node above"),
  treeStep("out", "Move out of its parent"),
  flagSwitch("locked", "Lock node", "Shift+L"),
  flagSwitch("hidden", "Hide node in the editor", "Shift+V"),
  viewSwitch("muted", "mute", "Mute node", "Shift+M"),
  viewSwitch("soloed", "solo", "Solo node", "Shift+S"),
  viewSwitch("folded", "fold", "Hide child rows", "Shift+H"),
];
