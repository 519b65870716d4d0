import { EPSILON } from "../math/time.js";
import type { Action } from "../model/action.js";
import type { Fields } from "../model/actor.js";
import { badArgument, pastLimit, quote } from "../model/fault.js";
import { LIMITS } from "../model/limits.js";
import type { Stage } from "../model/project.js";
import { Table } from "../player/table.js";
import type { Visit } from "../player/timetable.js";
import { checkedSpeed, Handle } from "./handle.js";
import type { LiveProperty } from "./live-property.js";
import { prepare } from "./prepare.js";
import { Properties } from "./properties.js";
import { type ActionEvent, type ActionHandle, Run, type RunOptions } from "./run.js";

export interface ManagerOptions {
  /** Hears the events of every action that has no `onEvent` of its own. */
  onEvent?: (event: ActionEvent) => void;
  /** The view that Follow centres in. 960 × 640 if left out. */
  stage?: Stage;
}

/** What an action started by a handler counts for toward the limit on events: it takes that much longer. */
const EVENTS_PER_START = 20;

interface Running {
  run: Run;
  target: object;
  handle: Handle;
  options: RunOptions;
  drives: LiveProperty[];
}

/** Runs actions on any objects that have pose fields, starting whenever the game says. */
export class ActionManager {
  private readonly running = new Map<Run, Running>();
  private readonly byTarget = new Map<object, Set<Running>>();
  private readonly properties = new Properties();
  private readonly paused = new WeakSet<object>();
  private factor = 1;
  private started = 0;
  private updating = false;
  /** How far into the current update we are, and how long it is. Both 0 between updates. */
  private offset = 0;
  private span = 0;
  /** Who has a cue or an end within this update, the next one last. */
  private queue: { at: number; entry: Running }[] = [];
  private errors: unknown[] = [];

  constructor(private readonly options: ManagerOptions = {}) {}

  /** Scales the `dt` of every update. 0 or more. */
  get speed(): number {
    return this.factor;
  }

  set speed(speed: number) {
    this.factor = checkedSpeed(speed);
  }

  /**
   * Starts an action and shows its time 0. Events and completion come in `update`.
   * @throws {FormatError} if the action is invalid.
   */
  run(target: object, action: Action, options: RunOptions = {}): ActionHandle {
    if (typeof target !== "object" || !target) throw new TypeError(`target must be an object, but is ${quote(target)}`);
    const speed = checkedSpeed(options.speed ?? 1);
    const { duration, signals, lanes } = prepare(target, action, options, this.options.stage);
    const run = new Run(this.started++, duration, signals);
    run.nextCue(0);
    const handle = new Handle(options.tag, duration, speed, {
      time: () => run.timeAt(this.offset),
      speedChanged: () => this.retime(entry),
      stop: () => this.halt(entry),
    });
    const entry: Running = { run, target, handle, options, drives: [] };
    this.running.set(run, entry);
    this.byTarget.set(target, (this.byTarget.get(target) ?? new Set()).add(entry));
    try {
      this.retime(entry);
      const table = new Table();
      for (const lane of lanes) {
        const property = this.properties.find(lane);
        entry.drives.push(property);
        property.advance(this.offset);
        this.properties.join(property, run, lane, table);
        property.advance(this.offset);
      }
    } catch (error) {
      this.close(entry, false);
      throw error;
    }
    return handle;
  }

  /**
   * Plays everything forward. A handler is called at its own moment within the update, so what it
   * starts or stops does not depend on the frame rate. If handlers throw, the update still
   * completes, then throws the first error.
   */
  update(dt: number): void {
    if (!Number.isFinite(dt) || dt < 0) badArgument("dt", "a finite number of seconds, 0 or more", dt);
    if (this.updating) throw new Error("update cannot be called from a handler");
    this.updating = true;
    this.span = dt * this.factor;
    for (const run of this.running.keys()) if (!run.isQuiet(this.span)) this.schedule(this.running.get(run)!);
    const startedBefore = this.started;
    for (let count = 0; this.queue.length; count++) {
      const { at, entry } = this.queue.pop()!;
      if (entry.handle.done || entry.run.dueAt !== at) continue;
      this.offset = Math.max(this.offset, at);
      if (count + EVENTS_PER_START * (this.started - startedBefore) < LIMITS.eventsPerStep) this.happen(entry);
      else this.fail([entry], new RangeError(`this update goes ${pastLimit(LIMITS.eventsPerStep, "events")}`));
    }
    this.offset = this.span;
    for (const property of this.properties.glide(this.span)) this.advance(property, true);
    for (const run of this.running.keys()) run.rebase(this.span, 0);
    this.offset = this.span = 0;
    this.updating = false;
    if (this.errors.length) throw this.errors.splice(0)[0];
  }

