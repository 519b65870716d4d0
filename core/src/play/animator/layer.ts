import { EPSILON, type Stopwatch } from "../../math/time.js";
import {
  ANGLE,
  CELL,
  ENTRY,
  FLAG,
  GAP,
  KIND,
  type LayerClip,
  LEVEL,
  limited,
  OFFSET,
  ORDER,
  SCALE,
  SOURCE,
  STRING,
} from "./layer-clip.js";
import { type Poses, REST } from "./poses.js";

/** By cell, during a switch: what the layer showed. NaN where it showed nothing of its own, and between switches. */
const shown: number[] = [];

const NO_ENTRIES: number[] = [0.5].slice(1);

/** The arithmetic of one layer: its clip, plus a gap that closes, over what lies below. */
export class Layer<Target> {
  clip: LayerClip<Target> | undefined = undefined;
  isAdditive = false;
  /** The animator's time at which the clip, and the mix, began. */
  start = 0.5;
  /** The length of the mix, or 0 once it is over. */
  mix = 0.5;
  /** The share of each gap that shows. */
  weight = 0.5;
  /** Entries, up to `leftoverEnd`, for what only earlier clips drove. */
  leftovers = NO_ENTRIES;
  leftoverEnd = 0;

  constructor(
    readonly poses: Poses<Target>,
    protected readonly stopwatch: Stopwatch,
    /** From a cell to what lies below the layer. The lowest reads the rest pose, so its cells need no reset. */
    protected readonly under: number,
  ) {
    this.start = this.mix = this.weight = 0;
  }

  /** Ends a mix that is over. Call before any layer is applied, as it may give cells their rest values back. */
  advance(): void {
    if (!this.mix) return;
    const elapsed = this.stopwatch.time - this.start;
    if (elapsed < this.mix - EPSILON) {
      // 1 − SineInOut
      this.weight = elapsed > 0 ? 0.5 + 0.5 * Math.cos((Math.PI * elapsed) / this.mix) : 1;
      return;
    }
    this.mix = this.weight = 0;
    if (!this.leftoverEnd) return;
    this.toRest(this.leftovers, this.leftoverEnd);
    this.leftoverEnd = 0;
    this.poses.hasReleased = true;
  }

  /** Gives all its cells their rest values. */
  reset(): void {
    if (this.clip) this.toRest(this.clip.entries, this.clip.entries.length);
    this.toRest(this.leftovers, this.leftoverEnd);
  }

  private toRest(entries: number[], end: number): void {
    const cells = this.poses.buffer;
    for (let at = 0; at < end; at += ENTRY) {
      const cell = entries[at + CELL]! | 0;
      cells[cell] = cells[cell + REST]!;
    }
  }

  /** Marks all its cells to be written. */
  drive(): void {
    const { poses, leftovers } = this;
    const entries = this.clip?.entries ?? NO_ENTRIES;
    for (let at = 0; at < entries.length; at += ENTRY) poses.drive(entries[at + CELL]! | 0);
    for (let at = 0; at < this.leftoverEnd; at += ENTRY) poses.drive(leftovers[at + CELL]! | 0);
  }

  /**
   * Lays its values over the mixed pose, and puts the results in `into`.
   * An additive layer that does not `add` gives its own values, as though rest lay below it.
   */
  apply(into: number[], adds: boolean): void {
    const { clip } = this;
    if (clip) {
      this.evaluate(clip);
      this.blend(clip.entries, clip.entries.length, clip.instance.buffer, into, adds);
    }
    if (this.leftoverEnd) this.blend(this.leftovers, this.leftoverEnd, NO_ENTRIES, into, adds);
  }

  /** Puts the clip's own poses of this moment into its buffer. */
  evaluate(clip: LayerClip<Target>): void {
    const { instance, period } = clip;
    let time = this.stopwatch.time - this.start;
    if (period) time -= period * Math.floor((time + EPSILON) / period);
    else if (time >= clip.length - EPSILON) time = clip.length;
    if (time < 0) time = 0;
    if (time === instance.now && clip.isCurrent) return;
    instance.now = time;
    clip.isCurrent = true;
    instance.update();
  }

  /** Puts into the mixed pose what the clip last wrote to the objects by itself. */
  recall(): void {
    const { entries, instance } = this.clip!;
    this.blend(entries, entries.length, instance.buffer, this.poses.buffer, false);
  }

  private blend(entries: number[], end: number, values: number[], into: number[], adds: boolean): void {
    const { weight, isAdditive, under } = this;
    const cells = this.poses.buffer;
    for (let at = 0; at < end; at += ENTRY) {
      const cell = entries[at + CELL]! | 0;
      const source = entries[at + SOURCE]! | 0;
      const kind = entries[at + KIND]! | 0;
      if (kind >= FLAG) {
        this.choose(cell, source, kind, into, adds);
        continue;
      }
      let value = source < 0 ? cells[cell + (isAdditive ? REST : under)]! : values[source]!;
      if (kind >= LEVEL) value = limited(kind, value);
      value += entries[at + GAP]! * weight;
      if (adds) {
        const rest = cells[cell + REST]!;
        const below = cells[cell + under]!;
        value = kind === SCALE && rest ? below * (value / rest) : below + (value - rest);
      }
      if (kind >= LEVEL && adds === isAdditive) value = limited(kind, value);
      into[cell] = value;
    }
  }

