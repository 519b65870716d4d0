import { colourOf } from "../art.js";
import { partOf } from "../parts.js";
import { LINE_HEIGHT, textOf, widthOf } from "../text.js";
import { DRAWN, type Kind } from "./kind.js";

export const text: Kind = {
  label: "text",
  fields: ["color", "fontSize", "align", ...DRAWN],
  fresh: { text: "Text", fontSize: 48, color: "#ffffff" },
  canFill: false,
  hit: "box",
  measure(figure) {
    const { node, pose } = figure;
    const content = textOf(node, pose);
    if (content === figure.content) return;
    const { fontSize = 32 } = node;
    figure.content = content;
    figure.anchorX = node.anchorX ?? 0.5;
    figure.anchorY = node.anchorY ?? 0.5;
    figure.lines = content.split(/\r?\n/);
    figure.width = widthOf(figure.lines, fontSize);
    figure.height = figure.lines.length * fontSize * LINE_HEIGHT;
  },
  parts(figure) {
    const { node, lines, width, height, content } = figure;
    const { fontSize = 32, color, align } = node;
    const key = JSON.stringify([content, fontSize, color, align]);
    // Accents and tails reach outside the box.
    const margin = Math.ceil(fontSize / 4);
    return [partOf(figure, { type: "text", key, width, height, margin, color: colourOf(color), node, lines })];
  },
};
