import type { Emission } from "../../actions/definition.js";
import { type CopyProgram, SHARED_EASES } from "../../compile/compiled-clip.js";
import { bounded, DETAIL, GAIN, KIND, KIND_BITS, LENGTH, SHIFT } from "../../compile/table.js";
import { applyCurve, LAUNCH, TURN } from "../../math/curves.js";
import { applyEase } from "../../math/ease.js";
import { flight, fly } from "../../math/flight.js";
import { EPSILON } from "../../math/time.js";
import type { Actor } from "../../model/actor.js";
import { COPY_AGE, type CopyBatch } from "../../model/copies.js";
import type { Project } from "../../model/project.js";
import { CUSTOM, PROPERTIES, type Property, propertyOf, type Strings, VISIBLE, X, Y } from "../../model/properties.js";
import type { Budget } from "../budget.js";
import { AT_REST, EVERY_FRAME } from "../evaluator.js";
import { Copy, type CopyHome, place } from "./copy.js";

// Each copy has a slot of `cells`: these and those of model/copies.ts, then its poses, and then its steps.
/** In its Emit's time. */
export const BIRTH = -4;
/** The age from which it is not shown. */
export const END = -5;
/** Its steps hold up to this age, and end at this offset. */
const UNTIL = -6;
const STEPS_END = -7;
const HEADER = 7;

// The steps work out the values that are moving, as a row's segments do. Each is three cells: its kind + 8 × a whole
// number, and two others.
/** Sets the progress: the ease; the start, and 1 ÷ the length. */
const PROGRESS = 0;
/** The cell; its base, and its change. */
const LINE = 1;
/** Works out a flight for the progress: nothing; the drag, and the seconds. */
const FLIGHT = 2;
/** The cell; its base, and its velocity. */
const GLIDE = 3;
/** Adds to a cell: the cell; the acceleration. */
const FALL = 4;
/** The cell; its start value, and the leaf's address. */
const CURVE = 5;
/** The cell; the channel. */
const EVALUATE = 6;
const STEP = 3;

const REMOVED = propertyOf("removed").index;

const sample = { u: 0.5, value: 0.5 };

/** What all the batches of one player or animator share. */
export interface BatchHost {
  readonly project: Project;
  readonly budget: Budget;
  /** A property of a template, or of a node inside one, before any action. */
  restOf(actor: Actor, property: Property): unknown;
}

/** The numbers of all copies of one template on one node, in one array. */
export class Batch implements CopyBatch, CopyHome {
  readonly project: Project;
  readonly budget: Budget;
  readonly isWorld: boolean;
  readonly actors: Actor[];
  readonly customs: string[];
  readonly driven: number[];
  readonly width: number;
  readonly rest: Float64Array;
  readonly strings: Strings = [];
  /** The cells of a slot. */
  readonly stride: number;
  count = 0;
  offsets = new Int32Array(0);
  cells = new Float64Array(0);
  /** The argument of `show`. */
  time = 0.5;
  /** By slot. */
  readonly copies: Copy[] = [];
  private free = new Int32Array(0);
  private freeCount = 0;
  private readonly stringIndexes = new Map<string | null, number>();
  private lastProgram: CopyProgram | undefined = undefined;

  constructor(
    host: BatchHost,
    emission: Emission,
    readonly node: string,
    readonly outer: Batch | undefined,
  ) {
    this.project = host.project;
    this.budget = host.budget;
    this.isWorld = emission.isWorld;
    this.actors = [...emission.actors.values()];
    this.customs = [...emission.customs];
    this.driven = this.actors.map((_, index) => (index ? 0 : (1 << X) | (1 << Y)));
    this.width = CUSTOM + this.customs.length;
    const properties = [...PROPERTIES.values(), ...this.customs.map((name) => propertyOf(name))];
    const values = this.actors.flatMap((actor) =>
      properties.map((property) => {
        const value = host.restOf(actor, property);
        return property.kind === "string" ? this.indexOf(value as string) : bounded(+(value as number));
      }),
    );
    this.rest = Float64Array.from(values);
    // Hiding a template is a natural way to keep it out of sight, and says nothing about its copies.
    this.rest[VISIBLE] = 1;
    this.rest[REMOVED] = 0;
    this.stride = HEADER + values.length + STEP * (2 * emission.channels.size + 6);
  }

