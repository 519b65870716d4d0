import { hash } from "../math/random.js";
import { clamp } from "../math/time.js";
import type { Point } from "../model/action.js";
import type { Definition, Definitions } from "./definition.js";
import { axes, box, count, degrees, duration, field, number, optional, pixels, size } from "./fields.js";
import { by, from, type Motion, type Motions, to } from "./motion.js";

/** 1 where the numbers are offsets from the start (By), 0 where they are positions (To). */
type Relative = 0 | 1;

const x = pixels(100);
const y = pixels(0);

const jump = (gain: Relative): Definition<"JumpBy" | "JumpTo"> => ({
  drives: { x: "x", y: "y" },
  mode: gain ? "by" : "to",
  curve: "jump",
  fields: { duration, x, y, height: pixels(80), jumps: count(1) },
  motions: ({ x, y, height, jumps }) => ({
    x: gain ? by(x || undefined) : to(x),
    y: {
      gain,
      shift: y,
      curve: (s) => {
        const hop = (s.u * jumps) % 1;
        s.value += (gain ? y : y - s.value) * s.u + 4 * height * hop * (1 - hop);
      },
    },
  }),
});

function bezierAxis(gain: Relative, c1: number, c2: number, shift: number): Motion {
  return {
    gain,
    shift,
    curve: (s) => {
      const { u } = s;
      const rest = 1 - u;
      s.value = s.value * (gain ? 1 : rest * rest * rest) + 3 * rest * u * (rest * c1 + u * c2) + u * u * u * shift;
    },
  };
}

const bezier = (gain: Relative): Definition<"BezierBy" | "BezierTo"> => ({
  drives: { x: "x", y: "y" },
  mode: gain ? "by" : "to",
  curve: "bezier",
  fields: { duration, c1: field("point", [0, 120]), c2: field("point", [100, 120]), x, y },
  motions: ({ c1, c2, x, y }) => ({ x: bezierAxis(gain, c1[0], c2[0], x), y: bezierAxis(gain, c1[1], c2[1], y) }),
});

function splineMotions(gain: Relative, points: Point<number>[], tension = 0.5): Motions {
  const last = points.length - 1;
  const slack = (1 - tension) / 2;
  const axis = (index: 0 | 1): Motion => {
    const values = points.map((point) => point[index]);
    const at = (i: number): number => values[clamp(i, 0, last)]!;
    return {
      gain,
      shift: at(last),
      curve: (s) => {
        const i = Math.trunc(s.u * last);
        const t = s.u * last - i;
        const rise = at(i + 1) - at(i);
        const leaving = slack * (at(i + 1) - at(i - 1));
        const arriving = slack * (at(i + 2) - at(i));
        const bend = 3 * rise - 2 * leaving - arriving + t * (leaving + arriving - 2 * rise);
        s.value = gain * s.value + at(i) + t * (leaving + t * bend);
      },
    };
  };
  return { x: axis(0), y: axis(1) };
}

const points = field("points", [
  [0, 0],
  [60, 80],
  [120, 0],
  [180, 80],
]);
const tension = number(0);

function shakeAxis(amount: number | undefined, swings: number, seed: number): Motion | undefined {
  if (!amount) return undefined;
  return {
    gain: 1,
    shift: 0,
    overlay: true,
    curve: (s) => {
      const u = clamp(s.u, 0, 1);
      const swing = Math.floor(u * swings);
      const t = u * swings - swing;
      // Swings alternate sides, each 50–100% of the full amount, so that no seed gives a limp shake.
      const side = (swing + seed) % 2 ? amount : -amount;
      const left = swing && -side * (1 - (hash(seed, swing) >>> 8) / 2 ** 25);
      const right = side * (1 - (hash(seed, swing + 1) >>> 8) / 2 ** 25);
      s.value += (left + (right - left) * t * t * (3 - 2 * t)) * (1 - u);
    },
  };
}

