import { director, System } from "cc";
import { EngineClock } from "../engine-clock.js";

let system: System | undefined;

function update(seconds: number): void {
  clock.span = seconds;
  clock.frame();
}

/**
 * A system of the director, as Creator's tweens are: only those are given the time that the game passed to
 * `director.tick`. It runs after all the others and is never taken out, since either would shift the director's list
 * while the director goes through it.
 */
export const clock: EngineClock = new EngineClock(() => {
  if (!system) director.registerSystem("actionline", (system = new System()), System.Priority.LOW - 1);
  system.update = update;
  return () => {
    system!.update = System.prototype.update;
  };
});
