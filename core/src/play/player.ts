import { withParams } from "../actions/flow.js";
import { type Prepared, prepare } from "../compile/cache.js";
import type { Numbers } from "../compile/compiled-clip.js";
import { finishTime } from "../compile/finish.js";
import { LOOP } from "../compile/item.js";
import { type Occurrence, timetableAround } from "../compile/timetable.js";
import { EPSILON, Stopwatch } from "../math/time.js";
import { findActor, indexNodes } from "../model/actor.js";
import type { CopyBatch, CopyPose } from "../model/copies.js";
import { badArgument, refuse } from "../model/fault.js";
import { Layout, layoutFor } from "../model/layout.js";
import { LIMITS } from "../model/limits.js";
import type { FullPose } from "../model/pose.js";
import {
  type Clip,
  type ClipName,
  isLooping,
  type Names,
  type Params,
  type Project,
  type StringTable,
} from "../model/project.js";
import { encode, propertyOf, restingValue } from "../model/properties.js";
import type { SafeArea } from "../model/screen.js";
import { unknownName } from "../model/suggest.js";
import type { Wording } from "../model/wording.js";
import { type Binding, PlainBinding } from "./binding.js";
import { newBudget } from "./budget.js";
import { carryOn, withSameChildren } from "./carry-on.js";
import { copiesOn, NO_BATCHES, Particles } from "./copies/particles.js";
import { PlayerHost } from "./copies/player-host.js";
import { EventCursor, eventOf, tooManyEvents } from "./event-cursor.js";
import { Instance } from "./instance.js";
import { markerTime, timesReached, type Waiter } from "./markers.js";
import { fieldsShown } from "./pins.js";
import type { Player, PlayerOptions } from "./player-types.js";
import { asAtStart, giveParams, spokenBy, takeTextOptions, wordingOf } from "./texts.js";

export function clipNamed({ clips }: Project, wanted: string | undefined): Clip {
  for (const clip of clips) if (clip.name === (wanted ?? clip.name)) return clip;
  const names = clips.map(({ name }) => name);
  return refuse(wanted === undefined ? "the project has no clips" : unknownName("clip", wanted, names));
}

const unknownNode = ({ nodes }: Project, id: string): string => unknownName("node", id, indexNodes(nodes).keys());

type Change = [cell: number, value: number];

const NO_PARAMS: Params = {};

/** Plays one clip on the objects of a binding. Call `begin` once it is constructed. */
export class ClipPlayer<Target> implements Player {
  duration = 0.5;
  readonly stopwatch = new Stopwatch();
  events: EventCursor | undefined = undefined;
  instance!: Instance<Target>;
  private numbers!: Numbers;
  protected particles: Particles | undefined = undefined;
  readonly source: Clip;
  params = NO_PARAMS;
  seed: number | undefined;
  layout: Layout | undefined;
  readonly budget = newBudget();
  private readonly onEvent: PlayerOptions["onEvent"];
  protected readonly loops: boolean;
  /** The length of a lap, or 0 if it does not go round. */
  protected period = 0.5;
  /** Where it goes back to if a seek or a step fails. */
  private shownTime = 0.5;
  protected isFiring = false;
  protected waiters: Waiter[] | undefined = undefined;

  constructor(
    readonly project: Project,
    options: PlayerOptions,
    readonly binding: Binding<Target>,
  ) {
    const { clip, targets, seed, loop, screen, onEvent } = options;
    takeTextOptions(binding, project, options);
    this.source = clipNamed(project, clip);
    for (const id in targets) findActor(project.nodes, id) ?? refuse(`targets: ${unknownNode(project, id)}`);
    this.seed = seed;
    this.layout = layoutFor(project, screen);
    if (this.layout) binding.pin?.(project.nodes, this.layout);
    this.loops = loop ?? isLooping(project, this.source);
    this.onEvent = onEvent;
  }

