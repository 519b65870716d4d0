import type { Action, Track } from "@actionline/core";
import type { Timing } from "@actionline/core/authoring";
import {
  type BlockId,
  holdsOne,
  idOf,
  isBlank,
  isContainer,
  isEmptyGroup,
  isPause,
  isPlain,
} from "../edits/blocks/blocks";
import { timeApart, timeTrack } from "../edits/blocks/timing";
import type { Doc } from "../edits/doc";
import { isStartingPose } from "../edits/poses/starting-pose";

export const HEADER = 17;
/** The header of a plain Sequence or Spawn. */
export const BRACKET = 12;
export const LEAF = 22;
/** Under a Sound's pin. */
export const WAVE = 16;
const LANE_GAP = 2;
/** Above an else. */
export const CAPTION = 13;
export const FOOT = 2;
/** Above the blocks of a node's first track, where the pose marks lie. */
export const POSE_STRIP = 11;
const TRACK_MARGIN = 4;

/** Real time for a time on some block's own clock. It falls where that clock runs backwards. */
export type Clock = (own: number) => number;

/** A block as the timeline draws it: across in real seconds, down in pixels from its track's top. */
export interface Box {
  id: BlockId;
  action: Action;
  timing: Timing;
  shape: "leaf" | "pin" | "wait" | "container";
  start: number;
  end: number;
  top: number;
  height: number;
  /** From `top` to its first line of leaves. Siblings in a Sequence line up on it. */
  baseline: number;
  /** The height of an expanded container's header, and 0 for any other block. */
  header: number;
  /** The container inside it whose header is on the same line as its own. */
  sharer: Box | undefined;
  parent: Box | undefined;
  children: Box[];
  depth: number;
  /** Its seconds after every Speed, from its start, as real time. Not bent by its own ease. */
  clock: Clock;
  /** A container's children's time, as real time. */
  inside: Clock;
  /** The product of the Speeds around it. */
  speed: number;
  /** It plays from right to left. */
  flipped: boolean;
  /** It never starts, so its place across means nothing. */
  never: boolean;
  /** It, or a container around it, is disabled or skipped. */
  off: boolean;
  /** With the preview's parameters it does not play: it is in a branch that is not taken, or in a Stagger whose count is 0. */
  skipped: boolean;
  /** `start` and `end` with what it skips, which is drawn where it would play and so may stick out. */
  drawnStart: number;
  drawnEnd: number;
  collapsed: boolean;
  /** For a pin: when the next one on its line is, which its label must not cover. */
  roomUntil: number;
  /** When the empty space to its right ends, which a short block's label may use. */
  freeUntil: number;
}

export interface TrackLayout {
  track: Track;
  root: Box;
  /** Parents before children. */
  boxes: Box[];
  byId: Map<BlockId, Box>;
  height: number;
  /** Where the last thing that is drawn solid ends. */
  extent: number;
  /** Starting poses below the root, which are collapsed unless asked otherwise. */
  innerPoses: BlockId[];
}

interface Context extends Pick<Box, "parent" | "clock" | "speed" | "flipped" | "never" | "off" | "skipped"> {
  /** Nothing is drawn to its right, so a last pin can stay on the main line. */
  roomAfter: boolean;
  /** The header line that it shares with its parent, or 0. */
  header: number;
}

/** It has no length, so it is drawn at a fixed width. */
export const isPoint = (box: Box): boolean => box.timing.length === 0 && !(box.timing.laps === 0 && box.timing.period);

export const isHollow = (box: Box): boolean => box.shape === "container" && !box.collapsed && !box.children.length;

/** A plain Sequence or Spawn only arranges its children, so it is drawn lightly. An empty one needs a body to drop into. */
export const isBracket = ({ action, collapsed }: Box): boolean =>
  isPlain(action) && !isEmptyGroup(action) && !collapsed;

/** The place to drop into, in an If's branch that holds nothing yet. */
export const isBlankBranch = ({ action, parent }: Box): boolean => parent?.action.type === "If" && isBlank(action);

/** Its container skips it. */
export const isSkippedPart = ({ parent, timing }: Box): boolean => !!parent?.timing.skipped.includes(timing);

