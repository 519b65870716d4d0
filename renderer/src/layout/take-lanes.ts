import type { Switch, TimedInput } from "@actionline/core";
import { valueText } from "./labels";
import { type Scale, xOf } from "./scale";

// A take's marks and bands in pixels. However long the take, there are only as many as the width has room for.

const MARK_LINES = 3;
const LONGEST_FLAG = 150;
const LEAST_GAP = 3;

export function markText(mark: TimedInput): string {
  if ("send" in mark) return mark.send;
  if ("set" in mark)
    return `${mark.set} = ${typeof mark.value === "string" ? `“${mark.value}”` : valueText(mark.value)}`;
  if ("clear" in mark) return `clear ${mark.clear}`;
  return "play" in mark ? `play ${mark.play}` : `queue ${mark.queue}`;
}

export interface Flag {
  mark: TimedInput;
  /** Its place in the take. */
  index: number;
  x: number;
  /** Undefined where there is no room for its name. */
  line: number | undefined;
  width: number;
}

/** The marks in sight. Of those that crowd into a few pixels, the first stands for the rest; `selected` always shows. */
export function flagsOf(marks: readonly TimedInput[], scale: Scale, selected: TimedInput | undefined): Flag[] {
  const flags: Flag[] = [];
  const ends = new Array<number>(MARK_LINES).fill(-Infinity);
  const inSight = marks
    .map((mark, index) => ({ mark, index, x: xOf(scale, mark.time) }))
    .filter(({ x }) => x > -LONGEST_FLAG && x < scale.width)
    .sort((a, b) => a.x - b.x);
  for (const { mark, index, x } of inSight) {
    const line = ends.findIndex((end) => end <= x);
    if (line < 0 && mark !== selected && x - flags.at(-1)!.x < LEAST_GAP) continue;
    // Guessed from the count of letters.
    const width = Math.min(14 + 6.2 * markText(mark).length, LONGEST_FLAG);
    if (line >= 0) ends[line] = x + width + 1;
    flags.push({ mark, index, x, line: line < 0 ? undefined : line, width });
  }
  return flags;
}

/** A stretch of time in which a layer stays in one state or clip. */
export interface LayerBand {
  change: Switch;
  /** Its place among the layer's switches. */
  index: number;
  left: number;
  width: number;
  /** The whole mix's, which the next switch may cut short. */
  mixWidth: number;
  /** How many switches it stands for. It is above 1 where they are too close to draw apart. */
  count: number;
}

export const bandName = ({ state, clip }: Pick<Switch, "state" | "clip">): string | undefined => state ?? clip;

/** The bands in sight, for the switches of one layer. */
export function bandsOf(switches: readonly Switch[], scale: Scale): LayerBand[] {
  const bands: LayerBand[] = [];
  let crowd: LayerBand | undefined;
  for (const [index, change] of switches.entries()) {
    const left = xOf(scale, change.time);
    const right = Math.min(xOf(scale, switches[index + 1]?.time ?? Infinity), scale.width + LEAST_GAP);
    if (right <= 0 || right <= left) continue;
    if (crowd && right - left < LEAST_GAP) {
      crowd.width = right - crowd.left;
      crowd.count++;
      continue;
    }
    bands.push({ change, index, left, width: right - left, mixWidth: change.mix * scale.zoom, count: 1 });
    crowd = right - left < LEAST_GAP ? bands.at(-1) : undefined;
  }
  return bands;
}
