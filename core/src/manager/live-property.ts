import { EPSILON } from "../math/time.js";
import { type Actor, type Fields, FrameNames, restingValue } from "../model/actor.js";
import { LIMITS } from "../model/limits.js";
import { codeOf, decode } from "../player/access.js";
import { spend, work } from "../player/budget.js";
import { compile, compileApart } from "../player/compiler.js";
import { addsUp, type Lane } from "../player/lanes.js";
import { blend, inGraphOrder, isWhole, retire, takeTurns, Writer } from "../player/mix.js";
import type { Table } from "../player/table.js";
import { Timetable, type Visit } from "../player/timetable.js";
import type { Glides } from "./glides.js";
import type { Run } from "./run.js";

/** One run's share of a property. Its times are the run's. */
interface Share {
  run: Run;
  table: Table;
  timetable: Timetable;
  /** The address of its shakes, or −1. */
  overlay: number;
  follows: object | undefined;
  time: number;
  collectedUntil: number;
  nextStart: number;
  /** Due, but behind a cue. */
  waiting: Visit[];
  writers: Writer[];
}

/** Frame names mean the same to every run. */
export const FRAMES = /* @__PURE__ */ new FrameNames();

/** One property of one of the game's objects, and all that runs on it. It only ever moves forward. */
export class LiveProperty {
  private shares: Share[] = [];
  private writers: Writer[] = [];
  /** The writers that started at the last moment, which may be played again with more of them. */
  private readonly starters = new Set<Writer>();
  /** The game or a stop changed the value during that moment, so what they read then must stand. */
  private disturbed = false;
  private readonly additive: boolean;
  readonly code: number;
  private base: number;
  private shown: number;
  private shaken = 0;
  /** What the object held after our last write, as it is and as a number. Anything else is the game's doing. */
  private held: unknown;
  private written: number;
  readonly object: Fields;
  slot = -1;
  private gliding = false;

  constructor(
    private readonly actor: Actor,
    readonly field: string,
    private readonly glides: Glides<LiveProperty>,
  ) {
    this.additive = addsUp(field);
    this.code = codeOf(field);
    this.object = actor.object!;
    this.held = this.object[field];
    this.base = this.shown = this.written = this.live();
  }

  get runs(): Run[] {
    return this.shares.map((share) => share.run);
  }

  /** It reads another object, so it goes after the others. */
  get follows(): boolean {
    return this.shares.some((share) => share.follows);
  }

  private live(): number {
    return FRAMES.encode(restingValue(this.actor, this.field));
  }

  add(run: Run, { items, shakes }: Lane, table: Table): void {
    this.land();
    compileApart(table, items, this.additive);
    const timetable = new Timetable(items, isWhole);
    this.shares.push({
      run,
      table,
      timetable,
      overlay: shakes ? compile(table, shakes, true) : -1,
      follows: items.find((item) => item.motion?.follows)?.motion?.follows?.actor.object,
      time: 0,
      collectedUntil: -1,
      nextStart: timetable.first,
      waiting: [],
      writers: [],
    });
  }

  /** The game has written it since we did. */
  get touched(): boolean {
    this.land();
    return !Object.is(this.object[this.field], this.held);
  }

  /** Takes a run off, leaving the value where it stands. */
  remove(run: Run): void {
    this.removeWhere((share) => share.run === run);
  }

  stopFollowing(object: object): void {
    this.removeWhere((share) => share.follows === object);
  }

  private removeWhere(leaves: (share: Share) => boolean): void {
    this.land();
    const shook = this.shares.some((share) => leaves(share) && share.overlay >= 0);
    this.shares = this.shares.filter((share) => !leaves(share));
    for (const share of this.shares) share.writers = share.writers.filter(({ end }) => end > share.time + EPSILON);
    this.gather();
    this.base = this.additive ? this.base + this.shown - blend(this.writers, this.base, true) : this.shown;
    this.disturbed = true;
    if (shook && !this.touched) this.write();
  }

  /** Plays every start and end up to `offset`, then shows `offset`. `isLast`: the update ends there. */
  advance(offset: number, isLast = false): void {
    this.land();
    if (!this.shares.some((share) => share.run.rate)) return;
    this.playUntil(offset);
    if (isLast) this.takeOff();
  }

