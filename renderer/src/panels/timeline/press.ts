import type { MouseEvent, PointerEvent } from "react";
import { runCommand } from "../../commands/registry";
import { impliedBy } from "../../edits/blocks/covered";
import { carrySelection } from "../../gestures/carry";
import { followPress, pointerOf } from "../../gestures/drag";
import { isWithin, type LanePoint, lanePoint } from "../../gestures/lanes";
import { changeCount, changeSpacing, resize } from "../../gestures/resize";
import { pan } from "../../gestures/ruler";
import { clickBlock, marquee } from "../../gestures/select";
import { type Box, HEADER } from "../../layout/boxes";
import { type Row, rowsBetween } from "../../layout/rows";
import { currentDoc, selectBlocks } from "../../state/document";
import { currentRows } from "../../state/rows";
import { enterRow, useSelection } from "../../state/selection";
import { toggleCollapsed } from "../../state/view";
import type { Handle } from "./BlockView";

// Decides which gesture a press in the lanes starts.

interface Hit {
  point: LanePoint;
  row: Row | undefined;
  box: Box | undefined;
  handle: Handle | undefined;
}

function hitOf(event: MouseEvent): Hit {
  const element = event.target as HTMLElement;
  const point = lanePoint(event);
  const [row] = rowsBetween(currentRows(), point.y, point.y);
  const id = Number(element.closest<HTMLElement>("[data-block]")?.dataset.block);
  return { point, row, box: row?.layout?.byId.get(id), handle: element.dataset.handle as Handle | undefined };
}

/** It was picked, or the picked blocks cover it. */
function isInSelection({ id }: Box): boolean {
  const { blocks } = useSelection.getState();
  return blocks.has(id) || impliedBy(currentDoc(), blocks).has(id);
}

export function pressInLanes(event: PointerEvent): void {
  const pointer = pointerOf(event);
  if (event.button === 1) {
    event.preventDefault();
    return followPress(event, "grabbing", () => pan(pointer));
  }
  if (event.button !== 0) return;
  const { point, row, box, handle } = hitOf(event);
  const adds = pointer.free || pointer.shift;
  const click = (): void => (box ? clickBlock(box, pointer) : adds ? undefined : enterRow(row?.node.id));
  const isSelected = !!box && (isWithin(useSelection.getState().blocks, box) || isInSelection(box));

  if (box && handle === "fold") return toggleCollapsed(box.id);
  if (box && handle && handle !== "fold") {
    const begin = () => {
      if (!isInSelection(box)) selectBlocks([box.id]);
      if (handle === "spacing")
        return changeSpacing(box, Number((event.target as HTMLElement).dataset.place), point.time);
      return handle === "count" ? changeCount(box) : resize(box, handle, point.time);
    };
    return followPress(event, "ew-resize", begin, click);
  }
  // A wait, and a container below its header, are empty space.
  const isSpace =
    !box || box.shape === "wait" || (box.children.length > 0 && point.y - row!.top - box.top >= HEADER && !isSelected);
  if (!box || isSpace) return followPress(event, "default", () => marquee(point, adds), click);
  const carry = () => {
    if (!isInSelection(box)) selectBlocks([box.id]);
    return carrySelection(box, point);
  };
  followPress(event, "grabbing", carry, click);
}

/** A context menu acts on what was clicked, or on the selection if that is part of it. */
export function selectForMenu(event: MouseEvent): void {
  // The menu key sends its event to the focused tree, and means the selection as it is.
  if (event.button !== 2 && !event.ctrlKey) return;
  const { row, box } = hitOf(event);
  if (!box) enterRow(row?.node.id);
  else if (!isInSelection(box)) selectBlocks([box.id]);
}

export function doubleClickInLanes(event: MouseEvent): void {
  const { box, handle } = hitOf(event);
  if (box && !handle) runCommand(box.action.type === "Clip" ? "enter-clip" : "inspect");
}
