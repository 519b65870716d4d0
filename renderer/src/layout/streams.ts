import type { Doc } from "../edits/doc";
import { trackLayouts } from "./rows";

const [LEAST, MOST] = [2, 12];

/** An endless Emit has no lap to complete. By this time each has run for two lives of a copy, and 0 if there is none. */
export function streamsEnd(doc: Doc, from: number): number {
  const streams = trackLayouts(doc)
    .flatMap(({ boxes }) => boxes)
    .filter(({ action, end, off, never }) => action.type === "Emit" && end === Infinity && !off && !never);
  const ends = streams.map(
    ({ start, timing }) => Math.max(start, from) + Math.min(Math.max(2 * timing.parts[0]!.length, LEAST), MOST),
  );
  return Math.max(0, ...ends.map((end) => Math.ceil(end * 10) / 10));
}
