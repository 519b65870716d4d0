import type { Action, ActionType } from "../../../model/action.js";
import { quote } from "../../../model/fault.js";
import { propertyOf } from "../../../model/properties.js";
import { type Axis, axesOfType } from "../axes.js";
import { add, fixed, isFixed, scale, single } from "../sum.js";
import { textFor, textParam } from "./animations.js";
import { block, together } from "./blocks.js";
import { currentValue } from "./chain.js";
import { isTweenable, tweenedName } from "./nodes.js";
import { estimate, partOf, sumOf } from "./numbers.js";
import type { Reader } from "./reader.js";
import type { Range } from "./syntax.js";
import { textOf } from "./text.js";
import { constantOf, fieldOf, type Known, numeric, stringOf, type Term, type TweenState, truthOf } from "./values.js";

/** The fourth level of a colour. No property has this name. */
const ALPHA = "color.a";

/** A change of some of a node's properties, by the names of a pose. */
export interface Change {
  fields: Map<string, Known>;
  duration: Known | undefined;
  isRelative: boolean;
  syntax: Range;
  reader: Reader;
}

/** Creator's properties as those of a pose. Its `angle` is counter-clockwise. */
export function poseFields(name: string, value: Known, source: Range, reader: Reader): [string, Known | undefined][] {
  const parts = (...pairs: [string, string][]) =>
    pairs.map(([field, part]): [string, Known | undefined] => [field, partOf(value, part, reader)]);
  const clockwise = (angle: Known | undefined): [string, Known | undefined][] => {
    const sum = sumOf(angle, reader);
    return [["rotation", sum && numeric(scale(sum, -1))]];
  };
  const flatten = (lost: string[]): void => {
    if (lost.some((axis) => fieldOf(value, axis) && constantOf(fieldOf(value, axis)) !== 0)) {
      reader.guess(source, `${quote(name)} is in 3D: only its 2D part is kept`);
    }
  };
  switch (name) {
    case "position":
    case "worldPosition":
      flatten(["z"]);
      if (name !== "position") reader.guess(source, '"worldPosition" is taken for a position in the parent');
      return parts(["x", "x"], ["y", "y"]);
    case "scale":
      return value.kind === "record"
        ? parts(["scaleX", "x"], ["scaleY", "y"])
        : [
            ["scaleX", value],
            ["scaleY", value],
          ];
    case "rotation":
      if (
        !reader.isCreator3 ||
        (value.kind !== "record" && (value.kind !== "unknown" || !/quat|rotation/i.test(value.path.join())))
      )
        return [[name, value]];
      reader.skip(source, 'its "rotation" is a quaternion, which has no block');
      return [];
    case "angle":
      return clockwise(value);
    case "eulerAngles":
      flatten(["x", "y"]);
      return clockwise(partOf(value, "z", reader));
    case "color":
      // Creator 2 ignores a colour's alpha.
      return [
        ...parts(["r", "r"], ["g", "g"], ["b", "b"]),
        [ALPHA, reader.isCreator3 ? fieldOf(value, "a") : undefined],
      ];
    case "contentSize":
      return parts(["width", "width"], ["height", "height"]);
    default:
      return [[name === "active" ? "visible" : name === "spriteFrame" ? "frame" : name, value]];
  }
}

/** The code has the value itself, so that no default has to stand in for it. */
export function isReadable(field: string, value: Known): boolean {
  if (!/^(string|frame)$/.test(field)) return truthOf(value) !== undefined;
  const text = fieldOf(value, "name") ?? value;
  return textOf(text) !== undefined || (text.kind === "unknown" && stringOf(text.fallback) !== undefined);
}

/** A field that is not a number, as a block. Null if its value cannot be read. */
function instantFor(property: string, value: Known, { syntax, reader }: Change): Action | null | undefined {
  if (/^(visible|flip[XY]|removed)$/.test(property)) {
    const isOn =
      truthOf(value) ?? (value.kind === "unknown" ? truthOf(value.fallback) : undefined) ?? property === "visible";
    if (truthOf(value) === undefined)
      reader.guess(syntax, `the game decides ${quote(property)}: it is taken to be ${isOn}`);
    if (property === "flipX" || property === "flipY")
      return { type: property === "flipX" ? "FlipX" : "FlipY", flip: isOn };
    return { type: property === "removed" ? "RemoveSelf" : isOn ? "Show" : "Hide" };
  }
  if (property === "string") {
    const text = constantOf(value)?.toString() ?? textFor(value, syntax, reader);
    return { type: "SetText", text: text ?? textParam("text", "Text", syntax, reader) };
  }
  if (property !== "frame" || value.kind === "number") return undefined;
  const frame = textFor(fieldOf(value, "name") ?? value, syntax, reader);
  return frame === undefined ? null : { type: "Animate", frames: [frame], frameDuration: 0 };
}

