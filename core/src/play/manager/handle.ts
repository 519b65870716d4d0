import { checkedSpeed } from "../clock.js";
import type { ActionHandle } from "./types.js";

/** What a handle needs of its run. */
export interface Controls {
  readonly time: number;
  isWatched: boolean;
  retime(): void;
  halt(): void;
}

/** What a game keeps of a running action. Once closed, it refers to nothing of the game's. */
export class Handle implements ActionHandle {
  private closedAt = 0;
  private completed = false;
  private promise: Promise<boolean> | undefined;
  private resolve: ((completed: boolean) => void) | undefined;

  constructor(
    readonly tag: string | number | undefined,
    readonly duration: number,
    private factor: number,
    private run: Controls | undefined,
  ) {}

  get time(): number {
    return this.run?.time ?? this.closedAt;
  }

  get done(): boolean {
    return !this.run;
  }

  get speed(): number {
    return this.factor;
  }

  set speed(speed: number) {
    this.factor = checkedSpeed(speed);
    this.run?.retime();
  }

  get finished(): Promise<boolean> {
    // Promises settle in the order in which their actions end.
    if (this.run) this.run.isWatched = true;
    this.promise ??= new Promise((resolve) => {
      if (this.done) resolve(this.completed);
      else this.resolve = resolve;
    });
    return this.promise;
  }

  stop(): void {
    this.run?.halt();
  }

  close(completed: boolean): void {
    this.closedAt = this.time;
    this.completed = completed;
    this.run = undefined;
    this.resolve?.(completed);
  }
}
