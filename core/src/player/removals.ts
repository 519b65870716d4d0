import type { Plan } from "../actions/definition.js";
import { EPSILON } from "../math/time.js";
import type { Actor } from "../model/actor.js";
import { CUT, endOf, type Item, LEAF, LOOP, MIRROR } from "./item.js";
import { type Clock, inTimeOrder, realTime } from "./timetable.js";

interface Removal {
  start: number;
  track: number;
  plan: Plan;
}

/** Works out ahead of time which RemoveSelf actions happen, and when they stop each track. */
export class Removals {
  readonly happened = new Map<Actor, Removal>();
  readonly stops: number[];

  constructor(items: Item[], tracks: Plan[]) {
    this.stops = tracks.map(() => Infinity);
    if (!items.length) return;
    const tracksUnder = new Map<Actor, number[]>();
    tracks.forEach(({ actor: owner }, track) => {
      for (let actor: Actor | undefined = owner; actor; actor = actor.parent) {
        if (!tracksUnder.get(actor)?.push(track)) tracksUnder.set(actor, [track]);
      }
    });
    const due: Removal[] = [];
    for (const item of items) collect(item, 0, undefined, false, item.track, due);
    for (const removal of inTimeOrder(due)) {
      const { start, track, plan } = removal;
      if (start > this.stops[track]! + EPSILON || this.happened.has(plan.actor)) continue;
      this.happened.set(plan.actor, removal);
      for (const stopped of tracksUnder.get(plan.actor) ?? []) {
        // Tracks later in the file have not had their turn at this time, so they stop just short of it.
        this.stops[stopped] = Math.min(this.stops[stopped]!, stopped > track ? start - 3 * EPSILON : start);
      }
    }
  }

  /** `items` without what their tracks never get to. */
  cut(items: Item[]): Item[] {
    if (!this.happened.size) return items;
    return items.flatMap((item) => {
      const stop = this.stops[item.track]!;
      if (item.start > stop + EPSILON) return [];
      if (endOf(item) <= stop + EPSILON) return item;
      const length = Math.max(0, stop - item.start);
      return { ...item, kind: CUT, length, period: length, laps: 1, motion: undefined, items: [{ ...item, start: 0 }] };
    });
  }
}

/** Adds the first run of each RemoveSelf in `item`. */
function collect(
  item: Item,
  offset: number,
  clock: Clock | undefined,
  mirrored: boolean,
  track: number,
  due: Removal[],
): void {
  const { kind, plan } = item;
  const origin = offset + item.start;
  if (kind === LEAF) due.push({ start: realTime(clock, origin), track, plan });
  for (const inner of item.items) {
    if (kind === LOOP)
      collect(inner, mirrored ? origin + item.length - item.period : origin, clock, mirrored, track, due);
    else collect(inner, 0, { item, origin, outer: clock }, mirrored !== (kind === MIRROR), track, due);
  }
}
