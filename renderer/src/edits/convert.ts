import { type Action, type ActionType, type FullPose, type Point, reverse } from "@actionline/core";
import { ACTIONS } from "@actionline/core/authoring";
import { fieldOf, isContainer, mapChildren } from "./blocks";
import { patched, Refusal, tidyNumber } from "./doc";

/** The other of a By and To pair, if the type is one. */
export function counterpartOf(type: ActionType): ActionType | undefined {
  const other = (type.endsWith("By") ? type.replace(/By$/, "To") : type.replace(/To$/, "By")) as ActionType;
  return other !== type && ACTIONS.has(other) ? other : undefined;
}

/** Which pose field each of an action's number fields is about. */
function poseFields(action: Action): Record<string, string> {
  if (action.type === "Tween") return { to: action.property };
  if (action.type.startsWith("Rotate")) return { angle: "rotation" };
  if (action.type.startsWith("Scale")) return { x: "scaleX", y: "scaleY" };
  if (action.type.startsWith("Skew")) return { x: "skewX", y: "skewY" };
  if (action.type.startsWith("Tint")) return { r: "r", g: "g", b: "b" };
  return action.type.startsWith("Fade") ? { opacity: "opacity" } : { x: "x", y: "y" };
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
  for (const [key, field] of Object.entries(poseFields(action))) {
    if (fieldOf(action, key) !== undefined) changes[key] = one(fieldOf(action, key), field);
  }
  if (action.type === "BezierBy" || action.type === "BezierTo")
    Object.assign(changes, { c1: point(action.c1), c2: point(action.c2) });
  if (/^(CatmullRom|CardinalSpline)/.test(action.type))
    changes.points = (fieldOf(action, "points") as Point[]).map(point);
  return changes;
}

const WRAPS: Record<string, number> = { rotation: 360, skewX: 180, skewY: 360 };

/** The By or To action that makes the same motion from `start`. */
export function converted(action: Action, start: () => FullPose): Action {
  const type = counterpartOf(action.type);
  if (!type) throw new Refusal(`${action.type} has no By and To forms`);
  const toAbsolute = type.endsWith("To");
  const changes = mapNumbers(action, start(), (value, from, field) => {
    const wrap = WRAPS[field];
    if (field.startsWith("scale")) {
      if (!toAbsolute && !from) throw new Refusal("ScaleBy multiplies, so it cannot start from a scale of 0");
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
  if (action.type.endsWith("From")) return patched(action, { type: action.type.replace("From", "To"), ease });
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
  return /^(Move|Jump|Bezier|Rotate|Scale|Skew|Fade|Tint)(To|From)$/.test(action.type);
}

/** The opposite of an action. Unlike the runtime, the editor knows where a To starts, so it can go back there. */
export function opposite(action: Action, startOf: (leaf: Action) => FullPose): Action {
  const prepared = (each: Action): Action => {
    if (each.type === "ReverseTime") return each;
    if (isContainer(each)) return mapChildren(each, prepared);
    // The opposite of a ReverseTime is its child.
    return needsStart(each, () => startOf(each)) ? { type: "ReverseTime", child: wayBack(each, startOf(each)) } : each;
  };
  return reverse(prepared(action));
}
