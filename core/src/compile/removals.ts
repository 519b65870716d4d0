import type { Plan } from "../actions/definition.js";
import { EPSILON } from "../math/time.js";
import type { Actor } from "../model/actor.js";
import { CUT, endOf, type Item, inTimeOrder, LEAF, LOOP, MIRROR } from "./item.js";
import { realTime, type TimeMap } from "./timetable.js";

/** The RemoveSelf actions that happen, as items in real time, and when they stop each track. */
export type Removals = [happened: Map<Actor, Item>, stops: number[]];

/** `stoppedAt` says when something outside the clip stopped the tracks of a node. */
export function findRemovals(items: Item[], tracks: Plan[], stoppedAt?: ReadonlyMap<string, number>): Removals {
  const happened = new Map<Actor, Item>();
  const stops = tracks.map(({ actor }) => stoppedAt?.get(actor.id) ?? Infinity);
  const tracksUnder = new Map<string, number[]>();
  tracks.forEach((plan, track) => {
    for (let actor: Actor | undefined = plan.actor; actor; actor = actor.parent) {
      if (!tracksUnder.get(actor.id)?.push(track)) tracksUnder.set(actor.id, [track]);
    }
  });
  for (const removal of inTimeOrder(firstRuns(items, 0, undefined, false))) {
    const { start, track, actor } = removal;
    if (start > stops[track]! + EPSILON || happened.has(actor)) continue;
    happened.set(actor, removal);
    for (const stopped of tracksUnder.get(actor.id) ?? []) {
      // Tracks later in the file have not had their turn at this time, so they stop just short of it.
      stops[stopped] = Math.min(stops[stopped]!, stopped > track ? start - 3 * EPSILON : start);
    }
  }
  return [happened, stops];
}

/** `items` without what their tracks never get to. */
export function cut(items: Item[], stops: number[]): Item[] {
  return items.flatMap((item) => {
    const stop = stops[item.track]!;
    if (item.start > stop + EPSILON) return [];
    if (endOf(item) <= stop + EPSILON) return item;
    const length = Math.max(0, stop - item.start);
    return { ...item, kind: CUT, length, period: length, laps: 1, motion: undefined, items: [{ ...item, start: 0 }] };
  });
}

/** The first run of each leaf, with its start in real time. */
function firstRuns(items: Item[], offset: number, map: TimeMap | undefined, mirrored: boolean): Item[] {
  return items.flatMap((item) => {
    const { kind } = item;
    const origin = offset + item.start;
    if (kind === LEAF) return { ...item, start: realTime(map, origin) };
    if (kind === LOOP)
      return firstRuns(item.items, mirrored ? origin + item.length - item.period : origin, map, mirrored);
    return firstRuns(item.items, 0, { item, origin, outer: map }, mirrored !== (kind === MIRROR));
  });
}
