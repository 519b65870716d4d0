import { mirroredEase } from "../math/ease.js";
import type { Action, BuiltinValue, Ease, ParamValue, RandomValue, Value } from "../model/action.js";
import type { Fields } from "../model/actor.js";
import { hasOwn } from "../model/builtins.js";
import { fail, locatingFaults, pastLimit } from "../model/fault.js";
import { LIMITS } from "../model/limits.js";
import { fixedLength } from "./length.js";
import { OPPOSITES, type Opposites } from "./opposites.js";
import { DEFINITIONS } from "./registry.js";

/** `value` × `factor` + `offset`, for any kind of value. */
export function scaledValue(value: Value, factor: number, offset = 0): Value {
  // Adding 0 turns −0 into 0.
  const scale = (number: number): number => number * factor + offset + 0;
  if (typeof value === "number") return scale(value);
  if ("random" in value)
    return { ...value, random: [scale(value.random[0]), scale(value.random[1])] } satisfies RandomValue;
  const result: ParamValue | BuiltinValue = "param" in value ? { param: value.param } : { builtin: value.builtin };
  const times = (value.times ?? 1) * factor;
  const plus = scale(value.plus ?? 0);
  if (times !== 1) result.times = times;
  if (plus) result.plus = plus;
  return result;
}

function oppositeEase(ease: Ease, { invert }: Opposites): Ease {
  if (typeof ease === "string") return mirroredEase(ease) as Ease;
  if ("points" in ease) {
    const [x1, y1, x2, y2] = ease.points.map((value) => scaledValue(value, -1, 1));
    return { ...ease, points: [x2!, y2!, x1!, y1!] };
  }
  if ("rate" in ease) return ease.type === "InOut" ? ease : { ...ease, rate: invert(ease.rate) as Value };
  return { ...ease, type: mirroredEase(ease.type) } as Ease;
}

function opposite(action: Action, depth: number): Action {
  const refuse = (why: string): never => fail(`${action.type} has no opposite${why}`, action);
  if (depth > LIMITS.nesting) refuse(`: nested ${pastLimit(LIMITS.nesting, "levels")}`);
  const tools: Opposites = {
    reverse: (child) => opposite(child, depth + 1),
    negate: (value) => (value === undefined ? value : scaledValue(value as Value, -1)),
    subtract(a, b) {
      if (typeof b === "number") return scaledValue(a as Value, 1, -b);
      return typeof a === "number" ? scaledValue(b as Value, -1, a) : refuse(" while its numbers are not fixed");
    },
    invert(value) {
      if (value === undefined) return value;
      if (typeof value !== "number") return refuse(" while its numbers are not fixed");
      return value ? 1 / value : refuse(": a scale of 0 cannot be undone");
    },
    endTogether(actions) {
      if (actions.length < 2) return actions;
      const lengths = actions.map((each) => fixedLength(each) ?? refuse(" while its children's lengths are not fixed"));
      const longest = lengths.reduce((a, b) => Math.max(a, b));
      if (longest === Infinity) return actions;
      return actions.map((each, index) => {
        const duration = Number((longest - lengths[index]!).toFixed(12));
        return duration ? { type: "Sequence", children: [{ type: "DelayTime", duration }, each] } : each;
      });
    },
  };
  const { type } = action;
  const { mode = "by", instant } = DEFINITIONS.get(type) ?? {};
  const needsStart = mode !== "by" && !instant;
  const changes =
    (hasOwn(OPPOSITES, type) ? OPPOSITES[type]!(action as never, tools) : undefined) ??
    refuse(needsStart ? ": it does not know where it started. Use a By action, or ReverseTime" : ". Use ReverseTime");
  const ease = action.ease && oppositeEase(action.ease, tools);
  let result: Fields = { ...action, ...changes };
  if ("child" in action && changes === action.child) {
    if (!ease && !action.disabled) return action.child;
    result = { ...action, type: "Sequence", child: undefined, children: [action.child] };
  }
  if (ease) result.ease = ease;
  return Object.fromEntries(Object.entries(result).filter(([, value]) => value !== undefined)) as unknown as Action;
}

/**
 * The opposite action, as in cocos2d-x: `reverse(moveBy(1, 100, 0))` is `moveBy(1, -100, 0)`.
 * @throws {FormatError} naming an action that has no opposite, such as MoveTo.
 */
export function reverse(action: Action): Action {
  return locatingFaults(action, () => opposite(action, 0));
}
