import { type Item, isWhole, LEAF, MIRROR, WARP } from "../../compile/item.js";
import { inGraphOrder, type Occurrence, realTime, Search, type TimeMap, timetableOf } from "../../compile/timetable.js";
import { type EaseCurve, easeAt } from "../../math/ease.js";
import { EPSILON } from "../../math/time.js";
import { easeTime } from "../../play/table-reader.js";

/** One run of a leaf, or of a container in which time does not simply go forward. */
export interface Span extends Occurrence {
  end: number;
  /** RemoveSelf ended it early. */
  isCut: boolean;
  /** It stands for all the earlier runs in a long loop. */
  isSummary: boolean;
}

const MOST_RUNS = 48;
const EASE_SAMPLES = 256;
const turning = new WeakMap<EaseCurve, boolean>();

/** Back, Elastic and Bounce show some times more than once. */
function turnsBack(ease: EaseCurve): boolean {
  if (!turning.has(ease)) {
    const levels = Array.from({ length: EASE_SAMPLES + 1 }, (_, index) => easeAt(ease, index / EASE_SAMPLES));
    turning.set(
      ease,
      levels.some((level, index) => level < (levels[index - 1] ?? level) - 1e-9),
    );
  }
  return turning.get(ease)!;
}

const isUnit = (item: Item): boolean => isWhole(item) || (item.kind === WARP && turnsBack(item.ease!));

/** A copy of `item` for each leaf or unit in it, which holds nothing else. */
function apart(item: Item): Item[] {
  if (item.kind === LEAF || isUnit(item)) return [item];
  return item.items.flatMap(apart).map((inner) => ({ ...item, items: [inner] }));
}

function spanOf(run: Occurrence): Span {
  const end = realTime(run.map, run.local + run.item.length);
  return { ...run, end: Math.min(end, run.stop), isCut: end > run.stop + EPSILON, isSummary: false };
}

function latestSpans(single: Item, time: number): Span[] {
  const timetable = timetableOf([single], isUnit);
  const after = (from: number): Search => new Search(timetable, from, time + EPSILON, MOST_RUNS);
  const all = after(-1);
  if (all.room >= 0) return all.found.map(spanOf);
  let [early, late] = [-1, time];
  let found: Occurrence[] = [];
  for (let step = 0; step < 64 && found.length < MOST_RUNS / 2; step++) {
    const middle = (early + late) / 2;
    const search = after(middle);
    if (search.room < 0) early = middle;
    else [late, found] = [middle, search.found];
  }
  const first = new Search(timetable, -1, timetable.first + EPSILON, MOST_RUNS).found[0];
  const summary = first ? [{ ...spanOf(first), end: found[0]?.start ?? late, isSummary: true }] : [];
  return [...summary, ...found.map(spanOf)];
}

/** What has started by `time`, in graph order. Each leaf is searched alone, so that a busy loop hides no other. */
export const spansUntil = (items: Item[], time: number): Span[] =>
  items
    .flatMap(apart)
    .flatMap((single) => latestSpans(single, time))
    .sort(inGraphOrder);

function timeWithin(map: TimeMap | undefined, time: number): number {
  if (!map) return time;
  const { kind, length, ease } = map.item;
  const sample = { time: Math.min(timeWithin(map.outer, time) - map.origin, length), length, u: 0, value: 0 };
  if (kind === MIRROR) return length - sample.time;
  if (kind === WARP) easeTime(ease!, sample);
  return sample.time;
}

/** The time that a container's children show at a real time. An overshoot takes it past their start or end. */
export const timeInside = ({ item, local, map, end }: Span, time: number): number =>
  timeWithin({ item, origin: local, outer: map }, Math.min(time, end));
