import { find } from "../edits/blocks/locate";
import { markersOf } from "../edits/clips/clips";
import { clipOf, type Doc } from "../edits/doc";
import { nodeIndex } from "../edits/nodes/node-tree";
import { sameItems } from "../edits/same";
import { changedLeaves } from "../layout/changes";
import { labelsWidth } from "../layout/names";
import { edgeOf } from "../layout/retime";
import { boxOf } from "../layout/rows";
import { currentDoc, useDocument } from "./document";
import { foldAhead, foldToFit, hasFoldedLine, openNode, setFolded, showPosesOf } from "./folding";
import { fitTime, isInSight, revealBlock, revealNode, revealSpan, revealStart, revealTime } from "./navigation";
import { useSelection } from "./selection";
import { resizeLabels, useView } from "./view";

// The timeline follows the selection and the edits. Under a press on it nothing moves until the press ends.

let press: { hasSelected: boolean; keepsFolded: boolean } | undefined;

export function beginPress(): void {
  press ??= { hasSelected: false, keepsFolded: false };
}

/** For a drag on a folded line. It selects what it moves, but the next line should still be where it was. */
export function keepFolded(): void {
  if (press) press.keepsFolded = true;
}

/** True if what the press selected has unfolded a node. */
export function endPress(): boolean {
  const ended = press;
  press = undefined;
  return !!ended?.hasSelected && !ended.keepsFolded && followSelection(true);
}

/** Selects without unfolding, for a menu that opens on the row. */
export function withRowsStill(select: () => void): void {
  const outer = press;
  press = { hasSelected: false, keepsFolded: true };
  select();
  press = outer;
}

/** The one node that is picked, or that all the selected blocks are on. */
function selectedNode(): string | undefined {
  const { nodes, node, blocks } = useSelection.getState();
  if (!blocks.size) return nodes.size === 1 ? node : undefined;
  return [...blocks].every((id) => find(currentDoc(), id)?.track.target === node) ? node : undefined;
}

/** True if it unfolded a node. */
function followSelection(isUnderPointer: boolean): boolean {
  const { blocks, active } = useSelection.getState();
  showPosesOf(blocks);
  const node = selectedNode();
  if (node === undefined) return false;
  const unfolds = hasFoldedLine(node);
  openNode(node, isUnderPointer);
  if (active === undefined ? unfolds || !isUnderPointer : unfolds && isUnderPointer) revealNode(node);
  else if (unfolds) revealBlock(active!);
  return unfolds;
}

function followEdit(before: Doc, after: Doc): void {
  const { active, marker } = useSelection.getState();
  const timeOfMarker = (doc: Doc): number | undefined => markersOf(doc).find(({ name }) => name === marker)?.time;
  const marked = timeOfMarker(after);
  if (marked !== undefined && marked !== timeOfMarker(before)) return revealTime(marked);
  if (clipOf(before).tracks === clipOf(after).tracks) return;
  const [was, box] = active === undefined ? [] : [boxOf(before, active), boxOf(after, active)];
  if (was && box && !box.never && (box.start !== was.start || edgeOf(box, "right") !== edgeOf(was, "right"))) {
    const end = edgeOf(box, "right");
    // Whoever has zoomed in on one edge of a long block is not thrown out for a nudge.
    if (box.start !== was.start || end === Infinity) revealStart(box);
    else revealSpan(isInSight({ start: box.start, end: box.start }) ? box.start : end, end);
    return;
  }
  const changed = changedLeaves(before, after);
  if (changed.length && !changed.some(isInSight))
    revealStart(changed.reduce((first, each) => (each.start < first.start ? each : first)));
}

function followNodes(before: Doc, after: Doc): void {
  resizeLabels(labelsWidth(after.project.nodes));
  if (!useView.getState().foldsNew) return clipOf(after).tracks.length ? undefined : foldAhead();
  const known = nodeIndex(before.project.nodes);
  const added = [...nodeIndex(after.project.nodes).keys()].filter((id) => !known.has(id));
  if (added.length) setFolded(added, true);
}

/** A rename changes the name alone, and deleting the first clip leaves the index as it was. */
const isOtherClip = (before: Doc, after: Doc): boolean =>
  clipOf(after).name !== clipOf(before).name &&
  (after.clipIndex !== before.clipIndex || after.project.clips.length !== before.project.clips.length);

export function followWithTimeline(): void {
  useSelection.subscribe(({ blocks, nodes }, before) => {
    if (blocks === before.blocks && sameItems([...nodes], [...before.nodes])) return;
    if (press) press.hasSelected = true;
    // An undo restores the selection before the document that it is in.
    else queueMicrotask(() => followSelection(false));
  });
  useDocument.subscribe(({ committed: after, past, future }, { committed: before }) => {
    if (after === before) return;
    if (after.project.nodes !== before.project.nodes) followNodes(before, after);
    const isOpened = after.project !== before.project && !past.length && !future.length;
    if (isOpened || isOtherClip(before, after)) {
      foldToFit();
      fitTime();
    } else if (!press) followEdit(before, after);
  });
}
