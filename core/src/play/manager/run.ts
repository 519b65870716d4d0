import type { Row } from "../../compile/compiled-clip.js";
import type { SweptClip } from "../../compile/swept-lanes.js";
import type { Occurrence } from "../../compile/timetable.js";
import { EPSILON, Stopwatch } from "../../math/time.js";
import type { Fields } from "../../model/actor.js";
import { lastOf } from "../../model/builtins.js";
import { decode, type Property, VISIBLE } from "../../model/properties.js";
import type { Turn } from "../clock.js";
import { EventCursor } from "../event-cursor.js";
import { Instance } from "../instance.js";
import type { Drivers, SoleDriver } from "./drivers.js";
import { type Controls, Handle } from "./handle.js";
import { LiveProperty } from "./live-property.js";
import type { PreparedAction } from "./prepare.js";
import { type Owner, Share } from "./share.js";
import { differing, holdsPoses, writeChanges, writePoses } from "./sole-play.js";
import type { RunOptions } from "./types.js";

/** What a run needs of its manager. */
export interface Host {
  readonly drivers: Drivers;
  /** Those that reached their end in this update, and close once their properties have too. */
  readonly ended: Run[];
  isPaused(target: object): boolean;
  /** Plays a CallFunc, a Sound or a RemoveSelf. */
  playCue(run: Run, cue: Occurrence): void;
  forget(run: Run): void;
}

/**
 * One running action. It plays alone, from its pose buffer, until another action or the game writes one of its
 * properties. From then on each of them is swept.
 */
export class Run implements Owner, Controls, SoleDriver {
  readonly stopwatch = new Stopwatch();
  since = 0;
  rate = 0;
  /** Its duration, or less once a RemoveSelf has cut it short. */
  end: number;
  readonly events: EventCursor | undefined;
  isWatched: boolean;
  slot = -1;
  turn: Turn | undefined = undefined;
  readonly instance: Instance<Fields>;
  // Most actions drive only numbers of one object. While such a one plays alone, a frame finds all of it here, since
  // with thousands of runs each step from one object to the next is a wait for memory.
  private soleObject: Fields | undefined = undefined;
  private readonly buffer: number[];
  private readonly pose: number;
  private readonly driven: number;
  /** Undefined while it plays alone. */
  private swept: [LiveProperty, Share][] | undefined = undefined;
  /** The cue that had yet to happen when it was last shown alone. */
  private cueAhead: Occurrence | undefined = undefined;
  private readonly clip: SweptClip;
  readonly handle: Handle;

  constructor(
    private readonly host: Host,
    readonly order: number,
    readonly target: object,
    prepared: PreparedAction,
    readonly options: RunOptions,
    speed: number,
  ) {
    const clip = (this.clip = prepared.clip);
    this.end = clip.duration;
    this.events = clip.events.count ? new EventCursor(clip.events) : undefined;
    this.events?.peek(0);
    this.isWatched = !!(this.events || options.onComplete);
    this.instance = new Instance(prepared.project, prepared, prepared.binding, host.drivers.budget);
    this.instance.followsObjects = true;
    // Most actions are compiled for one run. A frame reads the rows, and copies lie in memory beside the rest that it reads.
    this.instance.rows = clip.rows.map((row) => ({ ...row }));
    this.buffer = this.instance.buffer;
    this.pose = clip.rows[0]!.pose;
    this.driven = clip.rows[0]!.driven;
    this.handle = new Handle(options.tag, clip.duration, speed, this);
  }

  get time(): number {
    return Math.min(this.stopwatch.time + (this.host.drivers.clock.offset - this.since) * this.rate, this.end);
  }

  private eachChannel(visit: (object: Fields, property: Property, channel: number, row: Row) => void): void {
    const { rows, targets, properties } = this.instance;
    rows.forEach((row, index) => {
      const object = targets[index];
      for (let channel = row.firstChannel; object && channel < row.endChannel; channel++)
        visit(object, properties[channel]!, channel, row);
    });
  }

  /** Shows time 0. */
  start(): void {
    const { drivers } = this.host;
    const { instance, clip } = this;
    drivers.clock.add(this);
    this.rate = this.host.isPaused(this.target) ? 0 : this.handle.speed;
    let isAlone = clip.isSimple && this.rate > 0 && (clip.isContinuous || !this.events?.upcoming);
    this.eachChannel((object, property, channel) => {
      const { name } = property;
      // Before an action starts it leaves its property as it is, even one that is missing or out of range.
      isAlone &&=
        !drivers.get(object, name) && object[name] === decode(property, instance.startOf(channel), instance.strings);
      if (isAlone) drivers.set(object, name, this);
    });
    if (isAlone && clip.rows.length === 1 && !(this.driven >> VISIBLE)) this.soleObject = instance.targets[0];
    if (isAlone) this.write(0);
    else this.join();
    drivers.clock.schedule(this);
  }

