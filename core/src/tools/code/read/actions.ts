import { easeFields, number, pixels } from "../../../actions/fields.js";
import { definitionOf } from "../../../actions/registry.js";
import type { Action, ActionType, Point } from "../../../model/action.js";
import { lookUp } from "../names.js";
import { animate, textFor } from "./animations.js";
import { actionOf, actionsOf, backwards, block, keeping, placeholder, together, withEase } from "./blocks.js";
import { callback } from "./callbacks.js";
import { sourceWithClosures } from "./kept-source.js";
import { isTweenable, nodeOf, tweenedName } from "./nodes.js";
import { partOf, valueFor } from "./numbers.js";
import type { Call } from "./reader.js";
import { listenerArgs } from "./signals.js";
import { constantOf, fieldOf, isNothing, type Known, stringOf, truthOf } from "./values.js";

/** Undefined if the arguments are not those of the engine's action, as with a game's own class of the same name. */
type Maker = (call: Call) => Action | undefined;

/** A point at `index`, which JavaScript may give as two numbers, and the arguments after it. */
function pointAt(
  { args, reader }: Call,
  index: number,
  others = 0,
): [{ x: Known | undefined; y: Known | undefined }, Known[]] {
  const [first, second] = args.slice(index);
  const isPair = args.length - index - others > 1 && first?.kind !== "record";
  const point = isPair ? { x: first, y: second } : { x: partOf(first, "x", reader), y: partOf(first, "y", reader) };
  return [point, args.slice(index + (isPair ? 2 : 1))];
}

/** Only the part of a 3D action that lies in the plane is kept. */
function flattened(call: Call, lost: (Known | undefined)[], kept: (Known | undefined)[], make: () => Action): Action {
  const { syntax, args, reader } = call;
  if (lost.every((part) => !part || constantOf(part) === 0)) return make();
  if (kept.every((part) => constantOf(part) === 0)) return placeholder(syntax, reader, "is all in 3D", args[0]);
  reader.guess(syntax, `${reader.report.excerpt(syntax)} is in 3D: only its 2D part is kept`);
  return make();
}

const move =
  (type: ActionType): Maker =>
  (call) => {
    const [point] = pointAt(call, 1);
    const make = (): Action => block(type, { duration: call.args[0], ...point }, call);
    return flattened(call, [fieldOf(call.args[1], "z")], type === "MoveBy" ? [point.x, point.y] : [undefined], make);
  };

const jump =
  (type: ActionType): Maker =>
  (call) => {
    const [point, [height, jumps]] = pointAt(call, 1, 2);
    return block(type, { duration: call.args[0], ...point, height, jumps }, call);
  };

const rotate =
  (type: ActionType): Maker =>
  (call) => {
    const { args, syntax, reader } = call;
    const [duration, angle, other] = args;
    if (angle?.kind === "record") {
      const [x, y, z] = ["x", "y", "z"].map((axis) => fieldOf(angle, axis));
      return flattened(call, [x, y], [z], () => block(type, { duration, angle: z }, call));
    }
    const action = block(type, { duration, angle }, call);
    const isSkewed = other && reader.source(syntax.args[1]!) !== reader.source(syntax.args[2] ?? syntax);
    if (isSkewed)
      reader.guess(syntax, `${reader.report.excerpt(syntax)} turns its two axes apart: only the first angle is kept`);
    return action;
  };

const scale =
  (type: ActionType): Maker =>
  (call) => {
    const [duration, x, y = x] = call.args;
    return block(type, { duration, x, y }, call);
  };

const tint =
  (type: ActionType): Maker =>
  (call) => {
    const [duration, ...levels] = call.args;
    const [r, g, b] =
      levels.length === 1 ? ["r", "g", "b"].map((name) => partOf(levels[0], name, call.reader)) : levels;
    return block(type, { duration, r, g, b }, call);
  };

function pointOf(value: Known | undefined, { syntax, reader }: Call): Point {
  const axis = (name: string) => valueFor(partOf(value, name, reader), pixels(100), syntax, reader);
  return [axis("x"), axis("y")];
}

export function bezierThrough(
  type: ActionType,
  duration: Known | undefined,
  [c1, c2, end]: (Known | undefined)[],
  call: Call,
): Action {
  const controls = { c1: pointOf(c1, call), c2: pointOf(c2, call) };
  const [x, y] = pointOf(end, call);
  return block(type, { duration }, call, { ...controls, x, y });
}

