import type { Plan } from "../actions/definition.js";
import type { Motion } from "../actions/motion.js";
import type { EaseCurve } from "../math/ease.js";
import { EPSILON } from "../math/time.js";
import type { Action } from "../model/action.js";
import type { Actor } from "../model/actor.js";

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
  /** The track that it came from, by index. */
  track: number;
  /** Only an Emit and what is inside one keep theirs, so that a compiled clip does not hold on to all its plans. */
  plan: Plan | undefined;
  action: Action;
  actor: Actor;
  ease: EaseCurve | undefined;
  motion: Motion | undefined;
  /** An index into the clip's signals, or −1. */
  signal: number;
  /** Those of the table's flags that depend on what is around it. */
  flags: number;
  items: Item[];
  period: number;
  laps: number;
  /** Where the table holds it on its own, once something has needed that. */
  address: number;
}

const NONE: Item[] = [];

export const newItem = (kind: number, start: number, plan: Plan, order: number, track: number, flags = 0): Item => ({
  kind,
  start,
  length: plan.length,
  order,
  track,
  plan: plan.emission || plan.isInCopy ? plan : undefined,
  action: plan.action,
  actor: plan.actor,
  ease: plan.ease,
  motion: undefined,
  signal: plan.signal,
  flags,
  items: NONE,
  period: kind === LOOP ? plan.period : plan.length,
  laps: kind === LOOP ? plan.laps : 1,
  address: -1,
});

export const endOf = (item: Item): number => item.start + item.length;

export const latestEnd = (items: Item[]): number => items.reduce((end, item) => Math.max(end, endOf(item)), 0);

export const everyLeaf = (item: Item, test: (motion: Motion) => unknown): boolean =>
  item.motion ? !!test(item.motion) : item.items.every((inner) => everyLeaf(inner, test));

/**
 * Where actions overlap, it counts as one action. ReverseTime runs its child apart from everything else, and a loop
 * of instants leaves no room for others.
 */
export const isWhole = (item: Item): boolean => item.kind === MIRROR || (item.kind === LOOP && !item.length);

/** Sorts by time, and within one time keeps graph order. */
export const inTimeOrder = <Timed extends { start: number }>(list: Timed[]): Timed[] =>
  list.sort((a, b) => (Math.abs(a.start - b.start) > EPSILON ? a.start - b.start : 0));
