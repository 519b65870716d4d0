import type { Project, SceneNode } from "@actionline/core";
import { clipOf, type Doc } from "../edits/doc";
import { nodeIndex } from "../edits/nodes/node-tree";
import { groupProject, groupTracks } from "./groups";

/** A node and its ancestors, nearest first. */
export function lineageOf({ nodes }: Project, id: string): SceneNode[] {
  const lineage: SceneNode[] = [];
  for (let entry = nodeIndex(nodes).get(id); entry; entry = entry.parent) lineage.push(entry.node);
  return lineage;
}

/** A project whose first clip plays a node and its ancestors as the whole clip does, and little else. */
export function lineageProject(doc: Doc, id: string): Project {
  const lineage = new Set(lineageOf(doc.project, id));
  const { tracks } = clipOf(doc);
  const groups = [...groupTracks(doc, tracks).values()].filter(({ nodes }) => nodes.some((node) => lineage.has(node)));
  const involved = new Set(groups.flatMap((group) => group.tracks));
  return groupProject(doc, {
    tracks: tracks.filter((track) => involved.has(track)),
    nodes: [...new Set([...lineage, ...groups.flatMap((group) => group.nodes)])],
    clips: [...new Set(groups.flatMap((group) => group.clips))],
  });
}
