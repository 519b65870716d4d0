import type { Art, Box, Part } from "./art.js";
import type { Figure } from "./figure.js";
import { drivenValue } from "./text.js";

/** How much of a figure its `fillBy` lets show, from 0 to 1. */
export const fillOf = ({ node, pose }: Figure): number =>
  node.fillBy ? Math.min(1, Math.max(0, drivenValue(node, pose, node.fillBy) ?? 1)) : 1;

/** What the fill leaves of a figure's box, counted from x, y of that box. */
function fillBox(figure: Figure, x: number, y: number): Box {
  const { width, height } = figure;
  const [share, side] = [fillOf(figure), figure.node.fillFrom ?? "left"];
  const [across, down] = side === "left" || side === "right" ? [width * share, height] : [width, height * share];
  return [(side === "right" ? width - across : 0) - x, (side === "bottom" ? height - down : 0) - y, across, down];
}

/** A figure's box around its anchor, y down. */
export const boxOf = ({ anchorX, anchorY, width, height }: Figure): Box => [
  -anchorX * width,
  (anchorY - 1) * height,
  width,
  height,
];

/** Puts an art's top left corner at x, y of a figure's box: cut to its fill, flipped within it, and shifted to its anchor. */
export function partOf(figure: Figure, art: Art, x = 0, y = 0): Part {
  const { flipX, flipY } = figure.pose;
  const [left, top, width, height] = boxOf(figure);
  return {
    art,
    matrix: {
      a: flipX ? -1 : 1,
      b: 0,
      c: 0,
      d: flipY ? 1 : -1,
      e: left + (flipX ? width - x : x),
      f: -top - (flipY ? height - y : y),
    },
    crop: figure.node.fillBy ? fillBox(figure, x, y) : undefined,
    alpha: 1,
    red: 1,
    green: 1,
    blue: 1,
  };
}
