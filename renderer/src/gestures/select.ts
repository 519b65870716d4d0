import { idOf, isPause } from "../edits/blocks/blocks";
import { coveredBy, withoutLeadIn } from "../edits/blocks/covered";
import { lockOn } from "../edits/blocks/lock";
import { type Box, HEADER } from "../layout/boxes";
import { type Row, rowsBetween } from "../layout/rows";
import { spanOf, xOf } from "../layout/scale";
import { currentDoc, selectBlocks } from "../state/document";
import { showFeedback } from "../state/feedback";
import { currentRows } from "../state/rows";
import { restoreSelection, useSelection } from "../state/selection";
import { toggled, useViewport } from "../state/view";
import type { Gesture, Pointer } from "./drag";
import { edgeScroller, type LanePoint, lanePoint } from "./lanes";

/** Every block in the rows, in reading order. */
export const allBoxes = (): Box[] => currentRows().rows.flatMap(({ layout }) => layout?.boxes ?? []);

const unlockedBoxes = ({ node, layout }: Row): Box[] =>
  lockOn(currentDoc(), node.id) === undefined ? (layout?.boxes ?? []) : [];

/** Covers every unlocked track in the rows. It picks the leaves, so that the inspector offers the fields that they share. */
export function selectAll(): void {
  const isPicked = ({ action, parent, children }: Box): boolean =>
    isPause(action) ? !parent : children.every((child) => isPause(child.action));
  const leaves = new Set(
    currentRows()
      .rows.flatMap(unlockedBoxes)
      .filter(isPicked)
      .map(({ id }) => id),
  );
  // One block alone would not stand for the containers around it.
  selectBlocks(leaves.size === 1 ? withoutLeadIn(coveredBy(currentDoc(), leaves), leaves).map(idOf) : leaves);
}

/** A click on a block. Ctrl toggles it; Shift takes all from the active block to it. */
export function clickBlock(box: Box, { free, shift }: Pick<Pointer, "free" | "shift">): void {
  const { blocks, active } = useSelection.getState();
  if (free) return selectBlocks(toggled(blocks, box.id), box.id);
  if (!shift || active === undefined) return selectBlocks([box.id]);
  const siblings = box.parent?.children.some(({ id }) => id === active) ? box.parent.children : undefined;
  const line = siblings ?? allBoxes();
  const [from, to] = [active, box.id].map((wanted) => line.findIndex(({ id }) => id === wanted)).sort((a, b) => a - b);
  const between =
    from! < 0
      ? []
      : line.slice(from, to! + 1).filter(({ shape }) => shape !== "wait" && (siblings || shape !== "container"));
  selectBlocks([...blocks, ...between.map(({ id }) => id), box.id], box.id);
}

/** Selects the leaves that a box touches, and the containers whose whole header it covers. */
export function marquee(origin: LanePoint, adds: boolean): Gesture {
  const before = useSelection.getState();
  return {
    scroll: edgeScroller(),
    move(pointer) {
      const point = lanePoint(pointer);
      const scale = useViewport.getState();
      const [start, end] = [Math.min(origin.time, point.time), Math.max(origin.time, point.time)];
      const [top, bottom] = [Math.min(origin.y, point.y), Math.max(origin.y, point.y)];
      const caught = rowsBetween(currentRows(), top, bottom).flatMap((row) =>
        unlockedBoxes(row).filter((box) => {
          const [left, right] = spanOf(scale, box);
          const isOpen = box.shape === "container" && box.children.length > 0;
          const y = row.top + box.top;
          if (box.shape === "wait" || y > bottom || y + (isOpen ? HEADER : box.height) < top) return false;
          return isOpen
            ? left >= xOf(scale, start) && right <= xOf(scale, end)
            : left <= xOf(scale, end) && right >= xOf(scale, start);
        }),
      );
      selectBlocks([...(adds ? before.blocks : []), ...caught.map(({ id }) => id)]);
      showFeedback({ marquee: { start, end, top, height: bottom - top } });
    },
    cancel: () => restoreSelection(before),
    end: () => showFeedback(),
  };
}
