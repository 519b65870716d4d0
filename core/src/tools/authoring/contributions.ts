import { decode, propertyOf } from "../../model/properties.js";
import type { LayeredAnimator } from "../../play/animator/animator.js";
import { CELL, ENTRY, GAP, SOURCE } from "../../play/animator/layer-clip.js";

/** What one layer does to one property. */
export interface Contribution {
  layer: string;
  /** What the layers below it, or the rest pose, give. */
  below: unknown;
  /** What its clip shows. Undefined if only an earlier clip drove the property. */
  clipValue: unknown;
  /** What the mix under way still adds. */
  gap: number;
  /** The value with this layer applied. */
  result: unknown;
}

/** For each layer that has a say in a property now, the lowest first. It leaves the mixed pose as it was. */
export function contributionsTo<Target>(animator: LayeredAnimator<Target>, id: string, name: string): Contribution[] {
  const { poses, stack, project } = animator;
  const property = propertyOf(name, project.version);
  const cell = poses.use(poses.rowOf(poses.actorOf(id)), name);
  const mixed = (count: number): unknown => {
    animator.mixBelow(stack[count]);
    return decode(property, poses.buffer[cell]!, poses.strings);
  };
  const found = stack.flatMap((layer, index) => {
    const entries = [...(layer.clip?.entries ?? []), ...layer.leftovers.slice(0, layer.leftoverEnd)];
    let at = 0;
    while (at < entries.length && entries[at + CELL] !== cell) at += ENTRY;
    if (at === entries.length) return [];
    const [below, result] = [mixed(index), mixed(index + 1)];
    const source = entries[at + SOURCE]!;
    const instance = source < 0 ? undefined : layer.clip!.instance;
    const clipValue = instance && decode(property, instance.buffer[source]!, instance.strings);
    return { layer: layer.name, below, clipValue, gap: entries[at + GAP]! * layer.weight + 0, result };
  });
  animator.playUntil(animator.time);
  return found;
}
