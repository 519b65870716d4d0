import type { Definitions } from "./definition.js";
import { axes, degrees, duration, number } from "./fields.js";
import { by, from, times, to, turn } from "./motion.js";

const rotation = { duration, angle: degrees(90) };
const factor = (initial: number) => number(initial, { unit: "×" });
const scale = axes(factor(1.5), factor(1.5));
const skew = axes(degrees(20), degrees(0));

export const ROTATE: Definitions<"RotateBy" | "RotateTo" | "RotateFrom"> = {
  RotateBy: {
    fields: rotation,
    motions: ({ angle }) => ({ rotation: by(angle) }),
  },
  RotateTo: { fields: rotation, motions: ({ angle }) => ({ rotation: turn(0, angle, 360) }) },
  RotateFrom: { fields: rotation, motions: ({ angle }) => ({ rotation: from(angle) }) },
};

export const SCALE: Definitions<"ScaleBy" | "ScaleTo" | "ScaleFrom" | "SkewBy" | "SkewTo"> = {
  ScaleBy: {
    fields: scale,
    motions: ({ x, y }) => ({ scaleX: times(x), scaleY: times(y) }),
  },
  ScaleTo: { fields: scale, motions: ({ x, y }) => ({ scaleX: to(x), scaleY: to(y) }) },
  ScaleFrom: {
    fields: axes(factor(0), factor(0)),
    motions: ({ x, y }) => ({ scaleX: from(x), scaleY: from(y) }),
  },
  SkewBy: {
    fields: skew,
    motions: ({ x, y }) => ({ skewX: turn(1, x, 180), skewY: turn(1, y, 360) }),
  },
  SkewTo: { fields: skew, motions: ({ x, y }) => ({ skewX: turn(0, x, 180), skewY: turn(0, y, 360) }) },
};
