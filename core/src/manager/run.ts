import { EPSILON, Stopwatch } from "../math/time.js";
import type { Json } from "../model/action.js";
import { pastLimit } from "../model/fault.js";
import { LIMITS } from "../model/limits.js";
import type { Params, Project } from "../model/project.js";
import type { Item } from "../player/item.js";
import { inGraphOrder } from "../player/mix.js";
import { inTimeOrder, Timetable, type Visit } from "../player/timetable.js";

export interface ActionEvent {
  event: string;
  /** The object that the CallFunc runs on. */
  target: object;
  /** When it was due, in seconds since its action started. */
  time: number;
  data: Json | undefined;
}

export interface RunOptions {
  /** For `stopByTag` and `count`. */
  tag?: string | number;
  speed?: number;
  onEvent?: (event: ActionEvent) => void;
  /** Called when the action ends by itself, not when it is stopped. */
  onComplete?: () => void;
  /** The objects that Targeted, Follow and Clip actions name. */
  targets?: Record<string, object>;
  params?: Params;
  seed?: number;
  /** Where Clip actions find their clips. */
  project?: Project;
}

export interface ActionHandle {
  readonly tag: string | number | undefined;
  readonly duration: number;
  readonly time: number;
  /** It has ended or was stopped. */
  readonly done: boolean;
  /** Resolves to true when the action ends by itself, and to false if it is stopped. */
  readonly finished: Promise<boolean>;
  /** 0 or more. It can change at any time. */
  speed: number;
  stop(): void;
}

/**
 * One running action's time and its cues: the events and RemoveSelf actions still to come.
 * An `offset` is a time within the manager's current update, in the manager's seconds.
 */
export class Run {
  private readonly clock = new Stopwatch();
  private since = 0;
  private readonly timetable: Timetable;
  private collectedUntil = -1;
  private quietUntil = -1;
  /** The next one last. */
  private cues: Visit[] = [];
  /** Its seconds to one of the manager's; 0 while paused. */
  rate = 0;
  /** Its duration, or less once a RemoveSelf has cut it short. */
  end: number;
  /** Where it stands in the queue of the current update. */
  dueAt = Infinity;

  constructor(
    readonly id: number,
    readonly duration: number,
    signals: Item[],
  ) {
    this.end = duration;
    this.timetable = new Timetable(signals);
  }

  timeAt(offset: number): number {
    return Math.min(this.clock.time + (offset - this.since) * this.rate, this.end);
  }

  /** The offset at which it reaches `time`; Infinity if that is after `limit`. */
  offsetOf(time: number, limit: number): number {
    if (!this.rate || time > this.timeAt(limit) + EPSILON) return Infinity;
    return Math.min(this.since + Math.max(0, time - this.clock.time) / this.rate, limit);
  }

  /** Makes `offset` the point that it counts from, and calls that point `renamed`. */
  rebase(offset: number, renamed: number): void {
    this.clock.add((offset - this.since) * this.rate);
    this.since = renamed;
  }

  /** It has no cue, and does not end, by `limit`. */
  isQuiet(limit: number): boolean {
    return this.timeAt(limit) + 2 * EPSILON < Math.min(this.quietUntil, this.end) && !this.cues.length;
  }

  /** The first cue that has not happened, if it is due by `limit`. */
  nextCue(limit: number): Visit | undefined {
    const until = this.timeAt(limit) + EPSILON;
    if (until > this.collectedUntil && until >= this.quietUntil) {
      const due = this.timetable.between(this.collectedUntil, until, LIMITS.eventsPerStep);
      if (!due) throw new RangeError(`an action goes ${pastLimit(LIMITS.eventsPerStep, "events")} at once`);
      this.cues = inTimeOrder(due).reverse().concat(this.cues);
      this.collectedUntil = until;
      this.quietUntil = this.timetable.next - EPSILON;
    }
    const cue = this.cues.at(-1);
    return cue && cue.start <= until ? cue : undefined;
  }

  /** `visit` comes after a cue that has not happened, whose handler may yet change what it starts from. */
  holdsBack(visit: Visit): boolean {
    const cue = this.cues.at(-1);
    return !!cue && cue.start <= visit.start + EPSILON && inGraphOrder({ visit: cue }, { visit }) < 0;
  }

  dropCue(): void {
    this.cues.pop();
  }
}
