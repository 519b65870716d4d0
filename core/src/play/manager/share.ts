import type { SweptLane } from "../../compile/swept-lanes.js";
import { inGraphOrder, type Occurrence, Search } from "../../compile/timetable.js";
import { EPSILON } from "../../math/time.js";
import type { Fields } from "../../model/actor.js";
import { LIMITS } from "../../model/limits.js";
import type { Runner } from "../clock.js";
import type { Instance } from "../instance.js";
import { type Source, Writer } from "../writer.js";

/** What a share needs of its run. */
export interface Owner extends Runner {
  readonly order: number;
  readonly instance: Instance<Fields>;
}

/** `start` comes after `cue`, whose handler may yet change the value that it starts from. */
export const comesAfter = (start: Occurrence, cue: Occurrence | undefined): boolean =>
  !!cue && cue.start <= start.start + EPSILON && inGraphOrder(cue, start) < 0;

/** One run's share of a property. Its times are the run's. */
export class Share implements Source {
  reader: Source["reader"];
  readonly order: number;
  readonly follows: object | undefined;
  time = 0;
  /** What its shakes added when it was last shown. */
  shaken = 0;
  /** Its run has been stopped. */
  isGone = false;
  /** Due, but behind a cue. */
  waiting: Occurrence[] = [];
  private foundUntil = -1;
  private nextStart: number;

  constructor(
    readonly run: Owner,
    readonly channel: number,
    readonly lane: SweptLane,
  ) {
    this.reader = run.instance;
    this.order = run.order;
    this.follows = run.instance.targets[lane.follows];
    this.nextStart = lane.timetable.first;
  }

  /** The run's time at an offset of the clock. */
  timeAt(offset: number): number {
    const { stopwatch, since, rate } = this.run;
    return stopwatch.time + (offset - since) * rate;
  }

  offsetOf(time: number): number {
    const { stopwatch, since, rate } = this.run;
    return rate ? since + (time - stopwatch.time) / rate : Infinity;
  }

  /** The time at which it next has something to start. */
  get next(): number {
    const first = this.waiting[0];
    return first && !comesAfter(first, this.run.events?.upcoming) ? this.time : this.nextStart;
  }

  /** Finds what starts up to its time. */
  private search(room: number): Occurrence[] {
    const search = new Search(this.lane.timetable, this.foundUntil, this.time + EPSILON, room);
    if (search.room < 0) this.spend(Infinity);
    this.foundUntil = this.time + EPSILON;
    this.nextStart = search.next;
    return search.found;
  }

  /** Adds a writer to `started` for everything that is due. */
  start(started: Writer[]): void {
    if (!this.run.rate || this.next > this.time + EPSILON) return;
    const due =
      this.nextStart > this.time + EPSILON ? this.waiting : this.waiting.concat(this.search(LIMITS.overlapSteps));
    const cue = this.run.events?.upcoming;
    this.waiting = [];
    for (const start of due) {
      if (comesAfter(start, cue)) this.waiting.push(start);
      else started.push(new Writer(start, this));
    }
  }

  /** Goes to `time` without starting anything. Returns the run of the leaf at `address` that began at `origin`. */
  skipTo(time: number, address: number, origin: number): Occurrence | undefined {
    this.time = time;
    this.foundUntil = time + EPSILON;
    this.search(0);
    if (!address) return undefined;
    // The table and the timetable add the same times up in a different order.
    const slack = EPSILON / 2 + origin * 1e-14;
    const { found } = new Search(this.lane.timetable, origin - slack, origin + slack, LIMITS.overlapSteps);
    return found.reverse().find(({ item }) => item.address === address);
  }

  /** Brings `shaken` to its time. */
  shake(): void {
    const { instance } = this.run;
    instance.channel = this.channel;
    instance.time = this.time;
    instance.value = 0;
    instance.evaluate(this.lane.shakes);
    this.shaken = instance.value;
  }

  spend(steps: number): void {
    this.run.instance.channel = this.channel;
    this.run.instance.spend(steps);
  }
}
