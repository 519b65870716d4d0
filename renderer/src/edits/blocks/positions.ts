import type { Action, Point, Value } from "@actionline/core";
import { patched } from "../doc";
import { apply, type Matrix } from "../nodes/matrix";
import { fieldOf, fieldsOf, infoOf } from "./blocks";
import { offsetValue } from "./values";

// The points of actions that drive a position.

/** It takes a node by, to or from a point. A Shake and a Follow move it too, but have no such point. */
export function drivesPosition(action: Action): boolean {
  const { drives = {}, mode } = infoOf(action);
  return "x" in drives && !!mode;
}

/** Its points are offsets from where it starts, rather than places. */
export const hasOffsets = (action: Action): boolean => infoOf(action).mode === "by";

/** "end" is x and y, and a number is an index into `points`. */
export type PointKey = "end" | "c1" | "c2" | number;

export function pointKeysOf(action: Action): PointKey[] {
  if ("points" in fieldsOf(action)) return [...(fieldOf(action, "points") as Point[]).keys()];
  return "c1" in fieldsOf(action) ? ["c1", "c2", "end"] : ["end"];
}

export function pointOf(action: Action, key: PointKey): Partial<Point> {
  if (typeof key === "number") return (fieldOf(action, "points") as Point[])[key]!;
  return (key === "end" ? [fieldOf(action, "x"), fieldOf(action, "y")] : fieldOf(action, key)) as Partial<Point>;
}

function withPoint(action: Action, key: PointKey, [x, y]: Partial<Point>): Action {
  if (typeof key === "number")
    return patched(action, { points: (fieldOf(action, "points") as unknown[]).with(key, [x, y]) });
  return patched(action, key === "end" ? { x, y } : { [key]: [x, y] });
}

/** An axis that a To leaves out stays left out. */
export function withPointMoved(action: Action, key: PointKey, dx: number, dy: number): Action {
  const moved = (value: Value | undefined, by: number): Value | undefined => {
    if (value === undefined) return hasOffsets(action) && by ? by : undefined;
    return by ? offsetValue(value, by) : value;
  };
  const [x, y] = pointOf(action, key);
  return withPoint(action, key, [moved(x, dx), moved(y, dy)]);
}

export const roundedFinely = (value: number): number => Number(value.toFixed(6)) + 0;

/** The action with its points taken into another space. Points that are not two plain numbers only follow a shift. */
export function transformed(action: Action, matrix: Matrix): Action {
  const space = hasOffsets(action) ? { ...matrix, e: 0, f: 0 } : matrix;
  // A jump rises along its parent's y, so it can keep its arc only where that axis is not turned.
  const height = fieldOf(action, "height");
  const isUpright = typeof height === "number" && Math.abs(matrix.c) < 1e-9;
  return pointKeysOf(action).reduce(
    (result, key) => {
      const [x, y] = pointOf(action, key);
      if (typeof x === "number" && typeof y === "number")
        return withPoint(result, key, apply(space, x, y).map(roundedFinely) as Point);
      const along = (value: typeof x, scale: number, shift: number) =>
        typeof value === "number" ? roundedFinely(value * scale + shift) : value;
      return space.b || space.c
        ? result
        : withPoint(result, key, [along(x, space.a, space.e), along(y, space.d, space.f)]);
    },
    isUpright ? patched(action, { height: roundedFinely(height * matrix.d) }) : action,
  );
}
