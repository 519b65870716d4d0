import { PLACEHOLDER } from "../model/placeholder.js";
import type { FullPose } from "../model/pose.js";
import type { SceneNode } from "../model/project.js";

export const LINE_HEIGHT = 1.2;

export const fontOf = (size: number): string => `700 ${size}px "Inter Variable", sans-serif`;

/** On a node of an older file that was stripped of newer fields: the node with them, where they are numbers of the game's own. */
export const AS_SAVED = Symbol();

/** The number that Tweens of `property` drive on a node: as it is now, else as the node starts it. */
export function drivenValue(node: SceneNode, pose: Partial<FullPose>, property: string): number | undefined {
  const value = pose[property] ?? ((node[AS_SAVED as never] as SceneNode | undefined) ?? node)[property as "x"];
  return typeof value === "number" ? value : undefined;
}

/** The Tween properties that a node shows, in its text or by its fill. */
export function shownProperties({ text = "", fillBy }: SceneNode): string[] {
  return [...new Set([...[...text.matchAll(PLACEHOLDER)].map((match) => match[1]!), ...(fillBy ? [fillBy] : [])])];
}

/** What a text node says, with its placeholders filled. */
export function textOf(node: SceneNode, pose: Partial<FullPose>): string {
  return ((pose.text as string | undefined) ?? node.text ?? "").replace(
    PLACEHOLDER,
    (_, property: string, digits = "0") =>
      (Number((drivenValue(node, pose, property) ?? 0).toFixed(Number(digits))) + 0).toFixed(Number(digits)),
  );
}

function setFont(context: CanvasTextDrawingStyles, size: number): void {
  context.font = fontOf(size);
  // Otherwise letters are spaced in whole pixels, and a line's length depends on the zoom.
  context.textRendering = "geometricPrecision";
}

let ruler: CanvasRenderingContext2D | undefined;

export function widthOf(lines: string[], fontSize: number): number {
  const context = (ruler ??= document.createElement("canvas").getContext("2d")!);
  setFont(context, fontSize);
  return lines.reduce((widest, line) => Math.max(widest, context.measureText(line).width), 0);
}

/** Draws a figure's lines in the context's fill, with the origin at the top left of its box. */
export function drawText(
  context: CanvasText & CanvasTextDrawingStyles,
  { node: { fontSize = 32, align = "center" }, lines, width }: { node: SceneNode; lines: string[]; width: number },
): void {
  setFont(context, fontSize);
  context.textAlign = align;
  context.textBaseline = "middle";
  const x = width * { left: 0, center: 0.5, right: 1 }[align];
  for (const [index, line] of lines.entries()) context.fillText(line, x, (index + 0.5) * fontSize * LINE_HEIGHT);
}