  /** Shows time 0. If it was playing, it first gives its objects their starting pose back. */
  begin(given: Params | undefined, seed = this.seed): this {
    const { project, source, binding } = this;
    const params = given || (!this.instance && source.params) ? withParams(source.params, given, refuse) : this.params;
    const prepared = prepare(project, source, asAtStart(binding, this.instance), { params, seed, layout: this.layout });
    if (this.instance) this.rewind();
    this.numbers = prepared.numbers;
    this.params = params;
    this.seed = seed;
    this.instance = new Instance(project, prepared, binding, this.budget);
    this.takeTiming();
    this.abandonWaiters();
    this.stopwatch.set((this.shownTime = 0));
    if (params !== NO_PARAMS || prepared.clip.variables.length) binding.takeParams?.(this);
    this.showStart();
    return this;
  }

  private takeTiming(): void {
    const { duration } = this.instance.clip;
    this.duration = this.loops ? Infinity : duration;
    this.period = this.loops && duration < Infinity ? duration : 0;
    this.events = this.newCursor();
    this.particles = this.instance.clip.emitters.length ? new Particles(new PlayerHost(this)) : undefined;
    this.particles?.begin(this.instance.clip, 0, this.period);
  }

  resize(width: number, height: number, safeArea?: SafeArea): void {
    this.layOut(new Layout(this.project, { width, height, safeArea }));
    this.show();
  }

  /** Changes over to another screen, and shows nothing yet. */
  protected layOut(layout: Layout): void {
    const { project, binding, instance, time } = this;
    const prepared = this.prepareFor(layout);
    this.layout = layout;
    // A play without a screen must not undo the pins that a scene has given the objects.
    if (layout.screen) binding.pin?.(project.nodes, layout);
    this.instance = new Instance(project, prepared, binding, this.budget);
    this.numbers = prepared.numbers;
    carryOn(this.instance, instance);
    if (prepared.clip === instance.clip) return;
    const hasBegun = time || this.events?.isPast(0);
    this.takeTiming();
    if (hasBegun) this.events?.seek(time + 2 * EPSILON);
  }

  protected prepareFor(layout: Layout): Prepared {
    return prepare(this.project, this.source, withSameChildren(asAtStart(this.binding, this.instance), this.instance), {
      params: this.params,
      seed: this.seed,
      layout,
    });
  }

  /** Gives its objects their starting pose, but for what others have changed. */
  protected rewind(): void {
    const changes = this.changesByOthers();
    this.instance.rewind();
    this.showWith(changes);
  }

  giveParams(wording: Wording): void {
    giveParams(wording, this.project, this.instance.clip, this.numbers, this.params);
  }

  text(id: string): string {
    const { binding, project } = this;
    if (!binding.takeParams || !binding.wording) this.giveParams(wordingOf(binding, project));
    return spokenBy(binding, project, id, this.pose(id));
  }

  setLanguage(language: string | undefined, strings?: StringTable): void {
    wordingOf(this.binding, this.project).setLanguage(language, strings);
    this.splitAgain();
  }

  /** A Stagger over a text goes on from the same moment, with the parts that the text has now. */
  splitAgain(): void {
    if (!this.instance.cast?.texts) return;
    this.layOut(this.layout ?? new Layout(this.project));
    this.show();
  }

  protected showStart(): void {
    this.show();
  }

  protected newCursor(): EventCursor | undefined {
    const { events, emitters } = this.instance.clip;
    const { period } = this;
    if (!events.count || !this.onEvent) return undefined;
    const laps = { kind: LOOP, start: 0, length: Infinity, order: 0, laps: Infinity, period };
    return new EventCursor(period ? timetableAround(laps as never, events) : events, !!emitters.length);
  }

