import type { CopyProgram, Emitter } from "../../compile/compiled-clip.js";
import { LOOP, MIRROR } from "../../compile/item.js";
import { realTime, type TimeMap } from "../../compile/timetable.js";
import { saltAfter } from "../../math/formulas.js";
import { hash } from "../../math/random.js";
import { EPSILON } from "../../math/time.js";
import { COPY_INDEX, COPY_OWNER } from "../../model/copies.js";
import { locatingFaults, pastLimit, pathOf, quote } from "../../model/fault.js";
import { LIMITS } from "../../model/limits.js";
import { easeTime } from "../table-reader.js";
import { type Batch, BIRTH, END } from "./batch.js";
import { type Locator, place } from "./copy.js";

/** What all the runs of one player or animator share. */
export interface RunHost {
  /** As `LIMITS.copies` counts them. */
  living: number;
  batchFor(emitter: Emitter, outer: Batch | undefined): Batch;
  /** By slot of a batch: the runs of the Emits inside that copy. */
  runsIn(batch: Batch): EmitRun[][];
}

/** Where a run's copies were born, for one that goes back to this moment. */
export interface Births {
  salt: number;
  lap: number;
  low: number;
  places: number[];
}

const eased = { time: 0.5, length: 0.5, u: 0.5, value: 0.5 };
const seed = { key: 0, salt: 0, index: 0 };
const NO_SLOTS = new Int32Array(0);

/** One Emit in one play of a clip, or in one copy. It holds the copies that were born within the longest life of its time. */
export class EmitRun {
  /** The time of the clip, or the age of the copy, that it is in; and the lap of a clip that loops. */
  time = 0.5;
  lap = 0;
  /** Nothing is born after this time. */
  stop = 0.5;
  births: Births | undefined = undefined;
  // These are the Emit's own, unless it is inside a copy.
  private key: number;
  private outerSalt: number;
  private count = 0.5;
  private each = 0.5;
  private start = 0.5;
  private length = 0.5;
  private owner = 0;
  /** The Emit's own time, what its laps make of the random numbers, and its start within `map`. */
  private local = 0.5;
  private salt = 0;
  private shownLap = 0;
  private origin = 0.5;
  private map: TimeMap | undefined = undefined;
  private readonly maps: TimeMap[];
  /** The slots of the copies from the index `low` on. */
  private ring = NO_SLOTS;
  private head = 0;
  private size = 0;
  private low = 0;
  /** The indexes that it should hold. */
  private from = 0;
  private to = 0;
  /** It has been stopped, and a copy that would never end does not outlive what made it. */
  private endsEndless = false;
  /** The time for which `place` was found. */
  private placedAt = 0.5;
  private placeX = 0.5;
  private placeY = 0.5;
  private readonly inner: EmitRun[][] | undefined;

  constructor(
    private readonly host: RunHost,
    readonly emitter: Emitter,
    private readonly batch: Batch,
    private readonly locator: Locator,
  ) {
    const { emission, item, path } = emitter;
    this.key = emission.key;
    this.outerSalt = emission.salt;
    this.count = emission.count;
    this.each = emission.each;
    this.start = item.start;
    this.length = item.length;
    this.stop = emitter.stop;
    this.maps = path.map((each) => ({ item: each, origin: 0.5, outer: undefined }));
    this.inner = emission.nests ? host.runsIn(batch) : undefined;
  }

  /** Once it has been stopped: none of its copies is alive. */
  get isEmpty(): boolean {
    const { batch, size } = this;
    for (let turn = 0; this.endsEndless && turn < size; turn++) {
      const at = batch.offsetOf(this.slotAt(turn));
      const end = batch.cells[at + END]!;
      if (end < Infinity && this.local - batch.cells[at + BIRTH]! < end + this.emitter.emission.lingers) return false;
    }
    return this.endsEndless || !size;
  }

