import { checking } from "../../format/check.js";
import { checkInputs } from "../../format/check-takes.js";
import { EPSILON } from "../../math/time.js";
import type { CopyBatch, CopyPose } from "../../model/copies.js";
import type { TimedInput } from "../../model/machine.js";
import type { FullPose } from "../../model/pose.js";
import type { Params, Project } from "../../model/project.js";
import type { TextOptions, Wording } from "../../model/wording.js";
import { ParamNames } from "../../play/animator/params.js";
import type { AnimatorEvent, AnimatorOptions, LayerStatus, Switch } from "../../play/animator/types.js";
import { wordingOf } from "../../play/texts.js";
import { type Contribution, contributionsTo } from "./contributions.js";
import { Pass, type SkippedInput } from "./pass.js";

export type ReplayOptions = Pick<AnimatorOptions, "targets" | "params" | "seed" | "screen" | keyof TextOptions>;

/** An animator with all its inputs known, which can therefore be sought. Only `seek` and `add` change the targets. */
export interface Replay {
  readonly time: number;
  /** Shows any time, in any order, with the inputs of that very time applied. */
  seek(time: number): void;
  /** Adds an input, after those of its time that it has. */
  add(input: TimedInput): void;
  pose(id: string): FullPose;
  /** What a text node says at `time`. */
  text(id: string): string;
  copies(id: string): CopyPose[];
  copyBatches(): readonly CopyBatch[];
  /** For drawing the texts. It follows each seek. */
  readonly wording: Wording;
  /** What each layer is doing at `time`, the lowest first. */
  layers(): LayerStatus[];
  /** What each layer does to a property at `time`. */
  contributions(id: string, property: string): Contribution[];
  /** Every switch up to a time, which is `time` if left out. */
  switches(until?: number): Switch[];
  /** The events from `from` on and before `to`. */
  events(from: number, to: number): AnimatorEvent[];
  readonly skipped: readonly SkippedInput[];
}

/** Every parameter that an animator takes, with its first clip's default, or else with 0 or an empty text. */
export function animatorParams(project: Project): Params {
  const { types, defaults } = new ParamNames(project);
  return Object.fromEntries([...types].map(([name, type]) => [name, defaults[name] ?? (type.has("number") ? 0 : "")]));
}

/** @throws {FormatError} for an input of the wrong shape. */
function checkedInputs(inputs: unknown): TimedInput[] {
  const holder = { inputs };
  checking(holder, () => checkInputs(inputs, holder, "inputs", { kind: checkInputs }));
  return inputs as TimedInput[];
}

/**
 * Replays timed inputs on an animator. A seek goes on from the nearest checkpoint, from one switch to the next.
 * @throws {FormatError} for an input of the wrong shape.
 */
export function replay(project: Project, given: readonly TimedInput[], options: ReplayOptions = {}): Replay {
  const inputs = [...checkedInputs(given)].sort((one, other) => one.time - other.time);
  const names = new ParamNames(project);
  const params = Object.fromEntries(Object.entries(options.params ?? {}).filter((entry) => names.takes(...entry)));
  const shown = new Pass(project, inputs, { ...options, params });
  const { animator } = shown;
  shown.seek(0);

  // These passes leave the targets alone, and go only as far as they are asked to.
  const unseen = { ...options, params, targets: {} };
  const switches: Switch[] = [];
  const events: AnimatorEvent[] = [];
  let switching: Pass | undefined;
  let firing: Pass | undefined;
  const switchesUntil = (time: number): Pass => {
    switching ??= new Pass(project, inputs, { ...unseen, onSwitch: (change) => switches.push(change) }, switches);
    switching.reach(time);
    return switching;
  };

  return {
    get time() {
      return animator.time;
    },
    seek: (time) => shown.seek(time),
    add(input) {
      const { time } = animator;
      checkedInputs([input]);
      inputs.splice(inputs.findLastIndex((each) => each.time <= input.time) + 1, 0, input);
      for (const pass of [shown, switching, firing]) pass?.forget(input.time);
      shown.seek(time);
    },
    pose: (id) => animator.pose(id),
    wording: wordingOf(animator.poses.binding, project),
    text: (id) => animator.text(id),
    copies: (id) => animator.copies(id),
    copyBatches: () => animator.copyBatches(),
    layers: () => animator.layers(),
    contributions: (id, property) => contributionsTo(animator, id, property),
    switches(until = animator.time) {
      switchesUntil(until);
      return switches.filter(({ time }) => time <= until + EPSILON);
    },
    events(from, to) {
      firing ??= new Pass(project, inputs, { ...unseen, onEvent: (event) => events.push(event) }, events);
      firing.reach(to);
      return events.filter(({ time }) => time >= from - EPSILON && time < to - EPSILON);
    },
    get skipped() {
      return [...switchesUntil(inputs.at(-1)?.time ?? 0).skipped];
    },
  };
}
