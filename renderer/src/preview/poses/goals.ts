import type { Doc } from "../../edits/doc";
import { differing, looksAlike, type Values } from "../../edits/poses/channels";
import { boxOf } from "../../layout/rows";
import { type Lap, lapStart } from "./loops";
import { distinctTimes, edgesOf, isAt, MOMENT } from "./marks";
import { blocksOf, boxesOf, type Subject } from "./subject";
import { valuesAt } from "./values";

// An edit of poses notes what a channel shows at each of its poses, changes some of that, and then makes blocks fit.

/** What a channel is to show at a time. */
export interface Goal {
  time: number;
  values: Values;
  /** It is where a block ends, just before something else takes the node away. */
  isEarly?: boolean;
  /** The animator asked for it. Other goals only keep what was there. */
  isAsked?: boolean;
  /** A time in a later lap at which it is measured. */
  shownAt?: number;
}

/** A little more than the runtime takes to be one time. */
const JUST_BEFORE = 2e-8;

export const valuesFor = (doc: Doc, { node, channel }: Subject, goal: Omit<Goal, "values">): Values =>
  valuesAt(doc, node, (goal.shownAt ?? goal.time) - (goal.isEarly ? JUST_BEFORE : 0), channel);

/** The first lap of a Repeat, or a looping clip's. */
export interface Cycle {
  start: number;
  end: number;
  /** When its last lap ends. */
  until: number;
  /** It ends as it began. */
  isClosed: boolean;
}

/** Outermost first. */
export function cyclesOf(doc: Doc, subject: Subject, lap: Lap | undefined): Cycle[] {
  const cycle = (start: number, end: number, until: number): Cycle => ({
    start,
    end,
    until,
    isClosed: looksAlike(valuesFor(doc, subject, { time: start }), valuesFor(doc, subject, { time: end })),
  });
  const repeats = subject.loops.map((id) => {
    const loop = boxOf(doc, id)!;
    const edges = [lapStart(loop, 0), lapStart(loop, 1)];
    return cycle(Math.min(...edges), Math.max(...edges), loop.end);
  });
  // What changes at once needs no way back, as each lap of a clip begins afresh.
  if (!lap || subject.channel.stepped) return repeats;
  const whole = cycle(0, lap.length, lap.length);
  // While a loop is still being posed, what has not moved yet says nothing about whether it is to end as it began.
  const isClosed = whole.isClosed && (boxesOf(doc, subject).some(({ end }) => end > MOMENT) || lap.isClosed());
  return isClosed ? [whole, ...repeats] : repeats;
}

function jumpsAt(doc: Doc, subject: Subject, start: number, end: number): boolean {
  const [first, early, last] = [{ time: start }, { time: end, isEarly: true }, { time: end }].map((goal) =>
    valuesFor(doc, subject, goal),
  ) as [Values, Values, Values];
  const apart = (one: Values, other: Values, property: string): number =>
    Math.abs(Number(one[property]) - Number(other[property]));
  // An exponential ease jumps the last thousandth of its way.
  return (
    !looksAlike(early, last) &&
    differing(early, last).some((property) => apart(early, last, property) > 1e-3 + apart(first, early, property) / 100)
  );
}

/** A channel's poses as they are, in order. */
export function goalsOf(doc: Doc, subject: Subject, cycles: Cycle[]): Goal[] {
  const seams = cycles.flatMap(({ start, end }) => [start, end]);
  const times = distinctTimes([
    0,
    ...edgesOf(blocksOf(doc, subject)),
    ...subject.shared,
    ...subject.keyPoses,
    ...seams,
  ]);
  const running = subject.channel.stepped ? [] : boxesOf(doc, subject).filter(({ timing }) => timing.length);
  return times.flatMap((time) => {
    const isCutOff = running.some(({ start, end }) => isAt(end, time) && jumpsAt(doc, subject, start, end));
    const places = isCutOff ? [{ time, isEarly: true }, { time }] : [{ time }];
    return places.map((place) => ({ ...place, values: valuesFor(doc, subject, place) }));
  });
}

export const inOrder = (goals: Goal[]): Goal[] =>
  goals.toSorted((a, b) => (isAt(a.time, b.time) ? +!!b.isEarly - +!!a.isEarly : a.time - b.time));
