import type { Curve } from "../math/sample.js";
import { clamp, EPSILON } from "../math/time.js";
import { LIMITS } from "../model/limits.js";
import { spend } from "./budget.js";
import { type Item, latestEnd } from "./item.js";
import { blend, inGraphOrder, isWhole, retire, takeTurns, Writer } from "./mix.js";
import type { Table } from "./table.js";
import { Timetable } from "./timetable.js";

/** The state of a property from one start or end to the next. */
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
  /** It follows from time 0, not from a restart, so it can be kept. */
  exact: boolean;
}

/** From `from` to `to`, the value depends only on what started in the last `memory` seconds. */
export interface Forgetting {
  from: number;
  to: number;
  memory: number;
}

/**
 * Evaluates items that overlap on one property, by working through their starts and ends.
 * It remembers a bounded number of moments, so that a seek resumes from one nearby.
 */
export function tangle(items: Item[], additive: boolean, table: Table, forgetting?: Forgetting): Curve {
  const timetable = new Timetable(items, isWhole);
  const length = latestEnd(items);
  const capacity = 64 + 4 * items.length;
  let kept: Moment[] = [];
  let stride = 1;
  let unkept = 0;
  let current: Moment | undefined;

  const idle = (time: number, base: number): Moment => {
    timetable.between(time + EPSILON, time + EPSILON, 0);
    return {
      time,
      shown: base,
      base,
      writers: [],
      involved: [],
      nextStart: timetable.next,
      next: timetable.next,
      exact: time < 0,
    };
  };

  function advance(before: Moment): Moment {
    const time = before.next;
    const starters = new Set<Writer>();
    let { nextStart, base, writers } = before;
    if (nextStart <= time + EPSILON) {
      const visits = timetable.between(before.time + EPSILON, time + EPSILON, LIMITS.overlapSteps);
      if (!visits) spend(Infinity);
      nextStart = timetable.next;
      for (const visit of visits!) {
        // Finding a start costs more the deeper it lies in loops.
        spend(visit.laps.length >> 3);
        starters.add(new Writer(visit, table));
      }
      writers = [...writers, ...starters].sort(inGraphOrder);
    }
    spend(writers.length);
    for (const writer of writers) writer.look(time);
    const shown = takeTurns(writers, starters, base, additive);
    const involved = writers;
    let next = nextStart;
    writers = writers.filter((writer) => {
      if (writer.end > time + EPSILON) next = Math.min(next, writer.end);
      else base = retire(writer, base, additive);
      return writer.end > time + EPSILON;
    });
    if (!writers.length) base = shown;
    return { time, shown, base, writers, involved, nextStart, next, exact: before.exact };
  }

  function momentAt(time: number): Moment {
    let index = 0;
    for (let step = 2 ** (31 - Math.clz32(kept.length)); step >= 1; step /= 2) {
      if ((kept[index + step]?.time ?? Infinity) <= time + EPSILON) index += step;
    }
    let moment = kept[index]!;
    if (current && current.time <= time + EPSILON && current.time > moment.time) moment = current;
    if (forgetting) {
      const restart = Math.min(time, forgetting.to) - forgetting.memory;
      // Going on from a moment not much earlier costs little more, and leaves moments to resume from.
      if (restart > Math.max(forgetting.from, moment.time + forgetting.memory)) moment = idle(restart, 0);
    }
    while (moment.next <= time + EPSILON) {
      moment = advance(moment);
      if (moment.exact && moment.time > kept.at(-1)!.time && ++unkept >= stride) {
        unkept = 0;
        if (kept.push(moment) > capacity) {
          kept = kept.filter((_, position) => position % 2 === 0);
          stride *= 2;
        }
      }
    }
    return moment;
  }

  return (s) => {
    const asked = s.time;
    const time = clamp(asked, 0, length);
    if (kept[0]?.base !== s.value) {
      kept = [idle(-1, s.value)];
      stride = 1;
      current = undefined;
    }
    if (!current || current.time > time + EPSILON || current.next <= time + EPSILON) current = momentAt(time);
    if (time > current.time + EPSILON) {
      for (const writer of current.writers) writer.look(time);
      s.value = blend(current.writers, current.base, additive);
      return;
    }
    let value = current.shown;
    if (Math.abs(asked - time) > EPSILON) {
      for (const writer of current.involved) {
        const overshot = writer.overshot(asked - time);
        if (overshot === undefined) continue;
        writer.look(time);
        value = additive ? value + overshot - writer.value : overshot;
      }
    }
    s.value = value;
  };
}
