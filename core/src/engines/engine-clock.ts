import { Clock, checkedSpeed, type Runner } from "../play/clock.js";
import { sortSiblings } from "./draw-order.js";
import type { Playing } from "./driver.js";
import { reportFault } from "./followers.js";

/** Has the engine call `clock.frame` on each of its frames, until the function that it returns is called. */
export type Listen = (clock: EngineClock) => () => void;

/** The one clock of an engine's application. It listens to the engine only while it has something to play. */
export class EngineClock extends Clock {
  private stopListening: (() => void) | undefined = undefined;

  constructor(private readonly listen: Listen) {
    super();
  }

  override add(runner: Runner): void {
    this.stopListening ??= this.listen(this);
    super.add(runner);
  }

  override remove(runner: Runner): void {
    super.remove(runner);
    this.restIfIdle();
  }

  /** Plays a frame that is `span` long. Throwing would stop the engine's loop, so errors are only reported. */
  frame(): void {
    if (this.isTicking) return;
    if (!(this.span > 0)) this.span = 0;
    this.tick();
    sortSiblings();
    this.restIfIdle();
    if (this.errors.length) for (const error of this.errors.splice(0)) reportFault(error);
  }

  /** The part of the frame that has gone by is played at the old speed. */
  setSpeed(runner: Runner & Playing, speed: number): void {
    checkedSpeed(speed);
    runner.catchUp();
    runner.rate = speed;
    this.schedule(runner);
  }

  stopAll(): void {
    for (const runner of this.runners.slice()) runner?.stop();
  }

  /** Not in the middle of a frame: PixiJS would call a listener that leaves and comes back for that frame again. */
  private restIfIdle(): void {
    if (this.count || this.isTicking) return;
    this.stopListening?.();
    this.stopListening = undefined;
  }
}
