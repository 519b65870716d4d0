import { choice, degrees, field, level, number, optional, record, records, share } from "../actions/fields.js";
import { GRADIENT_TYPES } from "../model/paint.js";

const color = field("color");
const opacity = optional(level(255), 255);

export const GRADIENT = record({
  type: optional(choice(GRADIENT_TYPES), "linear"),
  angle: optional(degrees(180), 180),
  stops: records({ at: share(0), color, opacity }),
});

export const OUTLINE = record({
  width: number(4, { min: 0, max: 1000, unit: "px" }),
  color: optional(color, "#000000"),
  opacity,
});
