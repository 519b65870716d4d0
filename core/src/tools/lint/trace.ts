import { type Item, LEAF, LOOP, MIRROR } from "../../compile/item.js";
import { isOffset } from "../../compile/overlap.js";
import { RESTORES_AT_START } from "../../compile/table.js";
import { inGraphOrder } from "../../compile/timetable.js";
import { BLINK, FOLLOW, FRAMES, HOLD, LINE_FROM, SPLINE } from "../../math/curves.js";
import { EPSILON } from "../../math/time.js";
import type { Action } from "../../model/action.js";
import type { Project } from "../../model/project.js";
import type { Influence } from "./explain.js";
import { inspect } from "./inspection.js";
import { type Span, spansUntil, timeInside } from "./spans.js";

/** An action that has a part in a value. */
export interface Cause {
  action: Action;
  /** The node that it drives. It is another than the one asked about where a Follow leads there. */
  node: string;
  /**
   * As for `explain`, and: "holds": a From that shows its value until it starts. "stopped": RemoveSelf ended it early.
   * "reverses": a ReverseTime, which shows the result of what it has yet to play.
   */
  role: Influence["role"] | "holds" | "stopped" | "reverses";
}

type Role = Cause["role"];

const leavesOf = (item: Item): Item[] => (item.kind === LEAF ? [item] : item.items.flatMap(leavesOf));
const isRunning = ({ end }: Span, time: number): boolean => end > time + EPSILON;
const overlap = (a: Span, b: Span): boolean => a !== b && a.start < b.end - EPSILON && b.start < a.end - EPSILON;
/** It takes turns with others in an order that is not worked out here. */
const isInexact = ({ item, isSummary, isCut, start, end }: Span): boolean =>
  isSummary || (item.kind !== LEAF && item.kind !== MIRROR) || (isCut && end - start <= EPSILON);

/** Whether what a leaf shows, on its way or at its end, depends on the value that it started from. */
function readsStart({ motion, flags }: Item, hasEnded: boolean): boolean {
  const { gain, curve, follows } = motion!;
  if (follows) return false;
  // Backwards, a Blink gives the value back at its start.
  if (flags & RESTORES_AT_START) return true;
  if (hasEnded) return gain !== 0;
  return curve === SPLINE || curve === LINE_FROM ? gain !== 0 : ![HOLD, FRAMES, BLINK].includes(curve);
}

/** The span whose value shows at `time`, or the one whose value `reader` starts from. */
function writerAt(spans: Span[], time: number, reader?: Span): Span | undefined {
  let [opening, writing, later, ended]: (Span | undefined)[] = [];
  let isAfterReader = false;
  for (const span of spans) {
    isAfterReader ||= span === reader;
    const starts = span.start >= time - EPSILON;
    if (span.start > time + EPSILON || (starts && isAfterReader)) continue;
    if (span.end < time - EPSILON) ended = !ended || span.end >= ended.end - EPSILON ? span : ended;
    else if (starts && (span.isCut || isRunning(span, time))) opening = reader ? undefined : span;
    else if (isAfterReader) later = span;
    else writing = span;
  }
  return opening ?? writing ?? later ?? ended;
}

/** Works back from a value to the actions that it rests on. Each method returns whether the start value still counts. */
class Tracer {
  /** With the time at which each last had its part. */
  readonly found = new Map<Action, { role: Role; item: Item; time: number }>();

  constructor(private readonly additive: boolean) {}

  private note(item: Item, role: Role, time: number): void {
    const known = this.found.get(item.action);
    if (!known || (known.role === "overridden" && role !== "overridden"))
      this.found.set(item.action, { role, item, time });
  }

  /** `over` is the role for all that is found, when `time` is not the present. */
  trace(items: Item[], time: number, over?: Role): boolean {
    const spans = spansUntil(items, time);
    const running = spans.filter((span) => isRunning(span, time));
    const follow = running.findLast(({ item }) => item.motion?.follows);
    const winner = follow ?? (this.additive ? undefined : writerAt(spans, time));
    if (winner && !over) {
      for (const span of running) {
        if (span === winner) continue;
        if (span.item.kind === LEAF || span.item.kind === MIRROR) this.note(span.item, "overridden", time);
        else for (const leaf of leavesOf(span.item)) this.note(leaf, "overridden", time);
      }
    }
    if (follow) return this.count(follow, time, over);
    return this.additive ? this.sum(spans, time, over) : this.chain(spans, time, over);
  }

  private count(span: Span, time: number, over: Role | undefined, isShared = false): boolean {
    const { item, isCut, isSummary } = span;
    const runs = isRunning(span, time);
    const past = over ?? (runs ? undefined : isCut ? "stopped" : "left");
    if (isSummary || item.kind === LOOP) return this.countAll([span], time, past);
    if (item.kind === LEAF) {
      const adds = this.additive && (isShared || (item.motion!.gain && !item.motion!.follows));
      const holds = item.order < 0 && runs && !over;
      this.note(item, holds ? "holds" : (past ?? (adds ? "adds" : "sets")), Math.min(time, span.end));
      return readsStart(item, !runs && !isCut);
    }
    if (item.kind === MIRROR && !past) this.note(item, "reverses", time);
    const inner = timeInside(span, time);
    // An overshoot carries the first or last child on past its end.
    const within = Math.max(0, Math.min(inner, item.length - 1e-6));
    const times = inner > item.length + EPSILON ? [within, item.length] : [Math.max(0, inner)];
    const reads = times.map((each) => this.trace(item.items, each, past)).includes(true);
    return reads || inner < 0;
  }

