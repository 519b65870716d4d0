import type { Action, Project } from "@actionline/core";
import { idOf, mapDeep, walk } from "../blocks/blocks";
import { type Spot, spotsOf } from "../blocks/locate";
import { removeBlocks } from "../blocks/remove";
import { nodeAt } from "../blocks/timing";
import { castOf, hostOf, OWN_NODE, targetOf, withTargets } from "../clips/aiming";
import { reachOf } from "../clips/reach";
import { runName, runsOf } from "../clips/runs";
import { type Doc, Refusal, withProject } from "../doc";
import { castOfMachine, machinesOwnedBy, withoutMachines } from "../machines/owned";
import { type Tell, UNHEARD } from "../tell";
import { maskedBy } from "./masks";
import { familyOf, kindOf, type NodeEntry, nodeIndex } from "./node-tree";
import { mapTracks, replaceMasks, replaceNode, updateNode, withNodesRenamed } from "./nodes";

// What becomes of tracks and Clip blocks when a node is deleted.

export type Use = Spot & { action: Action<"Clip"> };

export const usesIn = ({ clips }: Project): Use[] =>
  clips
    .flatMap(({ tracks }) => tracks.filter(({ action }) => reachOf(action).clips.length))
    .flatMap((track) => [...spotsOf(track).values()].filter((spot): spot is Use => spot.action.type === "Clip"));

/** With those that they play in turn. */
export function clipsPlayedBy({ clips }: Project, uses: Use[]): Set<string> {
  const names = new Set(uses.map(({ action }) => action.clip));
  for (const name of names) {
    for (const { action } of clips.find((clip) => clip.name === name)!.tracks)
      for (const inner of reachOf(action).clips) names.add(inner);
  }
  return names;
}

/** The nodes on which a Clip block plays its clip's node `id`. */
function playersOf(project: Project, use: Use, id: string): string[] {
  const target = targetOf(use.action, id) || hostOf(use);
  if (target !== OWN_NODE) return [target];
  return (nodeIndex(project.nodes).get(nodeAt(use))!.node.children ?? []).map((child) => child.id);
}

/** Takes blocks out of every clip, and leaves their time empty. */
export function withoutBlocks(doc: Doc, goes: (action: Action) => boolean): Doc {
  let result = doc;
  for (const [clipIndex, { tracks }] of doc.project.clips.entries()) {
    const blocks = tracks.flatMap(({ action }) => {
      const { nodes, clips } = reachOf(action);
      return nodes.length || clips.length ? [...walk(action)].filter(goes) : [];
    });
    result = removeBlocks({ ...result, clipIndex }, blocks.map(idOf), "absorb");
  }
  return { ...result, clipIndex: doc.clipIndex };
}

/** Clips that were made on the node `id`, and are also played on others, become clips of one of those. All plays as before. */
function handOver(doc: Doc, id: string, gone: ReadonlySet<string>, tell: Tell): Doc {
  const { project } = doc;
  const uses = usesIn(project).filter(
    (use) => !gone.has(use.track.target) && castOf(project, use.action.clip).includes(id),
  );
  const heirsBy = (use: Use): string[] => playersOf(project, use, id).filter((node) => !gone.has(node));
  const living = uses.filter((use) => heirsBy(use).length);
  if (!living.length) return doc;
  const shared = clipsPlayedBy(project, living);
  const named = [...shared].flatMap((name) => castOf(project, name));
  const heir = living.flatMap(heirsBy).find((node) => !named.includes(node));
  if (heir === undefined)
    throw new Refusal(`The clip "${living[0]!.action.clip}" needs "${id}" to play on other nodes`);
  for (const name of shared)
    tell(`The clip “${name}” would be handed to another node that plays it. Its other uses go on as before.`);
  const renamed = (node: string): string => (node === id ? heir : node);
  const reaimed = (action: Action): Action =>
    action.type === "Clip" && shared.has(action.clip)
      ? withTargets(
          action,
          castOf(project, action.clip).map((inner) => [renamed(inner), targetOf(action, inner)]),
        )
      : action;
  const clips = project.clips.map((clip) => ({
    ...clip,
    tracks: clip.tracks.map((track) => {
      if (shared.has(clip.name))
        return { ...track, target: renamed(track.target), action: withNodesRenamed(track.action, renamed, true) };
      return reachOf(track.action).clips.length ? { ...track, action: mapDeep(track.action, reaimed) } : track;
    }),
  }));
  return withProject(doc, { clips });
}

