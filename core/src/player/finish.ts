import type { Plan } from "../actions/definition.js";
import { EPSILON } from "../math/time.js";

/** Where `finish()` takes an endless clip: past all that ends, and on to the end of the laps then under way. */
export class FinishLine {
  private settled = 0;
  private readonly loops: [start: number, period: number][] = [];

  add(plan: Plan, start = 0): void {
    if (start === Infinity) return;
    const { length, period, parts, action } = plan;
    this.settled = Math.max(this.settled, length < Infinity ? start + length : start);
    if (length < Infinity || action.disabled) return;
    if (period === Infinity) for (const part of parts!) this.add(part, start + part.start);
    else if (period) this.loops.push([start, period]);
  }

  after(now: number): number {
    const from = Math.max(now, this.settled);
    return this.loops.reduce(
      (time, [start, period]) =>
        Math.max(time, start + period * Math.max(1, Math.ceil((from - start - EPSILON) / period))),
      from,
    );
  }
}