  private join(): void {
    const { drivers } = this.host;
    this.release();
    const swept: Run["swept"] = (this.swept = []);
    this.eachChannel((object, property, channel, { actor }) => {
      const { name } = property;
      const driver = drivers.get(object, name);
      if (driver && !(driver instanceof LiveProperty)) driver.handOver();
      const live =
        (drivers.get(object, name) as LiveProperty | undefined) ?? new LiveProperty(object, property, actor.node);
      const share = new Share(this, channel, this.clip.lanes[channel]!);
      drivers.set(object, name, live);
      try {
        drivers.start(live, share);
      } finally {
        if (lastOf(live.shares) === share) swept.push([live, share]);
      }
    });
  }

  /** `isRounded`: what its objects hold is what they made of its last write, and not the game's doing. */
  handOver(isRounded = false): void {
    const { instance } = this;
    const swept: Run["swept"] = [];
    this.eachChannel((object, property, channel, row) => {
      const live = new LiveProperty(object, property, row.actor.node);
      const share = new Share(this, channel, this.clip.lanes[channel]!);
      live.takeOver(share, isRounded ? object[property.name] : instance.shownValue(row, channel), this.cueAhead);
      swept.push([live, share]);
    });
    for (const [live] of swept) this.host.drivers.set(live.object, live.property.name, live);
    this.swept = swept;
    this.soleObject = undefined;
  }

  private write(time: number): void {
    const { instance } = this;
    instance.now = time;
    instance.update();
    this.cueAhead = this.events?.upcoming;
    if (!writePoses(instance)) this.handOver(true);
  }

  /** Shows the current moment. `keepsChanges` leaves alone what the game has just written. */
  private showNow(keepsChanges = false): void {
    const { drivers } = this.host;
    const { time } = this;
    try {
      if (!this.swept && this.rate) {
        const isAtCue = !!this.events && this.events.due <= time + EPSILON;
        if (holdsPoses(this.instance) && (this.clip.isContinuous || !isAtCue)) this.write(time);
        else this.handOver();
      }
      for (const [live] of this.swept ?? []) if (!(keepsChanges && live.isTouched)) drivers.tryToAdvance(live);
    } catch (error) {
      drivers.clock.fail(this, error);
    }
  }

  endFrame(): void {
    if (!this.rate) return;
    const { instance, end, soleObject: object, buffer, pose, driven } = this;
    const { time } = this.stopwatch;
    if (!this.swept) {
      if (object ? !differing(object, buffer, pose, driven) : holdsPoses(instance)) {
        // As `write`, but a fraction that is passed to a call would be boxed.
        instance.now = time < end ? time : end;
        instance.update();
        this.cueAhead = undefined;
        if (!(object ? writeChanges(object, buffer, pose, driven) : writePoses(instance))) this.handOver(true);
      } else this.handOver();
    }
    if (time >= end - EPSILON) this.host.ended.push(this);
  }

  happen(): void {
    const { drivers } = this.host;
    const cue = this.events?.peek(this.time);
    this.showNow();
    if (this.handle.done) return;
    try {
      if (cue) this.host.playCue(this, cue);
      else if (this.time >= this.end - EPSILON) this.complete();
    } catch (error) {
      drivers.clock.errors.push(error);
    }
    if (!cue) return;
    this.events!.pass();
    drivers.nextMoment();
  }

  complete(): void {
    const isWhole = this.end >= this.clip.duration - EPSILON;
    if (this.close(isWhole) && isWhole) this.options.onComplete?.();
  }

  /** Takes up its handle's speed, and whether its target is paused. */
  retime(): void {
    const { drivers } = this.host;
    if (drivers.clock.isTicking) this.showNow();
    if (this.handle.done) return;
    drivers.clock.catchUp(this);
    this.rate = this.host.isPaused(this.target) ? 0 : this.handle.speed;
    drivers.nextMoment();
    drivers.clock.schedule(this);
  }

  /** Stops at the current moment. A value that the game has just set is the one that it wants to keep. */
  halt(): void {
    if (this.host.drivers.clock.isTicking && !this.handle.done) this.showNow(true);
    this.close(false);
  }

  stop(): void {
    this.close(false);
  }

  /** False if it was closed already. */
  private close(completed: boolean): boolean {
    if (this.handle.done) return false;
    const { drivers } = this.host;
    this.handle.close(completed);
    drivers.clock.remove(this);
    this.host.forget(this);
    if (!this.swept) this.release();
    else for (const [live, share] of this.swept) drivers.leave(live, share);
    return true;
  }

  private release(): void {
    this.eachChannel((object, { name }) => this.host.drivers.release(object, name, this));
  }
}
