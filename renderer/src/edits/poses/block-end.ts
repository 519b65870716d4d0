import type { Action, Value } from "@actionline/core";
import { clamped, propertyOf } from "@actionline/core/scene";
import { fieldOf, infoOf } from "../blocks/blocks";
import { drivesPosition, pointKeysOf, pointOf, withPoint, withPointMoved } from "../blocks/positions";
import { mappedValue, roundedFinely } from "../blocks/values";
import { patched } from "../doc";
import type { Values } from "./channels";

// The numbers that say where a block ends, or where a From begins.

/** FadeIn and FadeOut have no number to change. */
export const withNumbers = (action: Action): Action =>
  action.type === "FadeIn" || action.type === "FadeOut"
    ? patched(action, { type: "FadeTo", opacity: action.type === "FadeIn" ? 255 : 0 })
    : action;

export const fieldFor = (action: Action, property: string): string =>
  action.type === "Tween" ? "to" : infoOf(action).drives![property as "x"]!;

export function endValueOf(action: Action, property: string): Value | undefined {
  return drivesPosition(action)
    ? pointOf(action, pointKeysOf(action).at(-1)!)[property === "x" ? 0 : 1]
    : (fieldOf(action, fieldFor(action, property)) as Value | undefined);
}

function withEndMoved(action: Action, { x: dx = 0, y: dy = 0 }: Record<string, number>, now: Values): Action {
  const key = pointKeysOf(action).at(-1)!;
  const [x, y] = pointOf(action, key);
  const start = (property: string): number => (infoOf(action).mode === "by" ? 0 : Number(now[property]));
  const whole = withPoint(action, key, [x ?? (dx ? start("x") : x), y ?? (dy ? start("y") : y)]);
  const moved = withPointMoved(whole, key, roundedFinely(dx), roundedFinely(dy));
  // A Bézier's control goes along, so that the curve arrives as it did.
  return infoOf(action).curve === "bezier" ? withPointMoved(moved, "c2", roundedFinely(dx), roundedFinely(dy)) : moved;
}

/** The block, ending further on by `amounts` than at `now`, where it ends so far. */
export function withEndChanged(block: Action, amounts: Record<string, number>, now: Values): Action {
  if (drivesPosition(block)) return withEndMoved(block, amounts, now);
  const action = withNumbers(block);
  const isBy = infoOf(action).mode === "by";
  const reached = (property: string): number => roundedFinely(Number(now[property]) + (amounts[property] ?? 0));
  // No factor leads away from a scale of 0.
  if (action.type === "ScaleBy" && Object.keys(amounts).some((property) => !now[property]))
    return patched(action, { type: "ScaleTo", x: reached("scaleX"), y: reached("scaleY") });
  const fields = Object.entries(amounts).map(([property, amount]) => {
    const { multiplies } = propertyOf(property);
    const old = endValueOf(action, property) ?? (isBy ? +!!multiplies : Number(now[property]));
    const value =
      isBy && multiplies ? mappedValue(old, 1 + amount / Number(now[property])) : mappedValue(old, 1, amount);
    const isGoal = !isBy && typeof value === "number";
    return [fieldFor(action, property), isGoal ? clamped(propertyOf(property), value) : value];
  });
  return patched(action, Object.fromEntries(fields));
}