  /** The driven fields that no longer hold what it last showed: each one's cell of the buffer, and its value now. */
  protected changesByOthers(): Change[] {
    const { instance } = this;
    const changes: Change[] = [];
    instance.rows.forEach((row, index) => {
      for (let channel = row.firstChannel; instance.targets[index] && channel < row.endChannel; channel++) {
        const property = instance.properties[channel]!;
        const live = instance.liveValue(index, property);
        const shown = instance.shownValue(row, channel);
        // An engine rounds colours to whole levels, and other numbers a little as it converts their units.
        const margin = property.max === 255 ? 1 : 1e-6;
        if (typeof live === "number" ? Math.abs(live - (shown as number)) >= margin : live !== shown)
          changes.push([row.pose + property.index, encode(property, live, instance.strings)]);
      }
    });
    return changes;
  }

  protected showWith(changes: Change[]): void {
    const { instance } = this;
    for (const [cell, value] of changes) instance.buffer[cell] = value;
    instance.invalidate();
    this.binding.write(instance);
  }

  restart({ params, seed }: Pick<PlayerOptions, "params" | "seed"> = {}): void {
    this.begin(params, seed);
  }

  get time(): number {
    return this.stopwatch.time;
  }

  get done(): boolean {
    return this.hasEnded();
  }

  /** A method, since Babel's loose mode calls a getter of `super` on the wrong object. */
  protected hasEnded(): boolean {
    return this.time >= this.duration && (!this.events || this.events.isPast(this.duration));
  }

  /** Shows the stopwatch's time. If that fails, it is left where it was. */
  protected show(): void {
    const { stopwatch } = this;
    if (stopwatch.time >= this.duration - EPSILON) stopwatch.set(this.duration);
    this.budget.left = LIMITS.overlapSteps;
    try {
      this.apply();
    } catch (error) {
      if (stopwatch.time !== this.shownTime) {
        // It has been at this time before, so getting back is within reach whatever the limit.
        this.budget.left = 1e9;
        stopwatch.set(this.shownTime);
        this.apply();
      }
      throw error;
    }
    this.shownTime = stopwatch.time;
    if (this.waiters) this.wakeWaiters(this.waiters);
  }

  protected apply(): void {
    const { instance, period, particles } = this;
    const { time } = this.stopwatch;
    if (particles !== undefined) {
      particles.time = time;
      particles.update();
    }
    instance.now = period ? Math.max(0, time - period * Math.floor((time + EPSILON) / period)) : time;
    instance.update();
    this.binding.write(instance);
  }

  private check(name: string, value: number, time: number): void {
    if (typeof value === "number" && Math.min(time, this.duration) <= LIMITS.magnitude) return;
    badArgument(name, "a finite number of seconds", value);
  }

  seek(secondsOrMarker: number | string): void {
    let seconds = secondsOrMarker as number;
    // Text such as "1.5" that names no marker is a mistaken time, and is refused as one.
    if (typeof secondsOrMarker === "string")
      seconds = markerTime(this.source, secondsOrMarker, +seconds >= 0 ? seconds : undefined);
    this.check("time", seconds, seconds);
    this.stopwatch.set(Math.max(0, seconds));
    this.show();
    // By the time that was asked for, so that a seek past the end of a clip of no length skips its events.
    this.events?.seek(seconds);
  }

  step(dt: number): void {
    const { stopwatch, events } = this;
    this.check("dt", dt, stopwatch.time + dt);
    if (dt < 0) badArgument("dt", "0 or more (seek goes back)", dt);
    const hasEvents = events && stopwatch.time + dt + 2 * EPSILON >= events.due;
    // Too many events are refused before anything has moved.
    if (hasEvents) events.peek(Math.min(stopwatch.time + dt, this.duration));
    stopwatch.add(dt);
    this.show();
    if (!hasEvents || this.isFiring) return;
    const errors = this.fireDue();
    if (errors.length) throw errors[0];
  }

