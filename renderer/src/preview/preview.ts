import {
  createPlayer,
  type FullPose,
  type Player,
  type PlayerEvent,
  type Project,
  type SceneNode,
} from "@actionline/core";
import { DEFAULT_POSE } from "@actionline/core/authoring";
import { explain, type Influence, lintClip, lintNodes, type Warning } from "@actionline/core/lint";
import { clipOf, type Doc } from "../edits/doc";
import { type Group, groupProject, groupTracks, sameGroup } from "./groups";

const restingPoses = new WeakMap<SceneNode, FullPose>();

function newPose(node: SceneNode): FullPose {
  const pose: FullPose = { ...DEFAULT_POSE };
  for (const field in DEFAULT_POSE) pose[field] = node[field as "x"] ?? pose[field];
  pose.removed = false;
  return pose;
}

export function restingPose(node: SceneNode): FullPose {
  let pose = restingPoses.get(node);
  if (!pose) restingPoses.set(node, (pose = newPose(node)));
  return pose;
}

interface Part {
  group: Group;
  project: Project;
  poses: Map<string, FullPose>;
  /** Undefined once it has failed. */
  player: Player | undefined;
  failure: string | undefined;
  warnings: Warning[] | undefined;
}

/**
 * Plays the clip being edited, with one of the runtime's players for each independent group of
 * tracks, so that an edit recompiles only the group that it touched.
 */
export class Preview {
  /** The poses of animated nodes. The players write into these objects. */
  poses = new Map<string, FullPose>();
  onFailure: (() => void) | undefined;
  private parts = new Map<string, Part>();
  private list: Part[] = [];
  private shared: unknown[] = [];
  private fired: PlayerEvent[] = [];
  private time = 0;

  update(doc: Doc, isAudible: (node: string) => boolean = () => true): void {
    const { name, params, tracks } = clipOf(doc);
    const shared = [name, params, doc.project.stage, doc.project.assets];
    const old = shared.every((input, index) => input === this.shared[index]) ? this.parts : undefined;
    this.shared = shared;
    this.parts = new Map();
    this.poses = new Map();
    const audible = tracks.filter(({ target }) => isAudible(target));
    for (const [leader, group] of groupTracks(doc, audible)) {
      const kept = old?.get(leader);
      const part = kept && sameGroup(kept.group, group) ? kept : this.compile(doc, group);
      this.parts.set(leader, part);
      for (const [id, pose] of part.poses) this.poses.set(id, pose);
    }
    this.list = [...this.parts.values()];
  }

  private compile(doc: Doc, group: Group): Part {
    const project = groupProject(doc, group);
    const poses = new Map(group.nodes.map((node) => [node.id, newPose(node)]));
    const part: Part = { group, project, poses, player: undefined, failure: undefined, warnings: undefined };
    try {
      part.player = createPlayer(project, {
        targets: Object.fromEntries(poses),
        onEvent: (event) => this.fired.push(event),
      });
      part.player.seek(this.time);
    } catch (error) {
      this.fail(part, error);
    }
    return part;
  }

  /** A group past one of the runtime's limits stands still until it is edited, while the others play on. */
  private fail(part: Part, error: unknown): void {
    part.player = undefined;
    part.failure = messageOf(error);
    this.onFailure?.();
  }

  seek(time: number): void {
    this.time = time;
    for (const part of this.list) {
      try {
        part.player?.seek(time);
      } catch (error) {
        this.fail(part, error);
      }
    }
  }

  /** Plays forward, and gives the events on the way. */
  step(dt: number): PlayerEvent[] {
    this.time += dt;
    for (const part of this.list) {
      try {
        part.player?.step(dt);
      } catch (error) {
        this.fail(part, error);
      }
    }
    return this.fired.splice(0).sort((a, b) => a.time - b.time);
  }

  /** What the runtime refused to play, by node. */
  failures(): { node: string; message: string }[] {
    return this.list.flatMap(({ group, failure }) =>
      failure ? { node: group.tracks[0]!.target, message: failure } : [],
    );
  }

  warnings(doc: Doc): Warning[] {
    const ofTracks = this.list.flatMap((part) => {
      try {
        part.warnings ??= lintClip(part.project, part.project.clips[0]!.name);
      } catch (error) {
        part.warnings = [];
        part.failure ??= messageOf(error);
      }
      return part.warnings;
    });
    return [...ofTracks, ...lintNodes(doc.project)];
  }

  /** A small project that plays one node as the whole clip does. */
  projectFor(node: string): Project | undefined {
    return this.list.find((part) => part.player && part.poses.has(node))?.project;
  }

  explain(node: string, property: string): Influence[] {
    const project = this.projectFor(node);
    return project ? explain(project, project.clips[0]!.name, node, property, this.time) : [];
  }
}

const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