export const MOVE: Definitions<
  | "MoveBy"
  | "MoveTo"
  | "MoveFrom"
  | "JumpBy"
  | "JumpTo"
  | "BezierBy"
  | "BezierTo"
  | "CatmullRomBy"
  | "CatmullRomTo"
  | "CardinalSplineBy"
  | "CardinalSplineTo"
  | "Place"
  | "Shake"
  | "Follow"
> = {
  MoveBy: {
    drives: { x: "x", y: "y" },
    mode: "by",
    fields: axes(x, y),
    // Positions add up, so an offset of 0 is no motion at all, and overlaps nothing.
    motions: ({ x, y }) => ({ x: by(x || undefined), y: by(y || undefined) }),
  },
  MoveTo: {
    drives: { x: "x", y: "y" },
    mode: "to",
    fields: axes(x, y),
    motions: ({ x, y }) => ({ x: to(x), y: to(y) }),
  },
  MoveFrom: {
    drives: { x: "x", y: "y" },
    mode: "from",
    fields: axes(x, y),
    motions: ({ x, y }) => ({ x: from(x), y: from(y) }),
  },
  JumpBy: jump(1),
  JumpTo: jump(0),
  BezierBy: bezier(1),
  BezierTo: bezier(0),
  CatmullRomBy: {
    drives: { x: "", y: "" },
    curve: "spline",
    mode: "by",
    fields: { duration, points },
    motions: (action) => splineMotions(1, action.points),
  },
  CatmullRomTo: {
    drives: { x: "", y: "" },
    curve: "spline",
    mode: "to",
    fields: { duration, points },
    motions: (action) => splineMotions(0, action.points),
  },
  CardinalSplineBy: {
    drives: { x: "", y: "" },
    curve: "spline",
    mode: "by",
    fields: { duration, points, tension },
    motions: (action) => splineMotions(1, action.points, action.tension),
  },
  CardinalSplineTo: {
    drives: { x: "", y: "" },
    curve: "spline",
    mode: "to",
    fields: { duration, points, tension },
    motions: (action) => splineMotions(0, action.points, action.tension),
  },
  Place: {
    drives: { x: "x", y: "y" },
    mode: "to",
    instant: true,
    fields: { x, y },
    motions: ({ x, y }) => ({ x: to(x), y: to(y) }),
  },
  Shake: {
    drives: { x: "x", y: "y", rotation: "angle" },
    curve: "shake",
    fields: {
      duration,
      x: optional(pixels(10), 0),
      y: optional(pixels(10), 0),
      angle: optional(degrees(0), 0),
      frequency: optional(number(12, { unit: "Hz", positive: true }), 12),
    },
    motions({ duration, x, y, angle, frequency = 12 }, { draw }) {
      const swings = 2 * frequency * duration;
      return {
        x: shakeAxis(x, swings, draw()),
        // Out of step with x, or the node would shake along one diagonal.
        y: shakeAxis(y, swings * 0.83, draw()),
        rotation: shakeAxis(angle, swings, draw()),
      };
    },
  },
  Follow: {
    drives: { x: "", y: "" },
    curve: "follow",
    fields: { target: field("node"), bounds: optional(box(x, y, size, size)) },
    motions({ target, bounds }, scope) {
      const { width, height } = scope.world.stage;
      scope.world.linked.add(scope.actor).add(scope.find(target));
      if (bounds && bounds[2] <= width && bounds[3] <= height) return {};
      const axis = (view: number, origin = -Infinity, size = Infinity): Motion => {
        let low = bounds ? view - origin - size : -Infinity;
        let high = -origin;
        if (low > high) low = high = (low + high) / 2;
        return { gain: 1, shift: 0, follows: { actor: scope.find(target), centre: view / 2, low, high } };
      };
      return { x: axis(width, bounds?.[0], bounds?.[2]), y: axis(height, bounds?.[1], bounds?.[3]) };
    },
    shape(plan) {
      plan.length = Infinity;
    },
  },
};