/** Deletes a node with its descendants, their tracks, and the blocks elsewhere that are aimed at them. */
export function deleteNode(doc: Doc, id: string, tell: Tell = UNHEARD): Doc {
  const entry = nodeIndex(doc.project.nodes).get(id);
  const gone = new Set(entry ? familyOf(entry.node) : []);
  const handed = [...gone].reduce((result, node) => handOver(result, node, gone, tell), doc);
  const bare = mapTracks(handed, (track) => (gone.has(track.target) ? undefined : track));
  const cleared = withoutBlocks(bare, (action) => {
    if (action.type === "Targeted" || action.type === "Follow") return gone.has(action.target);
    if (action.type === "Emit") return gone.has(action.template);
    if (action.type !== "Clip") return false;
    const played = castOf(handed.project, action.clip)
      .filter((inner) => !gone.has(inner))
      .map((inner) => targetOf(action, inner));
    const lost = played.find((node) => gone.has(node));
    // A Clip block has no way to leave out one node of its clip.
    if (lost !== undefined && !played.every((node) => gone.has(node)))
      throw new Refusal(`The clip "${action.clip}" plays on "${lost}". Inline or delete that Clip block first`);
    return lost !== undefined;
  });
  const withoutMentions = (action: Action): Action =>
    action.type === "Clip" && action.targets
      ? withTargets(
          action,
          Object.entries(action.targets).filter((pair) => !pair.some((node) => gone.has(node))),
        )
      : action;
  const result = mapTracks(cleared, (track) =>
    reachOf(track.action).nodes.some((node) => gone.has(node))
      ? { ...track, action: mapDeep(track.action, withoutMentions) }
      : track,
  );
  // Without children and a kind, a group would be drawn as a box.
  const parent = entry?.parent?.node;
  const kept = parent?.children?.length === 1 ? updateNode(result, parent.id, { kind: kindOf(parent) }) : result;
  return replaceMasks(
    replaceNode(kept, id, () => []),
    gone,
    undefined,
  );
}

/** A lock holds for all that is inside the node, and deleting a node takes that along. */
export function assertUnlocked(doc: Doc, ids: string[]): void {
  const index = nodeIndex(doc.project.nodes);
  const above = (entry: NodeEntry | undefined): string[] => (entry ? [entry.node.id, ...above(entry.parent)] : []);
  const locked = ids
    .flatMap((id) => [...above(index.get(id)), ...familyOf(index.get(id)!.node)])
    .find((id) => index.get(id)!.node.editor?.locked);
  if (locked !== undefined) throw new Refusal(`"${locked}" is locked. Unlock it first`);
}

/** `deleteNode` for the animator: it heeds locks, and tells of the blocks that nodes which stay would lose. */
export function withoutNodes(doc: Doc, ids: string[], tell: Tell): Doc {
  assertUnlocked(doc, ids);
  const gone = new Set(ids.flatMap((id) => familyOf(nodeIndex(doc.project.nodes).get(id)!.node)));
  const result = ids.reduce((partial, id) => deleteNode(partial, id, tell), doc);
  for (const { id, mask } of maskedBy(doc, gone)) if (!gone.has(id)) tell(`“${id}” would lose its mask “${mask}”.`);
  const kept = new Set(runsOf(result.project).map(({ action }) => idOf(action)));
  for (const run of runsOf(doc.project)) {
    const { action, node, outer, isOff } = run;
    if (isOff || gone.has(node)) continue;
    if (!kept.has(idOf(action)) && (action.type === "Follow" || action.type === "Targeted"))
      tell(`${runName(run)} names “${run.find(action.target)}”, and would be deleted.`);
    else if (!kept.has(idOf(action)) && action.type === "Emit")
      tell(`${runName(run)} makes copies of “${run.find(action.template)}”, and would be deleted.`);
    else if (outer && gone.has(outer.node) && !kept.has(idOf(outer.action)))
      tell(`${runName(outer)} runs on other nodes too, and would be deleted.`);
  }
  const idle = machinesOwnedBy(doc.project, gone).filter((machine) => !castOfMachine(result.project, machine).length);
  return withoutMachines(result, idle);
}