  private indexOf(text: string | null): number {
    const index = this.stringIndexes.get(text);
    if (index !== undefined) return index;
    this.stringIndexes.set(text, this.strings.length);
    return this.strings.push(text) - 1;
  }

  offsetOf(slot: number): number {
    return slot * this.stride + HEADER;
  }

  /** Makes room for so many more copies, all at once. */
  reserve(more: number): void {
    const needed = this.copies.length + more - this.freeCount;
    if (needed <= this.free.length) return;
    const room = Math.ceil(needed * 1.5);
    const { cells, free } = this;
    (this.cells = new Float64Array(room * this.stride)).set(cells);
    (this.free = new Int32Array(room)).set(free);
    this.offsets = new Int32Array(room);
  }

  /** The slot of a new copy at `place`, with the numbers that the program's formulas have just given. Call `reserve` first. */
  add(program: CopyProgram): number {
    const { copies, cells, width } = this;
    const slot = this.freeCount ? this.free[--this.freeCount]! : copies.push(new Copy(this, program)) - 1;
    const at = this.offsetOf(slot);
    const copy = copies[slot]!;
    copy.fill(program);
    cells.set(this.rest, at);
    cells[at + X] = copy.x = place.x;
    cells[at + Y] = copy.y = place.y;
    cells[at + UNTIL] = -1;
    if (program !== this.lastProgram) {
      for (const cell of program.places)
        if (cell >= 0) this.driven[(cell / width) | 0]! |= 1 << Math.min(cell % width, CUSTOM);
      this.lastProgram = program;
    }
    return slot;
  }

  remove(slot: number): void {
    this.free[this.freeCount++] = slot;
  }

  /** Works out the poses, at `time`, of the copies in a ring of slots, and lists those that are alive. */
  show(ring: Int32Array, head: number, size: number): void {
    const { cells, offsets, stride, time } = this;
    const steps = this.rest.length;
    const mask = ring.length - 1;
    const mayBeRemoved = this.driven[0]! & (1 << REMOVED);
    let { count } = this;
    for (let turn = 0; turn < size; turn++) {
      const slot = ring[(head + turn) & mask]!;
      const at = slot * stride + HEADER;
      let age = time - cells[at + BIRTH]!;
      if (age >= cells[at + END]!) continue;
      if (age < 0) age = 0;
      const holds = age < cells[at + UNTIL]! && age >= cells[at + COPY_AGE]!;
      cells[at + COPY_AGE] = age;
      if (!holds) this.refresh(slot, at);
      let u = 0;
      let glide = 0;
      let fall = 0;
      const end = at + (cells[at + STEPS_END]! | 0);
      for (let step = at + steps; step < end; step += STEP) {
        const code = cells[step]! | 0;
        const kind = code & 7;
        const a = cells[step + 1]!;
        const b = cells[step + 2]!;
        if (kind === LINE) cells[at + (code >> 3)] = a + b * u;
        else if (kind === GLIDE) cells[at + (code >> 3)] = a + b * glide;
        else if (kind === PROGRESS) {
          const ease = code >> 3;
          u = age - a <= EPSILON ? 0 : (age - a) * b;
          if (ease && u) {
            sample.u = u;
            applyEase(ease < SHARED_EASES.length ? SHARED_EASES[ease]! : this.copies[slot]!.eases[ease]!, sample);
            u = sample.u;
          }
        } else if (kind === FALL) cells[at + (code >> 3)]! += a * fall;
        else if (kind === FLIGHT) {
          glide = u * b;
          fall = 0.5 * glide * glide;
          if (a) {
            flight.seconds = glide;
            flight.drag = a;
            fly();
            glide = flight.glide;
            fall = flight.fall;
          }
        } else {
          sample.u = u;
          this.followCurve(slot, at, step);
        }
      }
      if (!(mayBeRemoved && cells[at + REMOVED])) offsets[count++] = at;
    }
    this.count = count;
  }