const bezier =
  (type: ActionType): Maker =>
  (call) => {
    const [duration, config] = call.args;
    const names = ["controlPoint_1", "controlPoint_2", "endPosition"];
    // The fields of the C++ struct begin with the end.
    const order = call.reader.language === "cpp" ? [1, 2, 0] : [0, 1, 2];
    const points = names.map((name, index) =>
      config?.kind === "list" ? config.items[order[index]!] : partOf(config, name, call.reader),
    );
    return bezierThrough(type, duration, points, call);
  };

const spline =
  (type: ActionType): Maker =>
  (call) => {
    const { args, syntax, reader } = call;
    const [duration, path, tension] = args;
    if (path?.kind !== "list" || !path.items.length)
      return placeholder(syntax, reader, "gets its points elsewhere", duration);
    const points = path.items.map((point) => pointOf(point, call));
    return block(type, "tension" in definitionOf(type).fields ? { duration, tension } : { duration }, call, { points });
  };

/** An action whose arguments are numbers for these fields. */
const plain =
  (type: ActionType, ...fields: string[]): Maker =>
  (call) =>
    block(type, Object.fromEntries(fields.map((name, index) => [name, call.args[index]])), call);

const around =
  (make: (child: Action, call: Call) => Action, index = 0): Maker =>
  (call) => {
    const child = actionOf(call.args[index], call.syntax, call.reader);
    return child && make(child, call);
  };

const group =
  (type: "Sequence" | "Spawn"): Maker =>
  ({ args, syntax, reader }) => {
    const isList =
      args.length === 1 &&
      args[0]!.kind === "unknown" &&
      (reader.language === "cpp" || /s$|list|arr/i.test(args[0]!.label));
    if (isList) return placeholder(syntax, reader, "gets its actions elsewhere");
    const end = reader.language === "cpp" ? args.findIndex(isNothing) : -1;
    const given = (end < 0 ? args : args.slice(0, end)).filter((arg) => constantOf(arg) !== 0);
    const children = actionsOf(given, syntax, reader);
    if (reader.draft.isOwn) {
      // Written code has waits of no length to steer round the engine's faults. One that matters is in a variable.
      const isInVariable = (child: Action): boolean =>
        args.some((arg, index) => arg.kind === "action" && arg.action === child && syntax.args[index]?.kind === "name");
      const matters = (child: Action): boolean =>
        child.type !== "DelayTime" || child.duration !== 0 || !!child.name || isInVariable(child);
      return together(type, children.filter(matters));
    }
    // In cocos2d-js one action is its own sequence.
    return reader.language === "js" ? together(type, children) : { type, children };
  };

const flip =
  (type: "FlipX" | "FlipY"): Maker =>
  ({ args, syntax, reader }) => {
    if (truthOf(args[0]) === undefined) reader.guess(syntax, `${reader.report.excerpt(syntax)} is taken to flip`);
    return { type, flip: truthOf(args[0]) ?? true };
  };

function tween(
  property: string,
  duration: Known | undefined,
  ends: (Known | undefined)[],
  call: Call,
  more = {},
): Action {
  const numbers = ends.length > 1 ? { from: ends[0], to: ends[1] } : { to: ends[0] };
  return block("Tween", { duration, ...numbers }, call, { property: tweenedName(property, call.reader), ...more });
}

const actionFloat: Maker = (call) => {
  const { args, syntax, reader } = call;
  const [name, target] = listenerArgs(args[3], "onTween", reader) ?? [];
  const property = stringOf(name) ?? "";
  if (isTweenable(property))
    return {
      type: "Targeted",
      target: nodeOf(target, reader),
      child: tween(property, args[0], args.slice(1, 3), call),
    };
  const listener = syntax.args[3];
  reader.guess(
    syntax,
    `${reader.report.excerpt(syntax)} is a Tween of "value", which keeps the source of its callback`,
  );
  return tween(
    "value",
    args[0],
    args.slice(1, 3),
    call,
    listener && keeping(listener, reader, sourceWithClosures(listener, call)),
  );
};

const follow: Maker = ({ args: [target, box], syntax, reader }) => {
  if (target?.kind !== "unknown") return undefined;
  const sides = ["x", "y", "width", "height"].map((name) => partOf(box, name, reader));
  const isBounded = !isNothing(box) && sides.some((side) => side && constantOf(side) !== 0);
  if (!isBounded) return { type: "Follow", target: nodeOf(target, reader) };
  const bounds = sides.map((side, index) =>
    valueFor(side, index < 2 ? number(0) : number(2000, { min: 0 }), syntax, reader),
  );
  return { type: "Follow", target: nodeOf(target, reader), bounds: bounds as [number, number, number, number] };
};

