import { type Kind, measureBox } from "./kind.js";

/** It draws nothing, and has a size only if it clips its children. */
export const group: Kind = {
  label: "group",
  fields: ["width", "height", "anchorX", "anchorY"],
  fresh: {},
  canFill: false,
  hit: "none",
  measure(figure, pictures) {
    measureBox(figure, pictures);
    if (!figure.node.clipChildren) figure.width = figure.height = 0;
  },
  parts: () => [],
};
