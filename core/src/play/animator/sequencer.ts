import type { Occurrence } from "../../compile/timetable.js";
import { EPSILON, type Stopwatch, timeInLap } from "../../math/time.js";
import { hasOwn } from "../../model/builtins.js";
import { holds } from "../../model/condition.js";
import { quote } from "../../model/fault.js";
import { DEFAULT_MIX, type Machine, type State, type Transitions } from "../../model/machine.js";
import { type Clip, isLooping, type Params } from "../../model/project.js";
import type { Emitting } from "../copies/particles.js";
import { timesReached } from "../markers.js";
import { giveParams, wordingOf } from "../texts.js";
import { Cue, type CueOwner } from "./cue.js";
import type { AnimatorHost } from "./emitting.js";
import { Layer } from "./layer.js";
import { LayerClip } from "./layer-clip.js";
import { type Poses, REST } from "./poses.js";
import type { LayerStatus, Switch } from "./types.js";

/** What a layer needs of its animator. */
export interface LayerHost<Target> {
  readonly poses: Poses<Target>;
  readonly stopwatch: Stopwatch;
  readonly seed: number | undefined;
  readonly firesEvents: boolean;
  /** Those that the game has set. */
  readonly params: Params;
  /** The same over the clips' defaults, for conditions. */
  readonly tested: Params;
  /** Switches that have yet to be reported, if the game listens for them. */
  readonly switches: Switch[] | undefined;
  /** Puts into the mixed pose what lies below a layer. */
  mixBelow(layer: Layer<Target>): void;
  startEmitting(): AnimatorHost<Target>;
  /** Brings the births of copies up to this moment. */
  bearCopies(): void;
  /** Makes a change from outside a call of the animator. */
  change(work: () => void): void;
}

/** How many `next` transitions more than it has states a machine may take at one time. */
const MOST_AT_ONCE = 1000;

const NO_PARAMS: Params = {};

/** A layer that knows what it plays next, and when: its queue, and its machine if it has one. */
export class Sequencer<Target> extends Layer<Target> implements CueOwner {
  /** The clip's time at which something next happens. */
  due = Infinity;
  cue: Cue | undefined = undefined;
  state: State | undefined = undefined;
  queue: Cue[] = [];
  /** The clip's time at which the first of the queue starts. */
  private queueTime = Infinity;
  /** The end of the clip has been dealt with, or there is none to deal with. */
  private isOver = true;
  private takenAtOnce = 0;
  private fromState: string | undefined = undefined;
  private fromClip: string | undefined = undefined;
  private kept: LayerClip<Target>[] = [];
  private emitting: Emitting | undefined = undefined;

  constructor(
    private readonly host: LayerHost<Target>,
    readonly name: string,
    isLowest: boolean,
    readonly machine?: Machine,
  ) {
    super(host.poses, host.stopwatch, isLowest ? REST : 0);
    this.isAdditive = !!machine?.additive;
  }

  /** Since the clip started, laps and all. */
  get elapsed(): number {
    return Math.max(0, this.stopwatch.time - this.start);
  }

  cueFor(state: State, cause: Switch["cause"], mix: number, signal?: string, wait?: string): Cue {
    const clip = this.poses.project.clips.find(({ name }) => name === state.clip);
    return new Cue(this, cause, clip, state, mix, state, signal, wait);
  }

  /** Takes the first of the transitions whose condition holds. False if there is none. */
  private take(written: Transitions | undefined, signal?: string): boolean {
    if (Array.isArray(written)) return written.some((each) => this.take(each, signal));
    if (written === undefined) return false;
    const transition = typeof written === "string" ? undefined : written;
    if (transition?.if && !holds(transition.if, this.host.tested)) return false;
    const { states, mix = DEFAULT_MIX } = this.machine!;
    const to = transition ? transition.to : written;
    const state = states.find(({ name }) => name === to)!;
    const isNext = signal === undefined;
    const wait = isNext ? undefined : transition?.wait;
    const cue = this.cueFor(state, isNext ? "next" : "signal", transition?.mix ?? mix, signal, wait);
    if (wait === undefined) this.play(cue);
    else {
      this.dropQueue();
      this.enqueue(cue);
    }
    return true;
  }

  send(signal: string): void {
    const own = this.state?.on;
    const shared = this.machine?.on;
    if (own && hasOwn(own, signal) && this.take(own[signal], signal)) return;
    if (shared && hasOwn(shared, signal)) this.take(shared[signal], signal);
  }

  play(cue: Cue): void {
    const clip = this.clipFor(cue);
    this.dropQueue();
    this.startCue(cue, clip);
  }

  enqueue(cue: Cue): void {
    if (this.queue.push(cue) > 1) return;
    const { clip, elapsed } = this;
    this.queueTime = this.timeOf(cue.wait);
    // Events that are due come first, and only a step fires them.
    const isStepped = elapsed > EPSILON || (this.isOver && !clip?.loops);
    const isClear = !clip || (isStepped && (clip.events?.due ?? Infinity) > elapsed + EPSILON);
    if (this.queueTime <= elapsed + EPSILON && isClear) this.startQueued();
    else this.schedule();
  }

