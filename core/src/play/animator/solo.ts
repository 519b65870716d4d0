import { EPSILON, type Stopwatch } from "../../math/time.js";
import { LIMITS } from "../../model/limits.js";
import { X, Y } from "../../model/properties.js";
import type { Binding } from "../binding.js";
import type { Instance } from "../instance.js";
import type { Layer } from "./layer.js";
import { budget, ENTRY, GAP, KIND, LEVEL, limited, OWN, SOURCE } from "./layer-clip.js";
import { MARGIN, type Poses, point, type ReadPosition } from "./poses.js";

/** The one layer that shows anything, if all that it shows is its clip and that clip's gaps. */
function loneLayer<Target>(stack: readonly Layer<Target>[]): Layer<Target> | undefined {
  let only: Layer<Target> | undefined;
  for (let index = 0; index < stack.length; index++) {
    const layer = stack[index]!;
    if (!layer.clip && !layer.mix) continue;
    if (only || !layer.clip || layer.isAdditive || layer.leftoverEnd) return undefined;
    only = layer;
  }
  return only;
}

/** An update leaves a value that stands still as it is, so it must find the clip's own there. */
function removeGaps(entries: number[], buffer: number[]): void {
  for (let at = 0; at < entries.length; at += ENTRY) buffer[entries[at + SOURCE]! | 0] = entries[at + OWN]!;
}

/**
 * Most of the time an animator shows one clip, and at most the gaps of a mix. That clip then writes to the objects as a
 * player's does. What it takes is copied here, because thousands of animators wait mostly for memory.
 */
export class Solo<Target> {
  instance: Instance<Target> | undefined = undefined;
  /** The object of a clip that has a single row. `pose` and `driven` are that row's. */
  target: Target | undefined = undefined;
  private pose = 0;
  private driven = 0;
  /** The clip's entries, while its buffer has their gaps added. */
  private mixing: number[] | undefined = undefined;
  private start = 0.5;
  private period = 0.5;
  private length = 0.5;
  private layer: Layer<Target> | undefined = undefined;

  constructor(
    private readonly stopwatch: Stopwatch,
    private readonly binding: Binding<Target>,
    private readonly readPosition: ReadPosition<Target>,
  ) {}

  /** Takes over and shows the stopwatch's time. False if the layers do not allow it. */
  takeOver(stack: readonly Layer<Target>[], poses: Poses<Target>): boolean {
    this.leave();
    const layer = poses.hasReleased ? undefined : loneLayer(stack);
    if (!layer) return false;
    const clip = layer.clip!;
    poses.isWritten = false;
    budget.left = LIMITS.overlapSteps;
    layer.evaluate(clip);
    this.layer = layer;
    this.instance = clip.instance;
    const { rows, targets } = clip.instance;
    if (rows.length === 1) {
      this.target = targets[0];
      this.pose = rows[0]!.pose;
      this.driven = rows[0]!.driven;
    }
    this.mixing = clip.entries;
    this.start = layer.start;
    this.period = clip.period;
    this.length = clip.length;
    this.addGaps(clip.entries, clip.instance.buffer);
    try {
      this.binding.write(clip.instance);
    } catch (error) {
      // The objects may not hold what the buffer does, which the next frame would take for the game's doing.
      this.leave();
      throw error;
    }
    poses.isWritten = true;
    return true;
  }

  /** Hands back, and brings the mixed pose up to what the objects were last given. */
  leave(): void {
    const { instance, mixing } = this;
    if (!instance) return;
    if (mixing) removeGaps(mixing, instance.buffer);
    this.layer!.recall();
    this.instance = this.target = this.layer = this.mixing = undefined;
  }

  /** Shows the stopwatch's time. False if it has not taken over, or if the game has moved an object. */
  show(): boolean {
    const { instance, target, period, mixing } = this;
    if (instance === undefined) return false;
    const { buffer } = instance;
    if (target === undefined ? this.hasAnyMoved(instance) : this.hasMoved(target, buffer, this.pose, this.driven))
      return false;
    let time = this.stopwatch.time - this.start;
    if (period) time -= period * Math.floor((time + EPSILON) / period);
    else if (time >= this.length - EPSILON) time = this.length;
    instance.now = time < 0 ? 0 : time;
    budget.left = LIMITS.overlapSteps;
    if (mixing !== undefined) removeGaps(mixing, buffer);
    instance.update();
    if (mixing !== undefined) this.addGaps(mixing, buffer);
    this.binding.write(instance);
    return true;
  }

  /** As `Layer.apply` does, but in the clip's buffer. The binding keeps a level within its range as it writes. */
  private addGaps(entries: number[], buffer: number[]): void {
    const layer = this.layer!;
    layer.advance();
    if (!layer.mix) {
      this.mixing = undefined;
      return;
    }
    const { weight } = layer;
    for (let at = 0; at < entries.length; at += ENTRY) {
      const source = entries[at + SOURCE]! | 0;
      let value = (entries[at + OWN] = buffer[source]!);
      const kind = entries[at + KIND]! | 0;
      if (kind >= LEVEL) value = limited(kind, value);
      buffer[source] = value + entries[at + GAP]! * weight;
    }
  }

  private hasAnyMoved({ rows, targets, buffer }: Instance<Target>): boolean {
    for (let index = 0; index < rows.length; index++) {
      const { pose, driven } = rows[index]!;
      const target = targets[index];
      if (target !== undefined && this.hasMoved(target, buffer, pose, driven)) return true;
    }
    return false;
  }

  private hasMoved(target: Target, buffer: number[], pose: number, driven: number): boolean {
    if (!(driven & ((1 << X) | (1 << Y)))) return false;
    this.readPosition(target, point);
    if (driven & (1 << X) && Math.abs(point[X]! - buffer[pose + X]!) > MARGIN) return true;
    return !!(driven & (1 << Y)) && Math.abs(point[Y]! - buffer[pose + Y]!) > MARGIN;
  }
}
