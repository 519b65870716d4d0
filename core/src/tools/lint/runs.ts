import type { Item } from "../../compile/item.js";
import { realTime, Search, timetableOf } from "../../compile/timetable.js";

/** One run of a leaf, in real time. */
export interface LeafRun {
  item: Item;
  start: number;
  end: number;
}

const MOST_RUNS = 20_000;

/** How many runs to look at on each of some lanes, so that many lanes take no longer than a few. */
export const runsForEach = (lanes: number): number => Math.max(64, Math.min(MOST_RUNS, (4 * MOST_RUNS) / lanes));

/** The runs that start by `until`, in graph order. Where there are too many, the earliest or the latest. */
export function runsOf(
  items: Item[],
  until: number,
  keep: "earliest" | "latest",
  most = MOST_RUNS,
  isWhole?: (item: Item) => boolean,
): LeafRun[] {
  const timetable = timetableOf(items, isWhole);
  for (let span = until + 1; span > 1e-6; span /= 4) {
    const [from, to] = keep === "latest" ? [until - span, until] : [-1, Math.min(until, timetable.first + span)];
    const { found, room } = new Search(timetable, from, to, most + items.length);
    if (room < 0) continue;
    return found
      .filter(({ item }) => item.order >= 0)
      .map(({ item, start, local, map, stop }) => {
        // Inside ReverseTime the end comes first.
        const other = realTime(map, local + item.length);
        return { item, start: Math.min(start, other), end: Math.min(Math.max(start, other), stop) };
      });
  }
  return [];
}
