import type { BlockId } from "../edits/blocks/blocks";
import { markersOf } from "../edits/clips/clips";
import { frameRateOf, tidyNumber } from "../edits/doc";
import type { Box } from "../layout/boxes";
import { timeText } from "../layout/labels";
import { boxesOf, type Rows, rowsBetween } from "../layout/rows";
import { timeAt } from "../layout/scale";
import { clock } from "../state/clock";
import { currentDoc } from "../state/document";
import { panBy, scrollRowsBy } from "../state/navigation";
import { currentRows } from "../state/rows";
import { useSettings } from "../state/settings";
import { surface, useViewport } from "../state/view";
import { currentPress, type Pointer } from "./drag";

// What the timeline's gestures share: where the pointer is, snapping, and scrolling at the edges.

export interface LanePoint {
  x: number;
  /** From the top of the first row. */
  y: number;
  time: number;
  /** It is over the rows or their labels. */
  inside: boolean;
}

let measured: { press: number; view: DOMRect; lanesLeft: number } | undefined;

/** Where the rows are on the page. Asking forces a layout, so a press asks only once. */
function frameOfRows(): { view: DOMRect; lanesLeft: number } {
  const press = currentPress();
  if (!press || measured?.press !== press) {
    measured = {
      press,
      view: surface.scroller!.getBoundingClientRect(),
      lanesLeft: surface.lanes!.getBoundingClientRect().left,
    };
  }
  return measured;
}

export function lanePoint({ clientX, clientY }: Pick<Pointer, "clientX" | "clientY">): LanePoint {
  const { view, lanesLeft } = frameOfRows();
  const viewport = useViewport.getState();
  const x = clientX - lanesLeft;
  const inside = clientX >= view.left && clientX <= view.right && clientY >= view.top && clientY <= view.bottom;
  return { x, y: clientY - view.top + viewport.scrollTop, time: timeAt(viewport, x), inside };
}

const SCROLL_ZONE = 28;
const FASTEST_SCROLL = 18;

/** Makes a gesture's `scroll`. It acts only once the pointer has been clear of the edge, so that coming in over one does not scroll. */
export function edgeScroller(only?: "across" | "down"): (pointer: Pointer) => boolean {
  const vertical = only !== "across";
  const armed = { x: false, y: false };
  const pull = (axis: "x" | "y", position: number, low: number, high: number): number => {
    const depth = Math.max(0, position - high + SCROLL_ZONE) - Math.max(0, low + SCROLL_ZONE - position);
    armed[axis] ||= !depth;
    return armed[axis] ? Math.max(-FASTEST_SCROLL, Math.min(depth / 2, FASTEST_SCROLL)) : 0;
  };
  return ({ clientX, clientY }) => {
    const { view, lanesLeft } = frameOfRows();
    if (vertical && clientY < view.top - 2 * SCROLL_ZONE) return false;
    const before = useViewport.getState();
    const sideways = only === "down" ? 0 : pull("x", clientX, lanesLeft, view.right);
    const down = vertical ? pull("y", clientY, view.top, view.bottom) : 0;
    if (sideways > 0 || (sideways && before.origin)) panBy(sideways);
    if (down) scrollRowsBy(down);
    return before !== useViewport.getState();
  };
}

export const frameLength = (): number => 1 / frameRateOf(currentDoc());

export const onFrameGrid = (time: number): number => tidyNumber(Math.round(time / frameLength()) * frameLength());

export const shownTime = (time: number): string =>
  timeText(time, useSettings.getState().ruler, frameRateOf(currentDoc()));

const SNAP_DISTANCE = 7;

export interface SnapOptions {
  /** Blocks whose edges move with the drag, and so are not snapped to. */
  ignore?: (box: Box) => boolean;
  /** The other edge, this far to the right, may snap instead. */
  length?: number;
  /** The thing being dragged, if it is the playhead or a marker. */
  except?: "playhead" | { marker: string };
}

export const isWithin = (ids: ReadonlySet<BlockId>, box: Box | undefined): boolean =>
  !!box && (ids.has(box.id) || isWithin(ids, box.parent));

/** Makes a function that snaps a time to an edge, a marker or the playhead, else to a frame. Edges are as they stand now. */
export function snapper({
  ignore,
  length = 0,
  except,
}: SnapOptions = {}): (time: number, pointer: Pointer) => { time: number; guide?: number } {
  const rows: Rows = currentRows();
  const marks = markersOf(currentDoc()).filter(({ name }) => typeof except !== "object" || name !== except.marker);
  const fixed = [0, ...marks.map(({ time }) => time), ...(except === "playhead" ? [] : [clock.time])];
  return (wanted, { free }) => {
    if (free || !useSettings.getState().snap) return { time: Math.max(0, Number(wanted.toFixed(3))) };
    const { zoom, scrollTop, height } = useViewport.getState();
    let best = { time: Math.max(0, onFrameGrid(wanted)) } as { time: number; guide?: number };
    let least = SNAP_DISTANCE / zoom;
    const consider = (guide: number): void => {
      for (const time of length > 0 && length < Infinity ? [guide, guide - length] : [guide]) {
        if (time >= 0 && Math.abs(time - wanted) < least) [best, least] = [{ time, guide }, Math.abs(time - wanted)];
      }
    };
    for (const time of fixed) consider(time);
    for (const row of rowsBetween(rows, scrollTop, scrollTop + height)) {
      for (const box of boxesOf(row)) {
        if (box.never || box.shape === "wait" || ignore?.(box)) continue;
        consider(box.start);
        consider(box.end);
      }
    }
    return best;
  };
}
