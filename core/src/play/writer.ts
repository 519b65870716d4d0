import { OVERSHOOTS } from "../compile/table.js";
import { type Occurrence, realTime, type TimeMap } from "../compile/timetable.js";
import { EPSILON } from "../math/time.js";
import { easeTime, type TableReader } from "./table-reader.js";

export const WAITING = 0;
export const STARTING = 1;
export const RUNNING = 2;
/** Writes its end value at this very time. */
export const ENDING = 3;
/** Past its end for now, inside an ease that will turn back. */
export const RESTING = 4;

/** Whose writers they are. A player has one source for a property, and a manager one for each running action. */
export interface Source {
  readonly reader: Omit<TableReader, "table" | "buffer" | "spend">;
  /** In its own seconds. */
  time: number;
  /** Its writers come after those of a lower order. */
  readonly order: number;
}

/** Turns `sample.time` from real time into the time inside `map`; −Infinity before that has begun. */
function mapTime({ outer, origin, item }: TimeMap, sample: Source["reader"]): void {
  if (outer) mapTime(outer, sample);
  if (sample.time === -Infinity || Math.max(sample.time, 0) < origin - EPSILON) sample.time = -Infinity;
  else {
    sample.time -= origin;
    sample.length = item.length;
    easeTime(item.ease!, sample);
  }
}

/** One run of a leaf on one property, from when it first starts until it has ended for good. */
export class Writer {
  readonly end: number;
  /** When it would end for good if its track were never stopped. */
  readonly lastEnd: number;
  private readonly firstEnd: number;
  readonly follows: boolean;
  /** It started at the moment that was last shown. */
  isNew = true;
  /** Its start value. NaN until it has read it. */
  from = Number.NaN;
  /** As of the last `update`. */
  phase = WAITING;
  value = 0.5;
  private elapsed = 0.5;

  constructor(
    readonly occurrence: Occurrence,
    readonly source: Source,
  ) {
    const { map, local, item, stop } = occurrence;
    this.firstEnd = realTime(map, local + item.length);
    this.lastEnd = realTime(map, local + item.length, "last");
    this.end = Math.min(this.lastEnd, stop);
    this.follows = !!item.motion?.follows;
  }

  get hasEnded(): boolean {
    return this.end <= this.source.time + EPSILON;
  }

  /** Brings its phase and value to its source's time. */
  update(): void {
    const { item, map, start, local, stop } = this.occurrence;
    const { time: now, reader } = this.source;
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
    } else if (map) {
      reader.time = time;
      mapTime(map, reader);
      const inner = reader.time;
      const mayOvershoot = item.flags & OVERSHOOTS && local + length > map.item.length - EPSILON;
      elapsed = Math.max(local < EPSILON ? -Infinity : 0, Math.min(inner - local, mayOvershoot ? Infinity : length));
      if (inner === -Infinity || Math.max(inner, 0) < local - EPSILON) phase = WAITING;
      else if (!length || Math.abs(elapsed - length) <= EPSILON) phase = RESTING;
    }
    this.phase = phase === RUNNING && now >= stop - EPSILON ? ENDING : phase;
    this.elapsed = elapsed;
    if (!Number.isNaN(this.from)) this.evaluate();
  }

  evaluate(): void {
    const { reader } = this.source;
    reader.value = this.from;
    reader.time = this.elapsed;
    if (this.phase !== WAITING) reader.evaluate(this.occurrence.item.address);
    this.value = reader.value;
  }
}
