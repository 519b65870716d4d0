import { badArgument } from "../model/fault.js";
import type { ActionHandle } from "./run.js";

export interface Controls {
  time(): number;
  speedChanged(): void;
  stop(): void;
}

export function checkedSpeed(speed: number): number {
  if (!Number.isFinite(speed) || speed < 0) badArgument("speed", "a finite number, 0 or more", speed);
  return speed;
}

/** What a game keeps of a running action. Once closed, it refers to nothing of the game's. */
export class Handle implements ActionHandle {
  private controls: Controls | undefined;
  private closedAt = 0;
  private completed = false;
  private promise: Promise<boolean> | undefined;
  private resolve: ((completed: boolean) => void) | undefined;

  constructor(
    readonly tag: string | number | undefined,
    readonly duration: number,
    private factor: number,
    controls: Controls,
  ) {
    this.controls = controls;
  }

  get time(): number {
    return this.controls?.time() ?? this.closedAt;
  }

  get done(): boolean {
    return !this.controls;
  }

  get speed(): number {
    return this.factor;
  }

  set speed(speed: number) {
    this.factor = checkedSpeed(speed);
    this.controls?.speedChanged();
  }

  get finished(): Promise<boolean> {
    this.promise ??= new Promise((resolve) => {
      if (this.done) resolve(this.completed);
      else this.resolve = resolve;
    });
    return this.promise;
  }

  stop(): void {
    this.controls?.stop();
  }

  close(completed: boolean): void {
    this.closedAt = this.time;
    this.completed = completed;
    this.controls = undefined;
    this.resolve?.(completed);
  }
}
