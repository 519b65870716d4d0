import type { Signal } from "../actions/definition.js";
import type { Prepared } from "../compile/cache.js";
import { type Row, rowOf, SEGMENT, SEGMENTS_END, UNTIL } from "../compile/compiled-clip.js";
import { bounded, DETAIL, GAIN, KIND, KIND_BITS, LENGTH } from "../compile/table.js";
import { applyCurve, TURN } from "../math/curves.js";
import { applyEase } from "../math/ease.js";
import { EPSILON } from "../math/time.js";
import type { Actor, Cast } from "../model/actor.js";
import { pathOf } from "../model/fault.js";
import type { Layout } from "../model/layout.js";
import type { Project } from "../model/project.js";
import { decode, encode, type Property, propertyOf, restingValue, type Strings } from "../model/properties.js";
import type { Binding, PoseBuffer } from "./binding.js";
import { addAllowance, type Budget, overBudget } from "./budget.js";
import { AT_REST, EVERY_FRAME, Evaluator } from "./evaluator.js";

// A segment is how one moving value goes on from the time at which it was last evaluated.
/** The cell of the buffer that it writes. */
const CELL = 0;
/** 0 for a straight line, a leaf's address for a curve, or −1 − the channel if it must be evaluated afresh. */
const CURVE = 1;
const BASE = 2;
const CHANGE = 3;
/** Its progress is (time − ORIGIN) ÷ SPAN, eased. */
const ORIGIN = 4;
const SPAN = 5;
const EASE = 6;
/** In place of an ease: it has the progress of the segment before it, as the y of a move has that of its x. */
const AS_BEFORE = -1;

/** A table of this many cells is about as large as a core's own cache. */
const CACHED_CELLS = 65_536;

/** Engines keep a list as raw doubles once it has held a fraction. Copying one is much quicker than making a typed array. */
const ZEROS = [0.5];
for (ZEROS.length = 0; ZEROS.length < 1024; ) ZEROS.push(0);

export function newBuffer(size: number): number[] {
  let buffer = ZEROS;
  while (buffer.length < size) buffer = buffer.concat(buffer);
  return buffer.slice(0, size);
}

/** One play of a compiled clip: its starting pose, and its pose buffer. */
export class Instance<Target> extends Evaluator implements PoseBuffer<Target> {
  /** The time that `update` shows. */
  now = 0;
  rows: readonly Row[];
  properties: readonly Property[];
  strings: Strings;
  signals: readonly Signal[];
  cast: Cast | undefined;
  readonly layout: Layout | undefined;
  readonly targets: (Target | undefined)[];
  /** A Follow reads the game's object even if this play drives it, since others may drive it too. */
  followsObjects = false;
  /** Gives a Follow the position that this play does not drive, in place of the game's object. */
  positionOf: ((row: number, name: string) => number) | undefined = undefined;
  /** The segments hold from this time on. */
  private validFrom = Infinity;
  /** The one being evaluated. */
  channel = 0;

  constructor(
    private readonly project: Project,
    { clip, numbers, cast, layout }: Prepared,
    private readonly binding: Binding<Target>,
    private readonly budget: Budget,
  ) {
    super(clip, numbers.table, newBuffer(clip.size + clip.properties.length));
    const { rows, properties } = clip;
    this.rows = rows;
    this.properties = properties;
    this.strings = numbers.strings.slice();
    this.signals = numbers.signals;
    this.cast = cast;
    this.layout = layout;
    const targets = (this.targets = new Array<Target | undefined>(rows.length));
    for (let index = 0; index < rows.length; index++) {
      const { actor, firstChannel, endChannel } = rows[index]!;
      const object = actor.node ? binding.find(actor.id) : cast!.objectOf(actor);
      targets[index] = object && binding.attach(object, actor);
      for (let channel = firstChannel; channel < endChannel; channel++) {
        const property = properties[channel]!;
        this.buffer[clip.size + channel] = bounded(encode(property, this.liveValue(index, property), this.strings));
      }
    }
  }

  /** The starting pose lies at the end of the buffer. */
  startOf(channel: number): number {
    return this.buffer[this.clip.size + channel]!;
  }

  targetOf(actor: Actor): Target | undefined {
    return this.targets[rowOf(this.clip, actor)];
  }

  /** What the object of a row has now, else what its node has. */
  liveValue(row: number, property: Property): unknown {
    const target = this.targets[row];
    const { actor } = this.rows[row]!;
    const live = target ? this.binding.read(target, property.name) : this.layout?.restOf(actor, property.name);
    return restingValue(property, actor.node, live);
  }

  /** A channel's value as of the last `update`. */
  shownValue({ pose }: Row, channel: number): unknown {
    const property = this.properties[channel]!;
    return decode(property, this.buffer[pose + property.index]!, this.strings);
  }

  /** Writes the poses of the time `now` into the buffer. */
  update(): void {
    const { rows, buffer, now } = this;
    const goesOn = now > this.validFrom;
    this.validFrom = Infinity;
    let u = 0;
    let afterRefreshed = 0;
    for (let index = 0; index < rows.length; index++) {
      const row = rows[index]!;
      if (!(goesOn && now < buffer[row.pose + UNTIL]!)) {
        // The processor reads ahead by itself while rows are refreshed one after another.
        if (index !== afterRefreshed && this.table.length > CACHED_CELLS) this.prefetch(row);
        afterRefreshed = index + 1;
        this.refresh(row);
        continue;
      }
      const end = buffer[row.pose + SEGMENTS_END]! | 0;
      for (let at = row.segments; at < end; at += SEGMENT) {
        const ease = buffer[at + EASE]! | 0;
        if (ease !== AS_BEFORE) {
          u = (now - buffer[at + ORIGIN]!) / buffer[at + SPAN]!;
          if (ease) {
            this.u = u;
            applyEase(this.eases[ease]!, this);
            u = this.u;
          }
        }
        const curve = buffer[at + CURVE]! | 0;
        if (curve) {
          this.u = u;
          this.followCurve(at, curve);
        } else buffer[buffer[at + CELL]! | 0] = buffer[at + BASE]! + buffer[at + CHANGE]! * u;
      }
    }
    // A leaf that has only just started is not eased yet, so its segment holds from a little later.
    this.validFrom = now + 2 * EPSILON;
  }

