import type { Action } from "@actionline/core";
import {
  type BlockId,
  childrenOf,
  holdsMany,
  holdsOne,
  idOf,
  isContainer,
  isPause,
  isPlain,
  mapChildren,
  walk,
} from "../edits/blocks/blocks";
import { type IfBlock, withElse } from "../edits/blocks/conditions";
import { counterpartOf, opposite } from "../edits/blocks/convert";
import { find, locate } from "../edits/blocks/locate";
import { moveBlocks, reorder } from "../edits/blocks/move";
import { updateBlocks } from "../edits/blocks/replace";
import { appendCopies, swapSequenceAndSpawn, unwrap } from "../edits/blocks/structure";
import { type Doc, patched } from "../edits/doc";
import { frameLength } from "../gestures/lanes";
import type { Box } from "../layout/boxes";
import { withMarkersAlong } from "../layout/markers";
import { lengthenBlocks, moveToTime, slideBlocks } from "../layout/retime";
import { isCollapsed } from "../layout/rows";
import { convertBlock, startPoseOf } from "../preview/probe";
import { clock } from "../state/clock";
import { commit, currentDoc, selectBlocks } from "../state/document";
import { hasPoses } from "../state/poses";
import { useSelection } from "../state/selection";
import { setCollapsed, useView } from "../state/view";
import type { Command } from "./command";
import {
  carriedIds,
  commitInSight,
  hasBlocks,
  hasPickedNodes,
  selectedActions,
  selectedBoxes,
  selectedIds,
  selectedWithoutWaits,
} from "./context";
import { duplicateSelectedState, hasState } from "./machines";
import { duplicateNodes } from "./nodes";
import { nudgePoses } from "./poses";

const isOne = (): boolean => selectedIds().length === 1;
const containers = (): BlockId[] => selectedActions().filter(isContainer).map(idOf);
const convertible = (): BlockId[] =>
  selectedActions()
    .flatMap((action) => [...walk(action)])
    .filter(({ type }) => counterpartOf(type))
    .map(idOf);

/** The Sequence or Spawn that a block is, or that it loops, speeds or runs elsewhere. */
const flowOf = (action: Action): Action[] =>
  holdsOne(action) ? flowOf(action.child) : holdsMany(action) ? [action] : [];
const flows = (): BlockId[] => selectedActions().flatMap(flowOf).map(idOf);

const choices = (): IfBlock[] => selectedActions().filter((action) => action.type === "If");
const hasElse = (): boolean => choices().some((block) => block.else);

function toggleElse(): void {
  const adds = !hasElse();
  commitInSight(adds ? "Add an else" : "Remove the else", (doc) =>
    updateBlocks(doc, choices().map(idOf), (block) => withElse(block, adds)),
  );
}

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

/** It is disabled, or all that it holds is. */
function isOff(action: Action): boolean {
  const content = childrenOf(action).filter((child) => !isPause(child));
  return !!action.disabled || (content.length > 0 && content.every(isOff));
}

const enabled = (action: Action): Action =>
  action.disabled ? patched(action, { disabled: undefined }) : mapChildren(action, enabled);

function toggleDisabled(): void {
  const actions = selectedWithoutWaits();
  const enables = actions.every(isOff);
  commit(enables ? "Enable" : "Disable", (doc) =>
    updateBlocks(doc, actions.map(idOf), enables ? enabled : (action) => ({ ...action, disabled: true })),
  );
}

function appendReverse(doc: Doc): [Doc, BlockId[]] {
  // An endless loop has no end to go back from, so each lap goes there and back.
  const carried = carriedIds().map((id) => locate(doc, id).action);
  const laps = carried.flatMap((action) => (action.type === "RepeatForever" ? action.child : []));
  const rowOf = (lap: Action): Action[] => (lap.type === "Sequence" && isPlain(lap) ? lap.children : [lap]);
  const ids = (laps.length === carried.length ? laps.flatMap(rowOf) : carried).map(idOf);
  return appendCopies(doc, ids, (run) =>
    run.map((action) => opposite(action, (leaf) => startPoseOf(doc, idOf(leaf)))).reverse(),
  );
}

/** A container that the selection covers is selected first, and the one around it on the next go. */
function selectContainers(): void {
  const { blocks } = useSelection.getState();
  const outward = (action: Action): Action =>
    (blocks.has(idOf(action)) && locate(currentDoc(), idOf(action)).parent?.action) || action;
  selectBlocks(selectedWithoutWaits().map(outward).map(idOf));
}

const isShut = (id: BlockId): boolean => isCollapsed(locate(currentDoc(), id), useView.getState().collapsed);

function toggleCollapsed(): void {
  const collapsed = new Set(useView.getState().collapsed);
  const ids = containers();
  const opens = ids.every(isShut);
  for (const id of ids) if (isShut(id) === opens && !collapsed.delete(id)) collapsed.add(id);
  setCollapsed(collapsed);
}

