import { EPSILON } from "../math/time.js";
import { lastOf } from "../model/builtins.js";
import { CUT, endOf, everyLeaf, type Item, LOOP, latestEnd } from "./item.js";
import { OVERSHOOTS } from "./table.js";

// Finds where items overlap, and cuts that stretch down to the least that has to be swept.

const byOrder = (a: Item, b: Item): number => a.order - b.order;

/** An item may simply follow others if it starts after they end, or as they end and later in the graph. */
const follows = (item: Item, end: number, order: number): boolean =>
  item.start > end + EPSILON || (item.start >= end - EPSILON && item.order >= order);

/** What starts just as its track is stopped still writes after everything else of that time. */
const busyUntil = (item: Item): number => endOf(item) + (item.kind === CUT ? 2 * EPSILON : 0);

export function isSeries(items: Item[]): boolean {
  for (let i = 1; i < items.length; i++) {
    if (!follows(items[i]!, busyUntil(items[i - 1]!), items[i - 1]!.order)) return false;
  }
  return true;
}

/** Splits items into sets that overlap within and not between: sets in time order, each in graph order. */
export function clusters(items: Item[]): Item[][] {
  const found: { items: Item[]; start: number; end: number; first: number; last: number }[] = [];
  for (const item of [...items].sort((a, b) => a.start - b.start)) {
    let set = { items: [item], start: item.start, end: busyUntil(item), first: item.order, last: item.order };
    for (let before = lastOf(found); before; before = lastOf(found)) {
      if (follows({ ...item, start: set.start, order: set.first }, before.end, before.last)) break;
      for (const each of set.items) before.items.push(each);
      before.end = Math.max(before.end, set.end);
      before.first = Math.min(before.first, set.first);
      before.last = Math.max(before.last, set.last);
      set = found.pop()!;
    }
    found.push(set);
  }
  return found.map((set) => set.items.sort(byOrder));
}

/** It adds the same offsets wherever it starts, so it can be evaluated apart and added on. */
export const isOffset = (item: Item): boolean =>
  everyLeaf(item, (motion) => motion.gain === 1 && !motion.holds && !motion.follows);

/** Sorts items into a few lists, within each of which nothing overlaps. */
export function nonOverlappingRuns(items: Item[]): Item[][] {
  const lists: Item[][] = [];
  for (const item of items) {
    const free = lists.slice(0, 8).find((list) => follows(item, busyUntil(lastOf(list)!), 0));
    if (free) free.push(item);
    else lists.push([item]);
  }
  return lists;
}

/** Separates the laps that run after all the overlapping is over, which need no sweep. */
export function splitOffLaps(items: Item[], additive: boolean): [overlapping: Item[], rest: Item[]] {
  let horizon = items.map(endOf).sort((a, b) => b - a || 0)[1]!;
  if (additive) horizon = Math.min(horizon, latestEnd(items.filter((item) => !isOffset(item))));
  const rest: Item[] = [];
  const overlapping = items.map((item) => {
    const { start, period } = item;
    const laps = Math.max(1, Math.floor((horizon + 2 * EPSILON - start) / period) + 1);
    if (item.kind !== LOOP || item.flags & OVERSHOOTS || !(laps < item.laps)) return item;
    rest.push({ ...item, start: start + laps * period, laps: item.laps - laps, length: (item.laps - laps) * period });
    return { ...item, laps, length: laps * period };
  });
  return [overlapping, rest];
}

/** From `from` to `to`, the value depends only on what started in the last `seconds`. */
export interface Lookback {
  from: number;
  to: number;
  seconds: number;
}

/**
 * A loop that moves to fixed positions wipes out whatever came before its last laps,
 * as long as everything beside it only adds offsets.
 */
export function lookbackOf(items: Item[]): Lookback | undefined {
  const [anchor, ...others] = items.filter((item) => !isOffset(item)).sort((a, b) => endOf(b) - endOf(a) || 0);
  const plain = anchor?.kind === LOOP && isSeries(anchor.items) && anchor.items.every((item) => item.motion);
  if (!plain || everyLeaf(anchor, (motion) => motion.gain)) return undefined;
  const seconds = 3 * items.reduce((longest, item) => Math.max(longest, item.period), 0);
  return { from: Math.max(anchor.start, latestEnd(others)), to: endOf(anchor), seconds };
}
