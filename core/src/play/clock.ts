import { EPSILON, type Stopwatch } from "../math/time.js";
import { badArgument } from "../model/fault.js";
import { LIMITS } from "../model/limits.js";
import { type EventCursor, tooManyEvents } from "./event-cursor.js";

/** Something that a clock plays. An _offset_ is a time within the current frame, in the clock's seconds. */
export interface Runner {
  /** Its own time, as of the offset `since`. */
  readonly stopwatch: Stopwatch;
  since: number;
  /** Its seconds to one of the clock's; 0 while paused. */
  rate: number;
  /** In its own time. */
  readonly end: number;
  readonly events: EventCursor | undefined;
  /** The game's code may run at one of its events or at its end. */
  readonly isWatched: boolean;
  /** Its place in the clock's list, or −1. */
  slot: number;
  /** Its place in the queue of this frame. Any other entry for it there is out of date. */
  turn: Turn | undefined;
  /** Called with its stopwatch at its next event, or else at its end. */
  happen(): void;
  /** Called with its stopwatch at the end of the frame. */
  endFrame(): void;
  stop(): void;
}

export interface Turn {
  runner: Runner;
  offset: number;
  time: number;
  slot: number;
}

/** What a start by a handler counts for toward the limit on events: it takes that much longer. */
const EVENTS_PER_START = 20;

/** In seconds. Past it the clock counts from 0 again, before rounding could grow past its margin. */
const LONGEST_COUNT = 1e6;

export function checkedSpeed(speed: number): number {
  if (!Number.isFinite(speed) || speed < 0) badArgument("speed", "a finite number, 0 or more", speed);
  return speed;
}

const isBefore = (a: Turn, b: Turn): boolean =>
  Math.abs(a.offset - b.offset) > EPSILON ? a.offset < b.offset : a.slot < b.slot;

/**
 * Plays a frame of everything that a manager or an engine runs. Each handler is called at its own moment within the
 * frame, so what it starts, stops or pauses does not depend on the frame rate.
 */
export class Clock {
  /** The length of the frame that `tick` plays. */
  span = 0.5;
  /** How far into the frame it is; 0 between frames. */
  offset = 0;
  isTicking = false;
  /** What has been thrown during a frame, for the owner to report. */
  readonly errors: unknown[] = [];
  count = 0;
  /** In the order in which they were started, with holes where some have left. */
  readonly runners: (Runner | undefined)[] = [];
  /** By slot: the clock's time before which the runner has no event and does not end. It spares looking at each. */
  private readonly quietUntil: number[] = [];
  /** At the start of the frame. It is only for `quietUntil`, whose margin covers its drift. */
  private time = 0.5;
  /** A binary heap. */
  private readonly queue: Turn[] = [];
  private work = 0;

  add(runner: Runner): void {
    // Holes are closed at the end of a frame, but a game may start and stop a great deal between two.
    if (!this.isTicking && this.runners.length > 2 * this.count + 64) this.closeHoles();
    runner.slot = this.runners.push(runner) - 1;
    runner.since = this.offset;
    this.quietUntil[runner.slot] = -Infinity;
    this.count++;
    this.work += EVENTS_PER_START;
  }

  remove(runner: Runner): void {
    this.runners[runner.slot] = runner.turn = undefined;
    runner.slot = -1;
    this.count--;
  }

  /** Brings a runner's stopwatch to the current moment. */
  catchUp(runner: Runner): void {
    if (this.offset <= runner.since) return;
    runner.stopwatch.add((this.offset - runner.since) * runner.rate);
    runner.since = this.offset;
  }

  /** Queues a runner's next event or its end, if that falls in this frame. Call whenever either may have changed. */
  schedule(runner: Runner): void {
    const { stopwatch, since, rate, end, slot } = runner;
    runner.turn = undefined;
    if (slot < 0) return;
    this.quietUntil[slot] = -Infinity;
    if (!this.isTicking || !rate) return;
    const reach = stopwatch.time + (this.span - since) * rate;
    try {
      const time = runner.events?.peek(Math.min(reach, end))?.start ?? end;
      if (time > reach + EPSILON) return;
      const offset = Math.min(since + Math.max(0, time - stopwatch.time) / rate, this.span);
      this.enqueue((runner.turn = { runner, offset, time, slot }));
    } catch (error) {
      this.fail(runner, error);
    }
  }

