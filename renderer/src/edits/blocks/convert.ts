import { type Action, type ActionType, type FullPose, type Point, reverse } from "@actionline/core";
import { ACTIONS } from "@actionline/core/authoring";
import { propertyOf } from "@actionline/core/scene";
import { patched, Refusal, tidyNumber } from "../doc";
import { fieldOf, infoOf, isContainer, mapChildren } from "./blocks";

/** The other of a By and To pair, if the type is one. */
export function counterpartOf(type: ActionType): ActionType | undefined {
  const { mode, variants } = ACTIONS.get(type)!;
  return mode === "by" ? variants.to : mode === "to" ? variants.by : undefined;
}

/** The properties that an action drives, each with the field that holds its number. */
function drivenFields(action: Action): [property: string, key: string][] {
  return action.type === "Tween" ? [[action.property, "to"]] : Object.entries(infoOf(action).drives ?? {});
}

function mapNumbers(
  action: Action,
  start: FullPose,
  change: (value: number, from: number, field: string) => number,
): object {
  const one = (value: unknown, field: string): number => {
    if (typeof value !== "number") throw new Refusal(`This ${action.type} has a parameter or a random number`);
    return tidyNumber(Number(change(value, Number(start[field] ?? 0), field).toFixed(9)));
  };
  const point = ([x, y]: Point): Point => [one(x, "x"), one(y, "y")];
  const changes: Record<string, unknown> = {};
  for (const [field, key] of drivenFields(action)) {
    if (fieldOf(action, key) !== undefined) changes[key] = one(fieldOf(action, key), field);
  }
  if (action.type === "BezierBy" || action.type === "BezierTo")
    Object.assign(changes, { c1: point(action.c1), c2: point(action.c2) });
  if (infoOf(action).curve === "spline") changes.points = (fieldOf(action, "points") as Point[]).map(point);
  return changes;
}

/** The By or To action that makes the same motion from `start`. */
export function converted(action: Action, start: () => FullPose): Action {
  const type = counterpartOf(action.type);
  if (!type) throw new Refusal(`${action.type} has no By and To forms`);
  const toAbsolute = infoOf(action).mode === "by";
  const changes = mapNumbers(action, start(), (value, from, field) => {
    const { wrap, multiplies } = propertyOf(field);
    if (multiplies) {
      if (!toAbsolute && !from) throw new Refusal(`${type} multiplies, so it cannot start from a scale of 0`);
      return toAbsolute ? from * value : value / from;
    }
    if (!wrap) return toAbsolute ? from + value : value - from;
    if (toAbsolute && Math.abs(value) > 180)
      throw new Refusal(`${type} takes the short way, so it cannot turn ${value}°`);
    if (toAbsolute) return (from % wrap) + value;
    const sweep = value - (from % wrap);
    return Math.abs(sweep) > 180 ? sweep - 360 * Math.sign(sweep) : sweep;
  });
  return patched(action, { ...changes, type });
}

/** An action that goes back the way `action` came from `start`. */
function wayBack(action: Action, start: FullPose): Action {
  const { ease } = reverse({ type: "DelayTime", duration: 1, ease: action.ease });
  if (action.type === "RotateFrom") {
    return patched(action, { ...mapNumbers(action, start, (value, rest) => value - rest), type: "RotateBy", ease });
  }
  const { mode, variants } = infoOf(action);
  if (mode === "from") return patched(action, { type: variants.to, ease });
  if (action.type === "FadeIn" || action.type === "FadeOut") {
    return patched(action, { type: "FadeTo", opacity: tidyNumber(start.opacity), ease });
  }
  const back = mapNumbers(action, start, (_, from) => from);
  return patched(action, { ...back, ease, ...(action.type === "BezierTo" && { c1: action.c2, c2: action.c1 }) });
}

function needsStart(action: Action, start: () => FullPose): boolean {
  if (action.type === "FadeIn" || action.type === "FadeOut")
    return start().opacity !== (action.type === "FadeIn" ? 0 : 255);
  if (action.type === "Tween") return action.from === undefined;
  const { mode, instant, curve } = infoOf(action);
  // A spline's points include its start, and an instant has an opposite or none, wherever it starts.
  return (mode === "to" || mode === "from") && !instant && curve !== "spline";
}

/** The opposite of an action. Unlike the runtime, the editor knows where a To starts, so it can go back there. */
export function opposite(action: Action, startOf: (leaf: Action) => FullPose): Action {
  const prepared = (each: Action): Action => {
    if (each.type === "ReverseTime") return each;
    if (each.type === "Emit")
      throw new Refusal("An Emit has no opposite. To play it backwards, wrap it in a ReverseTime");
    if (isContainer(each)) return mapChildren(each, prepared);
    // The opposite of a ReverseTime is its child.
    return needsStart(each, () => startOf(each)) ? { type: "ReverseTime", child: wayBack(each, startOf(each)) } : each;
  };
  return reverse(prepared(action));
}
