import { BEZIER, FOLLOW, JUMP, SHAKE, SPLINE } from "../math/curves.js";
import { lastOf } from "../model/builtins.js";
import { propertyOf, X, Y } from "../model/properties.js";
import type { Definition, Definitions } from "./definition.js";
import { axes, box, count, degrees, duration, field, number, optional, pixels, size } from "./fields.js";
import { by, newMotion, to } from "./motion.js";
import { draw } from "./resolve.js";

/** 1 where the numbers are offsets from the start (By), 0 where they are positions (To). */
type Relative = 0 | 1;

const POSITION = { x: "x", y: "y" };
/** The position, where no one field holds either axis. */
const PATH = { x: "", y: "" };

const x = pixels(100);
const y = pixels(0);

const jump = (gain: Relative): Definition<"JumpBy" | "JumpTo"> => ({
  drives: POSITION,
  mode: gain ? "by" : "to",
  curve: "jump",
  fields: { duration, x, y, height: pixels(80), jumps: count(1) },
  motion: (property, amount, { height, jumps }) =>
    property.index === X
      ? (gain ? by : to)(property, amount)
      : newMotion(property, gain, amount, JUMP, [height, jumps]),
});

const bezier = (gain: Relative): Definition<"BezierBy" | "BezierTo"> => ({
  drives: POSITION,
  mode: gain ? "by" : "to",
  curve: "bezier",
  fields: { duration, c1: field("point", [0, 120]), c2: field("point", [100, 120]), x, y },
  motion: (property, amount, { c1, c2 }) =>
    newMotion(property, gain, amount, BEZIER, [c1[property.index]!, c2[property.index]!]),
});

const points = field("points", [
  [0, 0],
  [60, 80],
  [120, 0],
  [180, 80],
]);

type Spline = `${"CatmullRom" | "CardinalSpline"}${"By" | "To"}`;

const spline = <Type extends Spline>(gain: Relative, fields: Definition<Type>["fields"]): Definition<Type> => ({
  drives: PATH,
  mode: gain ? "by" : "to",
  curve: "spline",
  fields,
  motion(property, _, action) {
    const values = action.points.map((point) => point[property.index]!);
    const tension = "tension" in fields ? (action as { tension: number }).tension : 0.5;
    return newMotion(property, gain, lastOf(values)!, SPLINE, [tension, values.length - 1, ...values]);
  },
});

const catmullRom = { duration, points };
const cardinal = { duration, points, tension: number(0) };

const Shake: Definition<"Shake"> = {
  drives: { ...POSITION, rotation: "angle" },
  curve: "shake",
  fields: {
    duration,
    x: optional(pixels(10), 0),
    y: optional(pixels(10), 0),
    angle: optional(degrees(0), 0),
    frequency: optional(number(12, { unit: "Hz", positive: true }), 12),
  },
  motion(property, amount, { duration, frequency = 12 }, scope) {
    // y is out of step with x, or the node would shake along one diagonal.
    const swings = 2 * frequency * duration * (property.index === Y ? 0.83 : 1);
    const seed = draw(scope);
    return amount ? newMotion(property, 1, 0, SHAKE, [amount, swings, seed]) : undefined;
  },
};

const Follow: Definition<"Follow"> = {
  drives: PATH,
  curve: "follow",
  fields: { target: field("node"), bounds: optional(box(x, y, size, size)) },
  shape(plan, { target, bounds }, { world, find }) {
    const { width, height } = world.stage;
    plan.length = Infinity;
    world.isLinked = true;
    if (bounds && bounds[2] <= width && bounds[3] <= height) return;
    plan.motions = [width, height].map((view, axis) => {
      let low = bounds ? view - bounds[axis]! - bounds[axis + 2]! : -Infinity;
      let high = bounds ? -bounds[axis]! : Infinity;
      if (low > high) low = high = (low + high) / 2;
      return { ...newMotion(propertyOf(axis ? "y" : "x"), 1, 0, FOLLOW, [view / 2, low, high]), follows: find(target) };
    });
  },
};

export const MOVE: Definitions<
  | "MoveBy"
  | "MoveTo"
  | "MoveFrom"
  | "JumpBy"
  | "JumpTo"
  | "BezierBy"
  | "BezierTo"
  | Spline
  | "Place"
  | "Shake"
  | "Follow"
> = {
  MoveBy: { drives: POSITION, mode: "by", fields: axes(x, y) },
  MoveTo: { drives: POSITION, mode: "to", fields: axes(x, y) },
  MoveFrom: { drives: POSITION, mode: "from", fields: axes(x, y) },
  JumpBy: jump(1),
  JumpTo: jump(0),
  BezierBy: bezier(1),
  BezierTo: bezier(0),
  CatmullRomBy: spline(1, catmullRom),
  CatmullRomTo: spline(0, catmullRom),
  CardinalSplineBy: spline(1, cardinal),
  CardinalSplineTo: spline(0, cardinal),
  Place: { drives: POSITION, mode: "to", instant: true, fields: { x, y } },
  Shake,
  Follow,
};
