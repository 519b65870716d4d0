import { type Curve, sample } from "../math/sample.js";

// The compiled form of every property, in one Float64Array. A group is a header and a list of
// entries that do not overlap, sorted by time. Keeping the offsets in this file lets them be inlined.

const COUNT = 0;
const LAPS = 1;
const PERIOD = 2;
/** One lap takes a value v to LAP_GAIN × v + LAP_SHIFT. */
const LAP_GAIN = 3;
const LAP_SHIFT = 4;
const HEADER = 5;

const START = 0;
const LENGTH = 1;
/** The entry starts at FROM_GAIN × v + FROM_SHIFT, where v is the value at the start of the lap. */
const FROM_GAIN = 2;
const FROM_SHIFT = 3;
/** It takes its own start value s to GAIN × s + SHIFT. */
const GAIN = 4;
const SHIFT = 5;
/** Two 32-bit integers: the kind with its flags and ease, and the address or index of what it runs. */
const CODE = 6;
const ENTRY = 7;

export const LINE = 0;
export const CURVE = 1;
export const GROUP = 2;
export const CALL = 3;
export const UNDERSHOOTS = 4;
export const OVERSHOOTS = 8;
export const WRAPS = 16;
const KIND = 3;
const EASE_SHIFT = 5;

const EPSILON = 1e-9;

export interface Entry {
  start: number;
  length: number;
  /** A kind and any flags. */
  code: number;
  gain: number;
  shift: number;
  ease?: Curve | undefined;
  /** A group's address, or the function of a CURVE or CALL. */
  runs?: number | Curve | undefined;
}

/** The value after `laps` laps that each take v to gain × v + shift. Reads and writes `sample.value`. */
function applyLaps(cells: Float64Array, group: number, laps: number): void {
  const gain = cells[group + LAP_GAIN]!;
  // Bounded, so that growth without end stays a number.
  const power = Math.max(-1e150, Math.min(gain ** laps, 1e150));
  sample.value = power * sample.value + (cells[group + LAP_SHIFT]! * (1 - power)) / (1 - gain);
}

export class Table {
  private cells = new Float64Array(64);
  private codes = new Int32Array(this.cells.buffer);
  private size = 0;
  private readonly functions: Curve[] = [];
  private readonly eases: Curve[] = [() => {}];
  private readonly easeCodes = new Map<Curve | undefined, number>([[undefined, 0]]);

  private resize(length: number): void {
    const cells = new Float64Array(length);
    cells.set(this.cells.subarray(0, this.size));
    this.cells = cells;
    this.codes = new Int32Array(cells.buffer);
  }

  trim(): void {
    this.resize(this.size);
  }

  /** Writes a group and returns its address. */
  add(entries: Entry[], laps = 1, period = 0): number {
    const group = this.size;
    const size = group + HEADER + entries.length * ENTRY;
    if (size > this.cells.length) this.resize(size * 2);
    const { cells, codes, easeCodes } = this;
    this.size = size;
    let at = group + HEADER;
    let gain = 1;
    let shift = 0;
    for (const entry of entries) {
      const { ease, runs = 0 } = entry;
      if (!easeCodes.has(ease)) easeCodes.set(ease, this.eases.push(ease!) - 1);
      cells[at + START] = entry.start;
      cells[at + LENGTH] = entry.length;
      cells[at + FROM_GAIN] = gain;
      cells[at + FROM_SHIFT] = shift;
      cells[at + GAIN] = entry.gain;
      cells[at + SHIFT] = entry.shift;
      codes[(at + CODE) * 2] = entry.code | (easeCodes.get(ease)! << EASE_SHIFT);
      codes[(at + CODE) * 2 + 1] = typeof runs === "number" ? runs : this.functions.push(runs) - 1;
      gain *= entry.gain;
      shift = entry.gain * shift + entry.shift;
      at += ENTRY;
    }
    cells[group + COUNT] = entries.length;
    cells[group + LAPS] = laps;
    cells[group + PERIOD] = period;
    cells[group + LAP_GAIN] = gain;
    cells[group + LAP_SHIFT] = shift;
    return group;
  }

