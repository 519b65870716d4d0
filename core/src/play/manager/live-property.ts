import { bounded } from "../../compile/table.js";
import type { Occurrence } from "../../compile/timetable.js";
import { EPSILON } from "../../math/time.js";
import type { Fields } from "../../model/actor.js";
import type { SceneNode } from "../../model/project.js";
import { decode, type Property, restingValue } from "../../model/properties.js";
import { Sweep } from "../sweep.js";
import { Writer } from "../writer.js";
import { LiveStrings } from "./live-strings.js";
import { comesAfter, type Share } from "./share.js";

const shareOf = (writer: Writer): Share => writer.source as Share;
const hasPassed = (writer: Writer): boolean => writer.end < writer.source.time - EPSILON;

function byEnd(a: Writer, b: Writer): number {
  const apart = shareOf(a).offsetOf(a.end) - shareOf(b).offsetOf(b.end);
  return Math.abs(apart) > EPSILON ? apart : 0;
}

/** One property of a game's object that several actions, or the game too, write. It only ever moves forward. */
export class LiveProperty extends Sweep {
  shares: Share[] = [];
  /** How many of them are not gone, and how many of those follow another object. */
  count = 0;
  followers = 0;
  /** Its owner's note of the moment that it shows, while nothing has changed since. */
  moment = -1;
  /** The game or a stop changed the value during this moment, so what its starters have read must stand. */
  private isDisturbed = false;
  /** `passed` and `opening` are up to date, so that one more share can take its turn. */
  hasOpenMoment = false;
  private shaken = 0;
  /** What the object held after our last write, as it is and as a number. Anything else is the game's doing. */
  private held: unknown;
  private written: number;
  private readonly strings: LiveStrings | undefined;
  private readonly started: Writer[] = [];

  constructor(
    readonly object: Fields,
    readonly property: Property,
    private readonly node: SceneNode | undefined,
  ) {
    super(!!property.additive);
    this.strings = property.kind === "string" ? new LiveStrings() : undefined;
    this.held = object[property.name];
    this.base = this.shown = this.written = this.encode(this.held);
  }

  private encode(live: unknown): number {
    const value = restingValue(this.property, this.node, live);
    return this.strings ? this.strings.encode(value as string) : bounded(+(value as number));
  }

  /** The game has written it since we did. */
  get isTouched(): boolean {
    return !Object.is(this.object[this.property.name], this.held);
  }

  join(share: Share): void {
    if (this.strings) share.reader = this.strings.readerOf(share.run.instance);
    this.shares.push(share);
    this.count++;
    if (share.follows) this.followers++;
  }

  /**
   * Carries on from where a run that played alone has left the object, holding `held`.
   * `cue` is the event that was about to happen then.
   */
  takeOver(share: Share, held: unknown, cue: Occurrence | undefined): void {
    const { run, channel, lane } = share;
    const { instance } = run;
    const code = (value: number): number => this.strings?.encode(instance.strings[value]!) ?? value;
    this.join(share);
    instance.evaluateChannel(channel);
    const { leaf, origin, from, value, now } = instance;
    const start = lane.whole ? share.skipTo(now, lane.whole.address, 0) : share.skipTo(now, leaf, origin);
    this.held = held;
    this.written = this.encode(held);
    this.shown = code(value);
    this.base = start ? code(lane.whole ? instance.startOf(channel) : from) : this.shown;
    if (!start) return;
    const isNew = start.start >= now - EPSILON;
    if (isNew && comesAfter(start, cue)) share.waiting.push(start);
    else {
      const writer = new Writer(start, share);
      writer.isNew = isNew;
      writer.from = this.base;
      writer.update();
      this.writers.push(writer);
    }
  }

  /** Takes a share off, leaving the value where it stands. The rest waits for `advance`, as many may leave at once. */
  leave(share: Share): void {
    if (share.isGone) return;
    share.isGone = true;
    this.count--;
    if (share.follows) this.followers--;
    this.moment = -1;
    if (!share.shaken || this.isTouched) return;
    this.shaken -= share.shaken;
    this.write();
  }