  /** Holds all of a target's actions, those started later too, until `resume`. */
  pause(target: object): void {
    this.paused.add(target);
    for (const entry of this.find(target)) this.retime(entry);
  }

  resume(target: object): void {
    this.paused.delete(target);
    for (const entry of this.find(target)) this.retime(entry);
  }

  /** Stops one action where it stands. */
  stop(handle: ActionHandle): void {
    handle.stop();
  }

  /** Stops every action with this tag, on one target or on all. */
  stopByTag(tag: string | number, target?: object): void {
    for (const entry of this.find(target, tag)) this.halt(entry);
  }

  /** Stops every action of one target, or of all. */
  stopAll(target?: object): void {
    for (const entry of this.find(target)) this.halt(entry);
  }

  /** How many actions are running or paused. */
  count(target?: object, tag?: string | number): number {
    return this.find(target, tag).length;
  }

  private find(target?: object, tag?: string | number): Running[] {
    const entries = [...(target ? (this.byTarget.get(target) ?? []) : this.running.values())];
    return tag === undefined ? entries : entries.filter((entry) => entry.handle.tag === tag);
  }

  private retime(entry: Running): void {
    const { run, target, handle, drives } = entry;
    for (const property of drives) {
      if (this.updating) this.advance(property);
      else property.land();
    }
    run.rebase(this.offset, this.offset);
    run.rate = this.paused.has(target) ? 0 : handle.speed;
    if (this.updating) this.schedule(entry);
  }

  private schedule(entry: Running): void {
    const { run } = entry;
    try {
      run.dueAt = run.offsetOf(run.nextCue(this.span)?.start ?? run.end, this.span);
    } catch (error) {
      this.fail([entry], error);
      return;
    }
    const at = run.dueAt;
    if (at === Infinity) return;
    let low = 0;
    for (let high = this.queue.length; low < high; ) {
      const middle = (low + high) >> 1;
      const other = this.queue[middle]!;
      const otherIsLater = Math.abs(other.at - at) > EPSILON ? other.at > at : other.entry.run.id > run.id;
      if (otherIsLater) low = middle + 1;
      else high = middle;
    }
    this.queue.splice(low, 0, { at, entry });
  }

  /** Plays a run's next cue, or its end. */
  private happen(entry: Running): void {
    const { run, options, handle } = entry;
    for (const property of entry.drives) this.advance(property);
    if (handle.done) return;
    const cue = run.nextCue(this.offset);
    run.dueAt = Infinity;
    try {
      if (cue) this.play(cue, entry);
      else if (run.timeAt(this.offset) >= run.end - EPSILON) {
        const completed = run.end >= run.duration - EPSILON;
        this.close(entry, completed);
        if (completed) options.onComplete?.();
      }
    } catch (error) {
      this.errors.push(error);
    }
    if (cue) run.dropCue();
    if (!handle.done) this.schedule(entry);
  }

  private play({ item, start }: Visit, entry: Running): void {
    const { signal, actor } = item.plan;
    if (!actor.object) return;
    const onEvent = entry.options.onEvent ?? this.options.onEvent;
    if (signal) return onEvent?.({ event: signal.event, target: actor.object, time: start, data: signal.data });
    actor.object.removed = true;
    const family = new Set<Fields>([actor.object]);
    for (const member of family) {
      if (Array.isArray(member.children)) for (const child of member.children) family.add(child);
      for (const other of this.find(member)) {
        // Its own instants of this same time still happen.
        if (other === entry) entry.run.end = start;
        else this.halt(other);
      }
    }
    for (const property of this.properties.followers) {
      this.advance(property);
      property.stopFollowing(actor.object);
    }
  }

  private advance(property: LiveProperty, isLast = false): void {
    try {
      property.advance(this.offset, isLast);
    } catch (error) {
      this.fail(
        property.runs.map((run) => this.running.get(run)!),
        error,
      );
    }
  }

  private fail(entries: Running[], error: unknown): void {
    this.errors.push(error);
    for (const entry of entries) this.close(entry, false);
  }

  /** Stops a run at the current moment. A value that the game has just set is the one that it wants to keep. */
  private halt(entry: Running): void {
    if (this.updating) for (const property of entry.drives) if (!property.touched) this.advance(property);
    this.close(entry, false);
  }

  private close(entry: Running, completed: boolean): void {
    const { run, target, handle } = entry;
    if (handle.done) return;
    handle.close(completed);
    this.running.delete(run);
    const siblings = this.byTarget.get(target)!;
    if (siblings.delete(entry) && !siblings.size) this.byTarget.delete(target);
    for (const property of entry.drives) {
      try {
        this.properties.leave(property, run);
      } catch (error) {
        // The object's own getter or setter threw. The run must still let go of the rest.
        this.errors.push(error);
      }
    }
  }
}
