import { create } from "zustand";
import type { BlockId } from "../edits/blocks/blocks";
import { find } from "../edits/blocks/locate";
import { assertUnlocked } from "../edits/blocks/lock";
import { markersOf } from "../edits/clips/clips";
import { emptyDoc } from "../edits/create";
import { type Doc, Refusal } from "../edits/doc";
import { hasPart } from "../edits/machines/machines";
import { nodeIndex } from "../edits/nodes/node-tree";
import { sameData } from "../edits/same";
import { asRefusal, assertValid } from "../edits/validate";
import { trackLayouts } from "../layout/rows";
import { isolated } from "./isolated";
import { notify } from "./notices";
import { NO_SELECTION, type Selection, selectNode, useSelection } from "./selection";

/** A new document, and the blocks to select in it if the selection is to change. */
export type Edit = (doc: Doc) => Doc | [Doc, BlockId[]];

interface Step {
  label: string;
  doc: Doc;
  selection: Selection;
}

interface DocumentState {
  /** What is shown: `committed`, or the draft of a gesture under way. */
  doc: Doc;
  committed: Doc;
  /** Steps share everything that their edit did not touch. */
  past: Step[];
  future: Step[];
}

const MOST_STEPS = 5000;

const blank = emptyDoc();
export const useDocument = create<DocumentState>(
  isolated((): DocumentState => ({ doc: blank, committed: blank, past: [], future: [] })),
);

export const currentDoc = (): Doc => useDocument.getState().committed;

export function selectBlocks(ids: Iterable<BlockId>, wanted?: BlockId): void {
  const blocks = new Set(ids);
  const active = wanted ?? [...blocks].at(-1);
  const node = active === undefined ? undefined : find(currentDoc(), active)?.track.target;
  useSelection.setState((old) => ({ ...NO_SELECTION, blocks, active, node: node ?? old.node }));
}

function show(
  doc: Doc,
  history: Partial<DocumentState>,
  { blocks, active, node, nodes, marker, poses, part }: Selection,
): void {
  const kept = [...blocks].filter((id) => find(doc, id));
  // The selection narrows first, so that no listener sees it name what the document lacks.
  useSelection.setState({
    blocks: kept.length === blocks.size ? blocks : new Set(kept),
    active: active !== undefined && find(doc, active) ? active : kept.at(-1),
    node: node !== undefined && nodeIndex(doc.project.nodes).has(node) ? node : undefined,
    nodes: new Set([...nodes].filter((id) => nodeIndex(doc.project.nodes).has(id))),
    marker: markersOf(doc).some(({ name }) => name === marker) ? marker : undefined,
    poses: poses.filter((pose) => nodeIndex(doc.project.nodes).has(pose.node)),
    part: part && hasPart(doc.project, part) ? part : undefined,
  });
  useDocument.setState({ doc, committed: doc, ...history });
}

export const replaceDocument = (doc: Doc): void => show(doc, { past: [], future: [] }, NO_SELECTION);

export function switchClip(clipIndex: number): void {
  show({ ...currentDoc(), clipIndex }, {}, { ...NO_SELECTION, node: useSelection.getState().node });
}

/** Works an edit out without making it. Gives the reason instead if it cannot be made. */
export function attempt(edit: Edit): { doc: Doc; select?: BlockId[] } | string {
  const before = currentDoc();
  try {
    const result = edit(before);
    const [doc, select] = Array.isArray(result) ? result : [result];
    assertUnlocked(before, doc);
    assertValid(before.project, doc.project);
    // Some faults show only with the preview's seed, such as an ease around a random count of endless laps.
    trackLayouts(doc);
    return { doc, select };
  } catch (error) {
    const refusal = asRefusal(error);
    if (refusal instanceof Refusal || refusal instanceof RangeError) return refusal.message;
    throw error;
  }
}

/** Makes an edit as one undo step. Gives the reason if it cannot be made. */
export function tryCommit(label: string, edit: Edit): string | undefined {
  const result = attempt(edit);
  const { committed, past } = useDocument.getState();
  if (typeof result === "string" || sameData(result.doc, committed)) {
    dropDraft();
    return typeof result === "string" ? result : undefined;
  }
  const selection = useSelection.getState();
  show(
    result.doc,
    { past: [...past.slice(1 - MOST_STEPS), { label, doc: committed, selection }], future: [] },
    selection,
  );
  if (result.select) selectBlocks(result.select.filter((id) => find(result.doc, id)));
  return undefined;
}

/** `tryCommit` that shows the reason. True if there was none. */
export function commit(label: string, edit: Edit): boolean {
  const reason = tryCommit(label, edit);
  if (reason) notify(reason, true);
  return !reason;
}

/** `commit` for an edit that gives a node to select. */
export function commitNode(label: string, edit: (doc: Doc) => [Doc, string | undefined]): void {
  let added: string | undefined;
  const done = commit(label, (doc) => {
    const [result, id] = edit(doc);
    added = id;
    return result;
  });
  if (done && added !== undefined) selectNode(added);
}

/** Shows what an edit would do. Each draft starts again from the committed document. Gives the reason if it cannot be made. */
export function draft(edit: Edit): string | undefined {
  const result = attempt(edit);
  if (typeof result === "string") return result;
  useDocument.setState({ doc: result.doc });
  return undefined;
}

export function dropDraft(): void {
  const { doc, committed } = useDocument.getState();
  if (doc !== committed) useDocument.setState({ doc: committed });
}

function travel(from: "past" | "future", to: "past" | "future"): void {
  const state = useDocument.getState();
  const step = state[from].at(-1);
  if (!step) return;
  const back = { label: step.label, doc: state.committed, selection: useSelection.getState() };
  show(step.doc, { [from]: state[from].slice(0, -1), [to]: [...state[to], back] }, step.selection);
}

export const undo = (): void => travel("past", "future");
export const redo = (): void => travel("future", "past");
