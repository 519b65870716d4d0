import type { FullPose, Names, Player } from "@actionline/core";

/** A player that runs on the engine's clock. */
export interface Playback<N extends Names = Names> extends Player<N> {
  /** It has ended or was stopped. */
  readonly done: boolean;
  /** Resolves to true when the clip reaches its end, and to false if it is stopped first. */
  readonly finished: Promise<boolean>;
  /** Scales the engine's time. 0 pauses. */
  speed: number;
  /** Ends it where it stands, for good, and lets go of its objects. */
  stop(): void;
  /** Stops it, and gives its objects back what they had before it began. After `stop()` it does nothing. */
  revert(): void;
}

export interface Ticking {
  tick(seconds: number): void;
  stop(): void;
}

/** Calls `tick` on each of the engine's frames, until the function that it returns is called. */
export type Clock = (listener: Ticking) => () => void;

/** The objects that a playback drives. */
export interface Hold {
  /** Lets go of those that were destroyed. False once all are. */
  sweep(): boolean;
  revert(): void;
  release(): void;
}

export class ClockedPlayback implements Playback, Ticking {
  readonly finished: Promise<boolean>;
  private resolve!: (completed: boolean) => void;
  private factor = 1;
  private isStopped = false;
  private leaveClock: (() => void) | undefined;

  constructor(
    private readonly player: Player,
    private readonly hold: Hold,
    private readonly clock: Clock,
    speed = 1,
  ) {
    this.speed = speed;
    this.finished = new Promise((resolve) => {
      this.resolve = resolve;
    });
    this.settle();
  }

  get duration(): number {
    return this.player.duration;
  }

  get time(): number {
    return this.player.time;
  }

  get done(): boolean {
    return this.isStopped || this.player.done;
  }

  get speed(): number {
    return this.factor;
  }

  set speed(speed: number) {
    if (!Number.isFinite(speed) || speed < 0)
      throw new RangeError(`speed must be a finite number, 0 or more, but is ${speed}`);
    this.factor = speed;
  }

  tick(seconds: number): void {
    this.move((player) => this.factor && player.step(Math.max(0, seconds) * this.factor));
  }

  seek(seconds: number): void {
    this.move((player) => player.seek(seconds));
  }

  step(dt: number): void {
    this.move((player) => player.step(dt));
  }

  update(progress: number): void {
    this.move((player) => player.update(progress));
  }

  finish(): void {
    this.move((player) => player.finish());
  }

  pose(id: string): FullPose {
    return this.player.pose(id);
  }

  stop(): void {
    // It may be stopped by the handler of its last event, and then it did reach its end.
    this.resolve(this.player.done);
    this.isStopped = true;
    this.hold.release();
    this.settle();
  }

  revert(): void {
    this.hold.revert();
    this.stop();
  }

  private move(work: (player: Player) => void): void {
    if (!this.hold.sweep()) return this.stop();
    try {
      work(this.player);
    } finally {
      this.settle();
    }
  }

  /** It is on the clock only while it has something to play, so a seek back from the end puts it on again. */
  private settle(): void {
    if (this.done) {
      this.leaveClock?.();
      this.leaveClock = undefined;
      this.resolve(true);
    } else this.leaveClock ??= this.clock(this);
  }
}
