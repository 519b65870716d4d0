import { inTimeOrder } from "../compile/item.js";
import { type Occurrence, Search, type Timetable } from "../compile/timetable.js";
import { EPSILON } from "../math/time.js";
import { lastOf } from "../model/builtins.js";
import { pastLimit } from "../model/fault.js";
import { LIMITS } from "../model/limits.js";

export const tooManyEvents = (): RangeError =>
  new RangeError(`this step goes ${pastLimit(LIMITS.eventsPerStep, "events")}`);

/** A play's place among its events. */
export class EventCursor {
  /** No event that has yet to fire is earlier than this. */
  due: number;
  /** Those that have been found and have not fired, the next one last. */
  private queue: Occurrence[] = [];
  private foundUntil = -1;
  private nextUnfound: number;

  constructor(private readonly timetable: Timetable) {
    this.due = this.nextUnfound = timetable.first;
  }

  /** Skips the events up to `time`. At 0, all are still to come. */
  seek(time: number): void {
    this.foundUntil = time > EPSILON ? time + EPSILON : -1;
    this.due = this.nextUnfound = this.foundUntil < 0 ? this.timetable.first : this.foundUntil;
    this.queue.length = 0;
  }

  /** The next event, if it is due by `time`. */
  peek(time: number): Occurrence | undefined {
    const until = time + EPSILON;
    if (until > this.foundUntil && until + EPSILON >= this.nextUnfound) {
      const { found, next, room } = new Search(this.timetable, this.foundUntil, until, LIMITS.eventsPerStep);
      if (room < 0) throw tooManyEvents();
      this.queue = inTimeOrder(found).reverse().concat(this.queue);
      this.foundUntil = until;
      this.nextUnfound = next;
    }
    const event = this.upcoming;
    this.due = event ? event.start : this.nextUnfound;
    return event && event.start <= until ? event : undefined;
  }

  /** The next of those that have been found. */
  get upcoming(): Occurrence | undefined {
    return lastOf(this.queue);
  }

  /** Passes the event that `peek` gave. */
  pass(): void {
    this.queue.pop();
    this.due = this.upcoming?.start ?? this.nextUnfound;
  }

  /** Every event up to `time` has fired or was skipped. */
  isPast(time: number): boolean {
    return !this.queue.length && (this.foundUntil >= time || this.due > time + EPSILON);
  }
}