  /** Follows `time` through the containers around the Emit. False if it is not under way. */
  private descend(): boolean {
    const { maps, stop } = this;
    let { time, outerSalt: salt } = this;
    let origin = 0;
    let map: TimeMap | undefined;
    for (let depth = 0; depth < maps.length; depth++) {
      const own = maps[depth]!;
      const { start, length, kind, period, ease } = own.item;
      origin += start;
      if (time < origin - EPSILON || time >= origin + length - EPSILON) return false;
      if (kind === LOOP) {
        const lap = Math.floor((time - origin + EPSILON) / period);
        origin += lap * period;
        salt = saltAfter(salt, lap);
        continue;
      }
      if (!map && origin > stop + EPSILON) return false;
      own.origin = origin;
      own.outer = map;
      map = own;
      eased.time = time - origin;
      eased.length = length;
      if (kind === MIRROR) eased.time = length - eased.time;
      else easeTime(ease!, eased);
      time = eased.time;
      origin = 0;
    }
    if (salt !== this.salt || this.lap !== this.shownLap) this.clear();
    this.salt = salt;
    this.shownLap = this.lap;
    this.map = map;
    this.origin = origin + this.start;
    this.local = time - this.origin;
    return this.local >= -EPSILON && this.local < this.length - EPSILON;
  }

  /** Finds which copies may be alive at `time`, and lets the others go. */
  aim(): void {
    const { count, each, stop } = this;
    const { longest } = this.emitter.emission.sample.formulas;
    let from = 0;
    let to = 0;
    this.endsEndless = longest === Infinity && this.time > stop - EPSILON;
    if (this.descend()) {
      const { local } = this;
      const latest = (this.map ? local : Math.min(local, stop - this.origin)) + EPSILON;
      to = latest < 0 ? 0 : each ? Math.min(count, Math.floor(latest / each) + 1) : count;
      from = local < longest ? 0 : each ? Math.min(to, Math.floor((local - longest) / each) + 1) : to;
    }
    this.from = from;
    this.to = to;
    while (this.size && this.low < from) {
      this.release(this.ring[this.head]!);
      this.head = (this.head + 1) & (this.ring.length - 1);
      this.low++;
    }
    while (this.size && this.low + this.size > to) this.release(this.slotAt(this.size - 1));
  }

  private slotAt(turn: number): number {
    return this.ring[(this.head + turn) & (this.ring.length - 1)]!;
  }

  private release(slot: number): void {
    const runs = this.inner?.[slot];
    if (runs) for (let at = 0; at < runs.length; at++) runs[at]!.clear();
    this.batch.remove(slot);
    this.host.living -= this.batch.actors.length;
    this.size--;
  }

  clear(): void {
    while (this.size) this.release(this.slotAt(this.size - 1));
  }

  /** Makes the copies that `aim` found missing. */
  fill(): void {
    const { from, to, batch, host } = this;
    const more = to - from - this.size;
    if (more) {
      if (!(host.living + more * batch.actors.length <= LIMITS.copies)) throw this.tooMany();
      batch.reserve(more);
      if (to - from > this.ring.length) this.growRing();
      const { ring } = this;
      const mask = ring.length - 1;
      if (!this.size) this.low = from;
      this.placedAt = Number.NaN;
      place.isRead = false;
      while (this.low > from) {
        seed.index = this.low - 1;
        const slot = this.bear();
        ring[(this.head = (this.head - 1) & mask)] = slot;
        this.low--;
        this.size++;
      }
      while (this.low + this.size < to) {
        seed.index = this.low + this.size;
        const slot = this.bear();
        ring[(this.head + this.size++) & mask] = slot;
      }
    }
    if (this.inner) this.fillInner(this.inner);
  }

  private tooMany(): RangeError {
    const { action, actor } = this.emitter.item;
    const block = `Emit at ${pathOf(this.batch.project, action)}, on ${quote(actor.id)},`;
    return new RangeError(`${block} goes ${pastLimit(LIMITS.copies, "copies")} alive at once`);
  }

  private growRing(): void {
    const ring = new Int32Array(2 ** Math.ceil(Math.log2(this.to - this.from + 2)));
    for (let turn = 0; turn < this.size; turn++) ring[turn] = this.slotAt(turn);
    this.ring = ring;
    this.head = 0;
  }

  private fillInner(inner: EmitRun[][]): void {
    const { batch } = this;
    for (let turn = 0; turn < this.size; turn++) {
      const slot = this.slotAt(turn);
      const at = batch.offsetOf(slot);
      const runs = inner[slot]!;
      const age = this.local - batch.cells[at + BIRTH]!;
      const isOver = age >= batch.cells[at + END]!;
      const isGone = this.endsEndless && batch.cells[at + END] === Infinity;
      for (let each = 0; each < runs.length; each++) {
        const run = runs[each]!;
        // Only what has left a copy outlives it.
        run.time = isGone || (isOver && !(run.batch.isWorld && run.batch.node === batch.actors[0]!.id)) ? -1 : age;
        run.aim();
        run.fill();
      }
    }
  }

