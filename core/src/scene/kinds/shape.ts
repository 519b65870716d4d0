import { colourOf, type Part, type ShapeArt } from "../art.js";
import type { Figure } from "../figure.js";
import { partOf } from "../parts.js";
import { DRAWN, type Kind, measureBox } from "./kind.js";

function shapeParts(figure: Figure, radiusX: number, radiusY = radiusX): Part[] {
  const { width, height, node, pose } = figure;
  const { gradient, outline } = node;
  const plain: ShapeArt = { type: "shape", width, height, radiusX, radiusY, color: colourOf(node.color) };
  if (!gradient && !outline?.width) return [partOf(figure, plain)];
  const art = { ...plain, isResized: pose.width !== undefined || pose.height !== undefined };
  if (!outline?.width) return [partOf(figure, { ...art, gradient })];
  const { width: depth, color = "#000000", opacity = 255 } = outline;
  // The fill ends just under a solid outline, so that it shows neither at the outer edge nor through a fade.
  const depths: ShapeArt["depths"] = opacity < 255 ? undefined : [depth - Math.min(1, depth / 2), Infinity];
  return [
    partOf(figure, gradient || depths ? { ...art, gradient, depths } : plain),
    { ...partOf(figure, { ...art, color: colourOf(color), depths: [0, depth] }), alpha: opacity / 255 },
  ];
}

export const rect: Kind = {
  label: "rectangle",
  fields: ["color", "gradient", "outline", "width", "height", "cornerRadius", ...DRAWN],
  fresh: { width: 100, height: 100, cornerRadius: 16, color: "#6aa5ff" },
  canFill: true,
  hit: "box",
  measure: measureBox,
  parts: (figure) => shapeParts(figure, Math.min(figure.node.cornerRadius ?? 0, figure.width / 2, figure.height / 2)),
};

export const ellipse: Kind = {
  label: "ellipse",
  fields: ["color", "gradient", "outline", "width", "height", ...DRAWN],
  fresh: { width: 100, height: 100, color: "#ffa657" },
  canFill: true,
  hit: "ellipse",
  measure: measureBox,
  parts: (figure) => shapeParts(figure, figure.width / 2, figure.height / 2),
};
