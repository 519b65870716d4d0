import { type Curve, sample } from "../math/sample.js";
import type { Fields, FrameNames } from "../model/actor.js";
import { readField, writeField } from "../player/access.js";
import type { Writer } from "../player/mix.js";
import { BASE, CHANGE, EASE, ORIGIN, SEGMENT, SPAN, type Table, UNTIL } from "../player/table.js";

// A row is a segment, in the seconds of the run that drives the property, and then these.
/** The run's time at the start of the current update. */
const TIME = SEGMENT;
const RATE = SEGMENT + 1;
/** What the object held after the last write; NaN while no action is writing. */
const WRITTEN = SEGMENT + 2;
const ROW = SEGMENT + 3;

export interface Glider {
  /** Its row, or −1. */
  slot: number;
  readonly object: Fields;
  readonly field: string;
  readonly code: number;
}

/**
 * The manager's fast path. From one start or end to the next, a property with one plain action
 * or none glides along a segment, and an update reads only its row here.
 */
export class Glides<Property extends Glider> {
  private rows = new Float64Array();
  private readonly properties: Property[] = [];
  private readonly objects: Fields[] = [];
  private readonly fields: string[] = [];
  private readonly codes: number[] = [];
  private readonly eases: (Curve | undefined)[] = [];

  constructor(private readonly frames: FrameNames) {}

  private seat(property: Property, slot: number): void {
    property.slot = slot;
    this.properties[slot] = property;
    this.objects[slot] = property.object;
    this.fields[slot] = property.field;
    this.codes[slot] = property.code;
  }

  add(property: Property): void {
    const slot = this.properties.length;
    if (slot * ROW >= this.rows.length) {
      const rows = new Float64Array((2 * slot + 8) * ROW);
      rows.set(this.rows);
      this.rows = rows;
    }
    this.seat(property, slot);
    this.eases[slot] = undefined;
    this.stop(slot);
  }

  /** The last row takes its place. */
  delete(property: Property): void {
    const { slot } = property;
    const last = this.properties.length - 1;
    this.seat(this.properties[last]!, slot);
    this.eases[slot] = this.eases[last];
    this.rows.copyWithin(slot * ROW, last * ROW, (last + 1) * ROW);
    for (const list of [this.properties, this.objects, this.fields, this.codes, this.eases]) list.pop();
    property.slot = -1;
  }

  /** Starts a glide on which nothing is written. `time` is the run's at the start of the current update. */
  rest(slot: number, time: number, rate: number, until: number): void {
    const { rows } = this;
    const at = slot * ROW;
    rows[at + TIME] = time;
    rows[at + RATE] = rate;
    rows[at + UNTIL] = until;
    rows[at + WRITTEN] = Number.NaN;
  }

  /** Makes the glide follow `writer` from `now`, with `offset` added to its value. */
  follow(slot: number, table: Table, writer: Writer, now: number, offset: number, written: number): void {
    const { rows } = this;
    const at = slot * ROW;
    const { item, start } = writer.visit;
    const until = rows[at + UNTIL]!;
    sample.time = now - start;
    sample.value = writer.from;
    table.evaluate(item.address, rows, at);
    rows[at + UNTIL] = Math.min(until, start + rows[at + UNTIL]!);
    rows[at + BASE]! += offset;
    rows[at + ORIGIN]! += start;
    rows[at + WRITTEN] = written;
    this.eases[slot] = table.functions[rows[at + EASE]!];
  }

  stop(slot: number): void {
    this.rows[slot * ROW + UNTIL] = -Infinity;
  }

  timeOf(slot: number): number {
    return this.rows[slot * ROW + TIME]!;
  }

  writtenBy(slot: number): number {
    return this.rows[slot * ROW + WRITTEN]!;
  }

  /** Takes every glide to the end of an update. Returns the properties that have no glide that far. */
  advance(span: number): Property[] {
    const { rows, properties, objects, fields, codes, eases } = this;
    const others: Property[] = [];
    for (let slot = 0, at = 0; slot < properties.length; slot++, at += ROW) {
      const time = rows[at + TIME]! + span * rows[at + RATE]!;
      const written = rows[at + WRITTEN]!;
      let glides = time < rows[at + UNTIL]!;
      if (glides && !Number.isNaN(written)) {
        const object = objects[slot]!;
        const field = fields[slot]!;
        const code = codes[slot]!;
        const change = rows[at + CHANGE]!;
        try {
          glides = readField(object, code, field) === written;
          if (glides && change) {
            sample.u = (time - rows[at + ORIGIN]!) / rows[at + SPAN]!;
            eases[slot]?.(sample);
            sample.value = rows[at + BASE]! + change * sample.u;
            writeField(object, code, field, this.frames);
            // Read back, because a setter may round.
            rows[at + WRITTEN] = readField(object, code, field) as number;
          }
        } catch {
          // The slow path meets the same error, and stops the actions concerned.
          glides = false;
        }
      }
      if (glides) rows[at + TIME] = time;
      else others.push(properties[slot]!);
    }
    return others;
  }
}
