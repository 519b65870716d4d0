import { EPSILON, type Stopwatch } from "../../math/time.js";
import { LIMITS } from "../../model/limits.js";
import { X, Y } from "../../model/properties.js";
import type { Binding } from "../binding.js";
import type { Instance } from "../instance.js";
import type { Layer } from "./layer.js";
import { budget } from "./layer-clip.js";
import { MARGIN, point, type ReadPosition } from "./poses.js";

/**
 * Most of the time an animator shows one clip with nothing mixed in. That clip then writes to the objects as a
 * player's does. What it takes is copied here, because thousands of animators wait mostly for memory.
 */
export class Solo<Target> {
  instance: Instance<Target> | undefined = undefined;
  private start = 0.5;
  private period = 0.5;
  private length = 0.5;
  private layer: Layer<Target> | undefined = undefined;

  constructor(
    private readonly stopwatch: Stopwatch,
    private readonly binding: Binding<Target>,
    private readonly readPosition: ReadPosition<Target>,
  ) {}

  /** Takes over if the layers, which have just been shown, allow it. */
  offer(stack: readonly Layer<Target>[]): void {
    let only: Layer<Target> | undefined;
    for (let index = 0; index < stack.length; index++) {
      const layer = stack[index]!;
      if (layer.mix || (layer.clip && (only || layer.isAdditive))) return;
      if (layer.clip) only = layer;
    }
    if (!only) return;
    const { instance, period, length } = only.clip!;
    this.layer = only;
    this.instance = instance;
    this.start = only.start;
    this.period = period;
    this.length = length;
  }

  /** Hands back, and brings the mixed pose up to what the objects were last given. */
  leave(): void {
    if (!this.instance) return;
    this.layer!.recall();
    this.instance = this.layer = undefined;
  }

  /** Shows the stopwatch's time. False if it has not taken over, or if the game has moved an object. */
  show(): boolean {
    const { instance, period } = this;
    if (instance === undefined || this.hasBeenMoved(instance)) return false;
    let time = this.stopwatch.time - this.start;
    if (period) time -= period * Math.floor((time + EPSILON) / period);
    else if (time >= this.length - EPSILON) time = this.length;
    instance.now = time < 0 ? 0 : time;
    budget.left = LIMITS.overlapSteps;
    instance.update();
    this.binding.write(instance);
    return true;
  }

  private hasBeenMoved({ rows, targets, buffer }: Instance<Target>): boolean {
    for (let index = 0; index < rows.length; index++) {
      const { driven, pose } = rows[index]!;
      const target = targets[index];
      if (!(driven & ((1 << X) | (1 << Y))) || target === undefined) continue;
      this.readPosition(target, point);
      if (driven & (1 << X) && Math.abs(point[X]! - buffer[pose + X]!) > MARGIN) return true;
      if (driven & (1 << Y) && Math.abs(point[Y]! - buffer[pose + Y]!) > MARGIN) return true;
    }
    return false;
  }
}
