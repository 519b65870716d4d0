import type { Prepared } from "../compile/cache.js";
import type { Occurrence } from "../compile/timetable.js";
import { EPSILON } from "../math/time.js";
import { refuse } from "../model/fault.js";
import { Layout } from "../model/layout.js";
import { isLooping, type Names, type Params, type Project } from "../model/project.js";
import type { SafeArea } from "../model/screen.js";
import { checkedSpeed, type Runner, type Turn } from "../play/clock.js";
import type { Instance } from "../play/instance.js";
import { ClipPlayer } from "../play/player.js";
import type { Player, PlayerOptions } from "../play/player-types.js";
import { wordingOf } from "../play/texts.js";
import type { BoundObject } from "./bound-object.js";
import { sortSiblings } from "./draw-order.js";
import type { Playing } from "./driver.js";
import type { EngineBinding } from "./engine-binding.js";
import type { EngineClock } from "./engine-clock.js";
import { opensAtRest } from "./opening.js";
import { prepareStopped, withTracksStopped } from "./stop-tracks.js";

/** A player that runs on the engine's clock. */
export interface Playback<N extends Names = Names, P = Params> extends Player<N, P> {
  /** It has ended or was stopped. */
  readonly done: boolean;
  /** Resolves to true when the clip reaches its end, and to false if it is stopped or restarted first. */
  readonly finished: Promise<boolean>;
  /** Scales the engine's time. 0 pauses. */
  speed: number;
  /** Ends it where it stands, for good, and lets go of its objects. */
  stop(): void;
  /** Stops it, and gives its objects back what they had before it began. After `stop()` it does nothing. */
  revert(): void;
}

/** What a playback needs of its built scene. */
export interface PlaybackScene {
  playing: Set<Runner>;
  /** The version of the file that it shows. */
  project(): Project;
  layout(): Layout | undefined;
}