  /** Starts to glide, if there is one run and at most one plain writer, and the last moment is over. */
  private takeOff(): void {
    const { shares, writers, glides, slot, held } = this;
    const { run, time, table, nextStart, waiting, overlay } = shares[0]!;
    const writer = writers[0];
    if (slot < 0 || shares.length > 1 || writers.length > 1 || this.starters.size || this.disturbed) return;
    if (waiting.length || overlay >= 0 || (writer && (writer.visit.clock || !Number.isFinite(held)))) return;
    this.gliding = true;
    glides.rest(slot, time, run.rate, Math.min(nextStart, writer?.end ?? Infinity) - 2 * EPSILON);
    if (writer) glides.follow(slot, table, writer, time, this.additive ? this.base - writer.from : 0, this.written);
  }

  /** Stops gliding, and brings what that has left behind up to date. */
  land(): void {
    if (!this.gliding) return;
    const { writers, glides, slot } = this;
    const time = glides.timeOf(slot);
    this.gliding = false;
    glides.stop(slot);
    this.shares[0]!.time = time;
    if (!writers[0]) return;
    writers[0].look(time);
    this.shown = blend(writers, this.base, this.additive);
    this.held = this.written = glides.writtenBy(slot);
  }

  private gather(): void {
    const { shares } = this;
    this.writers = shares.length === 1 ? shares[0]!.writers : shares.flatMap((share) => share.writers);
  }

  private playUntil(offset: number): void {
    work.steps = 0;
    for (let at = -1; at < offset; ) {
      at = offset;
      for (const { run, nextStart, waiting, writers, time } of this.shares) {
        let next = waiting[0] && !run.holdsBack(waiting[0]) ? time : nextStart;
        for (const { end } of writers) if (end > time + EPSILON && end < next) next = end;
        at = Math.min(at, run.offsetOf(next, offset));
      }
      spend(1 + this.writers.length);
      this.playMoment(at);
    }
  }

  private playMoment(offset: number): void {
    const moved = this.shares.some(({ run, time }) => run.timeAt(offset) > time + EPSILON);
    const changed = this.touched;
    const live = changed ? this.live() : this.written;
    if (moved || (changed && !this.additive)) this.retireEnded();
    this.disturbed = !moved && (this.disturbed || changed);
    if (changed) {
      this.base = this.additive ? this.base + live - this.written : live - this.shaken;
      this.shown = live - this.shaken;
      this.written = live;
      this.held = this.object[this.field];
    }
    let started = false;
    for (const share of this.shares) started = this.start(share, share.run.timeAt(offset)) || started;
    if (started) this.gather();
    else if (!moved) return;
    for (const { writers, time } of this.shares) for (const writer of writers) writer.look(time);
    const { writers, starters, base, additive } = this;
    if (!this.disturbed) for (const starter of starters) starter.from = Number.NaN;
    this.shown = starters.size ? takeTurns(writers, starters, base, additive) : blend(writers, base, additive);
    if (writers.length || this.shares.some((share) => share.overlay >= 0)) this.write();
  }

  private retireEnded(): void {
    if (this.starters.size) this.starters.clear();
    for (const share of this.shares) {
      const { writers, time } = share;
      let kept = 0;
      for (const writer of writers) {
        if (writer.end > time + EPSILON) writers[kept++] = writer;
        else this.base = retire(writer, this.base, this.additive);
      }
      if (kept === writers.length) continue;
      while (writers.length > kept) writers.pop();
      this.gather();
    }
  }

  /** Moves a share to `time` and starts what is due. True if anything was. */
  private start(share: Share, time: number): boolean {
    const { run, timetable } = share;
    share.time = time;
    if (!run.rate) return false;
    if (share.nextStart <= time + EPSILON) {
      const due = timetable.between(share.collectedUntil, time + EPSILON, LIMITS.overlapSteps);
      if (!due) spend(Infinity);
      for (const visit of due!) share.waiting.push(visit);
      share.collectedUntil = time + EPSILON;
      share.nextStart = timetable.next;
    }
    const { waiting, writers } = share;
    if (!waiting.length) return false;
    const count = writers.length;
    // Filtered in place: a new list would live just long enough to burden the collector.
    let kept = 0;
    for (const visit of waiting) {
      if (run.holdsBack(visit)) waiting[kept++] = visit;
      else {
        const writer = new Writer(visit, share.table);
        this.starters.add(writer);
        writers.push(writer);
      }
    }
    while (waiting.length > kept) waiting.pop();
    if (writers.length > 1) writers.sort(inGraphOrder);
    return writers.length > count;
  }

  private write(): void {
    this.shaken = 0;
    for (const { overlay, table, time } of this.shares)
      if (overlay >= 0) this.shaken += table.valueAt(overlay, 0, time);
    const { object, field } = this;
    object[field] = decode(this.code, this.shown + this.shaken, FRAMES);
    const held = (this.held = object[field]);
    this.written = typeof held === "number" ? held : this.live();
  }
}
