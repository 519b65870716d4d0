import type { Signal } from "../actions/definition.js";
import { inTimeOrder } from "../compile/item.js";
import { type Occurrence, Search, type Timetable } from "../compile/timetable.js";
import { EPSILON } from "../math/time.js";
import { lastOf } from "../model/builtins.js";
import { pastLimit } from "../model/fault.js";
import { LIMITS } from "../model/limits.js";
import type { PlayerEvent } from "./player-types.js";

export const tooManyEvents = (): RangeError =>
  new RangeError(`this step goes ${pastLimit(LIMITS.eventsPerStep, "events")}`);

/** What an event tells the game, but for its time. */
export function eventOf({ item, copy }: Occurrence, signals: readonly Signal[]): Omit<PlayerEvent, "time"> {
  const { event, data } = copy?.signal ?? signals[item.signal]!;
  return copy ? { event, target: copy.target, data, index: copy.index } : { event, target: item.actor.id, data };
}

/** In seconds. It is no round number, so that a search seldom ends between events of one time. */
const AHEAD = 0.2371;

/** A play's place among its events. */
export class EventCursor {
  /** No event that has yet to fire is earlier than this. */
  due: number;
  /** Those that have been found and have not fired, the next one last. */
  private queue: Occurrence[] = [];
  private foundUntil = -1;
  private nextUnfound: number;

  /** A search among copies costs what its living ones do, so with an Emit it `looksAhead`, to make fewer. */
  constructor(
    private readonly timetable: Timetable,
    private readonly looksAhead = false,
  ) {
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
      const end = this.looksAhead ? until + AHEAD : until;
      const { found, next, room } = new Search(this.timetable, this.foundUntil, end, LIMITS.eventsPerStep);
      if (room < 0) throw tooManyEvents();
      this.queue = inTimeOrder(found).reverse().concat(this.queue);
      this.foundUntil = end;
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
