import { EPSILON } from "../../math/time.js";
import type { Fields } from "../../model/actor.js";
import { badArgument } from "../../model/fault.js";
import { LIMITS } from "../../model/limits.js";
import type { TimedInput } from "../../model/machine.js";
import type { Project } from "../../model/project.js";
import { type LayeredAnimator, plainAnimator } from "../../play/animator/animator.js";
import type { Animator, AnimatorOptions } from "../../play/animator/types.js";
import { checkpointOf } from "./checkpoint.js";

/** A checkpoint is taken after this many inputs, or this many seconds in which something happened. */
const INPUTS_APART = 32;
const SECONDS_APART = 5;
const MOST_CHECKPOINTS = 2000;

interface Checkpoint {
  time: number;
  given: number;
  logLengths: number[];
  restore(): void;
}

/** An input that the project no longer takes, such as a signal that has been renamed. */
export interface SkippedInput {
  input: TimedInput;
  reason: string;
}

function give(animator: Animator, input: TimedInput): void {
  if ("send" in input) animator.send(input.send);
  else if ("set" in input) animator.set(input.set, input.value);
  else if ("play" in input) animator.play(input.play, input);
  else if ("queue" in input) animator.queue(input.queue, input);
  else animator.clear(input.clear, input);
}

/** One animator on its way through a sorted list of inputs. It goes back by way of checkpoints. */
export class Pass {
  readonly animator: LayeredAnimator<Fields>;
  readonly skipped: SkippedInput[] = [];
  private given = 0;
  private readonly checkpoints: Checkpoint[] = [];
  private readonly logs: unknown[][];

  /** `log` is what the options' handlers add to. */
  constructor(
    project: Project,
    private readonly inputs: readonly TimedInput[],
    options: AnimatorOptions,
    log: unknown[] = [],
  ) {
    this.animator = plainAnimator(project, options);
    this.logs = [log, this.skipped];
    // The start is before the inputs of time 0, and before any step.
    this.remember(-Infinity);
  }

  private remember(time: number): void {
    const logLengths = this.logs.map(({ length }) => length);
    this.checkpoints.push({ time, given: this.given, logLengths, restore: checkpointOf(this.animator) });
  }

  private restore({ given, logLengths, restore }: Checkpoint): void {
    restore();
    this.given = given;
    for (const [index, log] of this.logs.entries()) log.length = logLengths[index]!;
  }

  /** Call when the inputs from this time on have changed. */
  forget(time: number): void {
    const { checkpoints } = this;
    while (checkpoints.at(-1)!.time >= time - EPSILON) checkpoints.pop();
    if (this.animator.time >= time - EPSILON) this.restore(checkpoints.at(-1)!);
  }

  /** Goes to a time, in either direction. Going forward it skips to the last checkpoint, so its log has gaps. */
  seek(time: number): void {
    const checkpoint = this.checkpoints.findLast((each) => each.time <= time) ?? this.checkpoints[0]!;
    if (Math.max(0, time) < this.animator.time || checkpoint.time > this.animator.time) this.restore(checkpoint);
    this.reach(time);
  }

  /** Goes on to a time, unless it is past it. */
  reach(wanted: number): void {
    const { animator, inputs } = this;
    if (!(typeof wanted === "number" && wanted <= LIMITS.magnitude))
      badArgument("time", "a finite number of seconds", wanted);
    const time = Math.max(wanted, animator.time);
    for (let input = inputs[this.given]; input && input.time <= time + EPSILON; input = inputs[++this.given]) {
      // Inputs of one time are calls with no step between them.
      if (input.time > animator.time + EPSILON) this.playUntil(input.time);
      try {
        give(animator, input);
      } catch (error) {
        this.skipped.push({ input, reason: (error as Error).message });
      }
    }
    this.playUntil(Math.max(time, animator.time));
  }

  private playUntil(time: number): void {
    const { animator, checkpoints } = this;
    for (let last = checkpoints.at(-1)!; checkpoints.length < MOST_CHECKPOINTS; last = checkpoints.at(-1)!) {
      const isDue = this.given >= last.given + INPUTS_APART;
      const stop = Math.max(animator.time, isDue ? 0 : Math.max(animator.due, Math.max(0, last.time) + SECONDS_APART));
      if (stop >= time - EPSILON) break;
      animator.playUntil(stop);
      this.remember(stop);
    }
    animator.playUntil(time);
  }
}
