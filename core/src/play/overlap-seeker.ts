import type { Overlap } from "../compile/compiled-clip.js";
import { OVERSHOOTS, UNDERSHOOTS } from "../compile/table.js";
import { Search } from "../compile/timetable.js";
import { EPSILON } from "../math/time.js";
import { lastOf } from "../model/builtins.js";
import { LIMITS } from "../model/limits.js";
import { Sweep } from "./sweep.js";
import type { TableReader } from "./table-reader.js";
import { type Source, Writer } from "./writer.js";

/** A sweep as it stood at one start or end, which holds until the next. */
interface Moment {
  time: number;
  /** What shows at exactly `time`. */
  shown: number;
  base: number;
  writers: Writer[];
  /** `writers`, and those that ended at `time`. */
  involved: Writer[];
  nextStart: number;
  next: number;
  /** It follows from time 0, not from a lookback, so it can be kept. */
  exact: boolean;
}

/**
 * Evaluates an overlap at any time, by sweeping its starts and ends. It keeps a bounded number of moments on the way,
 * so that a seek resumes from one nearby.
 */
export class OverlapSeeker extends Sweep implements Source {
  time = 0.5;
  readonly order = 0;
  private kept: Moment[] = [];
  /** One moment in this many is kept. */
  private stride = 1;
  private unkept = 0;
  private current: Moment | undefined;

  constructor(
    private readonly overlap: Overlap,
    readonly reader: TableReader,
  ) {
    super(overlap.additive);
  }

  /** Takes the reader's `value`, the start value, to the value at its `time`. */
  seek(): void {
    const { reader } = this;
    const asked = reader.time;
    const time = Math.max(0, Math.min(asked, this.overlap.length));
    if (this.kept[0]?.base !== reader.value) {
      this.kept = [this.idle(-1, reader.value)];
      this.stride = 1;
      this.current = undefined;
    }
    let { current } = this;
    if (!current || current.time > time + EPSILON || current.next <= time + EPSILON)
      current = this.current = this.momentAt(time);
    this.time = time;
    if (time > current.time + EPSILON) {
      this.resume(current);
      this.show();
      reader.value = this.shown;
      return;
    }
    let value = current.shown;
    // An ease around the overlap asks for a time before its start or past its end.
    const beyond = asked - time;
    if (Math.abs(beyond) > EPSILON) {
      for (const writer of current.involved) {
        const { item, map } = writer.occurrence;
        let outermost = item;
        for (let at = map; at; at = at.outer) outermost = at.item;
        if (!item.length || !(beyond < 0 ? outermost.flags & UNDERSHOOTS : item.flags & OVERSHOOTS && !map)) continue;
        writer.update();
        reader.value = writer.from;
        reader.time = (beyond < 0 ? 0 : item.length) + (map ? 0 : beyond);
        reader.evaluate(item.address);
        value = this.additive ? value + reader.value - writer.value : reader.value;
      }
    }
    reader.value = value;
  }

  private resume({ writers, base }: Moment): void {
    this.writers = writers;
    this.base = base;
  }

  private idle(time: number, base: number): Moment {
    const { next } = new Search(this.overlap.timetable, time + EPSILON, time + EPSILON, 0);
    return { time, shown: base, base, writers: [], involved: [], nextStart: next, next, exact: time < 0 };
  }

  private after(before: Moment): Moment {
    const { reader } = this;
    const time = (this.time = before.next);
    let { nextStart } = before;
    this.resume(before);
    if (nextStart <= time + EPSILON) {
      const due = new Search(this.overlap.timetable, before.time + EPSILON, time + EPSILON, LIMITS.overlapSteps);
      if (due.room < 0) reader.spend(2 * LIMITS.overlapSteps);
      nextStart = due.next;
      // Finding a start costs more the deeper it lies in loops.
      for (const { laps } of due.found) reader.spend(laps.length >> 3);
      this.add(due.found.map((occurrence) => new Writer(occurrence, this)));
    }
    const involved = this.writers;
    reader.spend(involved.length);
    this.show();
    this.retire();
    const { shown, base, writers } = this;
    const next = writers.reduce((earliest, { end }) => Math.min(earliest, end), nextStart);
    return { time, shown, base, writers, involved, nextStart, next, exact: before.exact };
  }

  private momentAt(time: number): Moment {
    const { kept, current } = this;
    const { lookback } = this.overlap;
    let index = 0;
    for (let step = 2 ** (31 - Math.clz32(kept.length)); step >= 1; step /= 2) {
      if ((kept[index + step]?.time ?? Infinity) <= time + EPSILON) index += step;
    }
    let moment = kept[index]!;
    if (current && current.time <= time + EPSILON && current.time > moment.time) moment = current;
    if (lookback) {
      const restart = Math.min(time, lookback.to) - lookback.seconds;
      // Going on from a moment not much earlier costs little more, and leaves moments to resume from.
      if (restart > Math.max(lookback.from, moment.time + lookback.seconds)) moment = this.idle(restart, 0);
    }
    while (moment.next <= time + EPSILON) {
      moment = this.after(moment);
      if (moment.exact && moment.time > lastOf(this.kept)!.time && ++this.unkept >= this.stride) {
        this.unkept = 0;
        if (this.kept.push(moment) > this.overlap.momentsKept) {
          this.kept = this.kept.filter((_, position) => position % 2 === 0);
          this.stride *= 2;
        }
      }
    }
    return moment;
  }
}
