import { CHILD, CHILD_CELLS, COUNT, DETAIL, KIND, KIND_BITS, LENGTH, SHIFT, STARTS, SUM } from "../../compile/table.js";
import { LAUNCH, TURN } from "../../math/curves.js";
import { AT_REST, EVERY_FRAME } from "../evaluator.js";
import type { Instance } from "../instance.js";

// A copy's steps work out its moving values, as a row's segments do, so that a frame need not read its table.
// Each is three cells: its kind + 16 × a whole number, and two others. They are listed here in that order.

/** The cell; its base, and its change over the progress. */
export const LINE = 0;
/** The cell; its base, and its velocity in the flight. */
export const GLIDE = 1;
/** Sets the progress: the ease; the start, and 1 ÷ the length. */
export const PROGRESS = 2;
/** Works out a flight for the progress: nothing; the drag, and the seconds. */
export const FLIGHT = 3;
/** Adds to a cell: the cell; the acceleration in the flight. */
export const FALL = 4;
/** The cell; the channel. */
export const EVALUATE = 5;
/** The cell; its start value, and the leaf's address. */
export const CURVE = 6;
/** With this bit, a LINE, a GLIDE or a CURVE adds to its cell how far it has come from its base. */
export const ADDS = 8;
export const KIND_SHIFT = 4;
export const STEP = 3;

/** Writes the steps of one copy at a time. */
export class StepWriter {
  cells = new Float64Array(0);
  /** Where the next step goes, and where the room for them ends. */
  next = 0;
  limit = 0;
  /** The copy's age, and that up to which the steps so far hold. */
  age = 0.5;
  until = 0.5;
  /** The last steps of these kinds, which the next value may share. */
  private progress = -1;
  private flight = -1;
  /** For `addSum`: the start and the start value of each sum that it is in, and what the parts add apart from their steps. */
  private readonly sums = [0.5];
  private constant = 0.5;

  begin(): void {
    this.until = Infinity;
    this.progress = this.flight = -1;
  }

  /** Call once the reader has evaluated that channel. */
  addChannel(reader: Instance<never>, channel: number, cell: number): void {
    const { cells, next } = this;
    const code = cell << KIND_SHIFT;
    if (reader.until < this.until) this.until = reader.until;
    if (reader.leaf === AT_REST) return;
    if (next + 4 * STEP > this.limit) {
      this.until = -1;
      return;
    }
    if (reader.leaf !== EVERY_FRAME) return this.addLeaf(reader, code);
    this.next += STEP;
    this.constant = reader.from;
    if (this.addSum(reader, code, 0)) {
      cells[next] = code + LINE;
      cells[next + 1] = this.constant;
      cells[next + 2] = 0;
    } else {
      cells[next] = code + EVALUATE;
      cells[next + 1] = channel;
      this.next = next + STEP;
      this.progress = this.flight = -1;
    }
  }

  /** Moves that overlap add up, and so can their steps. False if the entry is no sum, or holds what has no steps. */
  private addSum(reader: Instance<never>, code: number, depth: number): boolean {
    const { table, nested: sum } = reader;
    const { sums } = this;
    if ((table[sum + KIND]! & KIND_BITS) !== SUM) return false;
    sums[depth] = reader.origin;
    sums[depth + 1] = reader.from;
    const count = table[sum + COUNT]! | 0;
    for (let index = 0; index < count; index++) {
      reader.time = this.age - sums[depth]!;
      reader.value = sums[depth + 1]!;
      reader.evaluate(table[sum + STARTS + count + index * CHILD_CELLS + CHILD]! | 0);
      const { leaf } = reader;
      this.until = Math.min(this.until, sums[depth]! + reader.until);
      this.constant +=
        (leaf === AT_REST ? reader.value : leaf === EVERY_FRAME ? reader.from : reader.base) - sums[depth + 1]!;
      if (leaf === AT_REST) continue;
      if (this.next + 4 * STEP > this.limit) return false;
      reader.origin += sums[depth]!;
      if (leaf !== EVERY_FRAME) this.addLeaf(reader, code + ADDS);
      else if (!this.addSum(reader, code, depth + 2)) return false;
    }
    return true;
  }

  private addLeaf(reader: Instance<never>, code: number): void {
    const { cells, progress } = this;
    const { table, leaf } = reader;
    const ease = ((table[leaf + DETAIL]! | 0) << KIND_SHIFT) + PROGRESS;
    const rate = 1 / table[leaf + LENGTH]!;
    let step = this.next;
    if (
      progress < 0 ||
      cells[progress] !== ease ||
      cells[progress + 1] !== reader.origin ||
      cells[progress + 2] !== rate
    ) {
      cells[(this.progress = step)] = ease;
      cells[step + 1] = reader.origin;
      cells[step + 2] = rate;
      step += STEP;
      this.flight = -1;
    }
    const curve = table[leaf + KIND]! & KIND_BITS;
    const numbers = leaf + SHIFT + 1;
    const isLaunch = curve === LAUNCH;
    const { flight } = this;
    if (
      isLaunch &&
      (flight < 0 || cells[flight + 1] !== table[numbers + 2] || cells[flight + 2] !== table[numbers + 3])
    ) {
      cells[(this.flight = step)] = FLIGHT;
      cells[step + 1] = table[numbers + 2]!;
      cells[step + 2] = table[numbers + 3]!;
      step += STEP;
    }
    cells[step] = code + (isLaunch ? GLIDE : curve > TURN ? CURVE : LINE);
    cells[step + 1] = reader.base;
    cells[step + 2] = isLaunch ? table[numbers]! : curve > TURN ? leaf : reader.change;
    step += STEP;
    if (isLaunch && table[numbers + 1] !== 0) {
      cells[step] = (code & ~ADDS) + FALL;
      cells[step + 1] = table[numbers + 1]!;
      step += STEP;
    }
    this.next = step;
  }
}