  /** The program of the copy that `seed` names, with that copy's numbers in its cells. */
  private numbers(): CopyProgram {
    const { program } = this.emitter;
    if (!program) return this.compileCopy();
    const { formulas, guards } = program;
    formulas.key = seed.key;
    formulas.salt = seed.salt;
    formulas.index = seed.index;
    formulas.run(true);
    for (let at = 0; at < guards.length; at++) if (formulas.cells[guards[at]!]! < -EPSILON) return this.compileCopy();
    return program;
  }

  private compileCopy(): CopyProgram {
    return locatingFaults(this.batch.project, () => this.emitter.compileCopy({ ...seed }, this.count));
  }

  /** Sets `place` to where the copy that `seed` names is born. */
  private findPlace(): void {
    const { births, batch, map } = this;
    const known = births && births.salt === this.salt && births.lap === this.lap ? 2 * (seed.index - births.low) : -1;
    if (!batch.isWorld) place.x = place.y = 0;
    else if (known >= 0 && known < births!.places.length) {
      place.x = births!.places[known]!;
      place.y = births!.places[known + 1]!;
    } else {
      const time = this.origin + seed.index * this.each;
      if (time !== this.placedAt) {
        place.time = this.placedAt = time;
        if (map) place.time = realTime(map, time);
        this.locator.locate(this.emitter.item.actor);
        this.placeX = place.x;
        this.placeY = place.y;
      }
      place.x = this.placeX;
      place.y = this.placeY;
    }
  }

  /** Makes the copy of the index `seed.index`, and returns its slot. */
  private bear(): number {
    const { batch, map } = this;
    seed.key = hash(this.key, seed.index) | 0;
    seed.salt = this.salt;
    this.findPlace();
    const program = this.numbers();
    const slot = batch.add(program);
    const { cells } = batch;
    const { cells: numbers, life } = program.formulas;
    const at = batch.offsetOf(slot);
    const birth = seed.index * this.each;
    this.host.living += batch.actors.length;
    cells[at + COPY_INDEX] = seed.index;
    cells[at + COPY_OWNER] = this.owner;
    cells[at + BIRTH] = birth;
    cells[at + END] = Math.min(numbers[life]!, numbers[program.removal]!) - EPSILON;
    if (map && this.stop < Infinity) {
      // Backwards, a copy appears at the end of its life.
      const appears = Math.min(realTime(map, this.origin + birth), realTime(map, this.origin + birth + numbers[life]!));
      if (appears > this.stop + EPSILON) cells[at + BIRTH] = -Infinity;
    }
    if (this.inner) this.startInner((this.inner[slot] ??= []), program, slot);
    return slot;
  }

  private startInner(runs: EmitRun[], { clip, inner, formulas, removal }: CopyProgram, slot: number): void {
    const { host, batch } = this;
    const { cells } = formulas;
    if (runs.length > inner.length) runs.length = inner.length;
    for (let at = 0; at < inner.length; at++) {
      const emitter = clip.emitters[at]!;
      const own = inner[at]!;
      if (runs[at]?.emitter !== emitter)
        runs[at] = new EmitRun(host, emitter, host.batchFor(emitter, batch), batch.copies[slot]!);
      const run = runs[at]!;
      run.key = hash(seed.key, own.draw) | 0;
      run.outerSalt = seed.salt;
      run.count = cells[own.count]!;
      run.each = cells[own.each]!;
      run.start = cells[own.start]!;
      run.length = cells[own.length]!;
      run.stop = Math.min(emitter.stop, cells[removal]!);
      run.owner = batch.offsetOf(slot);
    }
  }

  /** Adds its living copies to their batches' lists, with their poses. */
  show(): void {
    const { batch, inner, size } = this;
    batch.time = this.local;
    if (size) batch.show(this.ring, this.head, size, this.endsEndless);
    for (let turn = 0; inner && turn < size; turn++) {
      const runs = inner[this.slotAt(turn)]!;
      for (let at = 0; at < runs.length; at++) runs[at]!.show();
    }
  }

  saveBirths(): Births {
    const places: number[] = [];
    for (let turn = 0; turn < this.size; turn++) {
      const { x, y } = this.batch.copies[this.slotAt(turn)]!;
      places.push(x, y);
    }
    return { salt: this.salt, lap: this.shownLap, low: this.low, places };
  }
}
