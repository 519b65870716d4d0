import type { Action, Point, Value } from "@actionline/core";
import { patched } from "../doc";
import { fieldOf, fieldsOf, infoOf } from "./blocks";
import { isEdge, offsetValue } from "./values";

export { roundedFinely } from "./values";

// The points of actions that drive a position.

/** It takes a node by, to or from a point. A Shake, a Follow and a Launch move it too, but have no such point. */
export function drivesPosition(action: Action): boolean {
  const { drives = {}, mode, curve } = infoOf(action);
  return "x" in drives && !!mode && curve !== "launch";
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

export function withPoint(action: Action, key: PointKey, [x, y]: Partial<Point>): Action {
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

/** Changes each coordinate of each point. An axis that is left out stays left out, and a place at an edge of the screen stays there. */
export function mapCoordinates(action: Action, change: (value: Value, axis: 0 | 1) => Value): Action {
  const changed = (value: Value | undefined, axis: 0 | 1): Value | undefined =>
    value === undefined || (isEdge(value) && !hasOffsets(action)) ? value : change(value, axis);
  return pointKeysOf(action).reduce((result, key) => {
    const [x, y] = pointOf(action, key);
    return withPoint(result, key, [changed(x, 0), changed(y, 1)]);
  }, action);
}
