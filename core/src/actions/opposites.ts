import type { Action, ActionType, Point } from "../model/action.js";
import { lastOf } from "../model/builtins.js";

// Apart from the definitions, so that a game that never calls reverse() does not ship this.

export interface Opposites {
  reverse(action: Action): Action;
  /** Delays the shorter actions so that all end at the same time. */
  endTogether(actions: Action[]): Action[];
  negate(value: unknown): unknown;
  subtract(a: unknown, b: unknown): unknown;
  invert(value: unknown): unknown;
}

/** The fields that differ in the opposite action, or the child that replaces it. Undefined if it has none. */
type Opposite<Type extends ActionType> = (action: Action<Type>, tools: Opposites) => object | undefined;

const itself = (): object => ({});
const reverseChild = ({ child }: { child: Action }, { reverse }: Opposites): object => ({ child: reverse(child) });
const backwards = ({ points }: { points: Point[] }): object => ({ points: [...points].reverse() });

const negated = ({ x, y }: { x?: unknown; y?: unknown }, { negate }: Opposites): object => ({
  x: negate(x),
  y: negate(y),
});

function backwardsFromEnd({ points }: { points: Point[] }, { subtract }: Opposites): object {
  const [endX, endY] = lastOf(points)!;
  return { points: points.map(([x, y]) => [subtract(x, endX), subtract(y, endY)]).reverse() };
}

/** A type that is not listed has no opposite. */
export const OPPOSITES: { [Type in ActionType]?: Opposite<Type> } = {
  Sequence: ({ children }, { reverse }) => ({ children: children.map(reverse).reverse() }),
  Spawn: ({ children }, { reverse, endTogether }) => ({ children: endTogether(children.map(reverse)) }),
  Repeat: reverseChild,
  RepeatForever: reverseChild,
  ReverseTime: ({ child }) => child,
  Speed: reverseChild,
  Targeted: reverseChild,
  Stagger: ({ from, child }, { reverse }) =>
    from === "center" ? undefined : { from: from === "last" ? "first" : "last", child: reverse(child) },
  If: (action, { reverse }) => ({ child: reverse(action.child), else: action.else && reverse(action.else) }),
  DelayTime: itself,
  MoveBy: negated,
  JumpBy: negated,
  BezierBy: ({ c1, c2, x, y }, tools) => ({
    c1: [tools.subtract(c2[0], x), tools.subtract(c2[1], y)],
    c2: [tools.subtract(c1[0], x), tools.subtract(c1[1], y)],
    ...negated({ x, y }, tools),
  }),
  CatmullRomBy: backwardsFromEnd,
  CatmullRomTo: backwards,
  CardinalSplineBy: backwardsFromEnd,
  CardinalSplineTo: backwards,
  Place: itself,
  Shake: itself,
  Follow: itself,
  RotateBy: ({ angle }, { negate }) => ({ angle: negate(angle) }),
  ScaleBy: ({ x, y }, { invert }) => ({ x: invert(x), y: invert(y) }),
  SkewBy: negated,
  FadeIn: () => ({ type: "FadeOut" }),
  FadeOut: () => ({ type: "FadeIn" }),
  TintBy: ({ r, g, b }, { negate }) => ({ r: negate(r), g: negate(g), b: negate(b) }),
  Animate: ({ frames }) => ({ frames: [...frames].reverse() }),
  Blink: itself,
  Show: () => ({ type: "Hide" }),
  Hide: () => ({ type: "Show" }),
  ToggleVisibility: itself,
  FlipX: ({ flip }) => ({ flip: !flip }),
  FlipY: ({ flip }) => ({ flip: !flip }),
  SetOrder: itself,
  RemoveSelf: itself,
  CallFunc: itself,
  Sound: itself,
  Tween: ({ from, to }) => (from === undefined ? undefined : { from: to, to: from }),
};
