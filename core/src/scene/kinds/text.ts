import { hasTextBox } from "../../model/text.js";
import type { Metrics } from "../art.js";
import type { Figure } from "../figure.js";
import { partOf } from "../parts.js";
import { textArt } from "../text/art.js";
import { DEFAULT_FONT } from "../text/fonts.js";
import { layoutText, textStyleOf } from "../text/layout.js";
import { posedParts } from "../text/posed.js";
import { textOf } from "../text.js";
import { DRAWN, type Kind, type Pictures } from "./kind.js";

/** A Tween or a pin has changed its box since it was laid out. */
const isResized = ({ node, pose, width, height }: Figure): boolean =>
  hasTextBox(node) &&
  ((pose.width ?? node.width ?? width) !== width || (pose.height ?? node.height ?? height) !== height);

export function layoutOf(
  content: string,
  { node, pose, wording }: Pick<Figure, "node" | "pose" | "wording">,
  fonts: Pictures<Metrics>["fonts"],
): NonNullable<Figure["layout"]> {
  const font = (node.font !== undefined && fonts?.get(node.font)) || DEFAULT_FONT;
  return layoutText(content, textStyleOf(node, pose, !!wording?.locale), font);
}

/** Where a text's lines begin, for a Stagger over them. */
export const lineStartsOf: (...layout: Parameters<typeof layoutOf>) => number[] = (content, figure, fonts) =>
  figure.node.wrap ? layoutOf(content, figure, fonts).lines.map(({ start }) => start) : [];

export const text: Kind = {
  label: "text",
  fields: [...DRAWN],
  fresh: { text: "Text", fontSize: 48, color: "#ffffff" },
  canFill: false,
  hit: "box",
  measure(figure, { fonts }) {
    const { node, pose } = figure;
    const content = textOf(node, pose, figure.wording);
    if (content === figure.content && !isResized(figure)) return;
    const layout = (figure.layout = layoutOf(content, figure, fonts));
    figure.content = content;
    figure.anchorX = node.anchorX ?? 0.5;
    figure.anchorY = node.anchorY ?? 0.5;
    figure.width = layout.width;
    figure.height = layout.height;
  },
  posedParts,
  parts(figure) {
    const art = textArt(figure.node, figure.layout!);
    return [partOf(figure, art, art.x, art.y)];
  },
};
