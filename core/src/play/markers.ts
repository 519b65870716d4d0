import { EPSILON } from "../math/time.js";
import { refuse } from "../model/fault.js";
import type { Clip } from "../model/project.js";
import { unknownName } from "../model/suggest.js";

/** `otherwise` stands in for a marker that the clip lacks. */
export function markerTime({ markers = [] }: Clip, wanted: string, otherwise?: number): number {
  const names = markers.map(({ name }) => name);
  return markers[names.indexOf(wanted)]?.time ?? otherwise ?? refuse(unknownName("marker", wanted, names));
}

/** How often a play has come to a marker by the time `now`. `period` is the length of a lap, or 0 without a loop. */
export function timesReached(marker: number, now: number, period: number): number {
  const since = now + EPSILON - marker;
  return since < 0 ? 0 : period ? Math.floor(since / period) + 1 : 1;
}

/** A promise of `reached`. */
export interface Waiter {
  marker: number;
  /** How often the marker had been reached when it was last looked at. */
  count: number;
  resolve(isReached: boolean): void;
}
