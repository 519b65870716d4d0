import { type BlockId, idOf } from "../edits/blocks/blocks";
import { ancestorsOf, find } from "../edits/blocks/locate";
import { nodeIndex } from "../edits/nodes/node-tree";
import { isStartingPose } from "../edits/poses/starting-pose";
import { sameItems } from "../edits/same";
import { isCollapsed, type Row } from "../layout/rows";
import { MARGIN, timeAt, xOf } from "../layout/scale";
import { currentDoc } from "./document";
import { currentRows } from "./rows";
import { useSelection } from "./selection";
import { setCollapsed, surface, toggled, useView, useViewport } from "./view";

// Scrolling and zooming the timeline.

const LONGEST_VIEW = 660;
const CLOSEST_ZOOM = 14_400;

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
  // The room on the right is for a last pin's label, and for dropping after the end.
  useViewport.setState(({ width }) => ({ origin: 0, zoom: limited(Math.max(width - MARGIN - 130, 60) / span) }));
}

export function revealTime(time: number): void {
  const viewport = useViewport.getState();
  const x = xOf(viewport, time);
  if (x < 0 || x > viewport.width - MARGIN) panTo(time - (0.1 * viewport.width) / viewport.zoom);
}

function revealHeights(top: number, bottom: number): void {
  const { scroller } = surface;
  if (!scroller) return;
  // The rows may have grown in this very turn, and can scroll that far only once they are drawn.
  requestAnimationFrame(() => {
    scroller.scrollTop = Math.min(top, Math.max(scroller.scrollTop, bottom - scroller.clientHeight));
  });
}

/** Clears whatever hides a node's rows, and gives them. */
function uncover(node: string): Row[] {
  const rowsOf = (): Row[] => currentRows().rows.filter((row) => row.node.id === node);
  if (!rowsOf().length) {
    const folded = new Set(useView.getState().folded);
    for (let entry = nodeIndex(currentDoc().project.nodes).get(node)?.parent; entry; entry = entry.parent)
      folded.delete(entry.node.id);
    useView.setState({ folded, filter: "" });
  }
  return rowsOf();
}

export function revealNode(node: string): void {
  const [row] = uncover(node);
  if (row) revealHeights(row.top, row.top + Math.min(row.height, 60));
}

export function revealBlock(id: BlockId): void {
  const spot = find(currentDoc(), id);
  if (!spot) return;
  const { collapsed } = useView.getState();
  const covers = ancestorsOf(spot).filter((each) => isCollapsed(each, collapsed));
  if (covers.length) setCollapsed(covers.reduce((ids, { action }) => toggled(ids, idOf(action)), collapsed));
  const row = uncover(spot.track.target).find(({ layout }) => layout?.byId.has(id));
  const box = row?.layout?.byId.get(id);
  if (!row || !box) return;
  revealHeights(row.top + box.top - 8, row.top + box.top + Math.min(box.height, 60) + 8);
  const viewport = useViewport.getState();
  const seen = viewport.width / viewport.zoom;
  // As little as shows it, so that what was in sight stays so where it can.
  if (xOf(viewport, box.end) < MARGIN) panTo(box.start - 0.1 * seen);
  else if (xOf(viewport, box.start) > viewport.width - 40) panTo(box.start - 0.75 * seen);
}

function showSelectedPoses(blocks: ReadonlySet<BlockId>): void {
  const roots = [...blocks].flatMap((id) => find(currentDoc(), id)?.track.action ?? []);
  const shownPoses = new Set(roots.filter(isStartingPose).map(idOf));
  if (!sameItems([...shownPoses], [...useView.getState().shownPoses])) useView.setState({ shownPoses });
}

export function revealPickedNodes(): void {
  // However a node was picked, its row comes into sight.
  useSelection.subscribe(({ nodes, node, blocks }, before) => {
    if (blocks !== before.blocks) showSelectedPoses(blocks);
    if (nodes.size === 1 && node !== undefined && node !== before.node) revealNode(node);
  });
}
