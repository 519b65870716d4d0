import type { CompiledClip, Emitter } from "../../compile/compiled-clip.js";
import { EPSILON } from "../../math/time.js";
import { Cast } from "../../model/actor.js";
import { COPY_AGE, COPY_INDEX, type CopyBatch, type CopyPose } from "../../model/copies.js";
import { LIMITS } from "../../model/limits.js";
import type { FullPose } from "../../model/pose.js";
import { CUSTOM, decode, PROPERTIES } from "../../model/properties.js";
import { UNBOUND } from "../binding.js";
import type { Budget } from "../budget.js";
import { Instance } from "../instance.js";
import { Batch, type BatchHost } from "./batch.js";
import type { Locator } from "./copy.js";
import { EmitRun, type RunHost } from "./emit-run.js";

/** What a player or an animator tells its particles. */
export type ParticlesHost = Omit<BatchHost, "reader"> & Locator & { readonly budget: Budget };

/** The Emits of one play of a clip. */
export interface Emitting {
  readonly runs: EmitRun[];
  /** When the clip began, in its host's time. */
  start: number;
  /** The length of a lap, or 0 if it does not go round. */
  period: number;
  /** The lap that it has stayed in since it was left, or −1. */
  leftIn: number;
  readonly length: number;
}

export const NO_BATCHES: readonly CopyBatch[] = [];

/** All the copies of one player or animator. A frame only makes and ends them: their poses are worked out when they are read. */
export class Particles implements RunHost {
  /** The argument of `update`, in the host's time. */
  time = 0.5;
  living = 0;
  plays: Emitting[] = [];
  /** The host's time at which the lap began whose copies are being born. */
  lapStart = 0.5;
  readonly batches: Batch[] = [];
  private readonly byKey = new Map<string, Batch>();
  private readonly inner = new Map<Batch, EmitRun[][]>();
  private isShown = true;
  private shared: BatchHost | undefined = undefined;

  constructor(private readonly host: ParticlesHost) {}

  batchFor({ item, emission }: Emitter, outer: Batch | undefined): Batch {
    const { isWorld, actors, customs, channels, motions, nests } = emission;
    const layout = [[...actors.keys()], [...customs], channels.size, motions, nests];
    const key = JSON.stringify([this.batches.indexOf(outer!), item.actor.id, isWorld, layout]);
    if (!this.byKey.has(key)) {
      const batch = new Batch(this.shared!, emission, item.actor.id, outer);
      this.byKey.set(key, batch);
      this.batches.push(batch);
    }
    return this.byKey.get(key)!;
  }

  runsIn(batch: Batch): EmitRun[][] {
    if (!this.inner.has(batch)) this.inner.set(batch, []);
    return this.inner.get(batch)!;
  }

  begin(clip: CompiledClip, start: number, period: number): Emitting {
    const { emitters, duration } = clip;
    const { host } = this;
    const { project } = host;
    this.shared ??= {
      project,
      // It is made for any clip, and is given a copy's before it reads.
      reader: new Instance(project, { clip, numbers: clip, cast: new Cast([]) }, UNBOUND, host.budget),
      restOf: (actor, property) => host.restOf(actor, property),
    };
    const runs = emitters.map((emitter) => new EmitRun(this, emitter, this.batchFor(emitter, undefined), this.host));
    const play = { runs, start, period, leftIn: -1, length: period ? Infinity : duration };
    this.plays.push(play);
    return play;
  }

  /** Nothing is born in a play after so many seconds of it. Its living copies go on. */
  leave(play: Emitting, elapsed: number): void {
    const lap = (play.leftIn = play.period && Math.max(0, Math.floor((elapsed + EPSILON) / play.period)));
    for (const run of play.runs) run.stop = Math.min(run.stop, elapsed - lap * play.period);
  }

  /** Ends a play's copies at once. */
  drop(play: Emitting): void {
    for (const run of play.runs) run.clear();
    this.plays = this.plays.filter((each) => each !== play);
    this.isShown = false;
  }

