import type { Action, Point, SceneNode, Value } from "@actionline/core";
import { fieldOf, infoOf } from "../blocks/blocks";
import { drivesPosition, hasOffsets, mapCoordinates, pointKeysOf, pointOf, withPoint } from "../blocks/positions";
import { isParam, isRange, mappedValue, typicalIn, usesEdges } from "../blocks/values";
import { type Run, runsAround } from "../clips/runs";
import { patched } from "../doc";
import type { Tell } from "../tell";
import type { Matrix } from "./matrix";

// Takes the points of a position block into another space. `tell` is given the end of a sentence about the block.

const typical = (value: Value, { home }: Run): number => typicalIn(home.params, value);

/** p·x + q·y + shift as one value. */
function combined(p: number, x: Value, q: number, y: Value, shift: number, run: Run, tell: Tell): Value {
  const byX = (): Value => mappedValue(x, p, q * typical(y, run) + shift);
  const byY = (): Value => mappedValue(y, q, p * typical(x, run) + shift);
  if (!p) return byY();
  if (!q || typeof y === "number") return byX();
  if (typeof x === "number") return byY();
  if (isParam(x) && isParam(y) && x.param === y.param) {
    const times = p * (x.times ?? 1) + q * (y.times ?? 1);
    return mappedValue({ param: x.param }, times, p * (x.plus ?? 0) + q * (y.plus ?? 0) + shift);
  }
  if (!isRange(x) || !isRange(y)) tell("would need two values in one field, once its axes are turned.");
  return Math.abs(p) > Math.abs(q) ? byX() : byY();
}

const endOf = (action: Action, axis: number): Value | undefined => pointOf(action, pointKeysOf(action).at(-1)!)[axis];

function movesAlong(action: Action, axis: number): boolean {
  if (infoOf(action).curve) return true;
  return endOf(action, axis) !== undefined && !(hasOffsets(action) && endOf(action, axis) === 0);
}

/** `one` ends before `other` starts, and neither is looped, bent in time or under a condition. */
function runsBefore(one: Run, other: Run): boolean {
  const [first, second] = [runsAround(one), runsAround(other)];
  const isStraight = ({ action }: Run): boolean =>
    !action.ease && !["Repeat", "RepeatForever", "ReverseTime", "If"].includes(action.type);
  return (
    first.find((run) => second.includes(run))?.action.type === "Sequence" && [...first, ...second].every(isStraight)
  );
}

/** Where the node is, along the axis that a block leaves out. `moves` are all that move the node in that clip. */
function standing(run: Run, axis: number, rest: SceneNode, moves: Run[], tell: Tell): number {
  let place = (axis ? rest.y : rest.x) ?? 0;
  if (!moves.some(({ action }) => movesAlong(action, axis))) return place;
  let isSure = moves.every((each, i) => infoOf(each.action).mode !== "from" && (!i || runsBefore(moves[i - 1]!, each)));
  for (const earlier of moves.slice(0, Math.max(0, moves.indexOf(run)))) {
    const end = endOf(earlier.action, axis);
    if (end === undefined || infoOf(earlier.action).mode === "from") continue;
    isSure &&= typeof end === "number";
    place = typical(end, earlier) + (hasOffsets(earlier.action) ? place : 0);
  }
  if (!isSure) tell(`leaves ${axis ? "y" : "x"} to other blocks, which it cannot do once its axes are turned.`);
  return place;
}

/** `others` gives the node's other runs in the clip that is played. */
export function withPointsInSpace(run: Run, matrix: Matrix, rest: SceneNode, others: () => Run[], tell: Tell): Action {
  const { a, b, c, d } = matrix;
  const [e, f] = hasOffsets(run.action) ? [0, 0] : [matrix.e, matrix.f];
  const height = fieldOf(run.action, "height") as Value | undefined;
  const isJump = infoOf(run.action).curve === "jump";
  if (isJump && c && height !== 0) tell("would lean with the new parent.");
  const action = isJump ? patched(run.action, { height: mappedValue(height!, c ? Math.hypot(c, d) : d) }) : run.action;
  if (!b && !c)
    return mapCoordinates(action, (value, axis) => (axis ? mappedValue(value, d, f) : mappedValue(value, a, e)));
  if (usesEdges(action) && !hasOffsets(action)) {
    tell("uses an edge of the screen, and would reach it along the new parent’s axes.");
    return action;
  }

  const leftOut = (axis: number): number => {
    if (hasOffsets(action)) return 0;
    const moves = others().filter((each) => !each.isOff && drivesPosition(each.action));
    return standing(run, axis, rest, moves, tell);
  };
  return pointKeysOf(action).reduce((result, key) => {
    const [oldX, oldY] = pointOf(action, key);
    // A quarter turn swaps the axes, so the one that was left out still can be.
    const isSwap = !a && !d;
    const [x, y] = [oldX ?? (isSwap ? 0 : leftOut(0)), oldY ?? (isSwap ? 0 : leftOut(1))];
    const point: Partial<Point> = [
      isSwap && oldY === undefined ? undefined : combined(a, x, c, y, e, run, tell),
      isSwap && oldX === undefined ? undefined : combined(b, x, d, y, f, run, tell),
    ];
    const ranges = [x, y].filter(isRange).length;
    if (ranges > 1 || point.filter(isRange).length !== ranges)
      tell("has a random range, which cannot be turned with its axes.");
    return withPoint(result, key, point);
  }, action);
}
