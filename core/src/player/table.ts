import { type Curve, sample } from "../math/sample.js";
import { clamp, EPSILON } from "../math/time.js";

// The compiled form of every property, in one Float64Array. A group is a header, the start times
// of its entries, and the entries, which do not overlap and are sorted by time.

const COUNT = 0;
const LAPS = 1;
const PERIOD = 2;
/** One lap takes a value v to LAP_GAIN × v + LAP_SHIFT. */
const LAP_GAIN = 3;
const LAP_SHIFT = 4;
const HEADER = 5;

/** The entry starts at FROM_GAIN × v + FROM_SHIFT, where v is the value at the start of the lap. */
const FROM_GAIN = 0;
const FROM_SHIFT = 1;
/** It takes its own start value s to GAIN × s + SHIFT. */
const GAIN = 2;
const SHIFT = 3;
const LENGTH = 4;
/** The kind, its flags and the index of the ease. */
const CODE = 5;
/** The address or index of what it runs. */
const RUNS = 6;
const ENTRY = 7;

export const LINE = 0;
export const CURVE = 1;
export const GROUP = 2;
export const CALL = 3;
export const UNDERSHOOTS = 4;
export const OVERSHOOTS = 8;
export const WRAPS = 16;
const KIND = 3;
const EASE_BITS = 5;

// A segment is how a value goes on from the time at which it was evaluated: up to UNTIL, it is
// BASE + CHANGE × ease((time − ORIGIN) ÷ SPAN).
export const UNTIL = 0;
export const BASE = 1;
export const CHANGE = 2;
export const ORIGIN = 3;
export const SPAN = 4;
export const EASE = 5;
export const SEGMENT = 6;

/** Keeps growth without end a number. */
const HUGE = 1e150;

/** A stretch of time on one property, as a table takes it. */
export interface Piece {
  start: number;
  length: number;
  /** A kind and any flags. */
  code: number;
  /** A group's address, or the function of a CURVE or CALL. */
  runs: number | Curve;
  gain: number;
  shift: number;
  /** Its end is not gain × start + shift. */
  irregular: boolean;
  ease: Curve | undefined;
}

export const newPiece = (
  start: number,
  length: number,
  code: number,
  runs: Piece["runs"] = 0,
  gain = 1,
  shift = 0,
  irregular = false,
  ease?: Curve,
): Piece => ({ start, length, code, runs, gain, shift, irregular, ease });

export class Table {
  /** Eases, curves and calls. Index 0 stands for none. */
  readonly functions: (Curve | undefined)[] = [undefined];
  private cells = new Float64Array();
  private size = 0;

  /** How many times its size it takes when it is full. */
  growth = 4;

  /** Gives back the room that is not in use, if that is worth a copy. */
  trim(): void {
    if (this.size * 1.1 < this.cells.length) this.resize(this.size);
  }

  private resize(length: number): void {
    const cells = new Float64Array(length);
    cells.set(this.cells.subarray(0, this.size));
    this.cells = cells;
  }

  /** Most clips use a few eases many times over, so it is worth looking among the first functions. */
  private indexOf(curve: Curve | undefined): number {
    const { functions } = this;
    for (let i = 0; i < 32 && i < functions.length; i++) if (functions[i] === curve) return i;
    return functions.push(curve) - 1;
  }

  /** Writes a group and returns its address. */
  add(entries: Piece[], laps = 1, period = 0): number {
    const { size: group } = this;
    const count = entries.length;
    const size = group + HEADER + count * (1 + ENTRY);
    if (size > this.cells.length) this.resize(Math.ceil(size * this.growth));
    const { cells } = this;
    this.size = size;
    let gain = 1;
    let shift = 0;
    for (let index = 0, at = group + HEADER + count; index < count; index++, at += ENTRY) {
      const entry = entries[index]!;
      const { ease, runs } = entry;
      cells[group + HEADER + index] = entry.start;
      cells[at + FROM_GAIN] = gain;
      cells[at + FROM_SHIFT] = shift;
      cells[at + GAIN] = entry.gain;
      cells[at + SHIFT] = entry.shift;
      cells[at + LENGTH] = entry.length;
      cells[at + CODE] = entry.code | (this.indexOf(ease) << EASE_BITS);
      cells[at + RUNS] = typeof runs === "number" ? runs : this.indexOf(runs);
      gain *= entry.gain;
      shift = entry.gain * shift + entry.shift;
    }
    cells[group + COUNT] = count;
    cells[group + LAPS] = laps;
    cells[group + PERIOD] = period;
    cells[group + LAP_GAIN] = gain;
    cells[group + LAP_SHIFT] = shift;
    return group;
  }

  /** The address of a group that only calls `runs`. */
  addCall(runs: Curve): number {
    return this.add([newPiece(0, 0, CALL, runs)]);
  }

