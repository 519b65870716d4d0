import { colourOf, type Part } from "../art.js";
import type { Figure } from "../figure.js";
import { partOf } from "../parts.js";
import { DRAWN, type Kind, measureBox } from "./kind.js";

function shapeParts(figure: Figure, radiusX: number, radiusY = radiusX): Part[] {
  const { width, height, node } = figure;
  return [partOf(figure, { type: "shape", width, height, radiusX, radiusY, color: colourOf(node.color) })];
}

export const rect: Kind = {
  label: "rectangle",
  fields: ["color", "width", "height", "cornerRadius", ...DRAWN],
  fresh: { width: 100, height: 100, cornerRadius: 16, color: "#6aa5ff" },
  canFill: true,
  hit: "box",
  measure: measureBox,
  parts: (figure) => shapeParts(figure, Math.min(figure.node.cornerRadius ?? 0, figure.width / 2, figure.height / 2)),
};

export const ellipse: Kind = {
  label: "ellipse",
  fields: ["color", "width", "height", ...DRAWN],
  fresh: { width: 100, height: 100, color: "#ffa657" },
  canFill: true,
  hit: "ellipse",
  measure: measureBox,
  parts: (figure) => shapeParts(figure, figure.width / 2, figure.height / 2),
};