  /** When the clip next comes to a marker or to its end. A marker that it lacks, or never gets to, stands for the end. */
  private timeOf(wait: string): number {
    const { clip, elapsed } = this;
    if (!clip) return 0;
    const marker = wait === "end" ? undefined : clip.source.markers?.find(({ name }) => name === wait)?.time;
    if (marker === undefined || marker > clip.length + EPSILON) return clip.endOfLap(elapsed);
    return clip.period ? marker + clip.period * timesReached(marker, elapsed - 2 * EPSILON, clip.period) : marker;
  }

  private dropQueue(): void {
    this.queueTime = Infinity;
    if (this.queue.length) for (const cue of this.queue.splice(0)) cue.drop();
  }

  private startQueued(): void {
    const cue = this.queue.shift()!;
    try {
      this.startCue(cue, this.clipFor(cue), true);
    } catch (error) {
      cue.drop();
      throw error;
    } finally {
      this.queueTime = this.queue[0] ? this.timeOf(this.queue[0].wait) : Infinity;
      this.schedule();
    }
  }

  /** The parameters that a clip starts with. It is `known` itself if that has the same. */
  private paramsFor({ params: defaults }: Clip, given = NO_PARAMS, known?: Params): Params {
    if (!defaults) return NO_PARAMS;
    const { params } = this.host;
    const valueFor = (name: string): number | string =>
      hasOwn(given, name)
        ? given[name]!
        : typeof params[name] === typeof defaults[name]
          ? params[name]!
          : defaults[name]!;
    const names = Object.keys(defaults);
    if (known && names.every((name) => known[name] === valueFor(name))) return known;
    return Object.fromEntries(names.map((name) => [name, valueFor(name)]));
  }

  private clipFor({ clip: source, options }: Cue): LayerClip<Target> | undefined {
    if (!source) return undefined;
    const { kept, host, poses } = this;
    const loops = options.loop ?? isLooping(poses.project, source);
    let index = 0;
    while (index < kept.length && !(kept[index]!.source === source && kept[index]!.loops === loops)) index++;
    const known = index < kept.length ? kept[index] : undefined;
    const params = this.paramsFor(source, options.params, known?.params);
    if (known?.params === params && known.isReusable) return known;
    const clip = new LayerClip(
      poses,
      source,
      params,
      loops,
      host.seed,
      host.firesEvents,
      this.under,
      kept[0]?.instance,
    );
    this.kept = kept.slice(0, index).concat(clip, kept.slice(index + 1));
    return clip;
  }

  /** Call when the screen has changed. The clip goes on from the same moment, and so does its mix. */
  layOut(): void {
    const { clip: old, host, poses, elapsed } = this;
    const { seed, firesEvents } = host;
    this.kept = [];
    if (!old) return;
    const clip = new LayerClip(poses, old.source, old.params, old.loops, seed, firesEvents, this.under, old.instance);
    this.reset();
    clip.carryOn(old, poses.buffer);
    this.kept = [(this.clip = clip)];
    this.drive();
    if (clip.compiled === old.compiled) clip.events = old.events;
    else {
      if (this.emitting) host.startEmitting().particles.drop(this.emitting);
      this.beginEmits();
      poses.hasReleased = true;
      if (elapsed || old.events?.isPast(0)) clip.events?.seek(elapsed + 2 * EPSILON);
      if (clip.length !== old.length && this.queue[0]) this.queueTime = this.timeOf(this.queue[0].wait);
    }
    this.schedule();
  }

  private beginEmits(): void {
    const { clip } = this;
    this.emitting = undefined;
    if (!clip?.compiled.emitters.length) return;
    const host = this.host.startEmitting();
    host.watch(clip);
    this.emitting = host.particles.begin(clip.compiled, this.start, clip.period);
  }

  private startCue(cue: Cue, clip: LayerClip<Target> | undefined, hasWaited = false): void {
    const { host, elapsed } = this;
    const { options } = cue;
    const old = this.clip;
    host.bearCopies();
    host.mixBelow(this);
    const isEmpty = !old && !this.mix && !this.state;
    const mix = cue.mix ?? (isEmpty ? 0 : DEFAULT_MIX);
    const isAdditive = (cue.state ? this.machine!.additive : (options.additive ?? this.isAdditive)) ?? false;
    this.switchTo(clip, isAdditive, options.from === "current", mix);
    if (clip && (clip.params !== NO_PARAMS || clip.compiled.variables.length))
      giveParams(
        wordingOf(this.poses.binding, this.poses.project),
        this.poses.project,
        clip.compiled,
        clip.numbers,
        clip.params,
      );
    // A clip that gives way at the end of its lap must not begin the next with a burst.
    if (this.emitting)
      host.startEmitting().particles.leave(this.emitting, hasWaited && elapsed ? elapsed - 3 * EPSILON : elapsed);
    this.beginEmits();
    this.leave(old, elapsed);
    this.fromState = this.state?.name;
    this.fromClip = old?.source.name;
    this.takenAtOnce = cue.cause === "next" && elapsed <= EPSILON ? this.takenAtOnce + 1 : 0;
    this.cue = cue;
    this.state = cue.state ?? this.state;
    this.isOver = clip ? clip.loops || clip.length === Infinity : !cue.state;
    clip?.events?.seek(0);
    this.placeWaiters();
    this.schedule();
    host.switches?.push({
      time: this.start,
      layer: this.name,
      state: this.state?.name,
      clip: cue.clip?.name,
      fromState: this.fromState,
      fromClip: this.fromClip,
      mix,
      cause: cue.cause,
      signal: cue.signal,
    });
  }

