import { reachOf } from "../math/reach.js";
import { EPSILON } from "../math/time.js";
import { CUT, type Item, LEAF, LOOP, MIRROR } from "./item.js";

/** One eased or reversed container between an item and real time. */
export interface Clock {
  item: Item;
  origin: number;
  outer: Clock | undefined;
}

/** When real time first, or last, shows `local`, a time inside `clock`. */
export function realTime(clock: Clock | undefined, local: number, which: "first" | "last" = "first"): number {
  let time = local;
  for (let at = clock; at; at = at.outer) {
    const { kind, length, plan } = at.item;
    const level = time < EPSILON ? 0 : time > length - EPSILON ? 1 : time / length;
    time = at.origin + (kind === MIRROR ? length - time : length * reachOf(plan.ease!)[which](level));
  }
  return time;
}

/** One run of an item. */
export interface Visit {
  item: Item;
  start: number;
  /** Its start on its innermost clock. */
  local: number;
  clock: Clock | undefined;
  /** When its track was stopped, if ever. */
  stop: number;
  /** The order and lap of each loop around it. */
  laps: number[];
}

interface Slot {
  /** The earliest and latest start inside, and how many there are at least. */
  first: number;
  last: number;
  count: number;
  item?: Item;
  /** An item's inside, or the two halves of a list. */
  left?: Slot;
  right?: Slot;
}

/** Finds what starts within a stretch of time without walking the laps or the items before it. */
export class Timetable {
  /** After `between`: the first start later than the stretch. */
  next = Infinity;
  private readonly root: Slot;
  private from = 0;
  private to = 0;
  private limit = 0;
  private found: Visit[] = [];

  /** `isWhole` says which containers count as one thing, like a leaf. */
  constructor(
    items: Item[],
    private readonly isWhole?: (item: Item) => boolean,
  ) {
    this.root = items.length ? this.slot(items, 0, items.length) : { first: Infinity, last: -Infinity, count: 0 };
  }

  get first(): number {
    return this.root.first;
  }

  private slot(items: Item[], low: number, high: number): Slot {
    if (high - low > 1) {
      const middle = (low + high) >> 1;
      const left = this.slot(items, low, middle);
      const right = this.slot(items, middle, high);
      const first = Math.min(left.first, right.first);
      return { first, last: Math.max(left.last, right.last), count: left.count + right.count, left, right };
    }
    const item = items[low]!;
    const { start, kind } = item;
    if (kind === LEAF || this.isWhole?.(item)) return { first: start, last: start, count: 1, item };
    const left = this.slot(item.items, 0, item.items.length);
    const clock = kind === LOOP || kind === CUT ? undefined : { item, origin: 0, outer: undefined };
    const one = start + realTime(clock, left.first);
    const other = start + realTime(clock, left.last) + (item.laps - 1) * (item.laps > 1 ? item.period : 0);
    const last = Math.min(Math.max(one, other), start + item.length);
    return { first: Math.min(one, other), last, count: kind === CUT ? 1 : left.count * item.laps, item, left };
  }

  /** What starts after `from` and up to `to`, in graph order. Undefined if that is more than `limit`. */
  between(from: number, to: number, limit: number): Visit[] | undefined {
    const found: Visit[] = [];
    this.from = from;
    this.to = to;
    this.limit = limit;
    this.found = found;
    this.next = Infinity;
    this.visit(this.root, 0, undefined, Infinity, []);
    this.found = [];
    return this.limit < 0 ? undefined : found;
  }

  private mayHold(first: number, last: number, count: number, clock: Clock | undefined, stop: number): boolean {
    if (this.limit < 0) return false;
    const one = realTime(clock, first);
    const other = last === first ? one : realTime(clock, last);
    const early = Math.min(one, other);
    const late = Math.max(one, other);
    // Bounds and single starts round differently, so only the single start decides.
    const slack = Math.abs(this.to) * 1e-14;
    if (late < this.from - slack || early > stop + EPSILON || !count) return false;
    if (early > this.to + slack) {
      this.next = Math.min(this.next, early);
      return false;
    }
    if (early > this.from && late <= Math.min(this.to, stop) && count > this.limit) this.limit = -1;
    return true;
  }

  private visit(slot: Slot, offset: number, clock: Clock | undefined, stop: number, laps: number[]): void {
    const { item, left, right } = slot;
    if (item && !left) {
      const local = offset + item.start;
      const start = realTime(clock, local);
      if (start > stop + EPSILON || start <= this.from) return;
      if (start > this.to) this.next = Math.min(this.next, start);
      else if (this.limit-- > 0) this.found.push({ item, start, local, clock, stop, laps });
      return;
    }
    if (!this.mayHold(offset + slot.first, offset + slot.last, slot.count, clock, stop) || !left) return;
    if (!item) {
      this.visit(left, offset, clock, stop, laps);
      this.visit(right!, offset, clock, stop, laps);
      return;
    }
    const origin = offset + item.start;
    if (item.kind === CUT) return this.visit(left, origin, clock, origin + item.length, laps);
    if (item.kind !== LOOP) return this.visit(left, 0, { item, origin, outer: clock }, stop, laps);

    const { period, order } = item;
    const visitLaps = (lap: number, count: number): void => {
      const begin = origin + lap * period;
      if (count === 1) return this.visit(left, begin, clock, stop, [...laps, order, lap]);
      if (!this.mayHold(begin + left.first, begin + (count - 1) * period + left.last, count * left.count, clock, stop))
        return;
      const half = count < Infinity ? Math.floor(count / 2) : Math.max(1, lap - skipped);
      visitLaps(lap, half);
      visitLaps(lap + half, count - half);
    };
    const passed = clock || !period ? 0 : Math.floor((this.from - origin) / period) - 1;
    const skipped = Math.max(0, Math.min(passed, item.laps - 1, 2 ** 52));
    visitLaps(skipped, item.laps - skipped);
  }
}

/** Sorts by time, and within one time keeps graph order. */
export function inTimeOrder<Timed extends { start: number }>(visits: Timed[]): Timed[] {
  return visits.sort((a, b) => (Math.abs(a.start - b.start) > EPSILON ? a.start - b.start : 0));
}
