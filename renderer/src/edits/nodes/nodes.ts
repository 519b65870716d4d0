import type { Action, SceneNode, Track } from "@actionline/core";
import { mapDeep } from "../blocks/blocks";
import { reachOf } from "../clips/reach";
import { type Doc, patched, Refusal, unusedName, withProject } from "../doc";
import { maskedBy, withMask } from "./masks";
import { nodeIndex } from "./node-tree";

export function replaceNode(doc: Doc, id: string, change: (node: SceneNode) => SceneNode[]): Doc {
  let entry = nodeIndex(doc.project.nodes).get(id);
  if (!entry) throw new Refusal(`There is no node "${id}"`);
  let replacement = change(entry.node);
  for (;;) {
    const { node, parent }: typeof entry = entry;
    const siblings = parent ? parent.node.children! : doc.project.nodes;
    const list = siblings.toSpliced(siblings.indexOf(node), 1, ...replacement);
    if (!parent) return withProject(doc, { nodes: list });
    replacement = [patched(parent.node, { children: list.length ? list : undefined })];
    entry = parent;
  }
}

export const updateNode = (doc: Doc, id: string, changes: object): Doc =>
  replaceNode(doc, id, (node) => [patched(node, changes)]);

/** Gives the nodes that have one of the masks `old` another, or none. */
export const replaceMasks = (doc: Doc, old: ReadonlySet<string>, mask: string | undefined): Doc =>
  maskedBy(doc, old).reduce((result, { id }) => replaceNode(result, id, (node) => [withMask(node, mask)]), doc);

/** Adds a node on top of the others, or as the last child of `parent`. Gives the id that it got. */
export function addNode(doc: Doc, wanted: SceneNode, parent?: string): [Doc, string] {
  const node = { ...wanted, id: unusedName(wanted.id, nodeIndex(doc.project.nodes).keys()) };
  if (parent === undefined) return [withProject(doc, { nodes: [...doc.project.nodes, node] }), node.id];
  return [replaceNode(doc, parent, (old) => [{ ...old, children: [...(old.children ?? []), node] }]), node.id];
}

/** Changes the tracks of every clip, keeping those that `change` returns as they were. */
export function mapTracks(doc: Doc, change: (track: Track) => Track | undefined): Doc {
  const clips = doc.project.clips.map((clip) => {
    const tracks = clip.tracks.flatMap((track) => change(track) ?? []);
    return tracks.length === clip.tracks.length && tracks.every((track, i) => track === clip.tracks[i])
      ? clip
      : { ...clip, tracks };
  });
  return withProject(doc, { clips });
}

/** `inClips`: the names that a Clip block replaces change too, and not only those that it replaces them with. */
export function withNodesRenamed(root: Action, renamed: (id: string) => string, inClips: boolean): Action {
  return mapDeep(root, (action) => {
    if (action.type === "Targeted" || action.type === "Follow") return { ...action, target: renamed(action.target) };
    if (action.type === "Emit") return { ...action, template: renamed(action.template) };
    if (action.type !== "Clip" || !action.targets) return action;
    const pairs = Object.entries(action.targets).map(([inner, outer]) => [
      inClips ? renamed(inner) : inner,
      renamed(outer),
    ]);
    return { ...action, targets: Object.fromEntries(pairs) };
  });
}

export function renameNode(doc: Doc, from: string, to: string): Doc {
  if (to === from) return doc;
  if (!to) throw new Refusal("A node needs a name");
  if (nodeIndex(doc.project.nodes).has(to)) throw new Refusal(`There is already a node "${to}"`);
  const renamed = (id: string): string => (id === from ? to : id);
  return mapTracks(replaceMasks(updateNode(doc, from, { id: to }), new Set([from]), to), (track) => {
    const mentions = reachOf(track.action).nodes.includes(from);
    if (!mentions && track.target !== from) return track;
    return {
      ...track,
      target: renamed(track.target),
      action: mentions ? withNodesRenamed(track.action, renamed, true) : track.action,
    };
  });
}
