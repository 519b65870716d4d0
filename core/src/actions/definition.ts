import type { Curve } from "../math/sample.js";
import type { Action, ActionFields, ActionType, Json } from "../model/action.js";
import type { Actor, Cast, FrameNames } from "../model/actor.js";
import type { Clip, Params, Stage } from "../model/project.js";
import type { PropertyName } from "../model/properties.js";
import type { Field } from "./fields.js";
import type { Motions } from "./motion.js";

/** What a CallFunc or a Sound tells the game. */
export interface Signal {
  event: string;
  data?: Json | undefined;
}

/** An action with its numbers resolved and its times worked out, in seconds after every Speed. */
export interface Plan {
  action: Action;
  actor: Actor;
  /** From the start of its parent's lap. Infinity if it never starts. */
  start: number;
  length: number;
  ease: Curve | undefined;
  /** A container's children. */
  parts: Plan[] | undefined;
  /** The parts run one after another, rather than together. */
  series: boolean;
  /** The length of one lap of the parts. */
  period: number;
  laps: number;
  reversed: boolean;
  motions: Motions | undefined;
  signal: Signal | undefined;
}

/** What is the same for every action of a clip. */
export interface World {
  cast: Cast;
  frames: FrameNames;
  stage: Stage;
  clips: ReadonlyMap<string, Clip>;
  seed: number;
  /** How many actions Clip and Stagger have added. */
  expanded: number;
  /** The actors that have to do with another's tracks, or whose own tracks have to do with another. */
  linked: Set<Actor>;
}

/** What an action inherits from those around it. */
export interface Scope {
  world: World;
  /** The track's node. */
  owner: Actor;
  actor: Actor;
  /** The next 32 random bits of the track. */
  draw(): number;
  speed: number;
  params: Params;
  /** The actor that a node id means here, which a Clip's `targets` can change. */
  find(id: string): Actor;
  /** The Clip and Stagger actions being expanded, outermost first. */
  within: readonly Action[];
  plan(action: Action, scope: Scope): Plan;
}

export type Resolved<Type extends ActionType> = Action<Type, number>;

/** Whether an action's numbers are a change, a goal, or where it comes from. */
export type Mode = "by" | "to" | "from";

/** What tools may know of an action type. They read these, and never the spelling of its name. */
export interface Traits {
  /**
   * The properties that it drives, each with the field that holds its number, or "" where no one field does.
   * A Tween has none here: its `property` field names the one that it drives.
   */
  drives?: { [Name in PropertyName]?: string };
  mode?: Mode;
  /** It has no length, whatever its fields. */
  instant?: boolean;
  /** How its values go from start to end, where that is not a straight line. */
  curve?: "jump" | "bezier" | "spline" | "shake" | "follow" | "frames" | "blink";
}

/** One action type: its fields, and what it does. */
export interface Definition<Type extends ActionType = ActionType> extends Traits {
  fields: Record<keyof ActionFields[Type], Field>;
  /** A leaf's effect over its `duration`, or at once if it has none. */
  motions?(action: Resolved<Type>, scope: Scope): Motions;
  /** Fills in whatever else the plan needs: parts, a signal, a length that is not `duration`. */
  shape?(plan: Plan, action: Resolved<Type>, scope: Scope): void;
}

export type Definitions<Type extends ActionType> = { [T in Type]: Definition<T> };
