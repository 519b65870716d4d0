import { idOf, isPause } from "../edits/blocks/blocks";
import { coveredBy, withoutLeadIn } from "../edits/blocks/covered";
import { lockOn } from "../edits/blocks/lock";
import type { Box } from "../layout/boxes";
import { foldedLine } from "../layout/folded-line";
import { boxesOf, type Row, rowsBetween } from "../layout/rows";
import { spanOf, xOf } from "../layout/scale";
import { currentDoc, selectBlocks } from "../state/document";
import { showFeedback } from "../state/feedback";
import { currentRows } from "../state/rows";
import { restoreSelection, useSelection } from "../state/selection";
import { toggled, useViewport } from "../state/view";
import type { Gesture, Pointer } from "./drag";
import { edgeScroller, type LanePoint, lanePoint } from "./lanes";

/** Every block in the rows, in reading order. */
export const allBoxes = (): Box[] => currentRows().rows.flatMap(boxesOf);

const isUnlocked = ({ node }: Row): boolean => lockOn(currentDoc(), node.id) === undefined;

export const selectAll = (): void => selectRows(currentRows().rows.filter(isUnlocked));

/** Covers every track in these rows. It picks the leaves, so that the inspector offers the fields that they share. */
export function selectRows(rows: Row[]): void {
  const isPicked = ({ action, parent, children }: Box): boolean =>
    isPause(action) ? !parent : children.every((child) => isPause(child.action));
  const leaves = new Set(
    rows
      .flatMap(boxesOf)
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
      const catches = (box: Box, y: number, height: number): boolean => {
        const [left, right] = spanOf(scale, box);
        if (box.shape === "wait" || y > bottom || y + height < top) return false;
        return box.children.length
          ? left >= xOf(scale, start) && right <= xOf(scale, end)
          : left <= xOf(scale, end) && right >= xOf(scale, start);
      };
      const caught = rowsBetween(currentRows(), top, bottom)
        .filter(isUnlocked)
        .flatMap((row) =>
          row.folded
            ? foldedLine(row.folded).bars.flatMap(({ box, isEcho, top: y, height }) =>
                !isEcho && catches(box, row.top + y, height) ? box : [],
              )
            : boxesOf(row).filter((box) =>
                catches(box, row.top + box.top, box.children.length ? box.header : box.height),
              ),
        );
      selectBlocks([...(adds ? before.blocks : []), ...caught.map(({ id }) => id)]);
      showFeedback({ marquee: { start, end, top, height: bottom - top } });
    },
    cancel: () => restoreSelection(before),
    end: () => showFeedback(),
  };
}
