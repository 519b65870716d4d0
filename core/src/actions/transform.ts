import type { Definitions } from "./definition.js";
import { axes, degrees, duration, number } from "./fields.js";
import { by, from, times, to, turn } from "./motion.js";

const rotation = { duration, angle: degrees(90) };
const factor = (initial: number) => number(initial, { unit: "×" });
const scale = axes(factor(1.5), factor(1.5));
const skew = axes(degrees(20), degrees(0));

export const ROTATE: Definitions<"RotateBy" | "RotateTo" | "RotateFrom"> = {
  RotateBy: {
    drives: { rotation: "angle" },
    mode: "by",
    fields: rotation,
    motions: ({ angle }) => ({ rotation: by(angle) }),
  },
  RotateTo: {
    drives: { rotation: "angle" },
    mode: "to",
    fields: rotation,
    motions: ({ angle }) => ({ rotation: turn(0, angle, 360) }),
  },
  RotateFrom: {
    drives: { rotation: "angle" },
    mode: "from",
    fields: rotation,
    motions: ({ angle }) => ({ rotation: from(angle) }),
  },
};

export const SCALE: Definitions<"ScaleBy" | "ScaleTo" | "ScaleFrom" | "SkewBy" | "SkewTo"> = {
  ScaleBy: {
    drives: { scaleX: "x", scaleY: "y" },
    mode: "by",
    fields: scale,
    motions: ({ x, y }) => ({ scaleX: times(x), scaleY: times(y) }),
  },
  ScaleTo: {
    drives: { scaleX: "x", scaleY: "y" },
    mode: "to",
    fields: scale,
    motions: ({ x, y }) => ({ scaleX: to(x), scaleY: to(y) }),
  },
  ScaleFrom: {
    drives: { scaleX: "x", scaleY: "y" },
    mode: "from",
    fields: axes(factor(0), factor(0)),
    motions: ({ x, y }) => ({ scaleX: from(x), scaleY: from(y) }),
  },
  SkewBy: {
    drives: { skewX: "x", skewY: "y" },
    mode: "by",
    fields: skew,
    motions: ({ x, y }) => ({ skewX: turn(1, x, 180), skewY: turn(1, y, 360) }),
  },
  SkewTo: {
    drives: { skewX: "x", skewY: "y" },
    mode: "to",
    fields: skew,
    motions: ({ x, y }) => ({ skewX: turn(0, x, 180), skewY: turn(0, y, 360) }),
  },
};