/** Blocks that make a change, all at once. */
export function changing(change: Change, state: TweenState): Action {
  const { duration = numeric(0), isRelative, syntax, reader } = change;
  const left = new Map(change.fields);
  const actions: Action[] = [];
  const current = (property: string): number => currentValue(state, property, reader);
  const estimated = (value: Known): number => estimate(sumOf(value, reader) ?? fixed(0), reader);
  /** Removes the numbers for these properties from `left`, and gives them by the action's fields. */
  const take = (axes: Axis[]): Record<string, Known> | undefined => {
    const found = axes.flatMap(([field, property]) => {
      const value = left.get(property);
      return value && sumOf(value, reader) && left.delete(property) ? [[field, value] as const] : [];
    });
    return found.length ? Object.fromEntries(found) : undefined;
  };
  const push = (type: ActionType, numbers: Record<string, Known> | undefined, more?: object): void => {
    if (numbers) actions.push(block(type, { duration, ...numbers }, change, more));
  };
  const assumed = (property: string): number => {
    reader.guess(
      syntax,
      `Creator's \`by\` adds to ${quote(property)}, which is taken to be ${current(property)} before it`,
    );
    return current(property);
  };
  const plus = (value: Known, amount: number, factor = 1): Known =>
    numeric(add(fixed(amount), sumOf(value, reader)!, factor));

  const position = take(axesOfType("MoveTo"));
  if (position?.x && position.y && !change.duration && !isRelative) actions.push(block("Place", position, change));
  else push(isRelative ? "MoveBy" : "MoveTo", position);

  const { angle } = take(axesOfType("RotateTo")) ?? {};
  if (angle) {
    const [start, target] = [current("rotation"), constantOf(angle) ?? Number.NaN];
    const isShortWay = Math.abs(start) < propertyOf("rotation").wrap! && Math.abs(target - start) <= 180;
    if (isRelative || isShortWay) push(isRelative ? "RotateBy" : "RotateTo", { angle });
    else push("Tween", { to: angle }, { property: "rotation" });
    state.values.set("rotation", estimated(angle) + (isRelative ? start : 0));
  }

  const sizes = take(axesOfType("ScaleTo")) ?? {};
  const axes = axesOfType("ScaleTo").flatMap(([axis, property]) =>
    sizes[axis] ? { axis, value: sizes[axis], property } : [],
  );
  const canMultiply = isRelative && axes.every(({ property }) => current(property));
  for (const { axis, value, property } of axes) {
    const start = isRelative ? assumed(property) : 0;
    sizes[axis] = canMultiply ? plus(value, 1, 1 / start) : plus(value, start);
    state.values.set(property, start + estimated(value));
  }
  push(canMultiply ? "ScaleBy" : "ScaleTo", axes.length ? sizes : undefined);

  push(isRelative ? "SkewBy" : "SkewTo", take(axesOfType("SkewTo")));

  const { alpha } = take([["alpha", ALPHA]]) ?? {};
  const isAsItWas = constantOf(alpha) === (isRelative ? 0 : current("opacity"));
  const { opacity = isAsItWas ? undefined : alpha } = take(axesOfType("FadeTo")) ?? {};
  if (opacity) {
    const target = plus(opacity, isRelative ? assumed("opacity") : 0);
    push("FadeTo", { opacity: target });
    state.values.set("opacity", estimated(target));
  }

  const tint = axesOfType("TintTo");
  if (tint.every(([, property]) => sumOf(left.get(property), reader)))
    push(isRelative ? "TintBy" : "TintTo", take(tint));

  for (const [property, value] of left) {
    const instant = instantFor(property, value, change);
    const isOrder = /^(drawOrder|zIndex)$/.test(property) && !change.duration;
    if (instant) actions.push(instant);
    else if (instant === null) reader.skip(syntax, "only the game knows which frame it shows");
    else if (isOrder && reader.version < 2) reader.skip(syntax, "a draw order needs version 2 of the format");
    else if (isOrder) actions.push(block("SetOrder", { order: value }, change));
    else if (!isTweenable(property) || !sumOf(value, reader))
      reader.skip(syntax, `its ${quote(property)} is not a number that a block can drive`);
    else {
      const target = plus(value, isRelative ? assumed(property) : 0);
      push("Tween", { to: target }, { property: tweenedName(property, reader) });
      state.values.set(property, estimated(target));
    }
  }
  return together(change.duration ? "Spawn" : "Sequence", actions);
}

/**
 * What setters do, as blocks of no length. `asked` has what getters gave before them, by field:
 * `x += 5` adds to wherever the node is, and so is a MoveBy.
 */
export function setting(
  fields: Map<string, Known>,
  asked: (field: string) => Term | undefined,
  state: TweenState,
  site: Pick<Change, "syntax" | "reader">,
): Action[] {
  const [absolute, added] = [new Map<string, Known>(), new Map<string, Known>()];
  const factors: Record<string, Known> = {};
  for (const [field, value] of fields) {
    const sum = value.kind === "number" ? value.sum : undefined;
    // `scale *= 2` reads one axis and sets both.
    const own = field === "scaleY" && fields.get("scaleX") === value ? asked("scaleX") : asked(field);
    const share = own && sum?.terms.get(own);
    const rest = share ? add(sum!, single(own), -share) : undefined;
    const isAlone = rest && isFixed(rest) && !rest.constant;
    if (share === 1 && isAlone) continue;
    if (share === 1 && /^([xy]|rotation)$/.test(field)) added.set(field, numeric(rest!));
    else if (isAlone && /^scale[XY]$/.test(field)) factors[field.slice(-1).toLowerCase()] = numeric(share!);
    else absolute.set(field, value);
  }
  const made = (some: Map<string, Known>, isRelative: boolean): Action[] => {
    const action = changing({ ...site, fields: some, duration: undefined, isRelative }, state);
    return action.type === "Sequence" ? action.children : [action];
  };
  const scaled = Object.keys(factors).length ? [block("ScaleBy", { duration: numeric(0), ...factors }, site)] : [];
  return [...made(absolute, false), ...made(added, true), ...scaled];
}
