import { type EaseHandle, easeHandles, noHandleFor } from "../../edits/blocks/ease-shape";
import { type Scale, timeAt } from "../../layout/scale";
import type { Curve } from "./curves";
import { type Grips, JUST, type Span } from "./points";

/** A curve with its values, as the player gave them. */
export interface Plot extends Grips {
  curve: Curve;
  /** Rising. */
  times: Float64Array;
  values: Float64Array;
}

/** A time for each pixel in sight up to `end`, and both sides of each point, so that a jump is upright and a corner sharp. */
export function timesToSample(scale: Scale, end: number, { points, spans }: Grips): Float64Array {
  const [first, last] = [Math.max(0, timeAt(scale, 0)), Math.min(end, timeAt(scale, scale.width))];
  const count = Math.max(1, Math.ceil((last - first) * scale.zoom));
  const times = new Set([
    ...(last < first ? [] : Array.from({ length: count + 1 }, (_, step) => first + ((last - first) * step) / count)),
    ...points.flatMap(({ time }) => [Math.max(0, time - JUST), time]),
    ...spans.flatMap(({ from, to }) => [from, to]),
  ]);
  return Float64Array.from(times).sort();
}

/** The sample at `time`, or the first one after it. */
export function valueAt({ times, values }: Plot, time: number): number {
  let [low, high] = [0, times.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (times[middle]! < time) low = middle + 1;
    else high = middle;
  }
  return values[low]!;
}

export interface Handle extends EaseHandle {
  span: Span;
  time: number;
  value: number;
  /** The values at the block's start and end. */
  ends: [number, number];
  /** Why it cannot be dragged. */
  fixed: string | undefined;
}

/** None for a block that leaves this curve level, where every ease looks the same. */
export function handlesOf(plot: Plot, span: Span): Handle[] {
  const ends: Handle["ends"] = [valueAt(plot, span.from), valueAt(plot, span.to)];
  if (Math.abs(ends[1] - ends[0]) < 1e-3) return [];
  if (!span.ease) {
    const time = (span.from + span.to) / 2;
    return [{ kind: "none", x: 0.5, y: 0.5, span, time, value: valueAt(plot, time), ends, fixed: span.fixed }];
  }
  return easeHandles(span.ease).map((handle) => ({
    ...handle,
    span,
    time: span.box.clock(handle.x * span.box.timing.length),
    value: ends[0] + handle.y * (ends[1] - ends[0]),
    ends,
    fixed: handle.kind === "none" ? noHandleFor(span.ease!) : span.fixed,
  }));
}
