import { type BlockId, idOf } from "../edits/blocks/blocks";
import { ancestorsOf, find } from "../edits/blocks/locate";
import { nodeIndex } from "../edits/nodes/node-tree";
import { type Box, POSE_STRIP } from "../layout/boxes";
import { isCollapsed, type Row } from "../layout/rows";
import { MARGIN, timeAt, xOf } from "../layout/scale";
import { currentDoc } from "./document";
import { openNode, showPosesOf } from "./folding";
import { currentRows } from "./rows";
import { useSelection } from "./selection";
import { setCollapsed, surface, toggled, useView, useViewport } from "./view";

// Scrolling and zooming the timeline.

const LONGEST_VIEW = 660;
const CLOSEST_ZOOM = 14_400;
/** For a last pin's label, and for dropping after the end. */
const ROOM_AFTER = 130;

function limited(zoom: number): number {
  const { width } = useViewport.getState();
  return Math.min(Math.max(zoom, width / Math.max(LONGEST_VIEW, currentRows().extent * 1.2)), CLOSEST_ZOOM);
}

export const panTo = (origin: number): void => useViewport.setState({ origin: Math.max(0, origin) });

export function panBy(pixels: number): void {
  const { origin, zoom } = useViewport.getState();
  panTo(origin + pixels / zoom);
}

export function scrollRowsBy(pixels: number): void {
  const scroller = surface.scroller!;
  scroller.scrollTop += pixels;
  // The scroll event comes a frame later, and a drag needs to know now.
  if (scroller.scrollTop !== useViewport.getState().scrollTop) useViewport.setState({ scrollTop: scroller.scrollTop });
}

/** Zooms while the time at `x` stays there. */
export function zoomAt(x: number, factor: number): void {
  const viewport = useViewport.getState();
  const zoom = limited(viewport.zoom * factor);
  useViewport.setState({ zoom, origin: Math.max(0, timeAt(viewport, x) - (x - MARGIN) / zoom) });
}

export function fitTime(): void {
  const { extent, duration } = currentRows();
  const span = extent ? extent * (duration === Infinity ? 1.3 : 1) : 3;
  useViewport.setState(({ width }) => ({ origin: 0, zoom: limited(Math.max(width - MARGIN - ROOM_AFTER, 60) / span) }));
}

export function revealTime(time: number): void {
  const viewport = useViewport.getState();
  const x = xOf(viewport, time);
  if (x < 0 || x > viewport.width - MARGIN) panTo(time - (0.1 * viewport.width) / viewport.zoom);
}

/** Pans as little as shows a stretch of time, so that what was in sight stays so where it can. Zooms out if it must. */
export function revealSpan(start: number, end: number): void {
  const viewport = useViewport.getState();
  if (xOf(viewport, start) >= 0 && xOf(viewport, end) <= viewport.width) return;
  const room = Math.max(viewport.width - MARGIN - ROOM_AFTER, 60);
  const zoom = Math.min(viewport.zoom, limited(room / (end - start)));
  const origin = Math.min(Math.max(viewport.origin, end - room / zoom), start);
  useViewport.setState({ zoom, origin: Math.max(0, origin) });
}

/** Some of it can be seen, and enough to take hold of. */
export function isInSight({ start, end }: Pick<Box, "start" | "end">): boolean {
  const viewport = useViewport.getState();
  return xOf(viewport, end) >= MARGIN - 1e-6 && xOf(viewport, start) <= viewport.width - 40;
}

/** Pans to a block that is out of sight, and keeps the zoom. */
export function revealStart(box: Pick<Box, "start" | "end">): void {
  const { width, zoom } = useViewport.getState();
  if (!isInSight(box)) revealSpan(box.start, Math.min(box.end, box.start + width / 2 / zoom));
}

let scrolling = 0;

function revealHeights(top: number, bottom: number): void {
  const { scroller } = surface;
  if (!scroller) return;
  // The rows may have grown in this very turn, and can scroll that far only once they are drawn.
  cancelAnimationFrame(scrolling);
  scrolling = requestAnimationFrame(() => {
    scroller.scrollTop = Math.min(top, Math.max(scroller.scrollTop, bottom - scroller.clientHeight));
  });
}

/** Clears whatever hides or folds a node's rows, and gives them. */
function uncover(node: string): Row[] {
  const rowsOf = (): Row[] => currentRows().rows.filter((row) => row.node.id === node);
  if (!useView.getState().opened.has(node)) openNode(node);
  if (!rowsOf().length) {
    const closed = new Set(useView.getState().closed);
    for (let entry = nodeIndex(currentDoc().project.nodes).get(node)?.parent; entry; entry = entry.parent)
      closed.delete(entry.node.id);
    useView.setState({ closed, filter: "" });
  }
  return rowsOf();
}

export function revealNode(node: string): void {
  const rows = uncover(node);
  const [first, last] = [rows[0], rows.at(-1)];
  if (first && last) revealHeights(first.top, last.top + last.height);
}

export function revealBlock(id: BlockId): void {
  const spot = find(currentDoc(), id);
  if (!spot) return;
  const { collapsed } = useView.getState();
  const covers = ancestorsOf(spot).filter((each) => isCollapsed(each, collapsed));
  if (covers.length) setCollapsed(covers.reduce((ids, { action }) => toggled(ids, idOf(action)), collapsed));
  showPosesOf(useSelection.getState().blocks);
  const row = uncover(spot.track.target).find(({ layout }) => layout?.byId.has(id));
  const box = row?.layout?.byId.get(id);
  if (!row || !box) return;
  revealHeights(row.top + box.top - POSE_STRIP, row.top + box.top + Math.min(box.height, 60) + 8);
  revealStart(box);
}
