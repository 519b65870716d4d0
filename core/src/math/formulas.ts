import { flight, fly } from "./flight.js";
import { hash } from "./random.js";

// An Emit's child is compiled once, with formulas in place of the numbers that differ from copy to copy. They work like
// a spreadsheet: each gives one cell from two earlier ones. Working them out for a copy allocates nothing.

export const ADD = 0;
/** 0 × Infinity is 0 here, as no laps of an endless action have no length. */
export const MULTIPLY = 1;
export const DIVIDE = 2;
export const MAX = 3;
export const MIN = 4;
/** Of the first cell, in degrees, times the second. */
export const SINE = 5;
export const COSINE = 6;
/** Of a flight of so many seconds, with such a drag. */
export const GLIDE = 7;
export const FALL = 8;
/** 1 if the first cell is less than the second, plus 2 if they are equal, plus 4 if it is greater. */
export const COMPARE = 9;
/** 1 if the two cells have a bit in common, else 0. */
export const MATCH = 10;
/** From here on: the length of the Emit `nested[operation - NESTED]`, from its count and its `each`. */
const NESTED = 11;

/** In place of a draw: the copy's index. */
export const INDEX = -1;

/** A number of the file that differs from copy to copy: `offset` + `scale` × (a draw from 0 to 1, or the index). */
export interface Input {
  cell: number;
  draw: number;
  scale: number;
  offset: number;
  /** Its field's rules. */
  isWhole: boolean;
  isPositive: boolean;
  min: number;
  max: number;
  /** The value that makes a life longest. */
  worst: number;
  isTiming: boolean;
}

/** What tells one copy's random numbers from another's. */
export interface CopySeed {
  key: number;
  /** It stands for the laps of the Repeats around the Emit, and is 0 in their first. */
  salt: number;
  index: number;
}

/** The salt inside one more Repeat. */
export const saltAfter = (salt: number, lap: number): number => (salt || lap ? hash(salt, lap) | 0 : 0);

export class Formulas implements CopySeed {
  key = 0;
  salt = 0;
  index = 0;
  /** As of the last `run`. */
  readonly cells: number[] = [0.5];
  /** Those of the copy that the child was planned for. */
  readonly sample: number[] = [0.5];
  /** The draws that decide a time. All laps have one length, so they are the same in each. */
  readonly timing = new Set<number>();
  /** The cell of the copy's life. */
  life = 0;
  /** No copy lives longer. */
  longest = 0.5;
  /** Where the formulas do not give a life exactly, this plans the copy and does. */
  planLife: ((seed: CopySeed) => number) | undefined = undefined;
  /** The arguments and the result of `measure`. */
  emitKey = 0;
  count = 0.5;
  each = 0.5;
  length = 0.5;
  private readonly varies: boolean[] = [false];
  private readonly inputs: Input[] = [];
  /** Four numbers for each formula: its operation, its cell, and the two that it reads. */
  private readonly code: number[] = [];
  /** The formulas that a life needs come first. */
  private timingEnd = 0;
  private readonly nested: { inner: Formulas; draw: number }[] = [];

  constant(value: number, varies = false): number {
    this.varies.push(varies);
    this.sample.push(value);
    return this.cells.push(value) - 1;
  }

  isFixed(cell: number): boolean {
    return !this.varies[cell];
  }

  input(input: Omit<Input, "cell" | "isTiming">, sample: number): number {
    const { draw, scale, offset, isWhole, isPositive, min, max, worst } = input;
    const cell = this.constant(sample, true);
    this.inputs.push({ cell, draw, scale, offset, isWhole, isPositive, min, max, worst, isTiming: false });
    return cell;
  }

  /** The cell of a result. One that is the same for every copy is worked out here and now. */
  apply(operation: number, a: number, b: number): number {
    const { code, sample } = this;
    const varies = this.varies[a]! || this.varies[b]!;
    const cell = this.constant(0, varies);
    this.work(sample, code.push(operation, cell, a, b) - 4, code.length, false);
    this.cells[cell] = sample[cell]!;
    if (!varies) code.length -= 4;
    return cell;
  }

