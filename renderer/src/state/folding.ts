import { type BlockId, idOf } from "../edits/blocks/blocks";
import { find } from "../edits/blocks/locate";
import { clipOf } from "../edits/doc";
import { nodeIndex } from "../edits/nodes/node-tree";
import { isStartingPose } from "../edits/poses/starting-pose";
import { sameItems } from "../edits/same";
import { idleBranches, LINE, layOutRows, type Rows, rowsBetween } from "../layout/rows";
import { currentDoc } from "./document";
import { currentRows } from "./rows";
import { useSelection } from "./selection";
import { scrollWhenDrawn, useView, useViewport } from "./view";

// Which nodes are drawn on one line.

/** Empty space under the last row, to drop into. */
export const ROWS_FOOT = 24;

export function isFolded(node: string): boolean {
  const { folded, opened } = useView.getState();
  return folded.has(node) && !opened.has(node);
}

export const hasFoldedLine = (node: string): boolean =>
  currentRows().rows.some((row) => row.folded && row.node.id === node);

/** A node that is unfolded here stays so when another is selected. */
export function setFolded(nodes: Iterable<string>, folds: boolean): void {
  const view = useView.getState();
  const [folded, opened] = [new Set(view.folded), new Set(view.opened)];
  for (const node of nodes) {
    folded[folds ? "add" : "delete"](node);
    if (folds) opened.delete(node);
  }
  useView.setState({ folded, opened });
}

/** Leaves the selected node open, unlike `foldAll`. */
const foldEvery = (): void =>
  useView.setState({ folded: new Set(nodeIndex(currentDoc().project.nodes).keys()), foldsNew: true });

export function foldAll(): void {
  foldEvery();
  useView.setState({ opened: new Set() });
}

export const unfoldAll = (): void => useView.setState({ folded: new Set(), foldsNew: false });

/** The height of a row with one Sequence, as posing makes. */
const POSED_ROW = 51;

/** For a clip with no blocks yet: if its nodes will not fit once they are posed, each comes up folded. */
export function foldAhead(): void {
  if (nodeIndex(currentDoc().project.nodes).size * POSED_ROW > useViewport.getState().height) foldEvery();
}

/** For a clip that has just come up. If its rows do not fit they are folded, and then branches without blocks are closed. */
export function foldToFit(): void {
  const doc = currentDoc();
  const idle = idleBranches(doc);
  // A branch that was closed for another clip must not hide this one's blocks.
  useView.setState(({ closed }) => ({ closed: new Set([...closed].filter((id) => idle.has(id))), opened: new Set() }));
  unfoldAll();
  const fits = (): boolean => currentRows().height <= useViewport.getState().height;
  if (!clipOf(doc).tracks.length) return foldAhead();
  if (fits()) return;
  foldAll();
  if (!fits()) useView.setState({ closed: idle });
}

const topOf = ({ rows }: Rows, node: string): number | undefined => rows.find((row) => row.node.id === node)?.top;

const inReach = ({ height }: Rows, scrollTop: number): number =>
  Math.max(0, Math.min(scrollTop, height + ROWS_FOOT - useViewport.getState().height));

/**
 * Unfolds a node in the place of the one that was opened before, and scrolls so that its row stays where it is. Near
 * the ends of the list there is no room to scroll, so a click on a row with nothing to unfold leaves the earlier one open.
 */
export function openNode(node: string, isUnderPointer = false): void {
  const view = useView.getState();
  if (view.opened.size === 1 && view.opened.has(node)) return;
  const { scrollTop } = useViewport.getState();
  const alone = new Set([node]);
  const after = layOutRows(currentDoc(), { ...view, opened: alone });
  const [from, to] = [topOf(currentRows(), node), topOf(after, node)];
  const wanted = from === undefined || to === undefined ? scrollTop : scrollTop + to - from;
  const possible = inReach(after, wanted);
  if (isUnderPointer && possible !== wanted && !hasFoldedLine(node))
    return void useView.setState({ opened: new Set([...view.opened, node]) });
  useView.setState({ opened: alone });
  scrollWhenDrawn(possible);
}

/** Makes a change to the rows, and keeps the selected node where it is if it is in sight, or else the top row. */
export function keepingPlace(change: () => void): void {
  const { scrollTop, height } = useViewport.getState();
  const inSight = rowsBetween(currentRows(), scrollTop, scrollTop + height - LINE);
  const selected = inSight.filter(({ node }) => node.id === useSelection.getState().node);
  change();
  const after = currentRows();
  const kept = [...selected, ...inSight].find(({ node }) => topOf(after, node.id) !== undefined);
  if (kept) scrollWhenDrawn(inReach(after, topOf(after, kept.node.id)! - Math.max(0, kept.top - scrollTop)));
}

/** Gives a row to the starting poses that these blocks are in, and to no others. */
export function showPosesOf(blocks: Iterable<BlockId>): void {
  const roots = new Set([...blocks].flatMap((id) => find(currentDoc(), id)?.track.action ?? []));
  const shown = [...roots].filter(isStartingPose).map(idOf);
  if (!sameItems(shown, [...useView.getState().shownPoses])) useView.setState({ shownPoses: new Set(shown) });
}