  /** What all of a group's laps together do to a value: [gain, shift]. */
  effect(group: number): [gain: number, shift: number] {
    const { cells } = this;
    const gain = cells[group + LAP_GAIN]!;
    const shift = cells[group + LAP_SHIFT]!;
    const laps = cells[group + LAPS]!;
    if (laps === 1 || laps === Infinity || gain === 0) return [gain, shift];
    if (gain === 1) return [1, shift * laps];
    sample.value = 0;
    applyLaps(cells, group, laps);
    return [Math.max(-1e150, Math.min(gain ** laps, 1e150)), sample.value];
  }

  /** Fixes the start value of one entry, for a group whose start values follow no formula. */
  pin(group: number, index: number, value: number): void {
    const at = group + HEADER + index * ENTRY;
    this.cells[at + FROM_GAIN] = 0;
    this.cells[at + FROM_SHIFT] = value;
  }

  /** `evaluate`, for callers off the frame's path. */
  valueAt(group: number, start: number, time: number): number {
    sample.value = start;
    sample.time = time;
    this.evaluate(group);
    return sample.value;
  }

  /** Takes `sample.value`, the group's start value, to its value at `sample.time`. */
  evaluate(address: number): void {
    const { cells, codes } = this;
    let group = address;
    let { time, value } = sample;
    for (;;) {
      const laps = cells[group + LAPS]!;
      if (laps !== 1) {
        const period = cells[group + PERIOD]!;
        const lap = period ? Math.min(Math.floor((time + EPSILON) / period), laps - 1) : laps - 1;
        if (lap > 0) {
          time -= lap * period;
          const gain = cells[group + LAP_GAIN]!;
          if (gain === 1) value += lap * cells[group + LAP_SHIFT]!;
          else if (gain === 0) value = cells[group + LAP_SHIFT]!;
          else {
            sample.value = value;
            applyLaps(cells, group, lap);
            value = sample.value;
          }
        }
      }

      const reached = (time > 0 ? time : 0) + EPSILON;
      let at = group + HEADER;
      if (cells[at + START]! > reached) break;
      for (let count = cells[group + COUNT]! | 0; count > 1; ) {
        const half = count >> 1;
        if (cells[at + half * ENTRY + START]! <= reached) at += half * ENTRY;
        count -= half;
      }

      time -= cells[at + START]!;
      value = cells[at + FROM_GAIN]! * value + cells[at + FROM_SHIFT]!;
      const code = codes[(at + CODE) * 2]!;
      const runs = codes[(at + CODE) * 2 + 1]!;
      const kind = code & KIND;
      if (kind === GROUP) {
        group = runs;
        continue;
      }
      if (kind === CALL) {
        sample.time = time;
        sample.value = value;
        this.functions[runs]!(sample);
        return;
      }

      const length = cells[at + LENGTH]!;
      const end = cells[at + GAIN]! * value + cells[at + SHIFT]!;
      let u = time / length;
      if (length === 0 || (time >= length - EPSILON && !(code & OVERSHOOTS && time > length + EPSILON))) {
        if (!(code & WRAPS)) {
          value = end;
          break;
        }
        u = 1;
      } else if (time <= EPSILON) {
        if (!(code & UNDERSHOOTS && time < -EPSILON)) u = 0;
      } else if (code >> EASE_SHIFT) {
        sample.u = u;
        this.eases[code >> EASE_SHIFT]!(sample);
        u = sample.u;
      }
      if (kind === LINE) {
        value += (end - value) * u;
        break;
      }
      sample.u = u;
      sample.time = time;
      sample.value = value;
      this.functions[runs]!(sample);
      return;
    }
    sample.value = value;
  }
}
