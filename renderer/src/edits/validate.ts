import { FormatError, loadProject, type Project, type Track } from "@actionline/core";
import { checkScene } from "@actionline/core/authoring";
import { keepsToItself, reachOf } from "./clips/reach";
import { Refusal } from "./doc";
import { machinesOf } from "./machines/machines";
import { nodeIndex } from "./nodes/node-tree";
import { assertSavable } from "./size";

/** Refuses `after` unless it would load. Only what the edit could have affected is checked again. */
export function assertValid(before: Project, after: Project): void {
  assertSavable(before, after);
  const nodes = nodeIndex(after.nodes);
  const played = new Set(after.clips.flatMap(({ tracks }) => tracks.flatMap(({ action }) => reachOf(action).clips)));
  // A ring of states is refused if it has no length, which only whole clips can show.
  for (const { clip, next } of machinesOf(after).flatMap(({ states }) => states)) if (next && clip) played.add(clip);
  const clips = after.clips.map((clip, index) => {
    const old = before.clips[index];
    if (played.has(clip.name) || old?.params !== clip.params) return clip;
    const unchanged = new Set(old?.tracks);
    const isProven = (track: Track): boolean =>
      unchanged.has(track) && keepsToItself(track.action) && nodes.has(track.target);
    return { ...clip, tracks: clip.tracks.filter((track) => !isProven(track)) };
  });
  try {
    // Sheets can be long, and seldom change.
    const changed = { ...after, clips, assets: after.assets === before.assets ? undefined : after.assets };
    loadProject(changed);
    checkScene({ ...changed, nodes: after.nodes === before.nodes ? [] : after.nodes });
  } catch (error) {
    throw asRefusal(error);
  }
}

/** The runtime's objection to a document, put to someone who sees blocks and not JSON paths. */
export function asRefusal(error: unknown): unknown {
  if (!(error instanceof FormatError)) return error;
  const field = error.path.match(/\.(\w+)(?:\[\d+\])*$/)?.[1];
  const reason = /^(must|is) /.test(error.reason) && field ? `${field} ${error.reason}` : error.reason;
  return new Refusal(reason.replace(/^./, (first) => first.toUpperCase()));
}
