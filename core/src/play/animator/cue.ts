import { EPSILON } from "../../math/time.js";
import type { LayerOptions, State } from "../../model/machine.js";
import type { Clip } from "../../model/project.js";
import { markerTime } from "../markers.js";
import type { AnimatorPlay, Switch } from "./types.js";

/** What plays a cue. */
export interface CueOwner {
  /** Call when the cue has a new waiter. */
  wake(cue: Cue): void;
}

type CueOptions = Pick<LayerOptions, "loop" | "additive" | "params" | "from">;

interface Waiter {
  /** Its time in one lap. */
  marker: number;
  /** The clip's time at which it is reached, once that has been worked out. */
  time: number | undefined;
  resolve(isReached: boolean): void;
}

/** One request for a layer to show something: a clip, a state, or nothing. It is also the handle that `play` returns. */
export class Cue implements AnimatorPlay {
  waiters: Waiter[] | undefined = undefined;
  /** Once it has been replaced or dropped: the markers up to this time were reached. */
  private reachedUntil: number | undefined = undefined;
  private outcome: boolean | undefined = undefined;
  private promise: Promise<boolean> | undefined = undefined;
  private resolve: ((isComplete: boolean) => void) | undefined = undefined;

  constructor(
    private readonly owner: CueOwner,
    readonly cause: Switch["cause"],
    readonly clip: Clip | undefined,
    readonly options: CueOptions,
    readonly mix: number | undefined,
    readonly state?: State,
    readonly signal?: string,
    /** A marker's name or "end", while it is queued. */
    readonly wait = "end",
  ) {}

  get finished(): Promise<boolean> {
    return (this.promise ??= new Promise((resolve) => {
      if (this.outcome === undefined) this.resolve = resolve;
      else resolve(this.outcome);
    }));
  }

  reached(name: string): Promise<boolean> {
    const marker = markerTime(this.clip!, name);
    if (this.reachedUntil !== undefined) return Promise.resolve(marker <= this.reachedUntil + EPSILON);
    return new Promise((resolve) => {
      (this.waiters ??= []).push({ marker, time: undefined, resolve });
      this.owner.wake(this);
    });
  }

  settle(isComplete: boolean): void {
    this.outcome ??= isComplete;
    this.resolve?.(this.outcome);
  }

  /** Resolves the waiters whose time has come. */
  pass(time: number): void {
    this.waiters = this.waiters?.filter((waiter) => !(waiter.time! <= time + EPSILON) || waiter.resolve(true));
  }

  /** It will not be played any further. */
  drop(reachedUntil = -1): void {
    this.settle(false);
    this.reachedUntil = reachedUntil;
    if (this.waiters) for (const waiter of this.waiters) waiter.resolve(false);
    this.waiters = undefined;
  }
}
