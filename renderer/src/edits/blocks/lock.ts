import type { Track } from "@actionline/core";
import { clipOf, type Doc, Refusal } from "../doc";
import { type NodeEntry, nodeIndex } from "../nodes/node-tree";

const lockAbove = (entry: NodeEntry | undefined): string | undefined =>
  entry && (entry.node.editor?.locked ? entry.node.id : lockAbove(entry.parent));

/** The node whose lock holds for `id`: itself, or one that it is under. */
export const lockOn = (doc: Doc, id: string): string | undefined => lockAbove(nodeIndex(doc.project.nodes).get(id));

/** The edit is to a node, an asset, a clip or a parameter, and blocks change only to follow it, as on a rename. */
function changesWhatBlocksName(before: Doc, after: Doc): boolean {
  const [old, now] = [before.project, after.project];
  return (
    old.nodes !== now.nodes ||
    old.assets !== now.assets ||
    before.clipIndex !== after.clipIndex ||
    old.clips.some(({ name }, index) => name !== now.clips[index]?.name) ||
    Object.keys(clipOf(before).params ?? {}).some((name) => !Object.hasOwn(clipOf(after).params ?? {}, name))
  );
}

/** Refuses an edit that adds, changes or deletes blocks on the rows of a locked node. */
export function assertUnlocked(before: Doc, after: Doc): void {
  if (changesWhatBlocksName(before, after)) return;
  const [old, now] = [clipOf(before).tracks, clipOf(after).tracks];
  if (old === now) return;
  const without = (tracks: Track[], others: Track[]): Track[] => {
    const shared = new Set(others);
    return tracks.filter((track) => !shared.has(track));
  };
  for (const node of new Set([...without(old, now), ...without(now, old)].map(({ target }) => target))) {
    const lock = lockOn(before, node);
    const textOf = (tracks: Track[]): string => JSON.stringify(tracks.filter(({ target }) => target === node));
    if (lock === undefined || textOf(old) === textOf(now)) continue;
    const reason = lock === node ? `"${node}" is locked` : `"${node}" is inside "${lock}", which is locked`;
    throw new Refusal(`${reason}. Unlock it to change its blocks`);
  }
}
