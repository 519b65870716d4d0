import { checking } from "../../format/check.js";
import { checkInputs } from "../../format/check-takes.js";
import { EPSILON } from "../../math/time.js";
import type { Fields } from "../../model/actor.js";
import { badArgument } from "../../model/fault.js";
import { LIMITS } from "../../model/limits.js";
import type { TimedInput } from "../../model/machine.js";
import type { FullPose } from "../../model/pose.js";
import type { Params, Project } from "../../model/project.js";
import { type LayeredAnimator, plainAnimator } from "../../play/animator/animator.js";
import { ParamNames } from "../../play/animator/params.js";
import type { Animator, AnimatorEvent, AnimatorOptions, LayerStatus, Switch } from "../../play/animator/types.js";

export type ReplayOptions = Pick<AnimatorOptions, "targets" | "params" | "seed">;

/** An input that the project no longer takes, such as a signal that has been renamed. */
export interface SkippedInput {
  input: TimedInput;
  reason: string;
}

/** An animator with all its inputs known, which can therefore be sought. */
export interface Replay {
  readonly time: number;
  /** Shows any time, in any order, with the inputs of that very time applied. */
  seek(time: number): void;
  pose(id: string): FullPose;
  /** What each layer is doing at `time`, the lowest first. */
  layers(): LayerStatus[];
  /** Every switch up to a time, which is `time` if left out. */
  switches(until?: number): Switch[];
  /** The events after `from` and up to `to`. A `from` below 0 takes in those at 0. */
  events(from: number, to: number): AnimatorEvent[];
  readonly skipped: readonly SkippedInput[];
}

/** Every parameter that an animator takes, with its first clip's default, or else with 0 or an empty text. */
export function animatorParams(project: Project): Params {
  const { types, defaults } = new ParamNames(project);
  return Object.fromEntries([...types].map(([name, type]) => [name, defaults[name] ?? (type.has("number") ? 0 : "")]));
}

function give(animator: Animator, input: TimedInput): void {
  if ("send" in input) animator.send(input.send);
  else if ("set" in input) animator.set(input.set, input.value);
  else if ("play" in input) animator.play(input.play, input);
  else if ("queue" in input) animator.queue(input.queue, input);
  else animator.clear(input.clear, input);
}

/** One pass through the inputs, forwards only. */
class Pass {
  readonly animator: LayeredAnimator<Fields>;
  private given = 0;

  constructor(
    project: Project,
    private readonly inputs: readonly TimedInput[],
    options: AnimatorOptions,
    private readonly onRefusal?: (input: TimedInput, error: Error) => void,
  ) {
    this.animator = plainAnimator(project, options);
  }

  goTo(time: number): void {
    const { animator, inputs } = this;
    if (!(typeof time === "number" && time <= LIMITS.magnitude))
      badArgument("time", "a finite number of seconds", time);
    for (let input = inputs[this.given]; input && input.time <= time + EPSILON; input = inputs[++this.given]) {
      // Inputs of one time are calls with no step between them.
      if (input.time > animator.time + EPSILON) animator.playUntil(input.time);
      try {
        give(animator, input);
      } catch (error) {
        this.onRefusal?.(input, error as Error);
      }
    }
    animator.playUntil(Math.max(time, animator.time));
  }
}

/**
 * Replays timed inputs on an animator. A seek back starts over, and goes from one switch to the next, so it costs as
 * much as the switches before it and nothing for the time between them.
 * @throws {FormatError} for an input of the wrong shape.
 */
export function replay(project: Project, given: readonly TimedInput[], options: ReplayOptions = {}): Replay {
  const holder = { inputs: given };
  checking(holder, () => checkInputs(given, holder, "inputs", { kind: checkInputs }));
  const inputs = [...given].sort((one, other) => one.time - other.time);
  const names = new ParamNames(project);
  const params = Object.fromEntries(Object.entries(options.params ?? {}).filter((entry) => names.takes(...entry)));
  const unseen = { params, ...(options.seed !== undefined && { seed: options.seed }) };
  const start = (): Pass => new Pass(project, inputs, { ...options, params });
  let shown = start();
  shown.goTo(0);

  const switches: Switch[] = [];
  const events: AnimatorEvent[] = [];
  const skipped: SkippedInput[] = [];
  // These passes leave the targets alone, and go only as far as they are asked to.
  const switching = new Pass(
    project,
    inputs,
    { ...unseen, onSwitch: (change) => switches.push(change) },
    (input, error) => skipped.push({ input, reason: error.message }),
  );
  let firing: Pass | undefined;

  return {
    get time() {
      return shown.animator.time;
    },
    seek(time) {
      if (Math.max(0, time) < shown.animator.time) {
        shown.animator.revert();
        shown = start();
      }
      shown.goTo(time);
    },
    pose: (id) => shown.animator.poses.pose(id),
    layers: () => shown.animator.layers(),
    switches(until = shown.animator.time) {
      switching.goTo(until);
      return switches.filter(({ time }) => time <= until + EPSILON);
    },
    events(from, to) {
      firing ??= new Pass(project, inputs, { ...unseen, onEvent: (event) => events.push(event) });
      firing.goTo(to);
      return events.filter(({ time }) => time > from + EPSILON && time <= to + EPSILON);
    },
    get skipped() {
      switching.goTo(inputs[inputs.length - 1]?.time ?? 0);
      return skipped;
    },
  };
}
