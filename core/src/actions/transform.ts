import type { Definitions } from "./definition.js";
import { axes, degrees, duration, number } from "./fields.js";
import { by, from, times, to, turn } from "./motion.js";

const rotation = { duration, angle: degrees(90) };
const factor = (initial: number) => number(initial, { unit: "×" });
const scale = axes(factor(1.5), factor(1.5));
const skew = axes(degrees(20), degrees(0));

export const TRANSFORM: Definitions<
  "RotateBy" | "RotateTo" | "RotateFrom" | "ScaleBy" | "ScaleTo" | "ScaleFrom" | "SkewBy" | "SkewTo"
> = {
  RotateBy: {
    group: "Rotate",
    fields: rotation,
    motions: ({ angle }) => ({ rotation: by(angle) }),
    opposite: ({ angle }, { negate }) => ({ angle: negate(angle) }),
  },
  RotateTo: { group: "Rotate", fields: rotation, motions: ({ angle }) => ({ rotation: turn(0, angle, 360) }) },
  RotateFrom: { group: "Rotate", fields: rotation, motions: ({ angle }) => ({ rotation: from(angle) }) },
  ScaleBy: {
    group: "Scale",
    fields: scale,
    motions: ({ x, y }) => ({ scaleX: times(x), scaleY: times(y) }),
    opposite: ({ x, y }, { invert }) => ({ x: invert(x), y: invert(y) }),
  },
  ScaleTo: { group: "Scale", fields: scale, motions: ({ x, y }) => ({ scaleX: to(x), scaleY: to(y) }) },
  ScaleFrom: {
    group: "Scale",
    fields: axes(factor(0), factor(0)),
    motions: ({ x, y }) => ({ scaleX: from(x), scaleY: from(y) }),
  },
  SkewBy: {
    group: "Scale",
    fields: skew,
    motions: ({ x, y }) => ({ skewX: turn(1, x, 180), skewY: turn(1, y, 360) }),
    opposite: ({ x, y }, { negate }) => ({ x: negate(x), y: negate(y) }),
  },
  SkewTo: { group: "Scale", fields: skew, motions: ({ x, y }) => ({ skewX: turn(0, x, 180), skewY: turn(0, y, 360) }) },
};
