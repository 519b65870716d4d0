import type {
  AnimatorEvent,
  CopyBatch,
  FullPose,
  LayerStatus,
  Project,
  Screen,
  Switch,
  Take,
  TimedInput,
} from "@actionline/core";
import { type Contribution, type Replay, replay } from "@actionline/core/authoring";
import { newPose } from "@actionline/core/scene";
import { messageOf } from "../edits/message";
import { nodeIndex } from "../edits/nodes/node-tree";
import { playOptionsOf } from "../edits/texts/text-options";

export const posesAtRest = ({ nodes }: Project): Map<string, FullPose> =>
  new Map([...nodeIndex(nodes)].map(([id, { node }]) => [id, newPose(node)]));

/** Each seek of it writes into `poses`. */
export const replayOf = (
  project: Project,
  { inputs, params = {} }: Take,
  poses?: Map<string, FullPose>,
  screen?: Screen,
): Replay =>
  replay(project, inputs, { params, ...playOptionsOf(project), screen, targets: Object.fromEntries(poses ?? []) });

/** Plays a take on the stage. Past one of the runtime's limits it stands still, and `failure` says why. */
export class TakePlayer {
  readonly poses: Map<string, FullPose>;
  failure: string | undefined;
  private replay: Replay | undefined;

  constructor(
    readonly project: Project,
    private take: Take,
    readonly screen?: Screen,
  ) {
    this.poses = posesAtRest(project);
    try {
      this.replay = replayOf(project, take, this.poses, screen);
    } catch (error) {
      this.failure = messageOf(error);
    }
  }

  private ask<Answer>(question: (replay: Replay) => Answer): Answer | undefined {
    try {
      return this.replay && question(this.replay);
    } catch (error) {
      this.replay = undefined;
      this.failure = messageOf(error);
      return undefined;
    }
  }

  /** True if it now plays `take`: that is the one it had, or has only more marks at its end, as in a recording. */
  follow(take: Take): boolean {
    const { inputs, params } = this.take;
    if (take.params !== params) return false;
    if (take.inputs === inputs) return true;
    if (inputs.some((input, index) => input !== take.inputs[index])) return false;
    for (const input of take.inputs.slice(inputs.length)) this.ask((each) => each.add(input));
    this.take = take;
    return true;
  }

  get wording(): Replay["wording"] | undefined {
    return this.replay?.wording;
  }

  seek(time: number): void {
    this.ask((each) => each.seek(time));
  }

  copyBatches(): readonly CopyBatch[] {
    return this.ask((each) => each.copyBatches()) ?? [];
  }

  layers(): LayerStatus[] {
    return this.ask((each) => each.layers()) ?? [];
  }

  contributions(node: string, property: string): Contribution[] {
    return this.ask((each) => each.contributions(node, property)) ?? [];
  }

  switches(until: number): Switch[] {
    return this.ask((each) => each.switches(until)) ?? [];
  }

  /** Those from `from` on and before `to`. */
  events(from: number, to: number): AnimatorEvent[] {
    return this.ask((each) => each.events(from, to)) ?? [];
  }

  /** Why each of the marks that the project no longer takes is passed over. */
  skipped(): Map<TimedInput, string> {
    return new Map(this.ask((each) => each.skipped)?.map(({ input, reason }) => [input, reason]));
  }
}
