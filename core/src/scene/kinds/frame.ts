import { type Band, type Metrics, type Part, slicedBands } from "../art.js";
import type { Figure } from "../figure.js";
import { partOf } from "../parts.js";
import { DRAWN, type Kind, measureBox } from "./kind.js";

/** The picture stretched over the box, but for its borders if it is given any. */
function frameParts(figure: Figure, slice?: Metrics["slice"]): Part[] {
  const { picture, pose, width, height } = figure;
  const side = (own = 0, length: number, first?: number, last = 0): Band[] =>
    first === undefined ? [[0, own, 0, length]] : slicedBands([own, first, last], [length, first, last]);
  const [left, top, right, bottom] = slice ?? [];
  const [across, down] = [side(picture?.width, width, left, right), side(picture?.height, height, top, bottom)];
  return [partOf(figure, { type: "frame", name: pose.frame, picture, width, height, across, down })];
}

export const sprite: Kind = {
  label: "sprite",
  fields: ["width", "height", ...DRAWN],
  fresh: {},
  canFill: true,
  isFramed: true,
  hit: "box",
  measure: measureBox,
  parts: (figure) => frameParts(figure),
};

export const panel: Kind = {
  ...sprite,
  label: "nine-slice panel",
  fresh: { width: 240, height: 140, slice: [16, 16, 16, 16] },
  parts: (figure) => frameParts(figure, figure.slice),
};

const NO_SIZE = {};

/** Any other node, once an Animate gives it a frame. A shape's size is not its frame's. */
export const givenFrame: Kind = { ...sprite, measure: (figure, pictures) => measureBox(figure, pictures, NO_SIZE) };
