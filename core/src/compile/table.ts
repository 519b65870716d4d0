import type { Motion } from "../actions/motion.js";

// The table is one list of numbers. An entry is a leaf, or a composite that holds other entries by their address.

/** A curve of math/curves.ts for a leaf, or one of the composites below; and any flags. */
export const KIND = 0;
/** In seconds. For a SERIES it is one lap's, as its gain and shift are. */
export const LENGTH = 1;
/** An index into the clip's eases. A SERIES has its laps here, and an OVERLAP an index into the clip's overlaps. */
export const DETAIL = 2;
/** It takes its start value v to GAIN × v + SHIFT. A leaf's other numbers follow. */
export const GAIN = 3;
export const SHIFT = 4;
/** A composite goes on with how many children it has, their start times, and then three cells for each. */
export const COUNT = 5;
export const STARTS = 6;

export const CHILD = 0;
/** The child starts from FROM_GAIN × v + FROM_SHIFT, where v is the value at the start of the lap. */
export const FROM_GAIN = 1;
export const FROM_SHIFT = 2;
export const CHILD_CELLS = 3;

/** Children that do not overlap, in time order, for some number of laps. */
export const SERIES = 16;
/** Its child sees eased time, time running backwards, or time that stops. */
export const EASED = 17;
export const REVERSED = 18;
export const STOPPED = 19;
/** The first child, plus what each of the others does to the same start value. */
export const SUM = 20;
export const OVERLAP = 21;
export const KIND_BITS = 31;

/** Its end is not gain × start + shift, because something in it wraps an angle or follows a node. */
export const WRAPS = 32;
/** Its gain and shift take work to find, which is put off until a time after its end is asked for. */
export const UNMEASURED = 64;
/** An irregular SERIES ends with one more cell: where a play remembers the start values that it has worked out. */
export const IRREGULAR = WRAPS | UNMEASURED;
/** A leaf runs on when an ease around it goes below 0, or past 1. */
export const UNDERSHOOTS = 128;
export const OVERSHOOTS = 256;
/** Played backwards, a Blink stops at its start, so that is where it gives the value back. */
export const RESTORES_AT_START = 512;

/** Keeps growth without end a number: the product of any two such is still finite. */
export const BOUND = 1e150;
export const bounded = (value: number): number => (value > BOUND ? BOUND : value < -BOUND ? -BOUND : value);

const lapsOf = (table: number[], address: number): number =>
  (table[address + KIND]! & KIND_BITS) === SERIES ? table[address + DETAIL]! : 1;

export const lengthOf = (table: number[], address: number): number => table[address + LENGTH]! * lapsOf(table, address);

export function writeMotion(table: number[], address: number, { gain, shift, numbers }: Motion): void {
  table[address + GAIN] = gain;
  table[address + SHIFT] = shift;
  for (let i = 0; i < numbers.length; i++) table[address + SHIFT + 1 + i] = numbers[i]!;
}

/** Works out a composite's gain and shift, and what each child starts from, given its children's. */
export function compose(table: number[], address: number): void {
  const count = table[address + COUNT]!;
  let gain = 1;
  let shift = 0;
  for (let index = 0, at = address + STARTS + count; index < count; index++, at += CHILD_CELLS) {
    const child = table[at + CHILD]!;
    const lapGain = table[child + GAIN]!;
    const laps = lapsOf(table, child);
    table[at + FROM_GAIN] = gain;
    table[at + FROM_SHIFT] = shift;
    // Nothing starts from the end of an endless loop, so any finite numbers will do for it.
    const isLoop = laps > 1 && laps < Infinity;
    const power = isLoop ? bounded(lapGain ** laps) : lapGain;
    const shifts = !isLoop ? 1 : lapGain === 1 ? laps : (1 - power) / (1 - lapGain);
    gain = bounded(gain * power);
    shift = bounded(power * shift + bounded(shifts) * table[child + SHIFT]!);
  }
  table[address + GAIN] = gain;
  table[address + SHIFT] = shift;
}
