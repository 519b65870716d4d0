import type { Plan, Signal } from "../actions/definition.js";
import { reachOf } from "../math/reach.js";
import { EPSILON } from "../math/time.js";
import { CUT, type Item, LEAF, LOOP, MIRROR } from "./item.js";

/** One eased or reversed container between an item and real time. */
export interface TimeMap {
  item: Item;
  origin: number;
  outer: TimeMap | undefined;
}

/** When real time first, or last, shows `local`, a time inside `map`. */
export function realTime(map: TimeMap | undefined, local: number, which: "first" | "last" = "first"): number {
  let time = local;
  for (let at = map; at; at = at.outer) {
    const { kind, length, ease } = at.item;
    const level = time < EPSILON ? 0 : time > length - EPSILON ? 1 : time / length;
    time = at.origin + (kind === MIRROR ? length - time : length * reachOf(ease!)[which](level));
  }
  return time;
}

/** A search tree over items, which finds what starts within a stretch of time without walking the laps before it. */
export interface Timetable {
  /** The earliest and latest start inside, and how many there are at least. */
  first: number;
  last: number;
  count: number;
  item?: Item;
  /** An item's inside, or the two halves of a list. */
  left?: Timetable;
  right?: Timetable;
}

/** The timetable of a container, given that of its inside. */
export function timetableAround(item: Item, left: Timetable): Timetable {
  const { start, kind, laps } = item;
  const map = kind === LOOP || kind === CUT ? undefined : { item, origin: 0, outer: undefined };
  const one = start + realTime(map, left.first);
  const other = start + realTime(map, left.last) + (laps > 1 ? (laps - 1) * item.period : 0);
  const last = Math.min(Math.max(one, other), start + item.length);
  return { first: Math.min(one, other), last, count: kind === CUT ? 1 : left.count * laps, item, left };
}

/** `isWhole` says which containers count as one thing, like a leaf. */
export function timetableOf(items: Item[], isWhole?: (item: Item) => boolean, low = 0, high = items.length): Timetable {
  if (high - low > 1) {
    const middle = (low + high) >> 1;
    const left = timetableOf(items, isWhole, low, middle);
    const right = timetableOf(items, isWhole, middle, high);
    const first = Math.min(left.first, right.first);
    return { first, last: Math.max(left.last, right.last), count: left.count + right.count, left, right };
  }
  const item = items[low];
  if (!item) return { first: Infinity, last: -Infinity, count: 0 };
  if (item.kind === LEAF && item.plan?.emission)
    return { first: item.start, last: item.start + item.length, count: 1, item };
  if (item.kind === LEAF || isWhole?.(item)) return { first: item.start, last: item.start, count: 1, item };
  return timetableAround(item, timetableOf(item.items, isWhole));
}

/** One run of an item. */
export interface Occurrence {
  item: Item;
  start: number;
  /** Its start in the time of the innermost eased or reversed container. */
  local: number;
  map: TimeMap | undefined;
  /** When its track was stopped, if ever. */
  stop: number;
  /** The order and lap of each loop around it. */
  laps: number[];
  /** Where the item is an Emit: the event of one of its copies. */
  copy?: { index: number; signal: Signal; target: string };
}

/** By an Emit's plan: adds to a search the events of the copies of one run. */
export const copyEvents = new WeakMap<Plan, (search: Search, run: Occurrence) => void>();

export function inGraphOrder(a: Occurrence, b: Occurrence): number {
  for (let i = 0; ; i += 2) {
    const apart = (a.laps[i] ?? a.item.order) - (b.laps[i] ?? b.item.order);
    const lapsApart = (a.laps[i + 1] ?? 0) - (b.laps[i + 1] ?? 0);
    if (apart || lapsApart || i >= a.laps.length) return apart || lapsApart;
  }
}

/** Finds what starts after `from` and up to `to`. */
export class Search {
  /** In graph order. */
  readonly found: Occurrence[] = [];
  /** The first start after `to`. */
  next = Infinity;

  /** It gives up, with `room` below 0, if it would find more than that many. */
  constructor(
    timetable: Timetable,
    readonly from: number,
    readonly to: number,
    public room: number,
  ) {
    this.visit(timetable, 0, undefined, Infinity, []);
  }

  add(occurrence: Occurrence): void {
    const { start, stop } = occurrence;
    if (start > stop + EPSILON || start <= this.from) return;
    if (start > this.to) this.next = Math.min(this.next, start);
    else if (this.room-- > 0) this.found.push(occurrence);
  }

  mayHold(first: number, last: number, count: number, map: TimeMap | undefined, stop: number): boolean {
    if (this.room < 0) return false;
    const one = realTime(map, first);
    const other = last === first ? one : realTime(map, last);
    const early = Math.min(one, other);
    const late = Math.max(one, other);
    // Bounds and single starts round differently, so only the single start decides.
    const slack = Math.abs(this.to) * 1e-14;
    if (late < this.from - slack || early > stop + EPSILON || !count) return false;
    if (early > this.to + slack) {
      this.next = Math.min(this.next, early);
      return false;
    }
    if (early > this.from && late <= Math.min(this.to, stop) && count > this.room) this.room = -1;
    return true;
  }

  private visit(part: Timetable, offset: number, map: TimeMap | undefined, stop: number, laps: number[]): void {
    const { item, left, right } = part;
    if (item && !left) {
      const local = offset + item.start;
      const start = realTime(map, local);
      if (item.plan?.emission) return copyEvents.get(item.plan)!(this, { item, start, local, map, stop, laps });
      if (start > stop + EPSILON || start <= this.from) return;
      if (start > this.to) this.next = Math.min(this.next, start);
      else if (this.room-- > 0) this.found.push({ item, start, local, map, stop, laps });
      return;
    }
    if (!this.mayHold(offset + part.first, offset + part.last, part.count, map, stop) || !left) return;
    if (!item) {
      this.visit(left, offset, map, stop, laps);
      this.visit(right!, offset, map, stop, laps);
      return;
    }
    const origin = offset + item.start;
    if (item.kind === CUT) return this.visit(left, origin, map, origin + item.length, laps);
    if (item.kind !== LOOP) return this.visit(left, 0, { item, origin, outer: map }, stop, laps);

    const { period, order } = item;
    const visitLaps = (lap: number, count: number): void => {
      const begin = origin + lap * period;
      if (count === 1) return this.visit(left, begin, map, stop, [...laps, order, lap]);
      if (!this.mayHold(begin + left.first, begin + (count - 1) * period + left.last, count * left.count, map, stop))
        return;
      // Under an ease each start takes long to find, so too many are noticed before any is.
      const { room } = this;
      if (map && count > room + 1)
        this.mayHold(begin + left.first, begin + room * period + left.last, (room + 1) * left.count, map, stop);
      // What is looked for is most often in the first few laps, so the first part starts small and doubles.
      const half = Math.min(Math.floor(count / 2), Math.max(1, lap - skipped));
      visitLaps(lap, half);
      visitLaps(lap + half, count - half);
    };
    const passed = map || !period ? 0 : Math.floor((this.from - origin) / period) - 1;
    const skipped = Math.max(0, Math.min(passed, item.laps - 1, 2 ** 52));
    visitLaps(skipped, item.laps - skipped);
  }
}