  private followCurve(slot: number, at: number, step: number): void {
    const { cells } = this;
    const copy = this.copies[slot]!;
    const code = cells[step]! | 0;
    if ((code & 7) === EVALUATE) return this.evaluate(copy, cells[step + 1]! | 0, at);
    const leaf = cells[step + 2]! | 0;
    sample.value = cells[step + 1]!;
    applyCurve(copy.table[leaf + KIND]! & KIND_BITS, copy.table, leaf + GAIN, sample);
    cells[at + (code >> 3)] = sample.value;
  }

  private evaluate(copy: Copy, channel: number, at: number): void {
    const { clip, program } = copy;
    copy.time = this.cells[at + COPY_AGE]!;
    copy.evaluateChannel(channel);
    const { value } = copy;
    const cell = at + program.places[channel]!;
    if (clip.properties[channel]!.kind !== "string") this.cells[cell] = value;
    else this.cells[cell] = value < 0 ? -1 - value : this.indexOf(clip.strings[value | 0]!);
  }

  /** Evaluates a copy from its table, and notes the steps for those of its values that are moving. */
  private refresh(slot: number, at: number): void {
    const { cells } = this;
    const copy = this.copies[slot]!;
    const { table, clip } = copy;
    const { places } = copy.program;
    const limit = at - HEADER + this.stride - 4 * STEP;
    let step = at + this.rest.length;
    let until = Infinity;
    // The last steps of these kinds, which the next value may share.
    let progress = -1;
    let flown = -1;
    for (let channel = 0; channel < places.length; channel++) {
      const code = places[channel]! << 3;
      if (code < 0) continue;
      this.evaluate(copy, channel, at);
      const { leaf } = copy;
      if (copy.until < until) until = copy.until;
      if (leaf === AT_REST) continue;
      if (step > limit) until = -1;
      else if (leaf === EVERY_FRAME || clip.properties[channel]!.kind === "string") {
        cells[step] = code + EVALUATE;
        cells[step + 1] = channel;
        step += STEP;
      } else {
        const ease = ((table[leaf + DETAIL]! | 0) << 3) + PROGRESS;
        const rate = 1 / table[leaf + LENGTH]!;
        if (
          progress < 0 ||
          cells[progress] !== ease ||
          cells[progress + 1] !== copy.origin ||
          cells[progress + 2] !== rate
        ) {
          cells[(progress = step)] = ease;
          cells[step + 1] = copy.origin;
          cells[step + 2] = rate;
          step += STEP;
          flown = -1;
        }
        const curve = table[leaf + KIND]! & KIND_BITS;
        const numbers = leaf + SHIFT + 1;
        const isLaunch = curve === LAUNCH;
        if (
          isLaunch &&
          (flown < 0 || cells[flown + 1] !== table[numbers + 2] || cells[flown + 2] !== table[numbers + 3])
        ) {
          cells[(flown = step)] = FLIGHT;
          cells[step + 1] = table[numbers + 2]!;
          cells[step + 2] = table[numbers + 3]!;
          step += STEP;
        }
        cells[step] = code + (isLaunch ? GLIDE : curve > TURN ? CURVE : LINE);
        cells[step + 1] = copy.base;
        cells[step + 2] = isLaunch ? table[numbers]! : curve > TURN ? leaf : copy.change;
        step += STEP;
        if (isLaunch && table[numbers + 1]) {
          cells[step] = code + FALL;
          cells[step + 1] = table[numbers + 1]!;
          step += STEP;
        }
      }
    }
    cells[at + UNTIL] = until - 2 * EPSILON;
    cells[at + STEPS_END] = step - at;
  }
}
