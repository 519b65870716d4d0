import { type BlockId, holdsMany, idOf, isContainer } from "../edits/blocks/blocks";
import { counterpartOf, opposite } from "../edits/blocks/convert";
import { find, locate } from "../edits/blocks/locate";
import { moveBlocks, reorder } from "../edits/blocks/move";
import { updateBlocks } from "../edits/blocks/replace";
import { appendCopies, swapSequenceAndSpawn, unwrap } from "../edits/blocks/structure";
import { type Doc, patched } from "../edits/doc";
import { frameLength } from "../gestures/lanes";
import { canStretch, edgeOf, moveToTime, resizeBlock, slideBlocks } from "../layout/retime";
import { boxOf } from "../layout/rows";
import { convertBlock, startPoseOf } from "../preview/probe";
import { clock } from "../state/clock";
import { commit, selectBlocks } from "../state/document";
import { useSelection } from "../state/selection";
import { setCollapsed, useView } from "../state/view";
import type { Command } from "./command";
import { commitInSight, hasBlocks, hasPickedNodes, selectedActions, selectedBoxes, selectedIds } from "./context";
import { duplicateNodes } from "./nodes";

const isOne = (): boolean => useSelection.getState().blocks.size === 1;
const containers = (): BlockId[] => selectedActions().filter(isContainer).map(idOf);
const convertible = (): BlockId[] =>
  selectedActions()
    .filter(({ type }) => counterpartOf(type))
    .map(idOf);

function unwrapAll(doc: Doc): [Doc, BlockId[]] {
  return containers().reduce<[Doc, BlockId[]]>(
    ([result, freed], id) => {
      if (!find(result, id)) return [result, freed];
      const [next, ids] = unwrap(result, id);
      return [next, [...freed, ...ids]];
    },
    [doc, []],
  );
}

function toggleDisabled(): void {
  const disabled = selectedActions().every((action) => action.disabled) ? undefined : true;
  commit(disabled ? "Disable" : "Enable", (doc) =>
    updateBlocks(doc, selectedIds(), (action) => patched(action, { disabled })),
  );
}

function toggleCollapsed(): void {
  const collapsed = new Set(useView.getState().collapsed);
  const ids = containers();
  const opens = ids.every((id) => collapsed.has(id));
  for (const id of ids) collapsed[opens ? "delete" : "add"](id);
  setCollapsed(collapsed);
}

const nudge = (frames: number) => () =>
  commitInSight("Move", (doc) => slideBlocks(doc, selectedBoxes(), frames * frameLength()));

const lengthen = (frames: number) => () =>
  commit("Resize", (doc) =>
    selectedBoxes()
      .filter(canStretch)
      .reduce((result, { id }) => {
        const box = boxOf(result, id);
        return box
          ? resizeBlock(result, box, "right", edgeOf(box, "right") + frames * frameLength(), frameLength(), "ripple")
          : result;
      }, doc),
  );

const swap = (direction: 1 | -1) => () => commitInSight("Reorder", (doc) => reorder(doc, selectedIds()[0]!, direction));

function moveToNewTrack(doc: Doc): Doc {
  const boxes = selectedBoxes();
  const offset = boxes.reduce((first, { start }) => Math.min(first, start), Infinity);
  return moveBlocks(doc, boxes, { kind: "track", node: locate(doc, boxes[0]!.id).track.target, offset });
}

export const BLOCK_COMMANDS: Command[] = [
  {
    id: "duplicate",
    label: "Duplicate",
    keys: ["Ctrl+D"],
    enabled: () => hasBlocks() || hasPickedNodes(),
    run: () =>
      hasBlocks()
        ? commitInSight("Duplicate", (doc) => appendCopies(doc, selectedIds(), (run) => run))
        : duplicateNodes(),
  },
  {
    id: "unwrap",
    label: "Unwrap",
    keys: ["Ctrl+Shift+G"],
    enabled: () => containers().length > 0,
    run: () => commitInSight("Unwrap", unwrapAll),
  },
  {
    id: "swap-flow",
    label: "Change Sequence ⇄ Spawn",
    keys: ["T"],
    enabled: () => selectedActions().some(holdsMany),
    run: () => commit("Change Sequence ⇄ Spawn", (doc) => swapSequenceAndSpawn(doc, selectedIds())),
  },
  {
    id: "append-reverse",
    label: "Append the reverse",
    keys: ["R"],
    enabled: hasBlocks,
    run: () =>
      commitInSight("Append the reverse", (doc) =>
        appendCopies(doc, selectedIds(), (run) =>
          run.map((action) => opposite(action, (leaf) => startPoseOf(doc, idOf(leaf)))).reverse(),
        ),
      ),
  },
  {
    id: "convert",
    label: "Convert By ⇄ To",
    keys: ["C"],
    enabled: () => convertible().length > 0,
    run: () => commit("Convert By ⇄ To", (doc) => convertible().reduce(convertBlock, doc)),
  },
  {
    id: "disable",
    label: "Disable",
    keys: ["D"],
    enabled: hasBlocks,
    checked: () => hasBlocks() && selectedActions().every((action) => action.disabled),
    run: toggleDisabled,
  },
  {
    id: "collapse",
    label: "Collapse",
    keys: ["H"],
    enabled: () => containers().length > 0,
    checked: () => containers().some((id) => useView.getState().collapsed.has(id)),
    run: toggleCollapsed,
  },
  {
    id: "new-track",
    label: "Move to a new track",
    enabled: hasBlocks,
    run: () => commitInSight("Move to a new track", moveToNewTrack),
  },
  {
    id: "to-playhead",
    label: "Move to the playhead",
    keys: ["["],
    enabled: hasBlocks,
    run: () => commit("Move", (doc) => moveToTime(doc, selectedBoxes(), clock.time)),
  },
  { id: "earlier", label: "Move a frame earlier", keys: ["Alt+ArrowLeft"], enabled: hasBlocks, run: nudge(-1) },
  { id: "later", label: "Move a frame later", keys: ["Alt+ArrowRight"], enabled: hasBlocks, run: nudge(1) },
  { id: "shorter", label: "Shorten by a frame", keys: ["Alt+Shift+ArrowLeft"], enabled: hasBlocks, run: lengthen(-1) },
  { id: "longer", label: "Lengthen by a frame", keys: ["Alt+Shift+ArrowRight"], enabled: hasBlocks, run: lengthen(1) },
  { id: "swap-back", label: "Swap with the block before", keys: ["Alt+ArrowUp"], enabled: isOne, run: swap(-1) },
  { id: "swap-on", label: "Swap with the block after", keys: ["Alt+ArrowDown"], enabled: isOne, run: swap(1) },
  {
    id: "select-parent",
    label: "Select the container",
    keys: ["P"],
    enabled: () => selectedBoxes().some((box) => box.parent),
    run: () => selectBlocks(selectedBoxes().map((box) => (box.parent ?? box).id)),
  },
];
