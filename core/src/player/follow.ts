import { clamp } from "../math/time.js";
import type { Actor } from "../model/actor.js";
import { spend } from "./budget.js";
import type { Item } from "./item.js";
import type { Lane, Lanes } from "./lanes.js";

/** A Follow of a node that itself follows one, and so on. A ring is always deeper than this. */
const LONGEST_CHAIN = 8;

function endsSomewhere(lanes: Lanes, lane: Lane | undefined, depth: number): boolean {
  return !lane?.items.some(({ motion }) => {
    if (!motion?.follows) return false;
    spend(1);
    const followed = lanes.byActor.get(motion.follows.actor)?.get(lane.field);
    return depth === LONGEST_CHAIN || !endsSomewhere(lanes, followed, depth + 1);
  });
}

/**
 * The lane's items with each Follow connected to its target. One that stops leaves the node where it is.
 * `stopOf` gives the time at which a Follow stops.
 */
export function connectFollows(
  lanes: Lanes,
  lane: Lane,
  positions: { numberAt(actor: Actor, field: string, time: number): number },
  stopOf: (item: Item, followed: Actor) => number,
): Item[] {
  const { field, items } = lane;
  if (!items.some((item) => item.motion?.follows)) return items;
  const sound = endsSomewhere(lanes, lane, 0);
  return items.flatMap((item) => {
    const { motion, start } = item;
    if (!motion?.follows) return item;
    const { actor, centre, low, high } = motion.follows;
    const stop = stopOf(item, actor);
    if (!sound || stop < start) return [];
    const at = (time: number): number => {
      spend(1);
      return clamp(centre - positions.numberAt(actor, field, time), low, high);
    };
    const following: Item = {
      ...item,
      length: stop - start,
      motion: {
        ...motion,
        curve: (s) => {
          s.value = at(start + s.time);
        },
      },
    };
    if (stop === Infinity) return following;
    const curve: typeof motion.curve = (s) => {
      s.value = at(stop);
    };
    return [following, { ...item, start: stop, length: 0, motion: { gain: 0, shift: 0, wraps: true, curve } }];
  });
}
