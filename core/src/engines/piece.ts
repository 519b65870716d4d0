import type { Plan } from "../actions/definition.js";
import { newWorld, planTrack } from "../actions/plan.js";
import { type Actor, Cast, findActor } from "../model/actor.js";
import { machinesOf } from "../model/machine.js";
import type { Project, SceneNode, Track } from "../model/project.js";
import { perObject } from "./driver.js";

/** What a built scene takes of a file: all of it, or one node. */
export interface Excerpt {
  /** Its nodes are those that are built. */
  shown: Project;
  /** It keeps every node, so that a track which also names others is timed as it is in the whole file. */
  played: Project;
  /** Those of the nodes that are built. Undefined for a whole file. */
  ids: string[] | undefined;
}

interface Reach {
  /** The nodes that it acts on, and their ancestors. */
  nodes: Set<string>;
  /** The clips that it plays. */
  clips: Set<string>;
}

function addReach(reach: Reach, { action, actor, parts = [], skipped = [] }: Plan): Reach {
  for (let each: Actor | undefined = actor; each && !reach.nodes.has(each.id); each = each.parent)
    reach.nodes.add(each.id);
  if (action.type === "Clip") reach.clips.add(action.clip);
  for (const part of [...parts, ...skipped]) addReach(reach, part);
  return reach;
}

const reachesIn = perObject((project: Project) => {
  const reaches = new Map<Track, Reach>();
  for (const { tracks, params } of project.clips) {
    const world = newWorld(project, new Cast(project.nodes));
    for (const track of tracks)
      reaches.set(track, addReach({ nodes: new Set(), clips: new Set() }, planTrack(world, track, params)));
  }
  return reaches;
});

const idsIn = ({ id, children = [] }: SceneNode): string[] => [id, ...children.flatMap(idsIn)];

function cutOut(project: Project, id: string): Excerpt {
  const reaches = reachesIn(project);
  const own = new Map(
    project.clips.map(({ name, tracks }) => [name, tracks.filter((track) => reaches.get(track)!.nodes.has(id))]),
  );
  const machines = machinesOf(project).filter(({ states }) => states.some(({ clip }) => own.get(clip!)?.length));
  // A state lasts as long as its clip, and so does a Clip action, so those keep all their tracks.
  const whole = new Set(machines.flatMap(({ states }) => states.map(({ clip }) => clip)));
  const cut = project.clips.map((clip) => (whole.has(clip.name) ? clip : { ...clip, tracks: own.get(clip.name)! }));
  for (const { tracks } of cut)
    for (const track of tracks) for (const name of reaches.get(track)!.clips) whole.add(name);
  const clips = [
    ...cut.flatMap((clip, index) =>
      own.get(clip.name)!.length ? (whole.has(clip.name) ? project.clips[index]! : clip) : [],
    ),
    ...project.clips.filter(({ name }) => whole.has(name) && !own.get(name)!.length),
  ];
  const played = { ...project, clips, machines };
  const node = findActor(project.nodes, id)?.node;
  return { played, shown: { ...played, nodes: node ? [node] : [] }, ids: node ? idsIn(node) : [] };
}

const excerptsOf = perObject((_project: Project) => new Map<string | undefined, Excerpt>());

/** All pieces of one node share this, and so share their compiled clips. A reload may have removed the node. */
export function excerptOf(project: Project, id: string | undefined): Excerpt {
  const excerpts = excerptsOf(project);
  if (!excerpts.has(id))
    excerpts.set(id, id === undefined ? { shown: project, played: project, ids: undefined } : cutOut(project, id));
  return excerpts.get(id)!;
}
