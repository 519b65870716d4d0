import type { Actor } from "../model/actor.js";
import { type CompiledClip, rowOf } from "./compiled-clip.js";
import type { Item } from "./item.js";
import type { Lane, Lanes } from "./lanes.js";

/** A Follow of a node that itself follows one, and so on. A ring is always longer than this. */
const LONGEST_CHAIN = 8;

/** The lanes whose Follows do nothing, since they lead into a ring or down too long a chain. */
export function endlessChains({ byActor }: Lanes): Lane[] {
  let chains = [...byActor.values()].flatMap((byName) => [...byName.values()]);
  // Each round keeps the lanes that follow one which the round before kept.
  for (let links = 0; links <= LONGEST_CHAIN; links++) {
    const longer = new Set<Lane | undefined>(chains);
    chains = chains.filter(({ items, property }) =>
      items.some(
        ({ motion }) => motion?.follows && (!links || longer.has(byActor.get(motion.follows)?.get(property.name))),
      ),
    );
  }
  return chains;
}

/**
 * Items with each Follow connected to its target's row. One that stops leaves the node where it is.
 * `stopOf` gives the time at which a Follow stops.
 */
export function connectFollows(
  clip: CompiledClip,
  items: Item[],
  stopOf: (item: Item, followed: Actor) => number,
): Item[] {
  return items.flatMap((item) => {
    const { motion, start } = item;
    if (!motion?.follows) return item;
    const stop = stopOf(item, motion.follows);
    if (stop < start) return [];
    const numbersFrom = (time: number): number[] => [
      ...motion.numbers,
      time,
      rowOf(clip, motion.follows!),
      motion.property.index,
    ];
    const following = { ...item, length: stop - start, motion: { ...motion, numbers: numbersFrom(start) } };
    if (stop === Infinity) return following;
    const stays = { ...motion, gain: 0, follows: undefined, numbers: numbersFrom(stop) };
    return [following, { ...item, start: stop, length: 0, motion: stays }];
  });
}