const nudge = (frames: number) => () =>
  commitInSight("Move", (doc) => slideBlocks(doc, selectedBoxes(), frames * frameLength()));

let lengthening: { from: Doc; boxes: Box[]; frames: number; result: Doc; chosen: ReadonlySet<BlockId> } | undefined;

/** A run of presses is worked out as one stretch. Rounded one by one, every frame would go to the same block. */
const lengthen = (step: number) => (): void => {
  const [doc, chosen] = [currentDoc(), useSelection.getState().blocks];
  const boxes = selectedBoxes();
  const stretches = boxes.length > 1 || boxes.some(({ children }) => children.length);
  const goesOn =
    stretches && lengthening?.result === doc && lengthening.chosen === chosen && lengthening.frames * step > 0;
  const run = goesOn ? lengthening! : { from: doc, boxes, frames: 0 };
  const frames = run.frames + step;
  commit("Resize", () => {
    const result = lengthenBlocks(run.from, run.boxes, frames * frameLength(), frameLength());
    return stretches
      ? withMarkersAlong(
          run.from,
          result,
          run.boxes.map(({ id }) => id),
          true,
        )
      : result;
  });
  lengthening = { ...run, frames, result: currentDoc(), chosen };
};

const swap = (direction: 1 | -1) => () => commitInSight("Reorder", (doc) => reorder(doc, selectedIds()[0]!, direction));

function moveToNewTrack(doc: Doc): Doc {
  const boxes = selectedBoxes();
  const offset = boxes.reduce((first, { start }) => Math.min(first, start), Infinity);
  return moveBlocks(doc, boxes, { kind: "track", node: locate(doc, boxes[0]!.id).track.target, offset });
}

/** Moves the selected poses, or else the selected blocks. */
const stepping = (frames: 1 | -1): Pick<Command, "enabled" | "run"> => ({
  enabled: () => hasBlocks() || hasPoses(),
  run: () => (hasPoses() ? nudgePoses(frames) : nudge(frames)()),
});

export const BLOCK_COMMANDS: Command[] = [
  {
    id: "duplicate",
    label: "Duplicate",
    keys: ["Ctrl+D"],
    enabled: () => hasBlocks() || hasPickedNodes() || hasState(),
    run() {
      if (hasBlocks()) commitInSight("Duplicate", (doc) => appendCopies(doc, carriedIds(), (run) => run));
      else if (hasState()) duplicateSelectedState();
      else duplicateNodes();
    },
  },
  {
    id: "unwrap",
    label: "Unwrap",
    keys: ["Ctrl+Shift+G"],
    enabled: () => containers().length > 0,
    run: () => commitInSight("Unwrap", unwrapAll),
  },
  {
    id: "toggle-else",
    label: "Else branch",
    about: "Adds an else to the selected If, or takes it away with its blocks",
    enabled: () => choices().length > 0,
    checked: hasElse,
    run: toggleElse,
  },
  {
    id: "swap-flow",
    label: "Change Sequence ⇄ Spawn",
    keys: ["T"],
    enabled: () => flows().length > 0,
    run: () => commit("Change Sequence ⇄ Spawn", (doc) => swapSequenceAndSpawn(doc, flows())),
  },
  {
    id: "append-reverse",
    label: "Append the reverse",
    keys: ["R"],
    enabled: hasBlocks,
    run: () => commitInSight("Append the reverse", appendReverse),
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
    checked: () => hasBlocks() && selectedWithoutWaits().every(isOff),
    run: toggleDisabled,
  },
  {
    id: "collapse",
    label: "Collapse",
    keys: ["H"],
    enabled: () => containers().length > 0,
    checked: () => containers().some(isShut),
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
  { id: "earlier", label: "Move a frame earlier", keys: ["Alt+ArrowLeft"], ...stepping(-1) },
  { id: "later", label: "Move a frame later", keys: ["Alt+ArrowRight"], ...stepping(1) },
  { id: "shorter", label: "Shorten by a frame", keys: ["Alt+Shift+ArrowLeft"], enabled: hasBlocks, run: lengthen(-1) },
  { id: "longer", label: "Lengthen by a frame", keys: ["Alt+Shift+ArrowRight"], enabled: hasBlocks, run: lengthen(1) },
  { id: "swap-back", label: "Swap with the block before", keys: ["Alt+ArrowUp"], enabled: isOne, run: swap(-1) },
  { id: "swap-on", label: "Swap with the block after", keys: ["Alt+ArrowDown"], enabled: isOne, run: swap(1) },
  {
    id: "select-parent",
    label: "Select the container",
    keys: ["P"],
    enabled: () => [...useSelection.getState().blocks].some((id) => find(currentDoc(), id)?.parent),
    run: selectContainers,
  },
];