  /** The cell of the length of an Emit inside the copy, whose key is the copy's draw of that number. */
  nest(inner: Formulas, draw: number, count: number, each: number, sample: number): number {
    const cell = this.constant(sample, true);
    this.code.push(NESTED + this.nested.push({ inner, draw }) - 1, cell, count, each);
    return cell;
  }

  /** Call once the formulas for a life are in. */
  setLife(cell: number): void {
    this.life = cell;
    this.timingEnd = this.code.length;
    for (const input of this.inputs) {
      input.isTiming = this.timing.has(input.draw);
      this.cells[input.cell] = input.worst;
    }
    this.work(this.cells, 0, this.timingEnd, true);
    this.longest = this.cells[cell]!;
  }

  /** Works out the cells of the copy that `key`, `salt` and `index` name: all, or those of its life. */
  run(isAll: boolean): void {
    const { inputs, cells, key, salt } = this;
    for (let at = 0; at < inputs.length; at++) {
      const input = inputs[at]!;
      const { draw } = input;
      let value = this.index;
      if (draw !== INDEX) {
        const bits = hash(key, draw);
        value = (salt && !input.isTiming ? hash(bits, salt) : bits) / 2 ** 32;
      }
      value = input.offset + input.scale * value;
      if (input.isWhole) value = Math.round(value);
      if (value < input.min || value > input.max || (input.isPositive && value <= 0))
        value = input.isPositive ? 1 : value < input.min ? input.min : input.max;
      cells[input.cell] = value;
    }
    this.work(cells, 0, isAll ? this.code.length : this.timingEnd, false);
  }

  /** Sets `length` to when the last copy of an Emit ends. Only those that are born within a life of it can be the last. */
  measure(): void {
    const { count, each, longest, cells, planLife } = this;
    let length = count < Infinity ? 0 : count;
    for (let index = count - 1; index >= 0 && length < Infinity && index * each + longest > length; index--) {
      this.key = hash(this.emitKey, index) | 0;
      this.salt = 0;
      this.index = index;
      if (planLife) cells[this.life] = planLife(this);
      else this.run(false);
      length = Math.max(length, index * each + cells[this.life]!);
    }
    this.length = length;
  }

  private keyed(index: number): Formulas {
    const { inner, draw } = this.nested[index]!;
    inner.emitKey = hash(this.key, draw) | 0;
    return inner;
  }

  /** With `isWorst`, every condition holds and every inner copy lives its longest. */
  private work(cells: number[], from: number, to: number, isWorst: boolean): void {
    const { code } = this;
    for (let at = from; at < to; at += 4) {
      const operation = code[at]!;
      const a = cells[code[at + 2]!]!;
      const b = cells[code[at + 3]!]!;
      let result: number;
      if (operation === ADD) result = a + b;
      else if (operation === MULTIPLY) result = a === 0 || b === 0 ? 0 : a * b;
      else if (operation === DIVIDE) result = a === 0 ? 0 : a / b;
      else if (operation === MAX) result = Math.max(a, b);
      else if (operation === MIN) result = Math.min(a, b);
      else if (operation === SINE) result = b * Math.sin(a * (Math.PI / 180));
      else if (operation === COSINE) result = b * Math.cos(a * (Math.PI / 180));
      else if (operation === COMPARE) result = a < b ? 1 : a === b ? 2 : 4;
      else if (operation === MATCH) result = isWorst || a & b ? 1 : 0;
      else if (operation < COMPARE) {
        flight.seconds = a;
        flight.drag = b;
        fly();
        result = operation === GLIDE ? flight.glide : flight.fall;
      } else {
        const inner = this.keyed(operation - NESTED);
        inner.count = a;
        inner.each = b;
        if (isWorst) inner.length = a < Infinity ? a && (a > 1 ? (a - 1) * b : 0) + inner.longest : a;
        else inner.measure();
        result = inner.length;
      }
      cells[code[at + 1]!] = result;
    }
  }
}
