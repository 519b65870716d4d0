import type {
  Action,
  ActionFields,
  ActionOptions,
  ActionType,
  AnimationFrame,
  Ease,
  Json,
  Point,
  Value,
} from "../model/action.js";

// Each builder returns the plain data that a file would hold. The last argument of a timed action is its ease.

function make<Type extends ActionType>(type: Type, fields: ActionFields[Type] & object, ease?: Ease): Action<Type> {
  const given = Object.entries({ type, ...fields, ease }).filter(([, value]) => value !== undefined);
  return Object.fromEntries(given) as unknown as Action<Type>;
}

type Optional<Type extends ActionType, Required extends string> = Omit<ActionFields[Type], Required>;
/** `undefined` leaves that axis untouched. */
type Axis = Value | undefined;

const axes =
  <Type extends `${"Move" | "Scale"}${"By" | "To" | "From"}` | "SkewBy" | "SkewTo">(type: Type) =>
  (duration: Value, x: Axis, y: Axis, ease?: Ease): Action<Type> =>
    make(type, { duration, x, y } as never, ease);

const jump =
  <Type extends "JumpBy" | "JumpTo">(type: Type) =>
  (duration: Value, x: Value, y: Value, height: Value, jumps: Value, ease?: Ease): Action<Type> =>
    make(type, { duration, x, y, height, jumps }, ease);

const bezier =
  <Type extends "BezierBy" | "BezierTo">(type: Type) =>
  (duration: Value, c1: Point, c2: Point, [x, y]: Point, ease?: Ease): Action<Type> =>
    make(type, { duration, c1, c2, x, y }, ease);

const catmullRom =
  <Type extends "CatmullRomBy" | "CatmullRomTo">(type: Type) =>
  (duration: Value, points: Point[], ease?: Ease): Action<Type> =>
    make(type, { duration, points }, ease);

const cardinalSpline =
  <Type extends "CardinalSplineBy" | "CardinalSplineTo">(type: Type) =>
  (duration: Value, points: Point[], tension: Value, ease?: Ease): Action<Type> =>
    make(type, { duration, points, tension }, ease);

const rotate =
  <Type extends "RotateBy" | "RotateTo" | "RotateFrom">(type: Type) =>
  (duration: Value, angle: Value, ease?: Ease): Action<Type> =>
    make(type, { duration, angle }, ease);

const tint =
  <Type extends "TintBy" | "TintTo" | "TintFrom">(type: Type) =>
  (duration: Value, r: Value, g: Value, b: Value, ease?: Ease): Action<Type> =>
    make(type, { duration, r, g, b }, ease);

export const sequence = (...children: Action[]): Action<"Sequence"> => make("Sequence", { children });
export const spawn = (...children: Action[]): Action<"Spawn"> => make("Spawn", { children });
export const repeat = (child: Action, times: Value): Action<"Repeat"> => make("Repeat", { times, child });
export const repeatForever = (child: Action): Action<"RepeatForever"> => make("RepeatForever", { child });
export const reverseTime = (child: Action): Action<"ReverseTime"> => make("ReverseTime", { child });
export const speed = (child: Action, factor: Value): Action<"Speed"> => make("Speed", { speed: factor, child });
export const targeted = (target: string, child: Action): Action<"Targeted"> => make("Targeted", { target, child });
export const stagger = (
  each: Value,
  child: Action,
  from?: ActionFields["Stagger"]["from"],
  count?: Value,
): Action<"Stagger"> => make("Stagger", { each, from, count, child });
export const staggerText = (
  over: "letters" | "words" | "lines",
  ...rest: Parameters<typeof stagger>
): Action<"Stagger"> => ({ ...stagger(...rest), over });
export const ifElse = (condition: ActionFields["If"]["if"], child: Action, otherwise?: Action): Action<"If"> =>
  make("If", { if: condition, child, else: otherwise });
export const clip = (name: string, options?: Optional<"Clip", "clip">): Action<"Clip"> =>
  make("Clip", { clip: name, ...options });
export const delayTime = (duration: Value): Action<"DelayTime"> => make("DelayTime", { duration });

export const moveBy = /* @__PURE__ */ axes("MoveBy");
export const moveTo = /* @__PURE__ */ axes("MoveTo");
export const moveFrom = /* @__PURE__ */ axes("MoveFrom");
export const jumpBy = /* @__PURE__ */ jump("JumpBy");
export const jumpTo = /* @__PURE__ */ jump("JumpTo");
export const bezierBy = /* @__PURE__ */ bezier("BezierBy");
export const bezierTo = /* @__PURE__ */ bezier("BezierTo");
export const catmullRomBy = /* @__PURE__ */ catmullRom("CatmullRomBy");
export const catmullRomTo = /* @__PURE__ */ catmullRom("CatmullRomTo");
export const cardinalSplineBy = /* @__PURE__ */ cardinalSpline("CardinalSplineBy");
export const cardinalSplineTo = /* @__PURE__ */ cardinalSpline("CardinalSplineTo");
export const place = (x: Value, y: Value): Action<"Place"> => make("Place", { x, y });
export const shake = (duration: Value, amounts: Optional<"Shake", "duration">, ease?: Ease): Action<"Shake"> =>
  make("Shake", { duration, ...amounts }, ease);
