import type { CopyBatch, CopyPose } from "../model/copies.js";
import { refuse } from "../model/fault.js";
import type { Layout } from "../model/layout.js";
import type { LayerOptions } from "../model/machine.js";
import type { FullPose } from "../model/pose.js";
import type { Names, StringTable } from "../model/project.js";
import type { SafeArea } from "../model/screen.js";
import type { Cue } from "../play/animator/cue.js";
import type { AnimatorOptions, AnimatorPlay, LayerStatus, SavedAnimator } from "../play/animator/types.js";
import { NO_BATCHES } from "../play/copies/particles.js";
import type { ClockedAnimator, EngineAnimator } from "./clocked-animator.js";

export interface EngineAnimatorOptions<N extends Names = Names>
  extends Omit<AnimatorOptions<N>, "targets" | "lineStarts"> {
  speed?: number;
}

type Running = ClockedAnimator<object, unknown>;

/** Starts an animator on the file as it is now, at a time of its own. */
export type StartAnimator = (options: EngineAnimatorOptions, time: number) => Running;

/** The cue that took over from each, when the file was reloaded. */
const successors = new WeakMap<AnimatorPlay, AnimatorPlay>();

/** A reload replaces a cue, but that is no news to the game that waits for it. */
async function outcomeOf(
  cue: AnimatorPlay,
  ask: (cue: AnimatorPlay) => Promise<boolean>,
  asked = ask(cue),
): Promise<boolean> {
  if (await asked) return true;
  const next = successors.get(cue);
  // A marker may have gone from the file.
  return (
    !!next &&
    Promise.resolve(next)
      .then((each) => outcomeOf(each, ask))
      .catch(() => false)
  );
}

class LastingPlay implements AnimatorPlay {
  private promise: Promise<boolean> | undefined = undefined;

  constructor(private readonly cue: AnimatorPlay) {}

  get finished(): Promise<boolean> {
    return (this.promise ??= outcomeOf(this.cue, ({ finished }) => finished));
  }

  reached(marker: string): Promise<boolean> {
    return outcomeOf(this.cue, (cue) => cue.reached(marker));
  }
}

const cuesOf = ({ stack }: Running): [layer: string, cue: Cue][] =>
  stack.flatMap(({ name, cue, queue }) => (cue ? [cue, ...queue] : queue).map((each): [string, Cue] => [name, each]));

/** What a game holds of an animator. It stays the same when a reload or a reset starts another behind it. */
export class AnimatorHandle implements EngineAnimator {
  private running: Running | undefined = undefined;
  /** Left if a reloaded file could not be played, so that the next one goes on from the same moment. */
  private resume: (() => void) | undefined = undefined;

  constructor(
    private readonly startAnimator: StartAnimator,
    private options: EngineAnimatorOptions,
    private readonly isOfScene = false,
  ) {}

  /** It starts when it is first needed, so a scene that never uses it pays nothing. */
  start(): Running {
    return (this.running ??= this.startAnimator(this.options, 0));
  }

  /** Stops it, so that it starts afresh with the parameters and the speed that it has now. */
  rewind(): void {
    const { running } = this;
    if (!running) return;
    const resume = { params: { ...running.params }, layers: [] };
    this.options = { ...this.options, params: {}, speed: running.speed, resume };
    running.stop();
    this.running = this.resume = undefined;
  }

  /** Gives the objects their rest pose. What it returns goes on from the same moment, with the file as it is then. */
  suspend(): () => void {
    const old = this.running;
    if (!old || old.slot < 0) return this.resume ?? (() => {});
    const [resume, cues, unreported] = [old.save(), cuesOf(old), old.switches?.slice() ?? []];
    old.revert();
    return (this.resume = () => {
      const next = this.startAnimator({ ...this.options, params: {}, speed: old.speed, resume }, old.time);
      this.running = next;
      this.resume = undefined;
      const moved = next.switches?.filter(
        ({ layer, state }) => state !== resume.layers.find(({ name }) => name === layer)?.state,
      );
      next.switches?.splice(0, Infinity, ...unreported, ...moved!);
      const free = cuesOf(next);
      for (const [layer, cue] of cues) {
        const index = free.findIndex(([name, { clip }]) => name === layer && clip?.name === cue.clip?.name);
        if (index >= 0) successors.set(cue, free.splice(index, 1)[0]![1]);
      }
    });
  }

  get time(): number {
    return this.start().time;
  }

  get speed(): number {
    return this.start().speed;
  }

  set speed(speed: number) {
    this.start().speed = speed;
  }

  play(clip: string, options?: LayerOptions): AnimatorPlay {
    return new LastingPlay(this.start().play(clip, options));
  }

  queue(clip: string, options?: LayerOptions): AnimatorPlay {
    return new LastingPlay(this.start().queue(clip, options));
  }

  clear(layer?: string, options?: { mix?: number }): void {
    this.start().clear(layer, options);
  }

  send(signal: string): void {
    this.start().send(signal);
  }

  set(param: string, value: number | string): void {
    this.start().set(param, value);
  }

  resize(width: number, height: number, safeArea?: SafeArea): void {
    if (this.isOfScene) refuse("the animator of a built scene follows the scene: call scene.resize");
    this.start().resize(width, height, safeArea);
    this.options = { ...this.options, screen: { width, height, safeArea } };
  }

  /** For its scene, once that has pinned its objects afresh. */
  layOut(layout: Layout): void {
    this.running?.layOut(layout);
  }

  step(dt: number): void {
    this.start().step(dt);
  }

  pose(id: string): FullPose {
    return this.start().pose(id);
  }

  text(id: string): string {
    return this.start().text(id);
  }

  setLanguage(language: string | undefined, strings?: StringTable): void {
    this.start().setLanguage(language, strings);
  }

  copies(id: string): CopyPose[] {
    return this.start().copies(id);
  }

  /** One that has not started has none, and is not started for it. */
  copyBatches(): readonly CopyBatch[] {
    return this.running ? this.running.copyBatches() : NO_BATCHES;
  }

  state(machine: string): string {
    return this.start().state(machine);
  }

  layers(): LayerStatus[] {
    return this.start().layers();
  }

  save(): SavedAnimator {
    return this.start().save();
  }

  stop(): void {
    this.resume = undefined;
    this.start().stop();
  }

  revert(): void {
    this.start().revert();
  }
}
