import { idOf } from "../edits/blocks/blocks";
import { removeBlocks } from "../edits/blocks/remove";
import { type Later, updateBlocks } from "../edits/blocks/replace";
import { deleteMarker, updateMarker } from "../edits/clips/clips";
import { patched } from "../edits/doc";
import { renameNode } from "../edits/nodes/nodes";
import { clickBlock, selectAll } from "../gestures/select";
import { commit, redo, undo, useDocument } from "../state/document";
import { revealBlock, revealNode } from "../state/navigation";
import { hasPoses } from "../state/poses";
import { currentRows } from "../state/rows";
import { selectMarker, selectNode, useSelection } from "../state/selection";
import type { Command } from "./command";
import { askName, hasBlocks, hasNode, hasPickedNodes, inSight, selectedIds, selectedWithoutWaits } from "./context";
import { deletePart, hasPart, renamePart, walkParts } from "./machines";
import { deleteNodes } from "./nodes";
import { deleteSelectedPoses } from "./poses";

const hasMarker = (): boolean => useSelection.getState().marker !== undefined;

function deleteSelection(later: Later): void {
  const { marker } = useSelection.getState();
  if (marker !== undefined) commit("Delete marker", (doc) => deleteMarker(doc, marker));
  else if (hasPart()) deletePart();
  else if (hasPoses()) deleteSelectedPoses();
  else if (hasPickedNodes()) deleteNodes();
  else commit("Delete", (doc) => removeBlocks(doc, selectedIds(), later));
}

export async function renameSelectedNode(): Promise<void> {
  const node = useSelection.getState().node!;
  const name = await askName("Rename node", node, (typed) => (doc) => renameNode(doc, node, typed));
  if (name) selectNode(name);
}

async function rename(): Promise<void> {
  const { marker } = useSelection.getState();
  if (marker !== undefined) {
    const name = await askName("Rename marker", marker, (typed) => (doc) => updateMarker(doc, marker, { name: typed }));
    if (name) selectMarker(name);
  } else if (hasBlocks()) {
    const actions = selectedWithoutWaits();
    const ids = actions.map(idOf);
    await askName(
      "Rename block",
      actions[0]!.name ?? "",
      (typed) => (doc) => updateBlocks(doc, ids, (action) => patched(action, { name: typed || undefined })),
    );
  } else await (hasPart() ? renamePart() : renameSelectedNode());
}

/** Walks the rows as a list: each node, then its blocks. */
const walkRows = (direction: 1 | -1, extend: boolean) => (): void => {
  if (hasPart()) return walkParts(direction);
  const { active, node, blocks } = useSelection.getState();
  const stops = currentRows().rows.flatMap((row) => [
    ...(row.leads && !extend ? [row.node.id] : []),
    ...(row.layout?.boxes ?? []),
  ]);
  const here = stops.findIndex((stop) =>
    typeof stop === "string" ? !blocks.size && stop === node : blocks.size && stop.id === active,
  );
  const next = here < 0 ? stops[0] : stops[here + direction];
  if (typeof next === "string") {
    selectNode(next);
    revealNode(next);
  } else if (next) {
    clickBlock(next, { free: false, shift: extend });
    revealBlock(next.id);
  }
};

export const EDIT_COMMANDS: Command[] = [
  {
    id: "undo",
    label: "Undo",
    keys: ["Ctrl+Z"],
    enabled: () => useDocument.getState().past.length > 0,
    run: () => inSight(undo),
  },
  {
    id: "redo",
    label: "Redo",
    keys: ["Ctrl+Shift+Z", "Ctrl+Y"],
    enabled: () => useDocument.getState().future.length > 0,
    run: () => inSight(redo),
  },
  {
    id: "delete",
    label: "Delete",
    keys: ["Delete", "Backspace"],
    enabled: () => hasBlocks() || hasMarker() || hasPickedNodes() || hasPoses() || hasPart(),
    run: () => deleteSelection("ripple"),
  },
  {
    id: "delete-in-place",
    label: "Delete and leave a wait",
    keys: ["Shift+Delete", "Shift+Backspace"],
    enabled: hasBlocks,
    run: () => deleteSelection("absorb"),
  },
  {
    id: "rename",
    label: "Rename…",
    keys: ["F2"],
    enabled: () => hasBlocks() || hasMarker() || hasNode() || hasPart(),
    run: rename,
  },
  { id: "rename-node", label: "Rename node…", enabled: hasNode, run: renameSelectedNode },
  { id: "select-all", label: "Select all blocks", keys: ["Ctrl+A"], run: selectAll },
  { id: "select-none", label: "Clear the selection", keys: ["Escape"], run: () => selectNode(undefined) },
  { id: "select-next", label: "Select the next block or node", keys: ["ArrowDown"], run: walkRows(1, false) },
  { id: "select-previous", label: "Select the previous block or node", keys: ["ArrowUp"], run: walkRows(-1, false) },
  { id: "extend-next", label: "Also select the next block", keys: ["Shift+ArrowDown"], run: walkRows(1, true) },
  { id: "extend-previous", label: "Also select the previous block", keys: ["Shift+ArrowUp"], run: walkRows(-1, true) },
  {
    id: "inspect",
    label: "Go to the inspector",
    keys: ["I"],
    run: () =>
      document
        .querySelector<HTMLElement>('[aria-label="Inspector"] :is(input, select):not([aria-label="Start"])')
        ?.focus(),
  },
];