export const sticksOut = (box: Box): boolean => box.drawnEnd > box.end + 1e-9 || box.drawnStart < box.start - 1e-9;

const [STEP, STAIRS] = [7, 42];

/** An Emit with more copies than this has its births drawn as one band. */
const MOST_BIRTHS = 7;
const BAND = 15;

/** An Emit's numbers as it plays here. `each` is in its children's seconds, after any Speed. */
export function birthsOf({ timing, speed }: Box): { count: number; each: number } {
  const { count = Infinity, each = 0 } = timing.resolved as Action<"Emit", number>;
  return { count, each: each / speed };
}

/** The boxes of the Emits that a block is, or lies in, from the innermost. */
export const emitsAt = (box: Box | undefined): Box[] =>
  box ? [...(box.action.type === "Emit" ? [box] : []), ...emitsAt(box.parent)] : [];

/** The room under a Stagger's first run or an Emit's first copy, where the others are drawn. A band has no steps. */
export function stairsOf(box: Box): { steps: number; height: number } {
  const { action, timing, collapsed } = box;
  if (action.type === "Emit" && !collapsed) {
    const { count } = birthsOf(box);
    const steps = count > MOST_BIRTHS ? 0 : Math.max(0, count - 1);
    return { steps, height: count < 2 ? 0 : LANE_GAP + (steps ? steps * STEP : BAND) };
  }
  const steps =
    action.type === "Stagger" && !collapsed ? Math.max(0, timing.parts.length + timing.skipped.length - 1) : 0;
  return { steps, height: steps && LANE_GAP + Math.min(steps * STEP, STAIRS) };
}

class Builder {
  readonly boxes: Box[] = [];

  constructor(
    private readonly doc: Doc,
    private readonly collapsed: ReadonlySet<BlockId>,
  ) {}

  box(timing: Timing, context: Context): Box {
    const { action, length, period, reversed, unease, laps } = timing;
    const { clock, parent } = context;
    const collapsed = isContainer(action) && this.collapsed.has(idOf(action));
    const container = isContainer(action) && !(collapsed && isStartingPose(action));
    const drawnLength = laps === 0 ? period : length;
    const [one, other] = [clock(0), drawnLength < Infinity ? clock(drawnLength) : Infinity];
    const box: Box = {
      id: idOf(action),
      action,
      timing,
      shape: container ? "container" : !length ? "pin" : isPause(action) ? "wait" : "leaf",
      start: Math.min(one, other),
      end: Math.max(one, other),
      top: 0,
      height: action.type === "Sound" ? LEAF + WAVE : LEAF,
      baseline: 0,
      header: 0,
      sharer: undefined,
      parent,
      children: [],
      depth: parent ? parent.depth + 1 : 0,
      clock,
      inside: clock,
      speed: context.speed,
      flipped: context.flipped,
      never: context.never,
      off: context.off || context.skipped || !!action.disabled,
      skipped: context.skipped,
      drawnStart: Math.min(one, other),
      drawnEnd: Math.max(one, other),
      collapsed,
      roomUntil: Infinity,
      freeUntil: Infinity,
    };
    this.boxes.push(box);
    if (unease || reversed) {
      box.inside = (time) => {
        const own = reversed ? length - time : time;
        // Past either end there is no ease to follow, but a drag still needs a time there.
        return clock(unease && own > 0 && own < length + 1e-9 ? unease(own) : own);
      };
    }
    if (container && !box.collapsed && !isBlankBranch(box)) this.fill(box, context);
    return box;
  }

