import type { Condition } from "./condition.js";

/** The value of a clip's parameter, × `times` + `plus`. */
export interface ParamValue {
  param: string;
  times?: number;
  plus?: number;
}

/** A number drawn from the player's seed, once per play, per Stagger item and per copy of an Emit. */
export interface RandomValue {
  random: [low: number, high: number];
  /** Ranges with the same link share one draw, so each is as far from its low to its high. */
  link?: string;
}

/** A number that the runtime knows, × `times` + `plus`. `index` and `count` are those of the innermost Stagger. */
export interface BuiltinValue {
  builtin: "index" | "count" | "screenLeft" | "screenRight" | "screenBottom" | "screenTop";
  times?: number;
  plus?: number;
}

/** What may stand wherever an action takes a number. */
export type Value = number | ParamValue | RandomValue | BuiltinValue;

export type Point<N = Value> = [x: N, y: N];

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

type EaseMode = "In" | "Out" | "InOut";
type EaseFamily = "Sine" | "Quad" | "Cubic" | "Quart" | "Quint" | "Expo" | "Circ" | "Back" | "Bounce" | "Elastic";

export type EaseName = "Linear" | `${EaseFamily}${EaseMode}`;

export type Ease<N = Value> =
  | EaseName
  | { type: EaseName; period?: N; overshoot?: N }
  | { type: EaseMode; rate: N }
  | { type: "CubicBezier"; points: [x1: N, y1: N, x2: N, y2: N] };

/** Text, or a parameter that holds it. */
type Name<N> = string | (N extends ParamValue ? { param: string } : never);

export type AnimationFrame<N = Value> = Name<N> | { frame: Name<N>; units?: N };

type Timed<N, Fields = unknown> = { duration: N } & Fields;
type Axes<N> = Timed<N, { x?: N; y?: N }>;
type Jump<N> = Timed<N, { x: N; y: N; height: N; jumps: N }>;
type Bezier<N> = Timed<N, { c1: Point<N>; c2: Point<N>; x: N; y: N }>;
type Spline<N> = Timed<N, { points: Point<N>[] }>;
type Turn<N> = Timed<N, { angle: N }>;
type Colour<N> = Timed<N, { r: N; g: N; b: N }>;

/** The fields of each action type. `N` is `number` once parameters and randomness are resolved. */
export interface ActionFields<N = Value> {
  Sequence: { children: Action[] };
  Spawn: { children: Action[] };
  Repeat: { times: N; child: Action };
  RepeatForever: { child: Action };
  ReverseTime: { child: Action };
  Speed: { speed: N; child: Action };
  Targeted: { target: string; child: Action };
  Stagger: {
    over?: "children" | "letters" | "words" | "lines";
    each: N;
    from?: "first" | "last" | "center";
    count?: N;
    child: Action;
  };
  If: { if: Omit<Condition, "value"> & { value: N | string }; child: Action; else?: Action };
  Clip: { clip: string; params?: Record<string, N | string>; targets?: Record<string, string> };
  DelayTime: Timed<N>;
  MoveBy: Axes<N>;
  MoveTo: Axes<N>;
  MoveFrom: Axes<N>;
  JumpBy: Jump<N>;
  JumpTo: Jump<N>;
  BezierBy: Bezier<N>;
  BezierTo: Bezier<N>;
  CatmullRomBy: Spline<N>;
  CatmullRomTo: Spline<N>;
  CardinalSplineBy: Spline<N> & { tension: N };
  CardinalSplineTo: Spline<N> & { tension: N };
  Place: { x: N; y: N };
  Shake: Timed<N, { x?: N; y?: N; angle?: N; frequency?: N }>;
  Follow: { target: string; bounds?: [x: N, y: N, width: N, height: N] };
  RotateBy: Turn<N>;
  RotateTo: Turn<N>;
  RotateFrom: Turn<N>;
  ScaleBy: Axes<N>;
  ScaleTo: Axes<N>;
  ScaleFrom: Axes<N>;
  SkewBy: Axes<N>;
  SkewTo: Axes<N>;
  FadeTo: Timed<N, { opacity: N }>;
  FadeFrom: Timed<N, { opacity: N }>;
  FadeIn: Timed<N>;
  FadeOut: Timed<N>;
  TintTo: Colour<N>;
  TintBy: Colour<N>;
  TintFrom: Colour<N>;
  FlashTo: Timed<N, { amount: N }>;
  SaturateTo: Timed<N, { amount: N }>;
  Animate: { frames: AnimationFrame<N>[]; frameDuration: N; loops?: N; restoreOriginalFrame?: boolean };
  SetText: { text: Name<N> };
  Blink: Timed<N, { times: N }>;
  Show: unknown;
  Hide: unknown;
  ToggleVisibility: unknown;
  FlipX: { flip: boolean };
  FlipY: { flip: boolean };
  SetOrder: { order: N };
  RemoveSelf: unknown;
  Emit: { template: string; count?: N; each?: N; space?: "world" | "node"; child: Action };
  Launch: Timed<N, { angle: N; speed: N; gravity?: N; drag?: N }>;
  Tween: Timed<N, { property: string; from?: N; to: N }>;
  CallFunc: { event: string; data?: Json };
  Sound: { asset: string; volume?: N };
}

export type ActionType = keyof ActionFields;

/** What every action may have. */
export interface ActionOptions<N = Value> {
  name?: string;
  /** Keeps its length and does nothing. */
  disabled?: boolean;
  ease?: Ease<N>;
}

/** A node of the action graph: `Action` is any, `Action<"MoveBy">` is one type. */
export type Action<Type extends ActionType = ActionType, N = Value> = {
  [T in Type]: { type: T } & ActionOptions<N> & ActionFields<N>[T];
}[Type];
