import { rangesOf, type TextRange } from "./letters.js";
import type { FullPose } from "./pose.js";

/** From the largest to the smallest. */
export const TEXT_UNITS = ["lines", "words", "letters"] as const;

export type TextUnit = (typeof TEXT_UNITS)[number];

/** The poses of a text's parts, in reading order. Each counts from its laid-out place, and has its own `text`. */
export type TextParts = { [Unit in TextUnit]?: FullPose[] };

/** A text's parts in reading order. None is blank. `lineStarts` says where lines begin because the text wraps. */
export function splitText(text: string, unit: TextUnit, lineStarts: readonly number[] = []): TextRange[] {
  if (unit !== "lines") return rangesOf(text, unit);
  const breaks = Array.from(text.matchAll(/\n/g), ({ index }) => index + 1);
  const starts = [0, ...breaks, ...lineStarts].sort((one, other) => one - other);
  return starts
    .map((start, at) => ({ start, end: start + text.slice(start, starts[at + 1]).trimEnd().length }))
    .filter(({ start, end }) => end > start);
}