  private fill(box: Box, context: Context): void {
    const { action, timing } = box;
    let { parts } = timing;
    let never = box.never || timing.laps === 0;
    if (action.type === "Stagger") {
      const first = parts.find((part) => !part.start) ?? timing.skipped[0];
      never ||= !first;
      parts = [first ?? timeApart(this.doc, timing.node, action.child)];
    }
    if (action.type === "If")
      parts = [...parts, ...timing.skipped].sort((a, b) => +(b.action === action.child) - +(a.action === action.child));
    else if (holdsOne(action) && isBlank(action.child)) parts = [];
    const inner = {
      parent: box,
      speed: box.speed * (timing.resolved.type === "Speed" ? (timing.resolved.speed as number) : 1),
      flipped: box.flipped !== timing.reversed,
      off: box.off,
    };
    const roomAfter = context.roomAfter && timing.laps === 1 && !timing.reversed;
    const lastLong = parts.findLastIndex((part) => part.length > 0);
    const inSequence = action.type === "Sequence";
    const sharing =
      action.type === "If" || (timing.skipped.length && !timing.parts.length)
        ? undefined
        : this.sharingPart(action, parts);
    box.header = Math.max(context.header, isBracket(box) ? BRACKET : HEADER);
    let offset = 0;
    box.children = parts.map((part, index) => {
      const start = part.start < Infinity ? part.start : offset;
      offset = start + ([part.length, part.period].find(Number.isFinite) ?? 0);
      return this.box(part, {
        ...inner,
        clock: (own) => box.inside(start + own),
        never: never || part.start === Infinity,
        skipped: box.skipped || timing.skipped.includes(part),
        roomAfter: roomAfter && (!inSequence || index >= lastLong),
        header: part === sharing ? box.header : 0,
      });
    });
    if (timing.unease && !inner.flipped) runToTheEnd(box);
    for (const child of box.children.filter((each) => sticksOut(each) || isSkippedPart(each))) {
      box.drawnStart = Math.min(box.drawnStart, child.drawnStart);
      box.drawnEnd = Math.max(box.drawnEnd, child.drawnEnd);
    }
    const content = inSequence
      ? arrangeInLine(box, roomAfter ? lastLong : Infinity)
      : stack(box.children, action.type === "If" ? LANE_GAP + CAPTION : LANE_GAP);
    box.sharer = box.children.find((child) => child.timing === sharing);
    if (box.sharer) box.header = box.sharer.header;
    else for (const child of box.children) child.top += box.header;
    const [first] = box.children.toSorted((a, b) => a.top + a.baseline - b.top - b.baseline);
    box.baseline = first ? first.top + first.baseline : box.header;
    const stairs = stairsOf(box).height;
    box.height = box.sharer
      ? content + (stairs && stairs + FOOT)
      : box.header + Math.max(content, LEAF) + stairs + FOOT;
  }

  /** The expanded container that is all that `action` holds, apart from a Sequence's waits and pins. */
  private sharingPart(action: Action, parts: readonly Timing[]): Timing | undefined {
    const counts = (part: Timing): boolean => isContainer(part.action) || (part.length > 0 && !isPause(part.action));
    const [only, other] = action.type === "Sequence" ? parts.filter(counts) : parts;
    if (!only || other || !isContainer(only.action) || this.collapsed.has(idOf(only.action))) return undefined;
    // Otherwise it may be drawn below the main line.
    return only.length > 0 && only.start < Infinity ? only : undefined;
  }
}

/** Tells each child how far the empty space to its right reaches. Half of a wait is left for the wait's own label. */
function noteFreeSpace({ action, children, timing, flipped, freeUntil }: Box): void {
  for (const [index, child] of children.entries()) {
    const next = action.type === "Sequence" ? children[index + 1] : undefined;
    if (flipped || timing.reversed) child.freeUntil = child.end;
    else if (next) child.freeUntil = next.shape === "wait" ? (next.start + next.end) / 2 : child.end;
    else child.freeUntil = timing.laps === 1 ? freeUntil : child.end;
  }
}

/** An ease that overshoots reaches its end early. Pins fire then, but the blocks at that end play on until the real one. */
function runToTheEnd({ action, children, timing, end }: Box): void {
  for (const child of action.type === "Sequence" ? children.slice(-1) : children) {
    if (
      timing.laps !== 1 ||
      timing.reversed ||
      isPoint(child) ||
      child.timing.start + child.timing.length < timing.period - 1e-9
    )
      continue;
    child.end = end;
    runToTheEnd(child);
  }
}

/** Places boxes one below the other, and gives the bottom. */
function stack(boxes: Box[], gap: number): number {
  let bottom = -gap;
  for (const box of boxes) {
    box.top = bottom + gap;
    bottom = box.top + box.height;
  }
  return Math.max(bottom, 0);
}

