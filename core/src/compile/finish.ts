import type { Plan } from "../actions/definition.js";
import { EPSILON } from "../math/time.js";
import type { CompiledClip } from "./compiled-clip.js";

// `finish()` takes an endless clip past all that ends, and on to the end of the laps then under way.

export function noteEnds(clip: CompiledClip, plan: Plan, start = 0): void {
  if (start === Infinity) return;
  const { length, period, parts, action } = plan;
  clip.settled = Math.max(clip.settled, length < Infinity ? start + length : start);
  if (length < Infinity || action.disabled || plan.emission) return;
  if (period === Infinity) for (const part of parts!) noteEnds(clip, part, start + part.start);
  else if (period) clip.loops.push([start, period]);
}

export function finishTime({ settled, loops }: Pick<CompiledClip, "settled" | "loops">, now: number): number {
  const from = Math.max(now, settled);
  return loops.reduce(
    (time, [start, period]) =>
      Math.max(time, start + period * Math.max(1, Math.ceil((from - start - EPSILON) / period))),
    from,
  );
}
