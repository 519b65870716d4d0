import { type NodeEntry, nodeIndex } from "../edits/nodes/node-tree";
import { Preview } from "../preview/preview";
import { useDocument } from "./document";
import { currentScreen, useScreen } from "./screen";
import { useSelection } from "./selection";
import { wrapLinesAsOnStage } from "./translations";
import { useView } from "./view";

// Time is kept out of React. Whatever shows it listens here, and writes to the DOM or the canvas itself.

export const preview = new Preview();
/** `selectedAt` is the time at which the selected blocks were chosen. */
export const clock = { time: 0, selectedAt: 0 };

const listeners = new Set<() => void>();

/** Calls `listener` now, and whenever the time or the poses change. Returns what stops that. */
export function onFrame(listener: () => void): () => void {
  listeners.add(listener);
  listener();
  return () => listeners.delete(listener);
}

export function announceFrame(): void {
  for (const listener of listeners) listener();
}

export function seek(time: number): void {
  clock.time = Math.max(0, time);
  preview.seek(clock.time);
  announceFrame();
}

/** Muting a node silences its own tracks. Soloing one keeps its own and its descendants'. */
export function isAudible(node: string): boolean {
  const { muted, soloed } = useView.getState();
  if (muted.has(node)) return false;
  if (!soloed.size) return true;
  const nodes = nodeIndex(useDocument.getState().doc.project.nodes);
  const isSoloed = (entry: NodeEntry | undefined): boolean =>
    !!entry && (soloed.has(entry.node.id) || isSoloed(entry.parent));
  return isSoloed(nodes.get(node));
}

function refresh(): void {
  preview.update(useDocument.getState().doc, isAudible, currentScreen());
  announceFrame();
}

export function keepPreviewCurrent(): void {
  wrapLinesAsOnStage(refresh);
  useDocument.subscribe(({ doc }, before) => {
    if (doc === before.doc) return;
    const nodes = nodeIndex(doc.project.nodes);
    const { soloed } = useView.getState();
    // A solo on a node that is gone would silence everything, with no button left to end it.
    if ([...soloed].some((id) => !nodes.has(id)))
      useView.setState({ soloed: new Set([...soloed].filter((id) => nodes.has(id))) });
    refresh();
  });
  useScreen.subscribe(refresh);
  useView.subscribe(({ muted, soloed, mode }, before) => {
    if (muted !== before.muted || soloed !== before.soloed || mode !== before.mode) refresh();
  });
}

export function noteTimeOfSelection(): void {
  useSelection.subscribe(({ blocks }, before) => {
    if (blocks !== before.blocks) clock.selectedAt = clock.time;
  });
}
