import type { Plan } from "../actions/definition.js";
import type { Motion } from "../actions/motion.js";
import { type Reach, reachOf } from "../math/reach.js";
import type { Curve, Sample } from "../math/sample.js";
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
  ease: Curve | undefined;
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

export function newItem(kind: number, start: number, length: number, order: number, plan: Plan): Item {
  return {
    kind,
    start,
    length,
    order,
    plan,
    track: 0,
    motion: undefined,
    ease: undefined,
    undershoots: false,
    overshoots: false,
    items: NONE,
    period: length,
    laps: 1,
    address: -1,
  };
}

export const endOf = (item: Item): number => item.start + item.length;

export function everyLeaf(item: Item, test: (motion: Motion) => unknown): boolean {
  return item.motion ? !!test(item.motion) : item.items.every((inner) => everyLeaf(inner, test));
}

/** Turns the time of a WARP into the time of the items inside it. */
export function warpClock({ length, ease }: Item): Curve {
  let reach: Reach | undefined;
  return (s: Sample) => {
    const u = s.time / length;
    if (s.time <= EPSILON) s.time = 0;
    else if (s.time >= length - EPSILON) s.time = length;
    else {
      s.u = u;
      ease!(s);
      s.time = s.u * length;
      // A flat ease comes within EPSILON of its end long before it is there.
      if (Math.abs(s.time - length) < 2 * EPSILON) {
        reach ??= reachOf(ease!);
        if (u < reach.full) s.time = length - 2 * EPSILON;
      }
    }
  };
}