/** Places boxes side by side from `top` with their first leaves level, and gives the bottom. */
function align(boxes: Box[], top: number): number {
  const baseline = boxes.reduce((lowest, box) => Math.max(lowest, box.baseline), 0);
  for (const box of boxes) box.top = top + baseline - box.baseline;
  return boxes.reduce((bottom, box) => Math.max(bottom, box.top + box.height), top);
}

/** A row of boxes as lines. One that a skipped branch would cover goes down to the next line. */
function linesOf(row: Box[]): Box[][] {
  if (!row.some(sticksOut)) return [row];
  const startsBeforeEndOf = (one: Box, other: Box): boolean =>
    one.drawnStart < Math.max(other.drawnEnd - 1e-9, other.drawnStart + 1e-9);
  const overlap = (one: Box, other: Box): boolean =>
    (sticksOut(one) || sticksOut(other)) && startsBeforeEndOf(one, other) && startsBeforeEndOf(other, one);
  const lines: Box[][] = [];
  for (const box of row)
    if (!lines.find((line) => !line.some((other) => overlap(box, other)))?.push(box)) lines.push([box]);
  return lines;
}

/** A Sequence's children. Points that would cover a block go below, as do blocks that never start. */
function arrangeInLine({ children }: Box, lastLong: number): number {
  const main: Box[] = [];
  const below: Box[][] = [];
  const unreached: Box[] = [];
  const isAllPoints = children.every(isPoint);
  let level = 0;
  for (const [index, child] of children.entries()) {
    if ((child.timing.start === Infinity || !child.timing.laps) && !isPoint(child)) unreached.push(child);
    else if (!isPoint(child) || sticksOut(child)) {
      main.push(child);
      level = 0;
    } else if ((isAllPoints ? 0 : lastLong + 1) === index && child.timing.start < Infinity) main.push(child);
    else {
      const line = (below[level++] ??= []);
      const before = line.at(-1);
      if (before) (child.flipped ? child : before).roomUntil = Math.max(before.start, child.start);
      line.push(child);
    }
  }
  const [first, ...covered] = linesOf(main);
  let bottom = align(first!, 0);
  for (const line of [...covered, unreached, ...below]) if (line.length) bottom = align(line, bottom + LANE_GAP);
  return bottom;
}

/** A track's place among those of its node. */
export interface Rank {
  /** How many come before it. */
  nth: number;
  /** None of those has a row, so the node's pose marks are above this one. */
  leads: boolean;
}

export function layOutTrack(
  doc: Doc,
  track: Track,
  { nth, leads }: Rank,
  collapsed: ReadonlySet<BlockId>,
): TrackLayout {
  const top = leads ? POSE_STRIP : TRACK_MARGIN;
  const builder = new Builder(doc, collapsed);
  const outside = {
    parent: undefined,
    clock: (time: number) => time,
    speed: 1,
    flipped: false,
    never: false,
    off: false,
    skipped: false,
  };
  const root = builder.box(timeTrack(doc, track, nth), { ...outside, roomAfter: true, header: 0 });
  const { boxes } = builder;
  let extent = 0;
  for (const box of boxes) {
    box.top += box.parent ? box.parent.top : top;
    noteFreeSpace(box);
    extent = Math.max(extent, box.end < Infinity ? box.end : box.start);
  }
  return {
    track,
    root,
    boxes,
    byId: new Map(boxes.map((box) => [box.id, box])),
    height: top + root.height + TRACK_MARGIN,
    extent,
    innerPoses: boxes.flatMap(({ id, action, parent }) => (parent && isStartingPose(action) ? id : [])),
  };
}

/** The time on a box's own clock, before any Speed around it, that real time `time` shows. */
export function ownTime(box: Box, time: number): number {
  const { clock, flipped, speed } = box;
  const unwarped = (time - clock(0)) * (flipped ? -1 : 1);
  if (Math.abs(clock(unwarped) - time) < 1e-10) return unwarped * speed;
  let [low, high] = [-1e5, 1e5];
  for (let step = 0; step < 60; step++) {
    const middle = (low + high) / 2;
    if (clock(middle) < time !== flipped) low = middle;
    else high = middle;
  }
  return high * speed;
}
