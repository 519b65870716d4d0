import type { CompiledClip } from "../compile/compiled-clip.js";
import {
  BOUND,
  bounded,
  CHILD,
  CHILD_CELLS,
  COUNT,
  DETAIL,
  EASED,
  FROM_GAIN,
  FROM_SHIFT,
  GAIN,
  IRREGULAR,
  KIND,
  KIND_BITS,
  LENGTH,
  OVERLAP,
  OVERSHOOTS,
  RESTORES_AT_START,
  REVERSED,
  SERIES,
  SHIFT,
  STARTS,
  SUM,
  UNDERSHOOTS,
  UNMEASURED,
  WRAPS,
} from "../compile/table.js";
import { applyCurve, FOLLOW, LINE_FROM, TURN } from "../math/curves.js";
import { applyEase } from "../math/ease.js";
import { EPSILON } from "../math/time.js";
import { findChildStart, findLapStart, measureLap } from "./irregular.js";
import { OverlapSeeker } from "./overlap-seeker.js";
import { easeTime, type TableReader } from "./table-reader.js";

/** In place of a leaf: the value stands still, or must be evaluated afresh on every frame. */
export const AT_REST = 0;
export const EVERY_FRAME = -1;

/** Reads the table of one play. Its fields are the arguments and results of `evaluate`; see `Sample`. */
export abstract class Evaluator implements TableReader {
  time = 0.5;
  u = 0.5;
  value = 0.5;
  length = 0.5;
  // How the value goes on, up to the time `until`: along `leaf`, which started at `origin` with the value `from`.
  // On a straight line it is `base + change × u`. On a curve, `base` is its start value.
  until = 0.5;
  leaf = AT_REST;
  origin = 0.5;
  from = 0.5;
  base = 0.5;
  change = 0.5;
  /** In place of a leaf that must be evaluated afresh: the entry that holds others. */
  nested = 0;
  seekers: OverlapSeeker[] | undefined = undefined;

  constructor(
    public clip: CompiledClip,
    public table: number[],
    public buffer: number[],
    public eases = clip.eases,
  ) {}

  abstract spend(steps: number): void;
  /** Sets `value` to the position along `axis` that the actor of a row has at `time`. */
  protected abstract locate(row: number, axis: number): void;

