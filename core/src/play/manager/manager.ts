import type { Occurrence } from "../../compile/timetable.js";
import type { Action } from "../../model/action.js";
import type { Fields } from "../../model/actor.js";
import { badArgument, quote } from "../../model/fault.js";
import { LIMITS } from "../../model/limits.js";
import { checkedSpeed } from "../clock.js";
import { Drivers } from "./drivers.js";
import { prepareAction } from "./prepare.js";
import { type Host, Run } from "./run.js";
import type { ActionHandle, ManagerOptions, RunOptions } from "./types.js";

/** Runs actions on any objects that have pose fields, starting whenever the game says. */
export class ActionManager {
  private readonly byTarget = new Map<object, Set<Run>>();
  private readonly paused = new WeakSet<object>();
  private factor = 1;
  private started = 0;
  private isUpdating = false;
  private readonly host: Host = {
    drivers: new Drivers(),
    ended: [],
    isPaused: (target) => this.paused.has(target),
    playCue: (run, cue) => this.playCue(run, cue),
    forget: (run) => {
      const siblings = this.byTarget.get(run.target)!;
      if (siblings.delete(run) && !siblings.size) this.byTarget.delete(run.target);
    },
  };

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
    const prepared = prepareAction(target, action, options, this.options.stage);
    const run = new Run(this.host, this.started++, target, prepared, options, speed);
    this.byTarget.set(target, (this.byTarget.get(target) ?? new Set()).add(run));
    if (!this.isUpdating) this.host.drivers.budget.left = LIMITS.overlapSteps;
    try {
      run.start();
    } catch (error) {
      run.stop();
      throw error;
    }
    return run.handle;
  }

  /**
   * Plays everything forward. A handler is called at its own moment within the update, so what it
   * starts or stops does not depend on the frame rate. If handlers throw, the update still
   * completes, then throws the first error.
   */
  update(dt: number): void {
    if (!Number.isFinite(dt) || dt < 0) badArgument("dt", "a finite number of seconds, 0 or more", dt);
    if (this.isUpdating) throw new Error("update cannot be called from a handler");
    const { drivers, ended } = this.host;
    const { clock } = drivers;
    this.isUpdating = true;
    drivers.budget.left = LIMITS.overlapSteps;
    drivers.nextMoment();
    clock.span = dt * this.factor;
    clock.tick();
    drivers.endFrame();
    // None of these has a handler, or the clock would have given it a turn.
    if (ended.length) for (const run of ended.splice(0)) run.complete();
    this.isUpdating = false;
    if (clock.errors.length) throw clock.errors.splice(0)[0];
  }

  /** Holds all of a target's actions, those started later too, until `resume`. */
  pause(target: object): void {
    this.paused.add(target);
    for (const run of this.find(target)) run.retime();
  }

  resume(target: object): void {
    this.paused.delete(target);
    for (const run of this.find(target)) run.retime();
  }

  /** Stops one action where it stands. */
  stop(handle: ActionHandle): void {
    handle.stop();
  }

  /** Stops every action with this tag, on one target or on all. */
  stopByTag(tag: string | number, target?: object): void {
    for (const run of this.find(target, tag)) run.halt();
  }

  /** Stops every action of one target, or of all. */
  stopAll(target?: object): void {
    for (const run of this.find(target)) run.halt();
  }

  /** How many actions are running or paused. */
  count(target?: object, tag?: string | number): number {
    if (tag !== undefined) return this.find(target, tag).length;
    return target ? (this.byTarget.get(target)?.size ?? 0) : this.host.drivers.clock.count;
  }

  private find(target?: object, tag?: string | number): Run[] {
    const runs = target
      ? [...(this.byTarget.get(target) ?? [])]
      : (this.host.drivers.clock.runners as (Run | undefined)[]);
    return runs.filter((run): run is Run => !!run && (tag === undefined || run.handle.tag === tag));
  }

  private playCue(run: Run, { item, start }: Occurrence): void {
    const { instance, options } = run;
    const target = instance.targetOf(item.actor);
    if (!target) return;
    if (item.signal >= 0) {
      const { event, data } = instance.signals[item.signal]!;
      return (options.onEvent ?? this.options.onEvent)?.({ event, target, time: start, data });
    }
    target.removed = true;
    const family = new Set<Fields>([target]);
    for (const member of family) {
      if (Array.isArray(member.children)) for (const child of member.children) family.add(child);
      for (const other of this.find(member)) {
        // Its own instants of this same time still happen.
        if (other === run) run.end = start;
        else other.halt();
      }
    }
    this.host.drivers.stopFollowing(target);
  }
}
