import type { BuiltinValue } from "./action.js";
import { badArgument } from "./fault.js";
import type { Stage } from "./project.js";

/** How far a notch or a system bar reaches in from each edge, in the screen's own units. */
export interface SafeArea {
  left?: number;
  right?: number;
  top?: number;
  bottom?: number;
}

/** What a stage is shown on. Any unit will do, as long as all its numbers share it. */
export interface Screen {
  width: number;
  height: number;
  safeArea?: SafeArea | undefined;
}

/** Left and right, or bottom and top. */
export type Span = [low: number, high: number];

/** 0 for x, and 1 for y. */
export type Axis = 0 | 1;

/** A whole stage in the middle of a screen. */
export interface Fit {
  /** The screen's units in one of the stage's. */
  scale: number;
  /** By axis, in the stage's units. */
  edges: [Span, Span];
  insets: [Span, Span];
}

/** Without a screen, the stage is one. */
export function fitOf(stage: Stage, { width, height, safeArea }: Screen = stage): Fit {
  const { left = 0, right = 0, bottom = 0, top = 0 } = safeArea ?? {};
  for (const [name, size] of Object.entries({ width, height }))
    if (!(Number.isFinite(size) && size > 0)) badArgument(`the screen's ${name}`, "a number above 0", size);
  for (const [name, inset] of Object.entries({ left, right, bottom, top }))
    if (!(Number.isFinite(inset) && inset >= 0)) badArgument(`safeArea.${name}`, "a number, 0 or more", inset);
  if (left + right >= width || bottom + top >= height)
    badArgument("safeArea", "insets that leave some of the screen", JSON.stringify(safeArea));
  const scale = Math.min(width / stage.width, height / stage.height);
  const edges = (shown: number, own: number): Span => {
    // On the axis that sets the scale there is no margin, not even one of rounding.
    const margin = shown / own > scale ? (shown / scale - own) / 2 : 0;
    return [0 - margin, own + margin];
  };
  return {
    scale,
    edges: [edges(width, stage.width), edges(height, stage.height)],
    insets: [
      [left / scale, right / scale],
      [bottom / scale, top / scale],
    ],
  };
}

/** Each edge's axis, and its end of that axis. */
export const SCREEN_EDGES = new Map<unknown, [axis: Axis, end: 0 | 1]>([
  ["screenLeft", [0, 0]],
  ["screenRight", [0, 1]],
  ["screenBottom", [1, 0]],
  ["screenTop", [1, 1]],
]);

export const isScreenEdge = (value: unknown): boolean =>
  SCREEN_EDGES.has((value as BuiltinValue | undefined)?.builtin) &&
  !("param" in (value as object) || "random" in (value as object));
