import type { Plan } from "../../actions/definition.js";
import type { Project } from "../../model/project.js";
import type { Item } from "../../player/item.js";
import { type Lanes, splitIntoLanes } from "../../player/lanes.js";
import { type StagedClip, stageClip } from "../../player/stage-clip.js";
import { realTime, Timetable } from "../../player/timetable.js";

/** A clip opened up for inspection. */
export interface Inspection extends StagedClip {
  plans: Plan[];
  lanes: Lanes;
  /** When RemoveSelf stops each track, where any does. */
  stops: number[];
  /** By then everything that ends has ended, and every loop has run a lap. */
  horizon: number;
}

export function inspect(project: Project, clip: string): Inspection {
  let seen: Pick<Inspection, "plans" | "lanes" | "stops"> = { plans: [], lanes: splitIntoLanes([]), stops: [] };
  const staged = stageClip(project, { clip, seed: project.editor?.seed }, (plans, lanes, stops) => {
    seen = { plans, lanes, stops };
  });
  return { ...staged, ...seen, horizon: staged.finishLine.after(0) };
}

/** One run of a leaf, in real time. */
export interface LeafRun {
  item: Item;
  start: number;
  end: number;
}

const MOST_RUNS = 20_000;

/** The runs that start by `until`, in graph order. Where there are too many, the earliest or the latest. */
export function runsOf(
  items: Item[],
  until: number,
  keep: "earliest" | "latest",
  isWhole?: (item: Item) => boolean,
): LeafRun[] {
  const timetable = new Timetable(items, isWhole);
  for (let span = until + 1; span > 1e-6; span /= 4) {
    const [from, to] = keep === "latest" ? [until - span, until] : [-1, Math.min(until, timetable.first + span)];
    const visits = timetable.between(from, to, MOST_RUNS);
    if (!visits) continue;
    return visits
      .filter(({ item }) => item.order >= 0)
      .map(({ item, start, local, clock, stop }) => {
        // Inside ReverseTime the end comes first.
        const other = realTime(clock, local + item.length);
        return { item, start: Math.min(start, other), end: Math.min(Math.max(start, other), stop) };
      });
  }
  return [];
}
