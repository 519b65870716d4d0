import type { Clip, Project, SceneNode, Screen, Track } from "@actionline/core";
import { usesEdges } from "../edits/blocks/values";
import { keepsToItself, reachOf } from "../edits/clips/reach";
import { clipOf, type Doc } from "../edits/doc";
import { familyOf, nodeIndex } from "../edits/nodes/node-tree";
import { sameItems } from "../edits/same";

/** Tracks that affect each other, with all that they need. Each group plays apart from the rest. */
export interface Group {
  tracks: Track[];
  nodes: SceneNode[];
  /** The clips that its Clip blocks play. */
  clips: Clip[];
  /** Where pins or the screen's edges have a part in it: the ancestors that they depend on, and the screen. */
  ancestors?: SceneNode[];
  screen?: Screen | undefined;
}

/** The nodes and clips that a track involves. */
function involvedIn(project: Project, track: Track): { ids: Set<string>; clips: Set<Clip> } {
  const ids = new Set<string>();
  const clips = new Set<Clip>();
  let descends = false;
  const tracks = new Set([track]);
  for (const { target, action } of tracks) {
    const reach = reachOf(action);
    descends ||= reach.descends;
    for (const id of [target, ...reach.nodes]) ids.add(id);
    for (const clip of project.clips.filter(({ name }) => reach.clips.includes(name))) {
      clips.add(clip);
      for (const inner of clip.tracks) tracks.add(inner);
    }
  }
  const index = nodeIndex(project.nodes);
  if (descends) for (const id of [...ids]) for (const member of familyOf(index.get(id)!.node)) ids.add(member);
  return { ids, clips };
}

/** Splits the clip's tracks into independent groups, by the id of one node of each. */
export function groupTracks(doc: Doc, tracks: readonly Track[], screen?: Screen): Map<string, Group> {
  const { project } = doc;
  const leaders = new Map<string, string>();
  const leaderOf = (id: string): string => {
    let leader = id;
    for (let next = leaders.get(id); next !== undefined; next = leaders.get(leader)) leader = next;
    if (leader !== id) leaders.set(id, leader);
    return leader;
  };
  const played = new Map<Track, Set<Clip>>();
  for (const track of tracks) {
    if (keepsToItself(track.action)) continue;
    const { ids, clips } = involvedIn(project, track);
    played.set(track, clips);
    const leader = leaderOf(track.target);
    for (const id of ids) if (leaderOf(id) !== leader) leaders.set(leaderOf(id), leader);
  }

  const groups = new Map<string, Group>();
  for (const track of tracks) {
    const leader = leaderOf(track.target);
    const group = groups.get(leader) ?? { tracks: [], nodes: [], clips: [] };
    groups.set(leader, group);
    group.tracks.push(track);
    for (const clip of played.get(track) ?? []) if (!group.clips.includes(clip)) group.clips.push(clip);
  }
  for (const [id, { node }] of nodeIndex(project.nodes)) groups.get(leaderOf(id))?.nodes.push(node);
  for (const group of groups.values())
    if (dependsOnScreen(group)) Object.assign(group, { screen, ancestors: ancestorsOf(project, group.nodes) });
  return groups;
}

const dependsOnScreen = ({ tracks, nodes, clips }: Group): boolean =>
  nodes.some(({ pin }) => pin) ||
  tracks.some(({ action }) => usesEdges(action)) ||
  clips.some((clip) => clip.tracks.some(({ action }) => usesEdges(action)));

function ancestorsOf(project: Project, nodes: SceneNode[]): SceneNode[] {
  const found = new Set<SceneNode>();
  for (const { id } of nodes)
    for (let { parent } = nodeIndex(project.nodes).get(id)!; parent; parent = parent.parent) found.add(parent.node);
  return [...found];
}

export function sameGroup(a: Group, b: Group): boolean {
  return (
    sameItems(a.tracks, b.tracks) &&
    sameItems(a.nodes, b.nodes) &&
    sameItems(a.clips, b.clips) &&
    a.screen === b.screen &&
    sameItems(a.ancestors ?? [], b.ancestors ?? [])
  );
}

/** A project that holds just one group, as its first clip. It plays one lap: the playhead goes round, not the players. */
export function groupProject(doc: Doc, { tracks, nodes: own, clips, ancestors = [] }: Group, loop = false): Project {
  const members = new Set([...own, ...ancestors]);
  const nodes = [...members];
  const pruned = (node: SceneNode): SceneNode => ({
    ...node,
    children: node.children?.filter((child) => members.has(child)).map(pruned),
  });
  const nested = new Set(nodes.flatMap((node) => node.children ?? []));
  const roots = nodes.filter((node) => !nested.has(node));
  return { ...doc.project, nodes: roots.map(pruned), clips: [{ ...clipOf(doc), loop, tracks }, ...clips] };
}