  /** A handler may seek, which drops the rest, or step, which adds to them. Returns what handlers threw. */
  protected fireDue(): unknown[] {
    const errors: unknown[] = [];
    this.isFiring = true;
    for (let count = 0, event: Occurrence | undefined; (event = this.events?.peek(this.stopwatch.time)); count++) {
      try {
        this.events!.pass();
        if (count < LIMITS.eventsPerStep) this.fire(event);
        else {
          this.events!.seek(this.stopwatch.time + 2 * EPSILON);
          throw tooManyEvents();
        }
      } catch (error) {
        errors.push(error);
      }
    }
    this.isFiring = false;
    return errors;
  }

  protected fire(occurrence: Occurrence): void {
    this.onEvent!(Object.assign(eventOf(occurrence, this.instance.signals), { time: occurrence.start }));
  }

  update(progress: number): void {
    if (this.duration === Infinity) throw new RangeError("an endless clip has no progress; use seek");
    if (!Number.isFinite(progress)) badArgument("progress", "a number from 0 to 1", progress);
    this.seek(progress * this.duration);
  }

  finish(): void {
    const { time, duration, period } = this;
    const ends = period ? { settled: 0, loops: [[0, period] as [number, number]] } : this.instance.clip;
    this.step(duration < Infinity ? duration : finishTime(ends, time) - time);
  }

  reached(name: string): Promise<boolean> {
    const marker = markerTime(this.source, name);
    const { time, period } = this;
    const count = timesReached(marker, time, period);
    if (marker > this.instance.clip.duration + EPSILON) return Promise.resolve(false);
    if (count && !period) return Promise.resolve(true);
    // Like an event, a marker at 0 is reached by the first step.
    return new Promise((resolve) => (this.waiters ??= []).push({ marker, count: time && count, resolve }));
  }

  private wakeWaiters(waiters: Waiter[]): void {
    for (let index = 0; index < waiters.length; index++) {
      const waiter = waiters[index]!;
      const before = waiter.count;
      waiter.count = this.stopwatch.time && timesReached(waiter.marker, this.stopwatch.time, this.period);
      if (waiter.count > before) waiters.splice(index--, 1)[0]!.resolve(true);
    }
  }

  protected abandonWaiters(): void {
    for (const waiter of this.waiters ?? []) waiter.resolve(false);
    this.waiters = undefined;
  }

  copies(id: string): CopyPose[] {
    const { instance, project } = this;
    if (!instance.clip.rowsById.has(id) && !findActor(project.nodes, id)) refuse(unknownNode(project, id));
    return copiesOn(this.copyBatches(), id);
  }

  copyBatches(): readonly CopyBatch[] {
    return this.particles ? this.particles.read() : NO_BATCHES;
  }

  pose(id: string): FullPose {
    const { instance, binding, project, layout } = this;
    const index = instance.clip.rowsById.get(id) ?? -1;
    const row = instance.rows[index];
    const actor = row?.actor ?? findActor(project.nodes, id) ?? refuse(unknownNode(project, id));
    const object = row ? undefined : binding.find(id);
    const target = object ? binding.attach(object, actor) : instance.targets[index];
    const fields = fieldsShown(project, actor, layout).map((name) => [
      name,
      restingValue(propertyOf(name), actor.node, target ? binding.read(target, name) : layout?.restOf(actor, name)),
    ]);
    for (let channel = row?.firstChannel ?? 0; row && channel < row.endChannel; channel++)
      fields.push([instance.properties[channel]!.name, instance.shownValue(row, channel)]);
    return Object.fromEntries(fields) as FullPose;
  }
}

/** Plays one clip of a loaded project, and shows its time 0. All plays of a clip share its compiled form. */
export function createPlayer<N extends Names = Names, C extends ClipName<N> = N["firstClip"]>(
  project: Project<N>,
  options?: PlayerOptions<N, C>,
): Player<N, N["clips"][C]>;
export function createPlayer(project: Project, options: PlayerOptions = {}): Player {
  return new ClipPlayer(project, options, new PlainBinding(options.targets)).begin(options.params);
}
