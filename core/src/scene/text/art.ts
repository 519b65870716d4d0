import type { SceneNode } from "../../model/project.js";
import { SHADOW_DEFAULTS } from "../../model/text.js";
import { colourOf, type TextArt } from "../art.js";
import type { Font } from "./fonts.js";
import type { TextLayout, TextLine } from "./layout.js";
import type { TextSpan } from "./spans.js";

/** Without `wrap` or `shrink` this is 1. An outline and a shadow shrink with their letters. */
export const shrinkOf = (node: SceneNode, { fontSize }: TextLayout): number => fontSize / (node.fontSize ?? 32) || 0;

/** It has something behind its letters, so a text that is drawn in pieces needs a "back" layer for each. */
export const hasBack = ({ outline, shadow }: SceneNode): boolean => !!(outline?.width || shadow);

function marginOf(node: SceneNode, layout: TextLayout<Font>): number {
  const { font, fontSize, lines } = layout;
  const { x, y, blur } = { ...SHADOW_DEFAULTS, ...node.shadow };
  const shadow = node.shadow ? Math.max(Math.abs(x), Math.abs(y)) + 1.5 * blur : 0;
  const ink = Math.max(font.reach * fontSize - (lines[0]!.height - fontSize) / 2, (font.reach - 0.1) * fontSize);
  return Math.ceil(ink + shrinkOf(node, layout) * ((node.outline?.width ?? 0) + shadow) - 1e-6);
}

/** A whole text, or one span of it. The art's `x` and `y` say where it lies in the text's box. */
export function textArt(
  node: SceneNode,
  layout: TextLayout<Font>,
  span?: TextSpan,
  layer: TextArt["layer"] = "all",
): TextArt {
  const { font, fontSize, fontWeight, letterSpacing, lines } = layout;
  const spans: readonly (TextLine | TextSpan)[] = span ? [span] : lines;
  const x = spans.reduce((least, each) => Math.min(least, each.x), Infinity);
  const { y } = spans[0]!;
  const [width, height] = span ? [span.width, span.height] : [layout.textWidth, layout.textHeight];
  const { color, gradient, outline, shadow } = node;
  // A gradient spans the line, so with one it matters where in its line a span is.
  const inLine = span && gradient && [span.x - lines[span.line]!.x, lines[span.line]!.width];
  const look = [font.id, fontSize, fontWeight, letterSpacing, node.fontSize, color, gradient, outline, shadow, inLine];
  const key = JSON.stringify([layer, height, look, spans.map((each) => [each.text, each.x - x, each.isRightToLeft])]);
  const isPlain = !font.isBitmap && !gradient && !hasBack(node);
  const margin = marginOf(node, layout);
  return {
    type: "text",
    key,
    x,
    y,
    width,
    height,
    margin,
    color: colourOf(color),
    node,
    layout,
    spans,
    layer,
    isPlain,
  };
}
