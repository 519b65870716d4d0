import type { MouseEvent, PointerEvent } from "react";
import { selectedActions, selectedBoxes } from "../../commands/context";
import { runCommand } from "../../commands/registry";
import { impliedBy } from "../../edits/blocks/covered";
import { carrySelection } from "../../gestures/carry";
import { followPress, type Gesture, pointerOf } from "../../gestures/drag";
import { isWithin, type LanePoint, lanePoint } from "../../gestures/lanes";
import { changeCount, changeSpacing, resize } from "../../gestures/resize";
import { pan } from "../../gestures/ruler";
import { clickBlock, marquee, selectRows } from "../../gestures/select";
import type { Box } from "../../layout/boxes";
import { headerOwner } from "../../layout/headers";
import { layoutsOf, type Row, rowsBetween } from "../../layout/rows";
import { currentDoc, selectBlocks } from "../../state/document";
import { beginPress, endPress, keepFolded, withRowsStill } from "../../state/following";
import { currentRows } from "../../state/rows";
import { enterRow, pickNodes, useSelection } from "../../state/selection";
import { toggleCollapsed, toggled, useViewport } from "../../state/view";
import type { Handle } from "./BlockView";

// Decides which gesture a press in the lanes starts.

interface Hit {
  point: LanePoint;
  row: Row | undefined;
  box: Box | undefined;
  handle: Handle | undefined;
  /** It is on a folded line, on the part that stands for all of the node's blocks. */
  isWhole: boolean;
}

function hitOf(event: MouseEvent): Hit {
  const element = event.target as HTMLElement;
  const point = lanePoint(event);
  const [row] = rowsBetween(currentRows(), point.y, point.y);
  const id = Number(element.closest<HTMLElement>("[data-block]")?.dataset.block);
  const handle = element.dataset.handle as Handle | undefined;
  let box = row && layoutsOf(row).flatMap(({ byId }) => byId.get(id) ?? [])[0];
  if (box && !handle && point.y - row!.top - box.top < box.header && !row!.folded)
    box = headerOwner(useViewport.getState(), box, point.x);
  return { point, row, box, handle, isWhole: !!row?.folded && !!element.closest("[data-whole]") };
}

/** It was picked, or the picked blocks cover it. */
function isInSelection({ id }: Box): boolean {
  const { blocks } = useSelection.getState();
  return blocks.has(id) || impliedBy(currentDoc(), blocks).has(id);
}

const DOUBLE_CLICK_MS = 500;
let unfolding: Pick<MouseEvent, "timeStamp" | "clientX" | "clientY"> | undefined;

/** Keeps the rows still until a press anywhere on the timeline has ended. */
export function holdRows(event: PointerEvent): void {
  const { clientX, clientY } = event;
  if (event.button === 0 && followsUnfolding(event)) return event.stopPropagation();
  unfolding = undefined;
  beginPress();
  const listening = new AbortController();
  const end = ({ timeStamp }: Event): void => {
    listening.abort();
    if (endPress()) unfolding = { timeStamp, clientX, clientY };
  };
  // On the way up, so that the gesture, which listens on the way down, has ended first.
  for (const type of ["pointerup", "pointercancel", "blur"])
    window.addEventListener(type, end, { signal: listening.signal });
}

/** The second click of a double-click whose first has unfolded the row. Another block or name may be under it by now. */
export const followsUnfolding = ({ type, timeStamp, clientX, clientY }: MouseEvent): boolean =>
  !!unfolding &&
  (type === "dblclick" || timeStamp - unfolding.timeStamp < DOUBLE_CLICK_MS) &&
  Math.hypot(clientX - unfolding.clientX, clientY - unfolding.clientY) < 3;

/** Moves all of a folded node's blocks in time, or stretches them from their end. Other selected nodes go along. */
function dragWhole({ point, row, handle }: Hit): Gesture {
  keepFolded();
  const { nodes } = useSelection.getState();
  const picked = nodes.has(row!.node.id) ? currentRows().rows.filter(({ node }) => nodes.has(node.id)) : [row!];
  if (!row!.folded!.every(({ root }) => isInSelection(root))) selectRows(picked);
  const own = selectedBoxes().filter(({ id }) => row!.folded!.some(({ byId }) => byId.has(id)));
  const last = own.reduce((latest, box) => (box.end > latest.end ? box : latest));
  return handle ? resize(last, "right", point.time) : carrySelection(last, point);
}

export function pressInLanes(event: PointerEvent): void {
  const pointer = pointerOf(event);
  if (event.button === 1) {
    event.preventDefault();
    return followPress(event, "grabbing", () => pan(pointer));
  }
  if (event.button !== 0) return;
  const hit = hitOf(event);
  const { point, row, box, handle } = hit;
  const adds = pointer.free || pointer.shift;
  if (row && hit.isWhole) {
    const { id } = row.node;
    const pick = (): void => pickNodes(adds ? toggled(useSelection.getState().nodes, id) : [id]);
    return followPress(event, handle ? "ew-resize" : "grabbing", () => dragWhole(hit), pick);
  }
  const click = (): void => (box ? clickBlock(box, pointer) : adds ? undefined : enterRow(row?.node.id));
  const isSelected = !!box && (isWithin(useSelection.getState().blocks, box) || isInSelection(box));
  const take = (held: Box): void => {
    if (row!.folded) keepFolded();
    if (!isInSelection(held)) selectBlocks([held.id]);
  };

  if (box && handle === "fold") return toggleCollapsed(box.id);
  if (box && handle && handle !== "fold") {
    const begin = () => {
      take(box);
      if (handle === "spacing")
        return changeSpacing(box, Number((event.target as HTMLElement).dataset.place), point.time);
      return handle === "count" ? changeCount(box) : resize(box, handle, point.time);
    };
    return followPress(event, "ew-resize", begin, click);
  }
  // A wait, and a container below its header, are empty space.
  const isSpace =
    !box ||
    box.shape === "wait" ||
    (box.children.length > 0 && point.y - row!.top - box.top >= box.header && !isSelected);
  if (!box || isSpace) return followPress(event, "default", () => marquee(point, adds), click);
  const carry = () => {
    take(box);
    return carrySelection(box, point);
  };
  followPress(event, "grabbing", carry, click);
}

/** A context menu acts on what was clicked, or on the selection if that is part of it. */
export function selectForMenu(event: MouseEvent): void {
  // The menu key sends its event to the focused tree, and means the selection as it is.
  if (event.button !== 2 && !event.ctrlKey) return;
  const { row, box, isWhole } = hitOf(event);
  withRowsStill(() => {
    if (row && isWhole) selectRows([row]);
    else if (!box) enterRow(row?.node.id);
    else if (!isInSelection(box)) selectBlocks([box.id]);
  });
}

export function doubleClickInLanes(event: MouseEvent): void {
  const { box, handle } = hitOf(event);
  const action = followsUnfolding(event) ? selectedActions()[0] : handle ? undefined : box?.action;
  if (action) runCommand(action.type === "Clip" ? "enter-clip" : "inspect");
}