  private dropGone(): void {
    const { shown } = this;
    this.shares = this.shares.filter(({ isGone }) => !isGone);
    this.writers = this.writers.filter((writer) => !shareOf(writer).isGone && !writer.hasEnded);
    this.blend(true);
    this.base = this.additive ? this.base + shown - this.shown : shown;
    this.shown = shown;
    this.isDisturbed = true;
    this.hasOpenMoment = false;
  }

  /** Plays every start up to an offset of the clock, and then shows that offset. */
  advance(offset: number): void {
    if (this.count < this.shares.length) this.dropGone();
    const { shares } = this;
    for (;;) {
      let at = offset;
      let isRunning = false;
      for (const share of shares) {
        at = Math.min(at, share.offsetOf(share.next));
        isRunning ||= share.run.rate > 0;
      }
      if (!isRunning) return;
      this.playMoment(at);
      if (at >= offset) return;
      // Passing over a share is much less work than evaluating a writer.
      shares[0]!.spend(1 + (shares.length >> 3) + this.writers.length);
    }
  }

  /** Starts the latest share at the moment that is already shown. The others' turns need not be played again. */
  startLatest(share: Share): void {
    const started: Writer[] = [];
    share.start(started);
    if (!started.length) return;
    for (const writer of started) writer.update();
    const { shown } = this;
    this.takeTurns(started);
    for (const writer of started) this.writers.push(writer);
    if (this.additive) this.shown = started.reduce((sum, { value, from }) => sum + (value - from), shown);
    this.write();
  }

  private playMoment(offset: number): void {
    const { shares, started, additive } = this;
    const { isTouched } = this;
    let hasMoved = false;
    for (const share of shares) hasMoved ||= share.timeAt(offset) > share.time + EPSILON;
    if (hasMoved || (isTouched && !additive)) this.retire();
    this.isDisturbed = !hasMoved && (this.isDisturbed || isTouched);
    if (isTouched) {
      const live = this.encode((this.held = this.object[this.property.name]));
      this.base = additive ? this.base + live - this.written : live - this.shaken;
      this.shown = live - this.shaken;
      this.written = live;
      this.hasOpenMoment = false;
    }
    for (const share of shares) {
      share.time = share.timeAt(offset);
      share.start(started);
    }
    let isWritten = this.writers.length + started.length > 0;
    if (this.writers.some(hasPassed)) this.retirePassed();
    if (started.length) this.add(started.splice(0));
    else if (!hasMoved) return;
    // A cue may have held some of this moment's starts back. Those that come after them read their start values again.
    if (!this.isDisturbed) for (const writer of this.writers) if (writer.isNew) writer.from = Number.NaN;
    this.show();
    this.hasOpenMoment = true;
    this.shaken = 0;
    for (const share of shares) {
      if (share.lane.shakes < 0) continue;
      share.shake();
      this.shaken += share.shaken;
      isWritten = true;
    }
    if (isWritten) this.write();
  }

  /** Only a start needs a moment of its own, so the ends between two moments are dealt with together. */
  private retirePassed(): void {
    for (const writer of this.writers.filter(hasPassed).sort(byEnd)) {
      writer.update();
      this.absorb(writer);
    }
    this.writers = this.writers.filter((writer) => !hasPassed(writer));
  }

  private write(): void {
    const { object, property, strings } = this;
    const value = this.shown + this.shaken;
    object[property.name] = strings ? strings.decode(value) : decode(property, value, []);
    // Read back, because a setter may round.
    const held = (this.held = object[property.name]);
    if (!strings) this.written = this.encode(held);
    else if (strings.isFull) {
      const inUse = this.writers.flatMap(({ from, value }) => [from, value]);
      strings.keepOnly(new Set([this.base, this.shown, this.passed, this.opening, ...inUse]));
    }
  }
}
