import { inGraphOrder } from "../compile/timetable.js";
import { EPSILON } from "../math/time.js";
import { ENDING, RESTING, RUNNING, STARTING, WAITING, type Writer } from "./writer.js";

const inTurn = (a: Writer, b: Writer): number =>
  a.source.order - b.source.order || inGraphOrder(a.occurrence, b.occurrence);

/**
 * The "Order and overlap" rules of docs/format.md, for the actions that are under way on one property. Whoever moves it
 * from one moment to the next calls `retire`, sets the sources' time, and then calls `add` and `show`.
 */
export class Sweep {
  /** In the order of their turns. `add` and `retire` make a new list, so an old one can be kept. */
  writers: Writer[] = [];
  /** What the writers that have ended left. */
  base = 0.5;
  shown = 0.5;
  /** What the next writer to take a turn at this moment would read. */
  protected passed = 0.5;
  /** The value of the last writer that starts at this moment and goes on, or NaN. */
  protected opening = Number.NaN;

  constructor(readonly additive: boolean) {}

  add(writers: Writer[]): void {
    this.writers = this.writers.concat(writers).sort(inTurn);
  }

  /** Works out `shown` for the sources' time. */
  show(): void {
    const { writers } = this;
    let isMoment = false;
    for (const writer of writers) {
      writer.update();
      isMoment ||= writer.isNew;
    }
    this.blend(false);
    this.passed = this.shown;
    this.opening = Number.NaN;
    if (!isMoment) return;
    this.takeTurns(writers);
    if (this.additive) this.blend(true);
  }

  /** Sets `shown` from the writers' values. */
  protected blend(withNew: boolean): void {
    let value = this.base;
    let following = Number.NaN;
    let latest = -Infinity;
    for (const writer of this.writers) {
      const { phase } = writer;
      if (writer.isNew && !withNew) continue;
      if (writer.follows) {
        if (phase !== ENDING) following = writer.value;
      } else if (this.additive) value += writer.value - writer.from;
      else if (phase === RESTING ? writer.lastEnd >= latest - EPSILON : phase !== WAITING) {
        value = writer.value;
        latest = phase === RESTING ? writer.lastEnd : Infinity;
      }
    }
    this.shown = Number.isNaN(following) ? value : following;
  }

  /** At a moment when writers start, each in turn writes, or reads its start value. Those that go on write last. */
  protected takeTurns(writers: Writer[]): void {
    for (const writer of writers) {
      const { phase, isNew } = writer;
      if (isNew && Number.isNaN(writer.from)) {
        writer.from = this.passed;
        writer.evaluate();
      }
      if (this.additive) this.passed += isNew && phase === ENDING ? writer.value - writer.from : 0;
      else if (phase === RUNNING || phase === ENDING) this.passed = writer.value;
      else if (phase === STARTING) this.opening = writer.value;
    }
    if (!this.additive) this.shown = Number.isNaN(this.opening) ? this.passed : this.opening;
  }

  /** Closes the moment that was last shown: what has ended goes into `base`. */
  retire(): void {
    let isAnyOver = false;
    for (const writer of this.writers) {
      writer.isNew = false;
      if (!writer.hasEnded) continue;
      isAnyOver = true;
      this.absorb(writer);
    }
    if (!isAnyOver) return;
    this.writers = this.writers.filter((writer) => !writer.hasEnded);
    if (!this.writers.length) this.base = this.shown;
  }

  protected absorb(writer: Writer): void {
    if (writer.phase === WAITING || writer.follows) return;
    this.base = this.additive ? this.base + (writer.value - writer.from) : writer.value;
  }
}
