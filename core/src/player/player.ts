import { EPSILON, Stopwatch } from "../math/time.js";
import type { Json } from "../model/action.js";
import { restingValue } from "../model/actor.js";
import { badArgument, pastLimit } from "../model/fault.js";
import { LIMITS } from "../model/limits.js";
import { type FullPose, POSE_FIELDS } from "../model/pose.js";
import type { ClipName, Names, Project } from "../model/project.js";
import { unknownName } from "../model/suggest.js";
import { type ClipOptions, refuse, type StagedClip, stageClip } from "./stage-clip.js";
import { inTimeOrder, Timetable, type Visit } from "./timetable.js";

/** A node's id, or what a Stagger calls a child of the game's own object. */
type ActorId<N extends Names> = N["node"] | `${N["node"]}[${number}]`;

export interface PlayerEvent<N extends Names = Names> {
  /** A CallFunc's `event`, or "sound" for a Sound, whose `data` is `{ asset, volume }`. */
  event: N["event"];
  /** The node's id. */
  target: ActorId<N>;
  /** When it was due, not when the step ended. */
  time: number;
  data: Json | undefined;
}

export interface PlayerOptions<N extends Names = Names, C extends ClipName<N> = ClipName<N>> extends ClipOptions {
  clip?: C;
  targets?: { [Id in N["node"]]?: object | undefined };
  params?: N["clips"][C];
  onEvent?: (event: PlayerEvent<N>) => void;
}

export interface Player<N extends Names = Names> {
  /** Seconds; Infinity when endless. */
  readonly duration: number;
  /** Seconds, from 0 to `duration`. */
  readonly time: number;
  /** It is at the end, and no event is still due. */
  readonly done: boolean;
  /** Shows any time, in any order. Fires no events. */
  seek(seconds: number): void;
  /** Plays forward and fires the events on the way. */
  step(dt: number): void;
  /** Seeks a finite clip by progress, from 0 to 1. */
  update(progress: number): void;
  /** Steps to the end. An endless loop completes its lap. */
  finish(): void;
  /** A new object with the node's pose now. */
  pose(id: ActorId<N>): FullPose;
}

const TOO_MANY_EVENTS = `this step goes ${pastLimit(LIMITS.eventsPerStep, "events")}`;

class ClipPlayer implements Player {
  readonly duration: number;
  private readonly clock = new Stopwatch();
  private readonly events: Timetable | undefined;
  /** Events up to this time have fired, or were sought past. */
  private firedUntil = -1;
  /** No event is due before this time. */
  private quietUntil = -1;
  /** Due events, the next one last. */
  private queue: Visit[] = [];
  private firing = false;

  constructor(
    private readonly staged: StagedClip,
    private readonly onEvent: PlayerOptions["onEvent"],
  ) {
    this.duration = staged.duration;
    this.events = staged.signals.length && onEvent ? new Timetable(staged.signals) : undefined;
    this.seek(0);
  }

  get time(): number {
    return this.clock.time;
  }

  get done(): boolean {
    return this.time >= this.duration && !(this.events && this.firedUntil < 0);
  }

  /** Keeps the clock within the clip. */
  private settle(): void {
    const { clock, duration } = this;
    if (clock.time >= duration - EPSILON) clock.set(duration);
  }

  private check(name: string, value: number, time: number): void {
    if (typeof value === "number" && Math.min(time, this.duration) <= LIMITS.magnitude) return;
    badArgument(name, "a finite number of seconds", value);
  }

  seek(seconds: number): void {
    this.check("time", seconds, seconds);
    this.clock.set(Math.max(0, seconds));
    this.settle();
    this.firedUntil = seconds > EPSILON ? this.clock.time + EPSILON : -1;
    this.quietUntil = -1;
    this.queue.length = 0;
    this.staged.channels.show(this.clock);
  }

  step(dt: number): void {
    const { clock, events } = this;
    const before = clock.time;
    this.check("dt", dt, before + dt);
    if (dt < 0) badArgument("dt", "0 or more (seek goes back)", dt);
    clock.add(dt);
    this.settle();
    const until = clock.time + EPSILON;
    if (events && until >= this.quietUntil) {
      const due = events.between(this.firedUntil, until, LIMITS.eventsPerStep);
      if (!due) {
        clock.set(before);
        throw new RangeError(TOO_MANY_EVENTS);
      }
      this.quietUntil = events.next - EPSILON;
      if (due.length) this.queue = inTimeOrder(due).reverse().concat(this.queue);
    }
    this.firedUntil = until;
    this.staged.channels.show(clock);
    if (this.queue.length && !this.firing) this.fire();
  }

  /** A handler may seek, which drops the rest, or step, which adds to them. If it throws, the rest still fire. */
  private fire(): void {
    const errors: unknown[] = [];
    this.firing = true;
    for (let count = 0; this.queue.length; count++) {
      const { item, start } = this.queue.pop()!;
      const { signal, actor } = item.plan;
      try {
        this.onEvent!({ event: signal!.event, target: actor.id, time: start, data: signal!.data });
      } catch (error) {
        errors.push(error);
      }
      if (count >= LIMITS.eventsPerStep) {
        errors.push(new RangeError(TOO_MANY_EVENTS));
        this.queue.length = 0;
      }
    }
    this.firing = false;
    if (errors.length) throw errors[0];
  }

  update(progress: number): void {
    if (this.duration === Infinity) throw new RangeError("an endless clip has no progress; use seek");
    if (!Number.isFinite(progress)) badArgument("progress", "a number from 0 to 1", progress);
    this.seek(progress * this.duration);
  }

  finish(): void {
    const { time, duration } = this;
    this.step(duration < Infinity ? duration : this.staged.finishLine.after(time) - time);
  }

  pose(id: string): FullPose {
    const { byId } = this.staged.cast;
    const actor = byId.get(id) ?? refuse(unknownName("node", id, byId.keys()));
    const resting = POSE_FIELDS.map((field) => [field, restingValue(actor, field)]);
    return Object.fromEntries([...resting, ...this.staged.channels.shownOn(actor)]) as FullPose;
  }
}

/** Compiles one clip of a loaded project, and shows its time 0. */
export function createPlayer<N extends Names = Names, C extends ClipName<N> = N["firstClip"]>(
  project: Project<N>,
  options?: PlayerOptions<N, C>,
): Player<N>;
export function createPlayer(project: Project, options: PlayerOptions = {}): Player {
  return new ClipPlayer(stageClip(project, options), options.onEvent);
}