  fail(runner: Runner, error: unknown): void {
    this.errors.push(error);
    runner.rate = 0;
    runner.stop();
  }

  tick(): void {
    const { runners } = this;
    this.isTicking = true;
    this.work = 0;
    // With no handler to call, nothing can tell the order within the frame, and everything goes straight to its end.
    for (let slot = 0; slot < runners.length; slot++) {
      if (!this.isDue(slot) || !runners[slot]!.isWatched) continue;
      this.playTurns();
      break;
    }
    const { span } = this;
    const { length } = runners;
    this.time += span;
    if (this.time > LONGEST_COUNT) this.quietUntil.fill((this.time = 0));
    this.offset = this.span = 0;
    for (let slot = 0; slot < length; slot++) {
      const runner = runners[slot];
      if (!runner) continue;
      runner.stopwatch.add((span - runner.since) * runner.rate);
      runner.since = 0;
      try {
        runner.endFrame();
      } catch (error) {
        this.fail(runner, error);
      }
    }
    this.queue.length = 0;
    if (runners.length > this.count) this.closeHoles();
    this.isTicking = false;
  }

  /** The runner in a slot has an event or its end in this frame. */
  private isDue(slot: number): boolean {
    if (this.time + this.span < this.quietUntil[slot]!) return false;
    const runner = this.runners[slot];
    if (!runner) return false;
    const { stopwatch, rate, end, events } = runner;
    const left = Math.min(end, events ? events.due : Infinity) - stopwatch.time - 2 * EPSILON;
    this.quietUntil[slot] = this.time - 1e-6 + (rate ? (left / rate) * 0.999 : Infinity);
    return rate > 0 && this.span * rate >= left;
  }

  private playTurns(): void {
    for (let slot = 0; slot < this.runners.length; slot++) if (this.isDue(slot)) this.schedule(this.runners[slot]!);
    while (this.queue.length) {
      const turn = this.dequeue();
      const { runner, time } = turn;
      if (runner.turn !== turn) continue;
      this.offset = Math.max(this.offset, turn.offset);
      this.catchUp(runner);
      if (runner.stopwatch.time < time + EPSILON) runner.stopwatch.set(time);
      try {
        if (++this.work > LIMITS.eventsPerStep) throw tooManyEvents();
        runner.happen();
      } catch (error) {
        this.fail(runner, error);
      }
      this.schedule(runner);
    }
  }

  private closeHoles(): void {
    const { runners, quietUntil } = this;
    let kept = 0;
    for (let slot = 0; slot < runners.length; slot++) {
      const runner = runners[slot];
      if (runner === undefined) continue;
      quietUntil[kept] = quietUntil[slot]!;
      runners[(runner.slot = kept++)] = runner;
    }
    runners.length = quietUntil.length = kept;
  }

  private enqueue(turn: Turn): void {
    const { queue } = this;
    let at = queue.length;
    for (let parent = (at - 1) >> 1; at && isBefore(turn, queue[parent]!); parent = (at - 1) >> 1) {
      queue[at] = queue[parent]!;
      at = parent;
    }
    queue[at] = turn;
  }

  private dequeue(): Turn {
    const { queue } = this;
    const first = queue[0]!;
    const last = queue.pop()!;
    let at = 0;
    for (let child = 1; child < queue.length; child = 2 * at + 1) {
      if (child + 1 < queue.length && isBefore(queue[child + 1]!, queue[child]!)) child++;
      if (!isBefore(queue[child]!, last)) break;
      queue[at] = queue[child]!;
      at = child;
    }
    if (queue.length) queue[at] = last;
    return first;
  }
}