  /** Takes `value`, the start value of the entry at `address`, to its value at `time`. */
  evaluate(address: number): void {
    const { table, time: now } = this;
    let { value } = this;
    let origin = 0;
    let until = Infinity;
    // Without `| 0`, engines do all the arithmetic on addresses in doubles.
    let entry = address | 0;
    let kind = table[entry + KIND]! | 0;
    while ((kind & KIND_BITS) === SERIES) {
      const lastLap = table[entry + DETAIL]! - 1;
      if (lastLap) {
        const period = table[entry + LENGTH]!;
        const lap = period ? Math.min(Math.floor((now - origin + EPSILON) / period), lastLap) : lastLap;
        if (lap > 0) {
          origin += lap * period;
          if (kind & WRAPS) {
            this.value = value;
            findLapStart(this, entry, lap);
            value = this.value;
          } else {
            const measured = kind & UNMEASURED ? measureLap(this, entry) : -1;
            const gain = measured < 0 ? table[entry + GAIN]! : this.buffer[measured]!;
            const shift = measured < 0 ? table[entry + SHIFT]! : this.buffer[measured + 1]!;
            if (gain === 1) value += lap * shift;
            else if (gain === 0) value = shift;
            else {
              const power = bounded(gain ** lap);
              value = power * value + shift * bounded((1 - power) / (1 - gain));
            }
            // Where laps are rare a call to `bounded` is not inlined, and its result would make every path allocate.
            value = value > BOUND ? BOUND : value < -BOUND ? -BOUND : value;
          }
        }
        if (lap < lastLap && origin + period < until) until = origin + period;
      }

      const reached = (now > origin ? now - origin : 0) + EPSILON;
      const count = table[entry + COUNT]! | 0;
      const starts = entry + STARTS;
      let index = -1;
      // A binary search with no branch to mispredict, down to the few that are quicker to walk.
      for (let left = count + 1; left > 5; ) {
        const half = left >> 1;
        index += half & -+(table[starts + index + half]! <= reached);
        left -= half;
      }
      while (index + 1 < count && table[starts + index + 1]! <= reached) index++;
      if (index + 1 < count && origin + table[starts + index + 1]! < until) until = origin + table[starts + index + 1]!;
      if (index < 0) {
        this.value = value;
        this.until = until;
        this.leaf = AT_REST;
        return;
      }

      const child = starts + count + index * CHILD_CELLS;
      origin += table[starts + index]!;
      if (kind & IRREGULAR && index) {
        this.value = value;
        findChildStart(this, entry, index);
        value = this.value;
      } else {
        value = table[child + FROM_GAIN]! * value + table[child + FROM_SHIFT]!;
        value = value > BOUND ? BOUND : value < -BOUND ? -BOUND : value;
      }
      entry = table[child + CHILD]! | 0;
      kind = table[entry + KIND]! | 0;
    }

    const time = now - origin;
    const length = table[entry + LENGTH]!;
    const curve = kind & KIND_BITS;
    if (curve > SERIES || curve === FOLLOW) {
      this.time = time;
      this.value = value;
      this.evaluateNested(entry, curve);
      this.nested = entry;
      this.origin = origin;
      this.from = value;
      this.until = until;
      this.leaf = time > length + 2 * EPSILON ? AT_REST : EVERY_FRAME;
      return;
    }

    const gain = table[entry + GAIN]!;
    const shift = table[entry + SHIFT]!;
    let end = gain * value + shift;
    end = end > BOUND ? BOUND : end < -BOUND ? -BOUND : end;
    this.from = value;
    if (curve === LINE_FROM) value = table[entry + SHIFT + 1]!;
    else if (curve === TURN) {
      value %= table[entry + SHIFT + 1]!;
      let sweep = gain ? shift : shift - value;
      // The margin keeps rounding in the start value from flipping an exact half turn.
      if (!gain && Math.abs(sweep) > 180 + 1e-9) sweep -= 360 * Math.sign(sweep);
      end = value + sweep;
    }
    if (!length || (time >= length - EPSILON && !(kind & OVERSHOOTS && time > length + EPSILON))) {
      this.value = end;
      this.until = until;
      this.leaf = AT_REST;
      return;
    }

    if (time <= EPSILON) this.u = kind & UNDERSHOOTS && time < -EPSILON ? time / length : 0;
    else {
      const ease = table[entry + DETAIL]! | 0;
      this.u = time / length;
      if (ease) applyEase(this.eases[ease]!, this);
    }
    this.until = origin + length < until ? origin + length : until;
    this.leaf = entry;
    this.origin = origin;
    this.base = value;
    this.change = end - value;
    if (curve <= TURN) this.value = value + (end - value) * this.u;
    else {
      this.value = value;
      if (this.u || !(kind & RESTORES_AT_START)) applyCurve(curve, table, entry + GAIN, this);
    }
  }

  /** For the entries that evaluate others, at a time or from a start value of their own. */
  private evaluateNested(entry: number, kind: number): void {
    const { table, clip, time, value } = this;
    const length = table[entry + LENGTH]!;
    const detail = table[entry + DETAIL]! | 0;
    if (kind === FOLLOW) {
      const at = entry + SHIFT + 1;
      this.spend(1);
      this.time = table[at + 3]! + Math.min(time, length);
      this.locate(table[at + 4]! | 0, table[at + 5]! | 0);
      this.value = Math.max(table[at + 1]!, Math.min(table[at]! - this.value, table[at + 2]!));
      return;
    }
    if (kind === OVERLAP)
      return ((this.seekers ??= [])[detail] ??= new OverlapSeeker(clip.overlaps[detail]!, this)).seek();

    const count = table[entry + COUNT]! | 0;
    const children = entry + STARTS + count;
    if (kind === EASED) {
      this.length = length;
      easeTime(this.eases[detail]!, this);
    } else if (kind !== SUM) this.time = kind === REVERSED ? length - time : Math.min(time, length);
    this.evaluate(table[children + CHILD]! | 0);
    for (let index = 1; index < count; index++) {
      const total = this.value;
      this.time = time;
      this.value = value;
      this.evaluate(table[children + index * CHILD_CELLS + CHILD]! | 0);
      this.value = total + (this.value - value);
    }
  }
}