  /** A Shake ends where it began, so it counts only while it runs, or if it was stopped on its way. */
  addShakes(items: Item[], time: number): void {
    for (const span of spansUntil(items, time)) {
      if (isRunning(span, time)) this.countAll([span], time, "adds");
      else if (span.isCut) this.countAll([span], time, "stopped");
    }
  }

  /** For where it cannot be told which of them count. */
  private countAll(spans: Span[], time: number, over: Role | undefined): true {
    for (const span of spans) {
      const role = over ?? (isRunning(span, time) ? "adds" : "left");
      for (const leaf of leavesOf(span.item)) this.note(leaf, role, time);
    }
    return true;
  }

  /** Where the later action wins, each starts from what one other wrote. */
  private chain(spans: Span[], time: number, over: Role | undefined): boolean {
    const inexact = spans.filter(isInexact);
    let [moment, role] = [time, over];
    for (let span = writerAt(spans, time); span; span = writerAt(spans, moment, span)) {
      const current = span;
      const reads = this.count(current, moment, role);
      if ((isInexact(span) ? spans : inexact).some((other) => interferes(other, current, moment))) {
        const begun = spans.filter(({ start }) => start <= moment + EPSILON);
        return this.countAll(begun, moment, role);
      }
      if (!reads) return false;
      [moment, role] = [current.start, over ?? "left"];
    }
    return true;
  }

  /** Positions add up from the last To that has ended, unless another To or From beside it read an earlier position. */
  private sum(spans: Span[], time: number, over: Role | undefined): boolean {
    const latestFirst = spans.toReversed().sort((a, b) => (Math.abs(a.end - b.end) > EPSILON ? b.end - a.end : 0));
    const readers = spans.filter(({ item }) => !isOffset(item));
    const running = spans.filter((span) => isRunning(span, time)).length;
    for (const span of latestFirst) {
      // A To beside a container read what that showed then, which may be other leaves than it shows now.
      const isMixed = span.item.kind !== LEAF && readers.some((other) => overlap(span, other));
      if (isMixed) this.countAll([span], time, over);
      if (this.count(span, time, over, running > 1) || isMixed) continue;
      const meets = (other: Span): boolean =>
        other !== span && other.start <= span.end + EPSILON && other.end >= span.start - EPSILON;
      if (readers.some((other) => meets(other) && !inTurn(other, span) && !inTurn(span, other))) continue;
      for (const other of latestFirst) if (!inTurn(other, span)) this.count(other, time, over, true);
      return false;
    }
    return true;
  }
}

/** `first` has had its last turn before `second` has its first. */
function inTurn(first: Span, second: Span): boolean {
  if (first.end > second.start + EPSILON) return false;
  // What was stopped as it started is no instant: it writes after those of its moment.
  return first.start < second.start - EPSILON || (!first.isCut && inGraphOrder(first, second) < 0);
}

/** `other` has a turn between the start of `span` and the `moment` at which its value is read. */
function interferes(other: Span, span: Span, moment: number): boolean {
  if (other.start > moment + EPSILON) return false;
  // A container that starts at this moment may open with an instant.
  const hasWritten = other.start < moment - EPSILON || !isRunning(other, moment) || inGraphOrder(other, span) < 0;
  return other !== span && hasWritten && !inTurn(other, span);
}

/**
 * Compiles a clip, and returns a function that lists every action that a node's property rests on at `time`: those
 * under way first, in graph order, and then the earlier ones whose results they started from, latest first.
 */
export function traceValues(project: Project, clip: string, time: number): (node: string, property: string) => Cause[] {
  const { lanes, duration, firstLapTime } = inspect(project, clip);
  function causesOf(node: string, property: string, when: number): Cause[] {
    const lane = lanes.find((each) => each.actor.id === node && each.property.name === property);
    if (!lane) return [];
    const tracer = new Tracer(!!lane.property.additive);
    tracer.trace(lane.items, when);
    tracer.addShakes(lane.shakes ?? [], when);
    const found = [...tracer.found.values()];
    const isOver = ({ role }: (typeof found)[number]): boolean => role === "left" || role === "stopped";
    const present = found.filter((each) => !isOver(each)).sort((a, b) => a.item.order - b.item.order);
    const leaves = lane.items.flatMap(leavesOf);
    const followed = found.flatMap(({ item: { action, motion }, role, time: until }) => {
      // A Follow that has stopped is two items, and only the first names its target.
      const follow = motion?.curve === FOLLOW && leaves.find((leaf) => leaf.action === action && leaf.motion!.follows);
      return follow && role !== "overridden" ? causesOf(follow.motion!.follows!.id, property, until) : [];
    });
    const own = [...present, ...found.filter(isOver)].map(({ item, role }) => ({ action: item.action, node, role }));
    return [...own, ...followed];
  }
  return (node, property) => causesOf(node, property, Math.min(firstLapTime(time), duration));
}
