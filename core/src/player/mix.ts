import { sample } from "../math/sample.js";
import { clamp, EPSILON } from "../math/time.js";
import { type Item, LOOP, MIRROR, warpTime } from "./item.js";
import type { Table } from "./table.js";
import { type Clock, realTime, type Visit } from "./timetable.js";

// The "Order and overlap" rules of docs/format.md, for the actions that are under way on one property.

const WAITING = 0;
const STARTING = 1;
const RUNNING = 2;
/** Writes its end value at this very time. */
const ENDING = 3;
/** Past its end for now, inside an ease that will turn back. */
const RESTING = 4;

/** ReverseTime runs its child apart from everything else, and a loop of instants leaves no room for others. */
export const isWhole = (item: Item): boolean => item.kind === MIRROR || (item.kind === LOOP && !item.length);

function clockTime(clock: Clock, time: number): number {
  const outer = clock.outer ? clockTime(clock.outer, time) : time;
  if (outer === -Infinity || Math.max(outer, 0) < clock.origin - EPSILON) return -Infinity;
  sample.time = outer - clock.origin;
  warpTime(clock.item);
  return sample.time;
}

/** One run of a leaf, from when it first starts until it has ended for good. */
export class Writer {
  readonly end: number;
  /** When it would end for good if its track were never stopped. */
  readonly lastEnd: number;
  private readonly firstEnd: number;
  /** Its start value. NaN until it has read it. */
  from = Number.NaN;
  /** As of the last `look`. */
  phase = WAITING;
  value = 0;
  private local = 0;

  constructor(
    readonly visit: Visit,
    private readonly table: Table,
  ) {
    const { clock, local, item, stop } = visit;
    this.firstEnd = realTime(clock, local + item.length);
    this.lastEnd = realTime(clock, local + item.length, "last");
    this.end = Math.min(this.lastEnd, stop);
  }

  look(now: number): void {
    const { item, clock, start, local, stop } = this.visit;
    const { length } = item;
    const time = Math.min(now, stop);
    let phase = RUNNING;
    let elapsed = time - start;
    if (Math.abs(time - this.firstEnd) <= EPSILON || (this.end < stop && time >= this.end - EPSILON)) {
      elapsed = length;
      phase = ENDING;
    } else if (elapsed <= EPSILON) {
      elapsed = 0;
      phase = STARTING;
    } else if (clock) {
      const inner = clockTime(clock, time);
      const mayOvershoot = item.overshoots && local + length > clock.item.length - EPSILON;
      elapsed = clamp(inner - local, local < EPSILON ? -Infinity : 0, mayOvershoot ? Infinity : length);
      if (inner === -Infinity || Math.max(inner, 0) < local - EPSILON) phase = WAITING;
      else if (!length || Math.abs(elapsed - length) <= EPSILON) phase = RESTING;
    }
    this.phase = phase === RUNNING && now >= stop - EPSILON ? ENDING : phase;
    this.local = elapsed;
    if (!Number.isNaN(this.from)) this.read(this.from);
  }

  /** Its value `beyond` seconds before its start (negative) or after its end, if it runs there. */
  overshot(beyond: number): number | undefined {
    const { item, clock } = this.visit;
    let outermost = item;
    for (let at = clock; at; at = at.outer) outermost = at.item;
    if (!item.length || !(beyond < 0 ? outermost.undershoots : item.overshoots && !clock)) return undefined;
    return this.table.valueAt(item.address, this.from, (beyond < 0 ? 0 : item.length) + (clock ? 0 : beyond));
  }

  read(from: number): void {
    this.from = from;
    this.value = this.phase === WAITING ? from : this.table.valueAt(this.visit.item.address, from, this.local);
  }
}

export function inGraphOrder({ visit: a }: { visit: Visit }, { visit: b }: { visit: Visit }): number {
  for (let i = 0; ; i += 2) {
    const apart = (a.laps[i] ?? a.item.order) - (b.laps[i] ?? b.item.order);
    const lapsApart = (a.laps[i + 1] ?? 0) - (b.laps[i + 1] ?? 0);
    if (apart || lapsApart || i >= a.laps.length) return apart || lapsApart;
  }
}

/** What shows, given writers that have all started and have had their `look`. `base` is what the ended ones left. */
export function blend(writers: readonly Writer[], base: number, additive: boolean): number {
  let value = base;
  let following: number | undefined;
  let latest = -Infinity;
  for (const writer of writers) {
    const { phase } = writer;
    if (writer.visit.item.motion?.follows && phase !== ENDING) following = writer.value;
    else if (additive) value += writer.visit.item.motion?.follows ? 0 : writer.value - writer.from;
    else if (phase === RESTING ? writer.lastEnd >= latest - EPSILON : phase !== WAITING) {
      value = writer.value;
      latest = phase === RESTING ? writer.lastEnd : Infinity;
    }
  }
  return following ?? value;
}

/**
 * Plays out one moment at which writers start or end, in graph order. `starters` are those among
 * `writers` that begin now. Returns what shows at that moment.
 */
export function takeTurns(
  writers: readonly Writer[],
  starters: ReadonlySet<Writer>,
  base: number,
  additive: boolean,
): number {
  let value = blend(
    writers.filter((writer) => !starters.has(writer)),
    base,
    additive,
  );
  for (const writer of writers) {
    const starts = starters.has(writer);
    if (starts && Number.isNaN(writer.from)) writer.read(value);
    if (additive) value += starts && writer.phase === ENDING ? writer.value - writer.from : 0;
    else if (writer.phase === RUNNING || writer.phase === ENDING) value = writer.value;
  }
  if (additive) return blend(writers, base, true);
  for (const writer of writers) if (writer.phase === STARTING) value = writer.value;
  return value;
}

/** `base` after `writer` has ended for good. */
export function retire(writer: Writer, base: number, additive: boolean): number {
  if (writer.phase === WAITING || writer.visit.item.motion?.follows) return base;
  return additive ? base + (writer.value - writer.from) : writer.value;
}
