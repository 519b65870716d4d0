import type { Plan } from "../actions/definition.js";
import type { Motion } from "../actions/motion.js";
import { reachOf } from "../math/reach.js";
import { sample } from "../math/sample.js";
import { EPSILON } from "../math/time.js";

export const LEAF = 0;
export const LOOP = 1;
/** A container with an ease. */
export const WARP = 2;
/** ReverseTime. */
export const MIRROR = 3;
/** What is left of an item after RemoveSelf stopped its track. */
export const CUT = 4;

/**
 * A piece of the graph as one property sees it. Sequence, Spawn, Speed and everything that
 * leaves the property alone have been reduced to start times.
 */
export interface Item {
  kind: number;
  /** From the start of the item around it, or of that item's lap. */
  start: number;
  length: number;
  /** Its place in graph order. */
  order: number;
  plan: Plan;
  /** The track that it came from, by index. */
  track: number;
  motion: Motion | undefined;
  /** It is still running when an ease around it goes below 0, or past 1. */
  undershoots: boolean;
  overshoots: boolean;
  items: Item[];
  period: number;
  laps: number;
  /** Where the program holds it on its own, once something has needed that. */
  address: number;
}

const NONE: Item[] = [];

export function newItem(
  kind: number,
  start: number,
  plan: Plan,
  order: number,
  track: number,
  undershoots = false,
  overshoots = false,
): Item {
  const { length } = plan;
  return {
    kind,
    start,
    length,
    order,
    plan,
    track,
    motion: undefined,
    undershoots,
    overshoots,
    items: NONE,
    period: kind === LOOP ? plan.period : length,
    laps: kind === LOOP ? plan.laps : 1,
    address: -1,
  };
}

export const endOf = (item: Item): number => item.start + item.length;

export const latestEnd = (items: Item[]): number => items.reduce((end, item) => Math.max(end, endOf(item)), 0);

export function everyLeaf(item: Item, test: (motion: Motion) => unknown): boolean {
  return item.motion ? !!test(item.motion) : item.items.every((inner) => everyLeaf(inner, test));
}

/** Turns `sample.time` from the time of a WARP into the time of the items inside it. */
export function warpTime({ length, plan: { ease } }: Item): void {
  const { time } = sample;
  if (time <= EPSILON) sample.time = 0;
  else if (time >= length - EPSILON) sample.time = length;
  else {
    sample.u = time / length;
    ease!(sample);
    sample.time = sample.u * length;
    // A flat ease comes within EPSILON of its end long before it is there.
    const early = Math.abs(sample.time - length) < 2 * EPSILON && time < reachOf(ease!).full * length - EPSILON;
    if (early) sample.time = length - 2 * EPSILON;
  }
}
