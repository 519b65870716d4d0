import type { SceneNode } from "@actionline/core";
import type { NodeKind } from "@actionline/core/authoring";
import { KINDS } from "@actionline/core/scene";
import { newNode } from "../edits/create";
import type { Doc } from "../edits/doc";
import { findMachine, machinesOf, namesIn } from "../edits/machines/machines";
import { withoutNodes } from "../edits/nodes/casting";
import { groupNodes, ungroup } from "../edits/nodes/grouping";
import { entryOf, moveInTree, moveWithSpace, placeFrom, setNodeFlag, withCopies } from "../edits/nodes/hierarchy";
import { kindOf, nodeIndex } from "../edits/nodes/node-tree";
import { addNode } from "../edits/nodes/nodes";
import { quotedList } from "../edits/tell";
import { chooseArt } from "../files/art";
import { inOwnSpace } from "../gestures/tree";
import { isInside } from "../scene/scene";
import { clock } from "../state/clock";
import { commit, commitNode, currentDoc } from "../state/document";
import { notify, reportFailure } from "../state/notices";
import { usePlayback } from "../state/playback";
import { type Restructure, restructure } from "../state/restructure";
import { selectedNodes } from "../state/scene";
import { pickNodes, useSelection } from "../state/selection";
import { enterMode, toggleNode, useView } from "../state/view";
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

/** Nodes belong to all clips, so it says which of those out of sight it has changed. True if they are gone. */
export async function deleteSelected(verb = "Delete"): Promise<boolean> {
  const { project, clipIndex } = currentDoc();
  const ids = outerIds(currentDoc());
  if (!(await restructure(`${verb} node`, verb, (doc, tell) => withoutNodes(doc, ids, tell)))) return false;
  const after = currentDoc().project;
  const changed = project.clips.filter(({ name, tracks }, index) => {
    const now = after.clips.find((clip) => clip.name === name);
    return index !== clipIndex && now && JSON.stringify(tracks) !== JSON.stringify(now.tracks);
  });
  const lost = namesIn(machinesOf(project)).filter((name) => !findMachine(after, name));
  const notes = [
    changed.length && `changed ${changed.map(({ name }) => `“${name}”`).join(", ")}`,
    lost.length &&
      `deleted the ${lost.length > 1 ? "machines" : "machine"} ${quotedList(lost)} and the clips left empty`,
  ].filter(Boolean);
  if (notes.length) notify(`This also ${notes.join(", and ")}`);
  return true;
}

async function duplicateSelected(): Promise<void> {
  const ids = outerIds(currentDoc());
  let copies = new Map<string, string>();
  const edit: Restructure = (doc) => {
    const [result, names] = withCopies(doc, ids);
    copies = names;
    return result;
  };
  if (await restructure("Duplicate node", "Duplicate", edit, { copies: () => copies }))
    pickNodes(ids.map((id) => copies.get(id)!));
}

// For the commands that act on blocks or on nodes, whichever are selected.
export const deleteNodes = (): void => void deleteSelected().catch((error) => reportFailure("Deleting failed", error));
export const duplicateNodes = (): void =>
  void duplicateSelected().catch((error) => reportFailure("Duplicating failed", error));

async function groupSelected(): Promise<void> {
  const ids = outerIds(currentDoc());
  let group = "";
  const edit: Restructure = (doc, tell) => {
    const [result, id] = groupNodes(doc, ids, tell);
    group = id;
    return result;
  };
  if (await restructure("Group nodes", "Group", edit)) pickNodes([group]);
}

const selectedGroups = (): SceneNode[] =>
  outerIds(currentDoc())
    .map((id) => entryOf(currentDoc(), id).node)
    .filter((node) => kindOf(node) === "group" && node.children);

async function ungroupSelected(): Promise<void> {
  const groups = selectedGroups();
  const edit: Restructure = (doc, tell) => groups.reduce((result, { id }) => ungroup(result, id, tell), doc);
  if (await restructure("Ungroup", "Ungroup", edit))
    pickNodes(groups.flatMap(({ children = [] }) => children.map(({ id }) => id)));
}

const adding = (kind: NodeKind, name: string): Command => ({
  id: `node-${kind}`,
  label: `Add ${name}`,
  run() {
    commitNode(`Add ${name}`, (doc) => addOfKind(doc, kind));
    // Placing it is next, and that is meant for all clips.
    if (!clock.time && !usePlayback.getState().playing) enterMode("setup");
  },
});

const viewSwitch = (key: "muted" | "soloed" | "closed", id: string, label: string, chord: string): Command => ({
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
  run() {
    const ids = outerIds(currentDoc());
    if (step === "forward" || step === "out") ids.reverse();
    const by =
      (move: typeof moveInTree): Restructure =>
      (doc, tell) =>
        ids.reduce((result, id) => move(result, [id], placeFrom(result, id, step), tell), doc);
    return restructure(label, "Move", by(moveInTree), { otherwise: inOwnSpace(by(moveWithSpace)) });
  },
});

export const NODE_COMMANDS: Command[] = [
  { id: "import", label: "Import art, sounds and fonts…", keys: ["Ctrl+I"], run: chooseArt },
  ...Object.entries(KINDS).map(([kind, { label }]) => adding(kind as NodeKind, label)),
  { id: "duplicate-node", label: "Duplicate node", enabled: hasNode, run: duplicateSelected },
  { id: "delete-node", label: "Delete node", enabled: hasNode, run: deleteSelected },
  {
    id: "group-nodes",
    label: "Group nodes",
    keys: ["G"],
    enabled: hasNode,
    run: groupSelected,
  },
  {
    id: "ungroup-nodes",
    label: "Ungroup",
    keys: ["U"],
    enabled: () => hasNode() && selectedNodes().some(({ kind, node }) => kind === "group" && node.children),
    run: ungroupSelected,
  },
  treeStep("forward", "Bring forward", ["Ctrl+]"]),
  treeStep("back", "Send backward", ["Ctrl+["]),
  treeStep("in", "Move into the node above"),
  treeStep("out", "Move out of its parent"),
  flagSwitch("locked", "Lock node", "Shift+L"),
  flagSwitch("hidden", "Hide node in the editor", "Shift+V"),
  viewSwitch("muted", "mute", "Mute node", "Shift+M"),
  viewSwitch("soloed", "solo", "Solo node", "Shift+S"),
  viewSwitch("closed", "fold", "Hide child rows", "Shift+H"),
];