export const follow = (target: string, bounds?: ActionFields["Follow"]["bounds"]): Action<"Follow"> =>
  make("Follow", { target, bounds });

export const rotateBy = /* @__PURE__ */ rotate("RotateBy");
export const rotateTo = /* @__PURE__ */ rotate("RotateTo");
export const rotateFrom = /* @__PURE__ */ rotate("RotateFrom");
export const scaleBy = /* @__PURE__ */ axes("ScaleBy");
export const scaleTo = /* @__PURE__ */ axes("ScaleTo");
export const scaleFrom = /* @__PURE__ */ axes("ScaleFrom");
export const skewBy = /* @__PURE__ */ axes("SkewBy");
export const skewTo = /* @__PURE__ */ axes("SkewTo");

export const fadeTo = (duration: Value, opacity: Value, ease?: Ease): Action<"FadeTo"> =>
  make("FadeTo", { duration, opacity }, ease);
export const fadeFrom = (duration: Value, opacity: Value, ease?: Ease): Action<"FadeFrom"> =>
  make("FadeFrom", { duration, opacity }, ease);
export const fadeIn = (duration: Value, ease?: Ease): Action<"FadeIn"> => make("FadeIn", { duration }, ease);
export const fadeOut = (duration: Value, ease?: Ease): Action<"FadeOut"> => make("FadeOut", { duration }, ease);
export const tintTo = /* @__PURE__ */ tint("TintTo");
export const tintBy = /* @__PURE__ */ tint("TintBy");
export const tintFrom = /* @__PURE__ */ tint("TintFrom");
export const flashTo = (duration: Value, amount: Value, ease?: Ease): Action<"FlashTo"> =>
  make("FlashTo", { duration, amount }, ease);
export const saturateTo = (duration: Value, amount: Value, ease?: Ease): Action<"SaturateTo"> =>
  make("SaturateTo", { duration, amount }, ease);

export const animate = (
  frames: AnimationFrame[],
  frameDuration: Value,
  options?: Optional<"Animate", "frames" | "frameDuration">,
): Action<"Animate"> => make("Animate", { frames, frameDuration, ...options });
export const setText = (text: Action<"SetText">["text"]): Action<"SetText"> => make("SetText", { text });
export const blink = (duration: Value, times: Value, ease?: Ease): Action<"Blink"> =>
  make("Blink", { duration, times }, ease);
export const show = (): Action<"Show"> => ({ type: "Show" });
export const hide = (): Action<"Hide"> => ({ type: "Hide" });
export const toggleVisibility = (): Action<"ToggleVisibility"> => ({ type: "ToggleVisibility" });
export const flipX = (flip: boolean): Action<"FlipX"> => make("FlipX", { flip });
export const flipY = (flip: boolean): Action<"FlipY"> => make("FlipY", { flip });
export const setOrder = (order: Value): Action<"SetOrder"> => make("SetOrder", { order });
export const removeSelf = (): Action<"RemoveSelf"> => ({ type: "RemoveSelf" });

/** Without a `count` it goes on for ever, and needs an `each` above 0. */
export const emit = (
  template: string,
  child: Action,
  options?: Optional<"Emit", "template" | "child">,
): Action<"Emit"> => make("Emit", { template, ...options, child });
export const launch = (
  duration: Value,
  angle: Value,
  speed: Value,
  options?: Optional<"Launch", "duration" | "angle" | "speed">,
  ease?: Ease,
): Action<"Launch"> => make("Launch", { duration, angle, speed, ...options }, ease);

/** `from` may be `undefined`, to start from the property's current value. */
export const tween = (duration: Value, property: string, from: Axis, to: Value, ease?: Ease): Action<"Tween"> =>
  make("Tween", { duration, property, from, to }, ease);
export const callFunc = (event: string, data?: Json): Action<"CallFunc"> => make("CallFunc", { event, data });
export const sound = (asset: string, volume?: Value): Action<"Sound"> => make("Sound", { asset, volume });

/** A copy of any action, a container too, with an ease. */
export const eased = <A extends Action>(action: A, ease: NonNullable<ActionOptions["ease"]>): A => ({
  ...action,
  ease,
});