  dropAll(): void {
    for (const play of this.plays) this.drop(play);
  }

  /** Brings the births and the ends of copies to `time`. */
  update(): void {
    const { plays } = this;
    this.isShown = false;
    // All ends come before any birth, so that only copies that live together count toward the limit.
    for (let pass = 0; pass < 2; pass++) {
      for (let index = 0; index < plays.length; index++) {
        const { runs, start, period, leftIn } = plays[index]!;
        const lap = leftIn >= 0 ? leftIn : period && Math.floor((this.time - start + EPSILON) / period);
        this.lapStart = start + lap * period;
        for (let at = 0; at < runs.length; at++) {
          const run = runs[at]!;
          run.time = Math.max(0, this.time - this.lapStart);
          run.lap = lap;
          if (pass) run.fill();
          else run.aim();
        }
      }
    }
  }

  /** For a host whose time only goes forward: forgets the plays that will have no more copies. */
  dropEnded(): void {
    for (let index = this.plays.length - 1; index >= 0; index--) {
      const play = this.plays[index]!;
      let isOver = play.leftIn >= 0;
      for (let at = 0; isOver && at < play.runs.length; at++) isOver = play.runs[at]!.isEmpty;
      if (isOver || this.time - play.start >= play.length) this.drop(play);
    }
  }

  /** Returns a function that brings back the copies of this moment. */
  save(): () => void {
    const saved = this.plays.map((play) => ({
      play,
      fields: { ...play },
      runs: play.runs.map((run) => ({ stop: run.stop, births: run.saveBirths() })),
    }));
    return () => {
      this.dropAll();
      this.plays = saved.map(({ play, fields, runs }) => {
        for (const [at, run] of play.runs.entries()) Object.assign(run, runs[at]);
        return Object.assign(play, fields);
      });
    };
  }

  read(): readonly CopyBatch[] {
    const { batches, plays } = this;
    if (this.isShown) return batches;
    this.host.budget.left = LIMITS.overlapSteps;
    for (let index = 0; index < batches.length; index++) batches[index]!.count = 0;
    for (let index = 0; index < plays.length; index++) {
      const { runs } = plays[index]!;
      for (let at = 0; at < runs.length; at++) runs[at]!.show();
    }
    this.isShown = true;
    return batches;
  }
}

function poseAt({ cells, strings, customs, driven, width }: CopyBatch, offset: number, node: number): FullPose {
  const at = offset + node * width;
  const fields = [...PROPERTIES.values()]
    // As in any pose, `text` is there only where a SetText drives it.
    .filter(({ name, index }) => name !== "text" || driven[node]! & (1 << index))
    .map((property) => [property.name, decode(property, cells[at + property.index]!, strings as string[])]);
  if (driven[node]! >> CUSTOM) fields.push(...customs.map((name, index) => [name, cells[at + CUSTOM + index]]));
  return Object.fromEntries(fields) as FullPose;
}

/** The living copies that a node has emitted, oldest first, as new objects. */
export function copiesOn(batches: readonly CopyBatch[], id: string): CopyPose[] {
  const poses: CopyPose[] = [];
  for (const batch of batches) {
    const { node, count, offsets, cells, actors } = batch;
    for (let turn = 0; node === id && turn < count; turn++) {
      const at = offsets[turn]!;
      const own = { index: cells[at + COPY_INDEX]!, age: cells[at + COPY_AGE]!, template: actors[0]!.id };
      const pose: CopyPose = Object.assign(poseAt(batch, at, 0), own);
      if (actors[1])
        pose.children = Object.fromEntries(
          actors.slice(1).map((actor, index) => [actor.id, poseAt(batch, at, index + 1)]),
        );
      poses.push(pose);
    }
  }
  return poses.sort((a, b) => (Math.abs(a.age - b.age) > EPSILON ? b.age - a.age : 0));
}