/** Every action that can be read, by the engine's name for it in lower case. Any other becomes a placeholder. */
const MAKERS: Record<string, Maker> = {
  moveby: move("MoveBy"),
  moveto: move("MoveTo"),
  jumpby: jump("JumpBy"),
  jumpto: jump("JumpTo"),
  bezierby: bezier("BezierBy"),
  bezierto: bezier("BezierTo"),
  catmullromby: spline("CatmullRomBy"),
  catmullromto: spline("CatmullRomTo"),
  cardinalsplineby: spline("CardinalSplineBy"),
  cardinalsplineto: spline("CardinalSplineTo"),
  rotateby: rotate("RotateBy"),
  rotateto: rotate("RotateTo"),
  scaleby: scale("ScaleBy"),
  scaleto: scale("ScaleTo"),
  skewby: plain("SkewBy", "duration", "x", "y"),
  skewto: plain("SkewTo", "duration", "x", "y"),
  tintby: tint("TintBy"),
  tintto: tint("TintTo"),
  ...Object.fromEntries(["", "n", "nd", "o"].map((end) => [`callfunc${end}`, (call: Call) => callback(call)])),
  sequence: group("Sequence"),
  spawn: group("Spawn"),
  repeat: around((child, call) =>
    constantOf(call.args[1])! < 0
      ? { type: "RepeatForever", child }
      : block("Repeat", { times: call.args[1] }, call, { child }),
  ),
  repeatforever: around((child) => ({ type: "RepeatForever", child })),
  reversetime: around((child, { syntax, reader }) => backwards(child, syntax, reader)),
  speed: around((child, call) => block("Speed", { speed: call.args[1] }, call, { child })),
  targetedaction: around(
    (child, { args, reader }) => ({ type: "Targeted", target: nodeOf(args[0], reader), child }),
    1,
  ),
  easebezieraction: around((child) => child),
  delaytime: plain("DelayTime", "duration"),
  fadeto: plain("FadeTo", "duration", "opacity"),
  fadein: plain("FadeIn", "duration"),
  fadeout: plain("FadeOut", "duration"),
  blink: plain("Blink", "duration", "times"),
  show: plain("Show"),
  hide: plain("Hide"),
  togglevisibility: plain("ToggleVisibility"),
  removeself: plain("RemoveSelf"),
  destroyself: plain("RemoveSelf"),
  flipx: flip("FlipX"),
  flipy: flip("FlipY"),
  place: (call) => block("Place", pointAt(call, 0)[0], call),
  follow,
  animate,
  progressto: (call) => tween("percentage", call.args[0], [call.args[1]], call),
  progressfromto: (call) => tween("percentage", call.args[0], [call.args[1], call.args[2]], call),
  actionfloat: actionFloat,
  actiontween(call) {
    const [duration, key, from, to] = call.args;
    return isTweenable(stringOf(key) ?? "") ? tween(stringOf(key)!, duration, [from, to], call) : undefined;
  },
  resizeto(call) {
    const side = (name: string): Action => tween(name, call.args[0], [partOf(call.args[1], name, call.reader)], call);
    return { type: "Spawn", children: [side("width"), side("height")] };
  },
};

export const ACTION_NAMES = Object.keys(MAKERS);

export const engineAction = (name: string, call: Call): Action | undefined => lookUp(MAKERS, name)?.(call);

/** What a helper of code that Actionline wrote stands for. */
export function helperAction(name: string, call: Call): Action | undefined {
  const { args, syntax, reader } = call;
  const on = (child: Action): Action => ({ type: "Targeted", target: nodeOf(args[0], reader), child });
  const text = name.startsWith("set") ? textFor(args[1], syntax, reader) : undefined;
  if (name === "shake") return plain("Shake", "duration", "x", "y", "angle", "frequency")(call);
  if (name === "setText" && text !== undefined) return on({ type: "SetText", text });
  if (name === "setFrame" && text !== undefined) return on({ type: "Animate", frames: [text], frameDuration: 0 });
  if (name === "tween" && isTweenable(stringOf(args[1]) ?? ""))
    return on(tween(stringOf(args[1])!, args[2], args.slice(3, 5), call));
  if (name === "backInOut") {
    const overshoot = valueFor(args[1], easeFields("BackInOut").overshoot!, syntax, reader);
    return around((child) => withEase(child, { type: "BackInOut", overshoot }, syntax, reader))(call);
  }
  if (name !== "cubicBezier") return undefined;
  const points = easeFields("CubicBezier").points!.items!.map((field, index) =>
    valueFor(args[index + 1], field, syntax, reader),
  );
  return around((child) => withEase(child, { type: "CubicBezier", points: points as [0, 0, 0, 0] }, syntax, reader))(
    call,
  );
}
