import type { Emission } from "../../actions/definition.js";
import { type CopyProgram, SHARED_EASES } from "../../compile/compiled-clip.js";
import { bounded, GAIN, KIND, KIND_BITS } from "../../compile/table.js";
import { applyCurve, FRAMES } from "../../math/curves.js";
import { applyEase } from "../../math/ease.js";
import { flight, fly } from "../../math/flight.js";
import { EPSILON } from "../../math/time.js";
import type { Actor } from "../../model/actor.js";
import { COPY_AGE, type CopyBatch } from "../../model/copies.js";
import type { Project } from "../../model/project.js";
import { CUSTOM, PROPERTIES, type Property, propertyOf, type Strings, VISIBLE, X, Y } from "../../model/properties.js";
import type { Instance } from "../instance.js";
import { Copy, type CopyHome, place } from "./copy.js";
import { ADDS, EVALUATE, FALL, FLIGHT, GLIDE, KIND_SHIFT, LINE, PROGRESS, STEP, StepWriter } from "./steps.js";

// Each copy has a slot of `cells`: these and those of model/copies.ts, then its poses, and then its steps.
/** In its Emit's time. */
export const BIRTH = -4;
/** The age from which it is not shown. */
export const END = -5;
/** Its steps hold up to this age, and end at this offset. */
const UNTIL = -6;
const STEPS_END = -7;
const HEADER = 7;

const REMOVED = propertyOf("removed").index;

const sample = { u: 0.5, value: 0.5 };

/** What all the batches of one player or animator share. */
export interface BatchHost {
  readonly project: Project;
  readonly reader: Instance<never>;
  /** A property of a template, or of a node inside one, before any action. */
  restOf(actor: Actor, property: Property): unknown;
}

/** The numbers of all copies of one template on one node, in one array. */
export class Batch implements CopyBatch, CopyHome {
  readonly project: Project;
  readonly reader: Instance<never>;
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
  private readonly writer = new StepWriter();
  private freeCount = 0;
  private readonly stringIndexes = new Map<string | null, number>();
  private lastStrings: number[] = [];
  private lastProgram: CopyProgram | undefined = undefined;

  constructor(
    host: BatchHost,
    emission: Emission,
    readonly node: string,
    readonly outer: Batch | undefined,
  ) {
    this.project = host.project;
    this.reader = host.reader;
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
    this.stride = HEADER + values.length + STEP * (2 * Math.min(emission.motions, 4 * emission.channels.size) + 8);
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
    const { copies, cells } = this;
    const slot = this.freeCount ? this.free[--this.freeCount]! : copies.push(new Copy(this, program)) - 1;
    const at = this.offsetOf(slot);
    const copy = copies[slot]!;
    copy.fill(program);
    cells.set(this.rest, at);
    cells[at + X] = copy.x = place.x;
    cells[at + Y] = copy.y = place.y;
    cells[at + UNTIL] = -1;
    if (program !== this.lastProgram) this.takeProgram(program);
    copy.strings = this.lastStrings;
    return slot;
  }

  private takeProgram(program: CopyProgram): void {
    const { width } = this;
    for (const cell of program.places)
      if (cell >= 0) this.driven[(cell / width) | 0]! |= 1 << Math.min(cell % width, CUSTOM);
    this.lastProgram = program;
    this.lastStrings = program.clip.strings.map((text) => this.indexOf(text));
  }

  remove(slot: number): void {
    this.free[this.freeCount++] = slot;
  }

  /** Works out the poses, at `time`, of the copies in a ring of slots, and lists those that are alive. */
  show(ring: Int32Array, head: number, size: number, endsEndless: boolean): void {
    const { cells, offsets, stride, time } = this;
    const steps = this.rest.length;
    const mask = ring.length - 1;
    const mayBeRemoved = this.driven[0]! & (1 << REMOVED);
    let { count } = this;
    for (let turn = 0; turn < size; turn++) {
      const slot = ring[(head + turn) & mask]!;
      const at = slot * stride + HEADER;
      let age = time - cells[at + BIRTH]!;
      if (age >= cells[at + END]! || (endsEndless && cells[at + END] === Infinity)) continue;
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
        const kind = code & 15;
        const a = cells[step + 1]!;
        const b = cells[step + 2]!;
        if (kind === LINE) cells[at + (code >> KIND_SHIFT)] = a + b * u;
        else if (kind === GLIDE) cells[at + (code >> KIND_SHIFT)] = a + b * glide;
        else if (kind === PROGRESS) {
          const ease = code >> KIND_SHIFT;
          u = age - a <= EPSILON ? 0 : (age - a) * b;
          if (ease && u) {
            sample.u = u;
            applyEase(
              ease < SHARED_EASES.length ? SHARED_EASES[ease]! : this.copies[slot]!.program.clip.eases[ease]!,
              sample,
            );
            u = sample.u;
          }
        } else if (kind === FALL) cells[at + (code >> KIND_SHIFT)]! += a * fall;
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
        } else if (kind === LINE + ADDS) cells[at + (code >> KIND_SHIFT)]! += b * u;
        else if (kind === GLIDE + ADDS) cells[at + (code >> KIND_SHIFT)]! += b * glide;
        else {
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
    if ((code & 15) === EVALUATE) return this.evaluate(copy, cells[step + 1]! | 0, at);
    const leaf = cells[step + 2]! | 0;
    const curve = copy.table[leaf + KIND]! & KIND_BITS;
    const cell = at + (code >> KIND_SHIFT);
    sample.value = cells[step + 1]!;
    applyCurve(curve, copy.table, leaf + GAIN, sample);
    if (curve === FRAMES) cells[cell] = copy.strings[sample.value | 0]!;
    else cells[cell] = code & ADDS ? cells[cell]! + (sample.value - cells[step + 1]!) : sample.value;
  }

  private evaluate(copy: Copy, channel: number, at: number): void {
    const { cells, reader } = this;
    reader.time = cells[at + COPY_AGE]!;
    copy.evaluateChannel(channel);
    const { value } = reader;
    const cell = at + copy.program.places[channel]!;
    if (reader.properties[channel]!.kind !== "string") cells[cell] = value;
    else cells[cell] = value < 0 ? -1 - value : copy.strings[value | 0]!;
  }

  /** Evaluates a copy from its table, and notes the steps for those of its values that are moving. */
  private refresh(slot: number, at: number): void {
    const { cells, writer } = this;
    const copy = this.copies[slot]!;
    const { places } = copy.program;
    writer.cells = cells;
    writer.next = at + this.rest.length;
    writer.limit = at - HEADER + this.stride;
    writer.age = cells[at + COPY_AGE]!;
    writer.begin();
    for (let channel = 0; channel < places.length; channel++) {
      if (places[channel]! < 0) continue;
      this.evaluate(copy, channel, at);
      writer.addChannel(this.reader, channel, places[channel]!);
    }
    cells[at + UNTIL] = writer.until - 2 * EPSILON;
    cells[at + STEPS_END] = writer.next - at;
  }
}
