import { EPSILON } from "../../math/time.js";
import type { Actor } from "../../model/actor.js";
import type { Project } from "../../model/project.js";
import { type Property, X, Y } from "../../model/properties.js";
import { place } from "../copies/copy.js";
import { Particles, type ParticlesHost } from "../copies/particles.js";
import type { Layer } from "./layer.js";
import { budget, CELL, ENTRY, GAP, type LayerClip } from "./layer-clip.js";
import { type Poses, REST } from "./poses.js";

/** Tells an animator's particles where its layers had a node at a time since the last switch. */
export class AnimatorHost<Target> implements ParticlesHost {
  readonly project: Project;
  readonly budget = budget;
  readonly particles: Particles = new Particles(this);
  /** By node: the cell of its x in the mixed pose. */
  private readonly cells = new Map<string, number>();
  /** The argument and the result of `applyLayer`. */
  private value = 0.5;

  constructor(private readonly animator: { readonly poses: Poses<Target>; readonly stack: readonly Layer<Target>[] }) {
    this.project = animator.poses.project;
  }

  /** Call as a clip starts. The rest pose of the nodes that emit then follows the game's objects. */
  watch({ compiled, poseRows }: LayerClip<Target>): void {
    const { poses } = this.animator;
    for (const { item } of compiled.emitters) {
      const row = poseRows[compiled.rowsById.get(item.actor.id)!]!;
      poses.use(row, "y");
      this.cells.set(item.actor.id, poses.use(row, "x"));
    }
  }

  restOf(actor: Actor, property: Property): unknown {
    return this.animator.poses.restOf(actor, property);
  }

  locate(actor: Actor): void {
    const { poses, stack } = this.animator;
    for (let axis = X; axis <= Y; axis++) {
      const cell = this.cells.get(actor.id)! + axis;
      this.value = poses.buffer[cell + REST]!;
      for (let index = 0; index < stack.length; index++) this.applyLayer(stack[index]!, actor, axis, cell);
      if (axis) place.y = this.value;
      else place.x = this.value;
    }
  }

  /** What `Layer.blend` does to one axis, at the time of a birth. */
  private applyLayer(layer: Layer<Target>, actor: Actor, axis: number, cell: number): void {
    const { clip, mix, leftovers, isAdditive } = layer;
    const rest = this.animator.poses.buffer[cell + REST]!;
    const elapsed = Math.max(0, this.particles.lapStart + place.time - layer.start);
    const channel = clip ? clip.instance.channelOf(actor, axis ? "y" : "x") : -1;
    let own = isAdditive ? rest : this.value;
    let gap = 0;
    if (clip && channel >= 0) {
      const { instance, period, length } = clip;
      instance.time = period
        ? Math.max(0, elapsed - period * Math.floor((elapsed + EPSILON) / period))
        : Math.min(elapsed, length);
      instance.evaluateAtTime(channel);
      own = instance.value;
      gap = clip.entries[channel * ENTRY + GAP]!;
    } else
      for (let at = 0; at < layer.leftoverEnd; at += ENTRY)
        if (leftovers[at + CELL] === cell) gap = leftovers[at + GAP]!;
    if (elapsed < mix - EPSILON) own += gap * (0.5 + 0.5 * Math.cos((Math.PI * elapsed) / mix));
    this.value = isAdditive ? this.value + (own - rest) : own;
  }
}