  /** Settles the promises of the cue that was playing. */
  private leave(clip: LayerClip<Target> | undefined, elapsed: number): void {
    const { cue } = this;
    if (!cue || !clip) return;
    // The handler of its last event may replace it, and then it did reach its end.
    if (!clip.loops && elapsed > EPSILON && elapsed >= clip.length - EPSILON) cue.settle(true);
    if (cue.waiters) cue.pass(elapsed);
    cue.drop(clip.period ? -1 : Math.min(elapsed, clip.length));
  }

  /** For good. */
  stop(): void {
    this.leave(this.clip, this.elapsed);
    this.dropQueue();
    this.due = Infinity;
  }

  /** Goes on from a time of the clip that has just started, without the events before it. */
  skipTo(time: number): void {
    const { clip } = this;
    this.start -= clip?.period ? timeInLap(time, clip.period) : Math.min(time, clip?.length ?? 0);
    if (this.emitting) this.emitting.start = this.start;
    clip?.events?.seek(clip.period && time > EPSILON ? this.elapsed + 2 * EPSILON : time);
    this.schedule();
  }

  wake(cue: Cue): void {
    if (cue !== this.cue) return;
    this.host.change(() => {
      this.placeWaiters();
      this.schedule();
    });
  }

  private placeWaiters(): void {
    const { cue, clip, elapsed } = this;
    if (!cue?.waiters || !clip) return;
    cue.waiters = cue.waiters.filter((waiter) => {
      const { marker } = waiter;
      if (marker > clip.length + EPSILON) return waiter.resolve(false);
      // Like an event, a marker at 0 is reached by the first step.
      const laps = elapsed > EPSILON ? timesReached(marker, elapsed, clip.period) : 0;
      waiter.time ??= marker + laps * clip.period;
      return !laps || clip.period || waiter.resolve(true);
    });
  }

  private schedule(): void {
    const { clip, cue } = this;
    let due = Math.min(this.queueTime, this.isOver ? Infinity : (clip?.length ?? 0), clip?.events?.due ?? Infinity);
    if (cue?.waiters) for (const { time } of cue.waiters) due = Math.min(due, time!);
    this.due = due;
  }

  /** Does the next of the things that are due. If that is an event, it is returned for the animator to fire. */
  happen(): Occurrence | undefined {
    const { clip, cue, due } = this;
    const isQueueDue = this.queueTime <= due + EPSILON;
    try {
      const event = clip?.events?.peek(due);
      if (event) {
        clip!.events!.pass();
        const endsLap = isQueueDue && this.queue[0]!.wait === "end";
        return endsLap && clip!.isAfterLap(event, this.queueTime) ? undefined : event;
      }
      if (cue?.waiters) cue.pass(due);
      const ends = !this.isOver && (clip?.length ?? 0) <= due + EPSILON;
      if (ends) {
        this.isOver = true;
        cue!.settle(true);
      }
      if (isQueueDue) this.startQueued();
      else if (ends && this.state) this.takeNext(this.state);
      return undefined;
    } finally {
      this.schedule();
    }
  }

  /** The loader refuses a ring with no length, but parameters can still make one. */
  private takeNext(state: State): void {
    if (this.takenAtOnce > MOST_AT_ONCE + this.machine!.states.length) {
      const place = `${quote(state.name)} of the machine ${quote(this.name)}`;
      throw new RangeError(`the state ${place} is in a ring of "next" transitions with no length`);
    }
    this.take(state.next);
  }

  status(): LayerStatus {
    const { clip, elapsed, fromState, fromClip, mix, weight } = this;
    const next = this.queue[0];
    return {
      name: this.name,
      state: this.state?.name,
      clip: clip?.source.name,
      time: clip?.period ? timeInLap(elapsed, clip.period) : Math.min(elapsed, clip?.length ?? 0),
      length: clip?.length ?? 0,
      loop: !!clip?.loops,
      additive: this.isAdditive,
      params: { ...clip?.params },
      mix: mix ? { fromState, fromClip, length: mix, elapsed, weight } : undefined,
      waiting: next && { state: next.state?.name, clip: next.clip?.name, time: this.start + this.queueTime },
    };
  }
}
