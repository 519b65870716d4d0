import type { Curve } from "../math/sample.js";
import { EPSILON } from "../math/time.js";
import { spend } from "./budget.js";
import type { Piece, Table } from "./table.js";

// RotateTo and the skews wrap their start value, so no formula gives the value after them.
// These two work it out when first asked, and remember it.

/** Evaluates a series whose start values must be found one after another. */
export function irregularSeries(table: Table, pieces: Piece[]): Curve {
  const group = table.add(pieces);
  const steps = pieces.slice(0, -1).map((piece) => ({
    ...piece,
    alone: piece.irregular ? table.add([{ ...piece, start: 0 }]) : -1,
  }));
  const pinned = { start: Number.NaN };
  return (s) => {
    const { time, value } = s;
    if (value !== pinned.start) {
      pinned.start = Number.NaN;
      let reached = value;
      steps.forEach(({ alone, length, gain, shift }, index) => {
        reached = alone < 0 ? gain * reached + shift : table.valueAt(alone, reached, length);
        table.pin(group, index + 1, reached);
      });
      pinned.start = value;
      s.time = time;
      s.value = value;
    }
    table.evaluate(group);
  };
}

/** Evaluates laps of `body`. `drift` is what a lap adds, where that is all it does apart from wrapping. */
export function irregularLoop(table: Table, body: number, laps: number, period: number, drift: number): Curve {
  let starts = [Number.NaN];
  /** The last two `starts` repeat for ever. */
  let settled = false;
  const current = { lap: -1, start: 0.5 };

  function runLap(start: number): number {
    spend(2);
    return table.valueAt(body, start, period);
  }

  function startOf(lap: number): number {
    // The last lap is run for real, which wraps the sum as lap after lap would have.
    if (lap > 2 && !Number.isNaN(drift)) return runLap(startOf(1) + (lap - 2) * drift);
    while (!settled && starts.length <= lap) {
      const next = runLap(starts.at(-1)!);
      settled = Math.abs(next - starts.at(-2)!) < EPSILON;
      if (!settled) starts.push(next);
    }
    return starts[lap] ?? starts.at(((lap - starts.length) % 2) - 2)!;
  }

  return (s) => {
    const { time, value } = s;
    const lap = period ? Math.max(0, Math.min(Math.floor((time + EPSILON) / period), laps - 1)) : laps - 1;
    if (value !== starts[0]) {
      starts = [value];
      settled = false;
      current.lap = -1;
    }
    if (lap !== current.lap) {
      current.start = startOf(lap);
      current.lap = lap;
    }
    s.time = time - lap * period;
    s.value = current.start;
    table.evaluate(body);
  };
}