  /** A flag, a frame or a text has no difference to add, so an additive layer shows one only where it is not at rest. */
  private choose(cell: number, source: number, kind: number, into: number[], adds: boolean): void {
    const { buffer: cells, strings } = this.poses;
    const { instance } = this.clip!;
    const rest = cells[cell + REST]! | 0;
    let value = instance.buffer[source]! | 0;
    if (kind === STRING) {
      const text = instance.strings[value] as string;
      if (text === strings[rest]) value = rest;
      else strings[(value = rest + 1)] = text;
    }
    into[cell] = adds && value === rest ? cells[cell + this.under]! : value;
  }

  /** Goes over to `next`, or to nothing. The mixed pose must hold just what lies below the layer. */
  switchTo(next: LayerClip<Target> | undefined, isAdditive: boolean, isFromCurrent: boolean, mix: number): void {
    const { poses, leftoverEnd } = this;
    const cells = poses.buffer;
    const old = this.clip?.entries ?? NO_ENTRIES;
    while (shown.length < cells.length) shown.push(Number.NaN);
    try {
      this.apply(shown, this.isAdditive && !isAdditive);
      if (isAdditive && !this.isAdditive) {
        this.makeOwn(old, old.length);
        this.makeOwn(this.leftovers, leftoverEnd);
      }
      this.clip = next;
      this.isAdditive = isAdditive;
      this.start = this.stopwatch.time;
      this.mix = mix > EPSILON ? mix : 0;
      this.weight = this.mix ? 1 : 0;
      this.leftoverEnd = 0;
      if (next) this.begin(next, isFromCurrent);
    } catch (error) {
      shown.fill(Number.NaN);
      throw error;
    }
    this.keepLeftovers(this.leftovers, leftoverEnd);
    this.keepLeftovers(old, old.length);
  }

  /** Turns what an overriding layer showed into the values with which an additive one would show the same. */
  private makeOwn(entries: number[], end: number): void {
    const cells = this.poses.buffer;
    for (let at = 0; at < end; at += ENTRY) {
      const cell = entries[at + CELL]! | 0;
      const [below, rest] = [cells[cell]!, cells[cell + REST]!];
      if (entries[at + KIND] === SCALE && rest) shown[cell] = below ? (rest * shown[cell]!) / below : rest;
      else if (entries[at + KIND]! < FLAG) shown[cell] = rest + (shown[cell]! - below);
    }
  }

  /** Gives the clip its starting pose and its gaps. */
  private begin(clip: LayerClip<Target>, isFromCurrent: boolean): void {
    const { instance, entries } = clip;
    const { poses } = this;
    const { buffer: cells, strings } = poses;
    const { buffer } = instance;
    const otherwise = this.isAdditive ? REST : 0;
    clip.load();
    // The frames and texts that it starts with come after the clip's own.
    let slot = clip.numbers.strings.length;
    for (let at = 0, start = instance.clip.size; at < entries.length; at += ENTRY, start++) {
      const cell = entries[at + CELL]! | 0;
      if (Number.isNaN(shown[cell])) shown[cell] = cells[cell + otherwise]!;
      if (isFromCurrent) poses.readUndriven(cell, shown);
      const value = isFromCurrent ? shown[cell]! : cells[cell + REST]!;
      if (entries[at + KIND] === STRING) instance.strings[(buffer[start] = slot++)] = strings[value | 0] as string;
      else buffer[start] = value;
      entries[at + OFFSET] = value - cells[cell + REST]!;
      poses.drive(cell);
    }
    this.evaluate(clip);
    for (let at = 0; at < entries.length; at += ENTRY) {
      const value = buffer[entries[at + SOURCE]! | 0]!;
      const kind = entries[at + KIND]! | 0;
      entries[at + GAP] = kind >= LEVEL ? limited(kind, value) : value;
      this.takeGap(entries, at);
    }
  }

  /** The entry's gap holds what the layer would show without one. */
  private takeGap(entries: number[], at: number): void {
    const cell = entries[at + CELL]! | 0;
    const kind = entries[at + KIND]!;
    const gap = kind < ORDER ? shown[cell]! - entries[at + GAP]! : 0;
    entries[at + GAP] = kind === ANGLE && Math.abs(gap) > 180 ? gap - 360 * Math.round(gap / 360) : gap;
    shown[cell] = Number.NaN;
  }

  /** Keeps those of the entries that the new clip does not drive, for as long as the mix. */
  private keepLeftovers(entries: number[], end: number): void {
    const { poses } = this;
    for (let at = 0; at < end; at += ENTRY) {
      const cell = entries[at + CELL]! | 0;
      if (Number.isNaN(shown[cell])) continue;
      if (this.leftovers === NO_ENTRIES) this.leftovers = [0.5];
      const { leftovers, leftoverEnd: to } = this;
      while (leftovers.length < to + ENTRY) leftovers.push(0);
      leftovers[to + CELL] = cell;
      leftovers[to + SOURCE] = -1;
      leftovers[to + KIND] = entries[at + KIND]!;
      leftovers[to + GAP] = poses.buffer[this.isAdditive ? cell + REST : cell]!;
      this.takeGap(leftovers, to);
      if (this.mix && leftovers[to + GAP]) this.leftoverEnd += ENTRY;
      else poses.hasReleased = true;
    }
  }
}
