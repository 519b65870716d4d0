import type { Marker } from "@actionline/core";
import type { BlockId } from "../edits/blocks/blocks";
import { markersOf, withMarkers } from "../edits/clips/clips";
import { type Doc, frameRateOf, tidyNumber } from "../edits/doc";
import type { Box } from "./boxes";
import { textWidth } from "./labels";
import { boxOf, trackLayouts } from "./rows";

const NEAR = 1e-6;

const isNear = (a: number, b: number): boolean => a === b || Math.abs(a - b) < NEAR;

/** The blocks that are left of these, as they were and as they are. */
const pairsOf = (boxes: Box[], after: Doc): [Box, Box][] =>
  boxes.flatMap((box): [Box, Box][] => {
    const now = box.never || box.skipped || box.shape === "wait" ? undefined : boxOf(after, box.id);
    return now ? [[box, now]] : [];
  });

/** From the first start to the last end, or to the end of an endless loop's first lap. */
function spanOfAll(boxes: Box[]): [number, number] {
  const endOf = (box: Box): number =>
    box.end < Infinity ? box.end : box.children.reduce((last, child) => Math.max(last, endOf(child)), box.start);
  return [
    boxes.reduce((first, { start }) => Math.min(first, start), Infinity),
    boxes.reduce((last, box) => Math.max(last, endOf(box)), 0),
  ];
}

/**
 * `after`, in which the blocks `ids` were stretched, with the markers that belong to them moved along. A marker
 * belongs to an edge that it is on. Between edges it goes along unless a block that has stayed is running at its time.
 */
export function withMarkersAlong(before: Doc, after: Doc, ids: BlockId[], onFrames: boolean): Doc {
  const markers = markersOf(before);
  const outer = markers.length
    ? pairsOf(
        ids.flatMap((id) => boxOf(before, id) ?? []),
        after,
      )
    : [];
  if (!outer.length) return after;
  const [from, to] = spanOfAll(outer.map(([was]) => was));
  const [start, end] = spanOfAll(outer.map(([, now]) => now));
  const pairs = pairsOf(
    trackLayouts(before).flatMap(({ boxes }) => boxes),
    after,
  );
  const stayed = pairs.flatMap(([was, now]) =>
    was.shape === "leaf" && isNear(was.start, now.start) && isNear(was.end, now.end) ? was : [],
  );
  const frame = 1 / frameRateOf(before);
  const timeOf = ({ time }: Marker): number => {
    for (const [was, now] of pairs) {
      const edge = (["start", "end"] as const).find((key) => isNear(was[key], time) && !isNear(was[key], now[key]));
      if (edge) return now[edge];
    }
    if (time < from + NEAR || !(to > from) || stayed.some((box) => time > box.start - NEAR && time < box.end + NEAR))
      return time;
    const loops = outer.some(([was]) => was.end === Infinity);
    if (time > to && !loops) return time + end - to;
    const scaled = start + ((time - from) * (end - start)) / (to - from);
    return onFrames && !isNear(scaled, time) ? Math.round(scaled / frame) * frame : scaled;
  };
  const moved = markers.map((marker) => ({ ...marker, time: tidyNumber(timeOf(marker)) }));
  return moved.every(({ time }, index) => isNear(time, markers[index]!.time)) ? after : withMarkers(after, moved);
}

export const MARKER_LINE = 15;
const MOST_LINES = 3;
const [LEAST_WIDTH, MOST_WIDTH, GAP] = [6, 160, 2];

export interface MarkerFlag extends Marker {
  /** Which line of the ruler it is on, from the top. */
  line: number;
  /** How wide it may be without covering the next one on its line. */
  width: number;
}

/** Each name goes on the first line where it has room. If there is none, the name that has had most room gives way. */
export function markerFlags(markers: readonly Marker[], zoom: number): MarkerFlag[] {
  const lastOnLine: MarkerFlag[] = [];
  return markers
    .toSorted((a, b) => a.time - b.time)
    .map(({ name, time }) => {
      const roomAfter = (flag: MarkerFlag): number => (time - flag.time) * zoom - GAP;
      let line = lastOnLine.findIndex((flag) => flag.width <= roomAfter(flag));
      if (line < 0 && lastOnLine.length < MOST_LINES) line = lastOnLine.length;
      if (line < 0) {
        const earliest = lastOnLine.reduce((first, flag) => (flag.time < first.time ? flag : first));
        earliest.width = Math.max(LEAST_WIDTH, roomAfter(earliest));
        line = earliest.line;
      }
      return (lastOnLine[line] = { name, time, line, width: Math.min(textWidth(name, 10) + 13, MOST_WIDTH) });
    });
}