  /** One piece that runs regular `pieces` in series, `laps` times. */
  loop(pieces: Piece[], length: number, laps: number, period: number): Piece {
    const group = this.add(pieces, laps, period);
    const gain = this.cells[group + LAP_GAIN]!;
    const shift = this.cells[group + LAP_SHIFT]!;
    // Nothing starts from the end of an endless loop, so any finite numbers will do for it.
    const count = laps < Infinity ? laps : 1;
    if (gain === 1) return newPiece(0, length, GROUP, group, 1, shift * count);
    const power = gain && clamp(gain ** count, -HUGE, HUGE);
    return newPiece(0, length, GROUP, group, power, (shift * (1 - power)) / (1 - gain));
  }

  /** Fixes the start value of one entry, for a group whose start values follow no formula. */
  pin(group: number, index: number, value: number): void {
    const { cells } = this;
    const at = group + HEADER + cells[group + COUNT]! + index * ENTRY;
    cells[at + FROM_GAIN] = 0;
    cells[at + FROM_SHIFT] = value;
  }

  /** `evaluate`, for callers off the frame's path. */
  valueAt(group: number, start: number, time: number): number {
    sample.value = start;
    sample.time = time;
    this.evaluate(group);
    return sample.value;
  }

  /**
   * Takes `sample.value`, the group's start value, to its value at `sample.time`.
   * With `segments`, it also notes how the value goes on from there, at index `segment`.
   */
  evaluate(address: number, segments?: Float64Array, segment = 0): void {
    const { cells, functions } = this;
    const now = sample.time;
    let { value } = sample;
    let origin = 0;
    let until = Infinity;
    let change = 0;
    let u = 0;
    for (let group = address; ; ) {
      const lastLap = cells[group + LAPS]! - 1;
      if (lastLap) {
        const period = cells[group + PERIOD]!;
        const lap = period ? Math.min(Math.floor((now - origin + EPSILON) / period), lastLap) : lastLap;
        if (lap > 0) {
          const gain = cells[group + LAP_GAIN]!;
          const shift = cells[group + LAP_SHIFT]!;
          origin += lap * period;
          if (gain === 1) value += lap * shift;
          else if (gain === 0) value = shift;
          else {
            const power = Math.max(-HUGE, Math.min(gain ** lap, HUGE));
            value = power * value + (shift * (1 - power)) / (1 - gain);
          }
        }
        if (lap < lastLap && origin + period < until) until = origin + period;
      }

      const reached = (now > origin ? now - origin : 0) + EPSILON;
      const count = cells[group + COUNT]! | 0;
      const starts = group + HEADER;
      let index = -1;
      // A binary search with no branch to mispredict, down to the few that are quicker to walk.
      for (let left = count + 1; left > 5; ) {
        const half = left >> 1;
        index += half & -+(cells[starts + index + half]! <= reached);
        left -= half;
      }
      while (index + 1 < count && cells[starts + index + 1]! <= reached) index++;
      if (segments && index + 1 < count && origin + cells[starts + index + 1]! < until)
        until = origin + cells[starts + index + 1]!;
      if (index < 0) break;

      const at = starts + count + index * ENTRY;
      const code = cells[at + CODE]! | 0;
      const runs = cells[at + RUNS]! | 0;
      const kind = code & KIND;
      origin += cells[starts + index]!;
      value = cells[at + FROM_GAIN]! * value + cells[at + FROM_SHIFT]!;
      if (kind === GROUP) {
        group = runs;
        continue;
      }

      const time = now - origin;
      const length = cells[at + LENGTH]!;
      const end = cells[at + GAIN]! * value + cells[at + SHIFT]!;
      const ease = code >> EASE_BITS;
      if (!length || (time >= length - EPSILON && !(code & OVERSHOOTS && time > length + EPSILON))) {
        if (kind !== CALL && !(code & WRAPS)) {
          value = end;
          break;
        }
        sample.u = 1;
      } else if (time <= EPSILON) {
        until = 0;
        sample.u = code & UNDERSHOOTS && time < -EPSILON ? time / length : 0;
      } else {
        sample.u = time / length;
        if (ease) functions[ease]!(sample);
      }

      if (kind === LINE) {
        u = sample.u;
        change = end - value;
        if (segments) {
          if (origin + length < until) until = origin + length;
          segments[segment + ORIGIN] = origin;
          segments[segment + SPAN] = length;
          segments[segment + EASE] = ease;
        }
      } else {
        sample.time = time;
        sample.value = value;
        functions[runs]!(sample);
        value = sample.value;
        until = 0;
      }
      break;
    }
    sample.value = value + change * u;
    if (!segments) return;
    segments[segment + UNTIL] = until - 2 * EPSILON;
    segments[segment + BASE] = value;
    segments[segment + CHANGE] = change;
  }
}
