import type { CopyBatch, FullPose, Player, PlayerEvent, Project, SceneNode, Screen } from "@actionline/core";
import { newPose, templatesOf } from "@actionline/core/scene";
import { clipOf, type Doc, seedOf } from "../edits/doc";
import { messageOf } from "../edits/message";
import { sameItems } from "../edits/same";
import { textInputsOf } from "../edits/texts/text-options";
import { type Band, bandKey, compileBands } from "./band";
import { type Group, groupProject, groupTracks, sameGroup } from "./groups";

const restingPoses = new WeakMap<SceneNode, FullPose>();

export function restingPose(node: SceneNode): FullPose {
  let pose = restingPoses.get(node);
  if (!pose) restingPoses.set(node, (pose = newPose(node)));
  return pose;
}

/**
 * Plays the clip being edited, with its independent groups of tracks shared among several of the
 * runtime's players, so that an edit recompiles only the one that it touched.
 */
export class Preview {
  /** The poses of animated nodes. The players write into these objects. */
  poses = new Map<string, FullPose>();
  /** By the id of one node of each. A group stays the same object until an edit changes how it plays. */
  groups = new Map<string, Group>();
  onFailure: (() => void) | undefined;
  private doc: Doc | undefined;
  /** By `bandKey`. There are several under one key only after a failure. */
  private bands = new Map<number, Band[]>();
  private shared: unknown[] = [];
  private readonly fired: PlayerEvent[] = [];
  private time = 0;

  update(doc: Doc, isAudible: (node: string) => boolean = () => true, screen?: Screen): void {
    const { name, loop, params, tracks } = clipOf(doc);
    const shared = [
      name,
      loop,
      params,
      doc.project.stage,
      doc.project.assets,
      seedOf(doc.project),
      ...textInputsOf(doc.project),
    ];
    const old = sameItems(shared, this.shared) ? this.groups : undefined;
    this.doc = doc;
    this.shared = shared;
    this.groups = groupTracks(
      doc,
      tracks.filter(({ target }) => isAudible(target)),
      screen,
    );
    const members = new Map<number, Group[]>();
    for (const [leader, found] of this.groups) {
      const kept = old?.get(leader);
      const group = kept && sameGroup(kept, found) ? kept : found;
      const key = bandKey(leader, this.groups.size);
      this.groups.set(leader, group);
      if (!members.get(key)?.push(group)) members.set(key, [group]);
    }
    const before = this.bands;
    this.bands = new Map();
    for (const [key, groups] of members) {
      const had = before.get(key)?.flatMap((band) => band.groups);
      this.bands.set(key, sameItems(groups, had) ? before.get(key)! : this.compile(groups, this.time));
    }
    this.gatherPoses();
  }

  private compile(groups: Group[], time: number): Band[] {
    const bands = compileBands(this.doc!, groups, time, (event) => this.fired.push(event));
    if (bands.some(({ failure }) => failure)) this.onFailure?.();
    return bands;
  }

  private allBands(): Band[] {
    return [...this.bands.values()].flat();
  }

  private gatherPoses(): void {
    this.poses = new Map();
    for (const band of this.allBands()) for (const [id, pose] of band.poses) this.poses.set(id, pose);
  }

  /** A group past one of the runtime's limits stands still until it is edited, while the others play on. */
  private advance(time: number, move: (player: Player) => void): void {
    let isSplit = false;
    const play = (band: Band): Band | Band[] => {
      try {
        if (band.player) move(band.player);
      } catch (error) {
        if (band.groups.length > 1) {
          isSplit = true;
          return band.groups.flatMap((group) => this.compile([group], this.time)).flatMap(play);
        }
        band.player = undefined;
        band.failure = messageOf(error);
        this.onFailure?.();
      }
      return band;
    };
    for (const [key, bands] of this.bands) this.bands.set(key, bands.flatMap(play));
    this.time = time;
    if (isSplit) this.gatherPoses();
  }

  seek(time: number): void {
    this.advance(time, (player) => player.seek(time));
  }

  /** Plays forward, and gives the events on the way. */
  step(dt: number): PlayerEvent[] {
    this.advance(this.time + dt, (player) => player.step(dt));
    return this.fired.splice(0).sort((a, b) => a.time - b.time);
  }

  copyBatches(): CopyBatch[] {
    const batches: CopyBatch[] = [];
    if (this.doc && templatesOf(this.doc.project).size)
      this.advance(this.time, (player) => batches.push(...player.copyBatches()));
    return batches;
  }

  /** The events of the `seconds` that lead up to now. It ends where it was, though with none of them still due. */
  recall(seconds: number): PlayerEvent[] {
    const now = this.time;
    if (!seconds || !now) return [];
    this.seek(Math.max(0, now - seconds));
    return this.step(now - this.time);
  }

  /** What the runtime refused to play, by node. */
  failures(): { node: string; message: string }[] {
    return this.allBands().flatMap(({ groups, failure }) =>
      failure ? groups.map(({ tracks }) => ({ node: tracks[0]!.target, message: failure })) : [],
    );
  }

  /** Undefined if no track involves the node. */
  groupOf(node: string): Group | undefined {
    const band = this.allBands().find(({ poses }) => poses.has(node));
    return band?.groups.find(({ nodes }) => nodes.some(({ id }) => id === node));
  }

  /** A small project that plays a group's nodes as the whole clip does. */
  projectOf(group: Group): Project {
    return groupProject(this.doc!, group);
  }

  /** The same, but looping if the clip does, for the warnings about loops. */
  projectToLint(group: Group): Project {
    return groupProject(this.doc!, group, clipOf(this.doc!).loop);
  }
}
