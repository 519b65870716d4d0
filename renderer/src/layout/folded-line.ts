import { hasItems } from "../edits/blocks/blocks";
import { sameItems } from "../edits/same";
import { type Box, isBlankBranch, POSE_STRIP, type TrackLayout } from "./boxes";

// A folded node: all its tracks on one line. Blocks that run together share the line's height.

/** A leaf, a pin or a collapsed container; or, if `isEcho`, the later laps of a loop or the later runs of a Stagger or an Emit. */
export interface Bar {
  box: Box;
  isEcho: boolean;
  start: number;
  end: number;
  top: number;
  height: number;
}

export interface FoldedLine {
  bars: Bar[];
  /** From the first block's start to the end of the last track. */
  start: number;
  end: number;
}

export const BARS_HEIGHT = 15;
/** Thinner bars could not be seen, so any further ones lie over the others. */
const MOST_LANES = 5;

function barsOf(box: Box): Bar[] {
  const { start, end, children, timing, flipped } = box;
  if (box.never || box.skipped || box.shape === "wait" || isBlankBranch(box)) return [];
  const whole = { box, isEcho: false, start, end, top: POSE_STRIP, height: BARS_HEIGHT };
  const [first] = children;
  if (!first) return [whole];
  const bars = children.flatMap(barsOf);
  if (timing.laps <= 1 && !hasItems(box.action)) return bars;
  const rest = flipped === timing.reversed ? { start: first.end } : { end: first.start };
  const echo = { ...whole, ...rest, isEcho: true };
  return echo.end > echo.start ? [...bars, echo] : bars;
}

/** Gives each bar the first lane that is free, and divides the height among the lanes of each run of overlapping bars. */
function shareHeight(bars: Bar[]): void {
  let run: [Bar, lane: number][] = [];
  let laneEnds: number[] = [];
  let runEnd = -Infinity;
  const closeRun = (): void => {
    const count = Math.min(laneEnds.length, MOST_LANES);
    const edge = (lane: number): number => Math.round((lane * (BARS_HEIGHT + 1)) / count);
    for (const [bar, lane] of run) {
      bar.top = POSE_STRIP + edge(lane % count);
      bar.height = edge((lane % count) + 1) - edge(lane % count) - 1;
    }
    [run, laneEnds] = [[], []];
  };
  for (const bar of bars.toSorted((a, b) => a.start - b.start)) {
    const isFree = (end: number): boolean => end <= bar.start + 1e-9;
    if (isFree(runEnd)) closeRun();
    const free = laneEnds.findIndex(isFree);
    const lane = free < 0 ? laneEnds.length : free;
    laneEnds[lane] = bar.end;
    runEnd = Math.max(runEnd, bar.end);
    run.push([bar, lane]);
  }
  closeRun();
}

const lines = new WeakMap<TrackLayout, { layouts: readonly TrackLayout[]; line: FoldedLine }>();

/** The line for a node's tracks, of which there is at least one. The same object until one of them changes. */
export function foldedLine(layouts: readonly TrackLayout[]): FoldedLine {
  const known = lines.get(layouts[0]!);
  if (known && sameItems(known.layouts, layouts)) return known.line;
  const bars = layouts.flatMap(({ root }) => barsOf(root));
  shareHeight(bars.filter(({ start, end }) => end > start));
  const spans = bars.length ? bars : layouts.map(({ root }) => root);
  const line = {
    bars,
    start: spans.reduce((first, { start }) => Math.min(first, start), Infinity),
    end: layouts.reduce((last, { root }) => Math.max(last, root.end), 0),
  };
  lines.set(layouts[0]!, { layouts, line });
  return line;
}
