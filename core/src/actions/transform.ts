import type { Definitions } from "./definition.js";
import { axes, degrees, duration, number } from "./fields.js";
import { turnBy, turnTo } from "./motion.js";

const ROTATION = { rotation: "angle" };
const SCALES = { scaleX: "x", scaleY: "y" };
const SKEWS = { skewX: "x", skewY: "y" };

const rotation = { duration, angle: degrees(90) };
const factor = (initial: number) => number(initial, { unit: "×" });
const scale = axes(factor(1.5), factor(1.5));
const skew = axes(degrees(20), degrees(0));

export const ROTATE: Definitions<"RotateBy" | "RotateTo" | "RotateFrom"> = {
  RotateBy: { drives: ROTATION, mode: "by", fields: rotation },
  RotateTo: { drives: ROTATION, mode: "to", fields: rotation, motion: turnTo },
  RotateFrom: { drives: ROTATION, mode: "from", fields: rotation },
};

export const SCALE: Definitions<"ScaleBy" | "ScaleTo" | "ScaleFrom" | "SkewBy" | "SkewTo"> = {
  ScaleBy: { drives: SCALES, mode: "by", fields: scale },
  ScaleTo: { drives: SCALES, mode: "to", fields: scale },
  ScaleFrom: { drives: SCALES, mode: "from", fields: axes(factor(0), factor(0)) },
  SkewBy: { drives: SKEWS, mode: "by", fields: skew, motion: turnBy },
  SkewTo: { drives: SKEWS, mode: "to", fields: skew, motion: turnTo },
};