export class ClockedPlayback<Target extends object, Art>
  extends ClipPlayer<BoundObject<Target, Art>>
  implements Playback, Runner, Playing
{
  since = 0;
  rate: number;
  /** Its duration, or less once all its endless tracks have lost their objects. */
  end = 0.5;
  /** Even its end takes a turn: of two clips that end on one field, the last to end must be the last to write. */
  readonly isWatched = true;
  slot = -1;
  turn: Turn | undefined = undefined;
  private isStopped = false;
  /** How many of its objects it knows to be destroyed. */
  private lost = 0;
  private stoppedAt: Map<string, number> | undefined = undefined;
  /** What `finished` resolves to, once that is known. */
  private outcome: boolean | undefined = undefined;
  private promise: Promise<boolean> | undefined = undefined;
  private resolve: ((isComplete: boolean) => void) | undefined = undefined;

  constructor(
    project: Project,
    options: PlayerOptions & { speed?: number },
    private readonly objects: EngineBinding<Target, Art>,
    private readonly clock: EngineClock,
    /** Its built scene, among whose `playing` it is while it is on the clock. */
    private readonly scene?: PlaybackScene,
  ) {
    super(project, options, objects);
    if (scene) this.layout = scene.layout();
    this.rate = checkedSpeed(options.speed ?? 1);
  }

  override begin(params: Params | undefined, seed?: number): this {
    if (this.isStopped) refuse("a playback that was stopped has let go of its objects, and cannot restart");
    const wasDone = !!this.instance && this.done;
    if (this.instance) this.catchUp();
    if (this.instance) this.followScene();
    const { instance } = this;
    super.begin(this.takeNewProject(params) ?? params, seed);
    if (instance) {
      this.settle(wasDone);
      this.outcome = this.promise = this.resolve = this.stoppedAt = undefined;
      this.lost = 0;
      this.leaveClock(instance);
    }
    // A copy's text may show a parameter, though no object of the game's does.
    if (this.particles && !this.objects.wording) this.giveParams(wordingOf(this.objects, this.project));
    this.end = this.duration;
    this.keepTime();
    return this;
  }

  /** Changes over to the scene's file if that was reloaded, and then gives the parameters that still apply. */
  private takeNewProject(given?: Params): Params | undefined {
    const project = this.scene?.project() ?? this.project;
    const old = this.source;
    const source = project !== this.project && project.clips.find(({ name }) => name === old.name);
    if (!source) return undefined;
    const loops = this.loops === isLooping(this.project, old) ? isLooping(project, source) : this.loops;
    Object.assign(this, { project, source, loops });
    this.objects.version = project.version;
    const kept = Object.entries(this.params).filter(
      ([name, value]) => value !== old.params?.[name] && typeof value === typeof source.params?.[name],
    );
    return given ?? Object.fromEntries(kept);
  }

  /** Gives its objects their starting pose. What it returns goes on from the same time, with the scene's new file. */
  suspend(): () => void {
    const { instance, time, waiters } = this;
    this.rewind();
    return () => {
      const params = this.takeNewProject();
      if (!params) return this.stop();
      this.layout = this.scene?.layout();
      this.leaveClock(instance);
      // Left in place, the old instance would be rewound again, over the nodes' new poses.
      Object.assign(this, { instance: undefined, waiters: undefined, stoppedAt: undefined, lost: 0 });
      try {
        super.begin(params);
      } catch (error) {
        Object.assign(this, { instance, waiters }).stop();
        throw error;
      }
      this.waiters = waiters;
      this.end = this.duration;
      this.seek(time);
    };
  }

  override resize(width: number, height: number, safeArea?: SafeArea): void {
    if (this.scene) refuse("a clip of a built scene follows the scene: call scene.resize");
    const layout = new Layout(this.project, { width, height, safeArea });
    this.beforeResize()(layout);
  }

  /**
   * Call before the objects are pinned afresh, and call what it returns after. Once the clip has ended, a field that
   * something else has written since is no longer its to move.
   */
  beforeResize(): (layout: Layout) => void {
    this.catchUp();
    const lost = new Set(this.slot < 0 && this.hasObjects() ? this.changesByOthers().map(([cell]) => cell) : []);
    const { clip } = this.instance;
    return (layout) => {
      if (!this.hasObjects()) return;
      this.binding.pin?.(this.project.nodes, layout);
      const changes = this.changesByOthers().filter(([cell]) => lost.has(cell));
      this.layOut(layout);
      if (lost.size && this.instance.clip !== clip) return;
      this.show();
      if (lost.size) this.showWith(changes);
      this.keepTime();
    };
  }

  override splitAgain(): void {
    if (this.instance.cast?.texts && !this.done) this.beforeResize()(this.layout ?? new Layout(this.project));
  }

  protected override layOut(layout: Layout): void {
    const { instance, slot, end, duration } = this;
    super.layOut(layout);
    if (end === duration) this.end = this.duration;
    const joined = new Set(instance.targets);
    for (const bound of slot < 0 ? [] : this.instance.targets) if (!joined.has(bound)) bound?.memory.join(this);
  }

  protected override prepareFor(layout: Layout): Prepared {
    return this.stoppedAt ? prepareStopped(this, this.stoppedAt, layout) : super.prepareFor(layout);
  }

  /** Its scene may have been resized since it ended. */
  private followScene(): void {
    const layout = this.scene?.layout();
    if (!layout || layout === this.layout) return;
    this.layOut(layout);
    this.instance.now = this.period ? 0 : this.time;
    this.instance.update();
  }

  protected override showStart(): void {
    if (opensAtRest(this.instance.clip)) this.instance.rewind();
    else this.show();
  }

  override get done(): boolean {
    return this.isStopped || this.hasEnded();
  }

  get finished(): Promise<boolean> {
    return (this.promise ??= new Promise((resolve) => {
      if (this.outcome === undefined) this.resolve = resolve;
      else resolve(this.outcome);
    }));
  }

  private settle(isComplete: boolean): void {
    this.outcome ??= isComplete;
    this.resolve?.(this.outcome);
  }

  get speed(): number {
    return this.rate;
  }

  set speed(speed: number) {
    this.clock.setSpeed(this, speed);
  }

  override seek(secondsOrMarker: number | string): void {
    this.byHand(() => super.seek(secondsOrMarker));
  }

  override step(dt: number): void {
    this.byHand(() => super.step(dt));
  }

  override finish(): void {
    this.byHand(() => super.finish());
  }

  override reached(marker: string): Promise<boolean> {
    const promise = super.reached(marker);
    if (this.isStopped) this.abandonWaiters();
    return promise;
  }

  private byHand(move: () => void): void {
    this.catchUp();
    if (!this.hasObjects()) return;
    try {
      this.followScene();
      move();
    } finally {
      this.keepTime();
    }
  }

  stop(): void {
    if (this.isStopped) return;
    this.catchUp();
    // It may be stopped by the handler of its last event, and then it did reach its end.
    this.settle(this.hasEnded());
    this.isStopped = true;
    this.particles?.dropAll();
    this.abandonWaiters();
    this.leaveClock(this.instance);
    this.objects.release();
    this.instance.cast = undefined;
    for (const bound of this.instance.targets) if (bound) bound.object = undefined;
  }

  revert(): void {
    this.catchUp();
    if (!this.hasObjects()) return;
    this.followScene();
    this.instance.rewind();
    this.showWith([]);
    this.stop();
  }

  /** When a handler has to do with it, shows the handler's moment of the frame. What the game has just set stays. */
  catchUp(): void {
    if (this.slot < 0 || this.clock.offset <= this.since) return;
    this.clock.catchUp(this);
    if (!this.rate || !this.hasObjects()) return;
    const changes = this.changesByOthers();
    this.show();
    if (changes.length) this.showWith(changes);
  }

  happen(): void {
    if (!this.hasObjects()) return;
    this.show();
    const { time } = this.stopwatch;
    const event = this.events?.peek(time);
    if (event) {
      this.events!.pass();
      this.isFiring = true;
      try {
        this.fire(event);
      } catch (error) {
        this.clock.errors.push(error);
      }
      this.isFiring = false;
      // The handler has stepped it, and that step's events come next.
      if (this.stopwatch.time > time && !this.isStopped) this.clock.errors.push(...this.fireDue());
    } else if (time >= this.end - EPSILON && !this.done) this.stop();
    if (this.done) this.keepTime();
  }

  endFrame(): void {
    if (!this.hasObjects() || !this.rate) return;
    // Only a clip with blocks to sweep can fail, and `show` touches more memory for being ready for that.
    if (this.waiters || this.instance.clip.blocks.size) this.show();
    else this.apply();
    if (this.particles) this.objects.showCopies(this.project, this.particles);
  }

  protected override fire(event: Occurrence): void {
    sortSiblings();
    if (this.hasObjects() && this.instance.targetOf(event.item.actor)?.isAlive() !== false) {
      const stop = this.stoppedAt?.get(this.source.tracks[event.item.track]!.target);
      if (stop === undefined || event.start < stop - EPSILON) super.fire(event);
    }
  }

  /** It is on the clock only while it has something to play, so a seek back from the end puts it on again. */
  private keepTime(): void {
    const { clock, instance } = this;
    if (this.done) {
      this.settle(true);
      return this.leaveClock(instance);
    }
    if (this.slot < 0) {
      clock.add(this);
      this.scene?.playing.add(this);
      for (const bound of instance.targets) bound?.memory.join(this);
    }
    clock.schedule(this);
    this.objects.showCopies(this.project, this.particles);
  }

  private leaveClock({ targets }: Instance<BoundObject<Target, Art>>): void {
    if (this.slot < 0) return;
    this.clock.remove(this);
    this.objects.showCopies(this.project);
    this.scene?.playing.delete(this);
    for (const bound of targets) bound?.memory.leave(this);
  }

  /** Stops the tracks of objects that were destroyed. False once it has stopped altogether. */
  private hasObjects(): boolean {
    const { targets } = this.instance;
    let lost = 0;
    for (let index = 0; index < targets.length; index++) if (targets[index]?.isAlive() === false) lost++;
    if (lost > this.lost && !this.isStopped) this.stopLostTracks(lost);
    return !this.isStopped;
  }

  private stopLostTracks(lost: number): void {
    const { rows, targets, clip, now } = this.instance;
    const stoppedAt = (this.stoppedAt ??= new Map());
    let end = 0;
    let reachesOthers = false;
    this.lost = lost;
    rows.forEach(({ actor, length }, index) => {
      if (!targets[index] || targets[index].object) end = Math.max(end, length);
      else if (actor.node && !stoppedAt.has(actor.id)) {
        // Each lap of a loop starts afresh, so there the track is gone from the start.
        stoppedAt.set(actor.id, this.loops ? -1 : now);
        this.objects.forget(actor.id);
        for (const run of this.particles?.plays[0]?.runs ?? [])
          if (run.emitter.item.actor === actor) run.stop = Math.min(run.stop, this.loops ? -1 : now);
        reachesOthers ||= clip.reaching.has(actor);
      }
    });
    if (!targets.some((bound) => bound?.object)) {
      this.rate = 0;
      return this.stop();
    }
    if (reachesOthers) this.instance = withTracksStopped(this, stoppedAt);
    if (this.duration < Infinity || this.loops || end === Infinity) return;
    this.end = end;
    this.clock.schedule(this);
    if (this.stopwatch.time >= end - EPSILON && !this.events?.peek(end)) this.stop();
  }
}