  private followCurve(segment: number, curve: number): void {
    const { buffer, table } = this;
    if (curve < 0) this.evaluateChannel(-1 - curve);
    else {
      this.value = buffer[segment + BASE]!;
      applyCurve(table[curve + KIND]! & KIND_BITS, table, curve + GAIN, this);
    }
    buffer[buffer[segment + CELL]! | 0] = this.value;
  }

  /** Sets `value` to a channel's at the time `now`. */
  evaluateChannel(channel: number): void {
    this.time = this.now;
    this.value = this.startOf(channel);
    this.evaluateFromValue(channel);
  }

  /** The same at `time`. */
  evaluateAtTime(channel: number): void {
    this.value = this.startOf(channel);
    this.evaluateFromValue(channel);
  }

  /** The same, with `value` as the channel's start value. */
  evaluateFromValue(channel: number): void {
    addAllowance(this.budget);
    this.channel = channel;
    this.evaluate(this.clip.addresses[channel]!);
  }

  /** −1 if the clip does not drive that property. */
  channelOf({ id }: Actor, name: string): number {
    const index = this.clip.rowsById.get(id);
    const row = index === undefined ? undefined : this.rows[index];
    for (let channel = row?.firstChannel ?? 0; row && channel < row.endChannel; channel++)
      if (this.properties[channel]!.name === name) return channel;
    return -1;
  }

  /** Evaluates a row from the table, and notes a segment for each of its values that is moving. */
  private refresh(row: Row): void {
    const { buffer, table, properties } = this;
    let until = Infinity;
    let at = row.segments;
    let lastEase = AS_BEFORE;
    for (let channel = row.firstChannel; channel < row.endChannel; channel++) {
      this.evaluateChannel(channel);
      const { leaf } = this;
      const cell = row.pose + properties[channel]!.index;
      buffer[cell] = this.value;
      if (this.until < until) until = this.until;
      if (leaf === AT_REST) continue;
      buffer[at + CELL] = cell;
      if (leaf === EVERY_FRAME) {
        buffer[at + CURVE] = -1 - channel;
        buffer[at + EASE] = lastEase = AS_BEFORE;
      } else {
        const ease = table[leaf + DETAIL]! | 0;
        const span = table[leaf + LENGTH]!;
        const isAsBefore =
          ease === lastEase && this.origin === buffer[at - SEGMENT + ORIGIN] && span === buffer[at - SEGMENT + SPAN];
        buffer[at + CURVE] = (table[leaf + KIND]! & KIND_BITS) > TURN ? leaf : 0;
        buffer[at + BASE] = this.base;
        buffer[at + CHANGE] = this.change;
        buffer[at + ORIGIN] = this.origin;
        buffer[at + SPAN] = span;
        buffer[at + EASE] = isAsBefore ? AS_BEFORE : ease;
        lastEase = ease;
      }
      at += SEGMENT;
    }
    buffer[row.pose + UNTIL] = until - 2 * EPSILON;
    buffer[row.pose + SEGMENTS_END] = at;
  }

  /** Reads a cell from each cache line of a row's entries, so that the waits for memory overlap. */
  private prefetch({ firstChannel, endChannel }: Row): void {
    const {
      table,
      clip: { addresses },
    } = this;
    if (firstChannel === endChannel) return;
    let sum = this.startOf(firstChannel) + this.properties[firstChannel]!.index;
    // An entry lies after those that it holds. In a long row, a search would not read most of them.
    const last = addresses[endChannel - 1]!;
    const first = Math.max(addresses[firstChannel]! - 16, last - 256, 0);
    for (let at = first; at <= last + 8 && at < table.length; at += 8) sum += table[at]!;
    // Stored only so that the reads are not optimised away.
    this.value = sum;
  }

  /** Puts the starting pose into the buffer. */
  rewind(): void {
    for (const { pose, firstChannel, endChannel } of this.rows) {
      for (let channel = firstChannel; channel < endChannel; channel++)
        this.buffer[pose + this.properties[channel]!.index] = this.startOf(channel);
    }
  }

  /** Call after writing to the buffer. */
  invalidate(): void {
    this.validFrom = Infinity;
  }

  protected locate(row: number, axis: number): void {
    const { firstChannel, endChannel } = this.rows[row]!;
    for (let channel = firstChannel; channel < endChannel && !this.followsObjects; channel++) {
      if (this.properties[channel]!.index !== axis) continue;
      this.value = this.startOf(channel);
      return this.evaluate(this.clip.addresses[channel]!);
    }
    const name = axis ? "y" : "x";
    this.value = this.positionOf ? this.positionOf(row, name) : (this.liveValue(row, propertyOf(name)) as number);
  }

  spend(steps: number): void {
    if ((this.budget.left -= steps) >= 0) return;
    const { channel } = this;
    const { actor } = this.rows.find((row) => row.firstChannel <= channel && channel < row.endChannel)!;
    const block = this.clip.blocks.get(channel);
    const title = block ? `${block.type} at ${pathOf(this.project, block)}` : "an action";
    throw overBudget(actor.id || "target", this.properties[channel]!.name, title);
  }
}
