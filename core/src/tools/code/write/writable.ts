import type { ActionType } from "../../../model/action.js";
import type { Step } from "./step.js";

/** What the engines do with an action, beyond what its definition says. */
interface Quirks {
  /** Two of these that move one node at once add up, as they do in the editor. */
  stacks?: boolean;
  /** Its code names its node, or has no use for one, so it needs no TargetedAction. */
  needsNoTarget?: boolean;
  /** cocos2d has this very instant, so it needs no callback that calls a setter. */
  isEngineInstant?: boolean;
  /** An instant that does harm if the engine updates it twice. */
  mustActOnce?: boolean;
  /** The engine plays it only when it is passed straight to `runAction`. */
  mustBeOutermost?: boolean;
  /** In cocos2d-js `.easing()` does nothing to it, or replaces an ease that it has. */
  rejectsEasing?: boolean;
}

/** Every type that can be written. A new type is refused until it is listed here, and lowered or printed. */
const WRITABLE: Partial<Record<Step["type"], Quirks>> = {
  Sequence: {},
  Spawn: {},
  Repeat: {},
  RepeatForever: { mustBeOutermost: true },
  ReverseTime: {},
  Speed: { mustBeOutermost: true },
  Targeted: {},
  Stagger: {},
  If: {},
  Clip: {},
  DelayTime: { needsNoTarget: true },
  MoveBy: { stacks: true },
  MoveTo: { stacks: true },
  MoveFrom: {},
  JumpBy: { stacks: true },
  JumpTo: { stacks: true },
  BezierBy: { stacks: true },
  BezierTo: { stacks: true },
  CatmullRomBy: {},
  CatmullRomTo: {},
  CardinalSplineBy: {},
  CardinalSplineTo: {},
  Place: { isEngineInstant: true },
  Shake: { stacks: true, rejectsEasing: true },
  Follow: {},
  RotateBy: {},
  RotateTo: {},
  RotateFrom: {},
  ScaleBy: {},
  ScaleTo: {},
  ScaleFrom: {},
  SkewBy: {},
  SkewTo: {},
  FadeTo: {},
  FadeFrom: {},
  FadeIn: {},
  FadeOut: {},
  TintTo: {},
  TintBy: {},
  TintFrom: {},
  Animate: {},
  SetText: {},
  Blink: {},
  Show: { isEngineInstant: true },
  Hide: { isEngineInstant: true },
  ToggleVisibility: { mustActOnce: true },
  FlipX: { isEngineInstant: true },
  FlipY: { isEngineInstant: true },
  SetOrder: {},
  RemoveSelf: { mustActOnce: true },
  Tween: { rejectsEasing: true },
  CallFunc: { mustActOnce: true },
  Sound: { needsNoTarget: true },
  Kept: { rejectsEasing: true },
  Set: { needsNoTarget: true },
  Start: { needsNoTarget: true },
};

export const isWritable = (type: ActionType): boolean => Object.hasOwn(WRITABLE, type);

export const NOT_WRITABLE = "there is no engine code for this type of block";

const USE_RUNTIME = "export the clip and play it with a runtime: Pixi, Phaser, Cocos Creator or C++";

/** Why a type that is not writable is refused. */
export const whyNotWritable = (type: ActionType): string =>
  type === "Emit"
    ? `the engine's actions cannot make copies of a node, so ${USE_RUNTIME}`
    : type === "Launch"
      ? `the engine has no action with gravity and drag. Use JumpBy or BezierBy, or ${USE_RUNTIME}`
      : NOT_WRITABLE;

export const quirksOf = ({ type }: Step): Quirks => WRITABLE[type] ?? {};
