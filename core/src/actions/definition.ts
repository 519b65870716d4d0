import type { EaseCurve } from "../math/ease.js";
import type { Action, ActionFields, ActionType, Json } from "../model/action.js";
import type { Actor, Cast } from "../model/actor.js";
import type { Layout } from "../model/layout.js";
import type { Clip, Params, Project, Stage, Track, Version } from "../model/project.js";
import type { Property, PropertyName, Strings } from "../model/properties.js";
import type { Field } from "./fields.js";
import type { Motion } from "./motion.js";

/** What a CallFunc or a Sound tells the game. */
export interface Signal {
  event: string;
  data?: Json | undefined;
}

/** An action with its numbers resolved and its times worked out, in seconds after every Speed. */
export interface Plan {
  action: Action;
  /** The action with numbers in place of its parameters and random ranges. */
  resolved: Action;
  actor: Actor;
  /** From the start of its parent's lap. Infinity if it never starts. */
  start: number;
  length: number;
  ease: EaseCurve | undefined;
  /** A container's children. */
  parts: Plan[] | undefined;
  /** What does not play: the branch that an If does not take, or the children past a Stagger's `count`. */
  skipped: Plan[] | undefined;
  /** The parts run one after another, rather than together. */
  series: boolean;
  /** The length of one lap of the parts. */
  period: number;
  laps: number;
  reversed: boolean;
  motions: Motion[];
  /** An index into the clip's signals, or −1. */
  signal: number;
}

/** A track's random numbers. They depend on its node, so that editing one node's tracks does not roll the others. */
export interface Draws {
  target: string;
  /** How many of the clip's earlier tracks are on that node. */
  nth: number;
  /** How many it has drawn so far. */
  count: number;
}

/** One run of a Stagger's child: its node's place among the children, and how many of them take part. */
export interface StaggerItem {
  index: number;
  count: number;
}

/** A plan that reads parameters or draws random numbers, with what it takes to work it out for another play. */
export interface Variable {
  plan: Plan;
  /** As they stood before it. */
  draws: Draws;
  speed: number;
  item: StaggerItem;
  version: Version;
  /** The Clip action whose parameters it reads. */
  clip: Variable | undefined;
  /** What another play must agree on to share the compiled clip. */
  structure: unknown[];
}

/** What resolving the numbers of a clip's actions reads, and adds to. */
export interface Values {
  /** The hash of the play's seed. */
  seed: number;
  /** That of the project's clips. */
  version: Version;
  strings: Strings;
  signals: Signal[];
  /** The parameters and random numbers that the current action has used. */
  used: unknown[];
  /** How many actions Clip and Stagger have added. */
  expanded: number;
  /** These actions do not play, so a number that breaks its field's rules gives way to one that keeps them. */
  isSkipped: boolean;
  layout: Layout;
  /** Some number so far has come from a pin or an edge of the screen. */
  usesScreen: boolean;
}

/** What is the same for every action of a clip. */
export interface World extends Values {
  cast: Cast;
  project: Project;
  /** Those of the clip that the game plays. */
  params: Params;
  tracks: readonly Track[];
  /** The SetTexts and Tweens of the track so far, which decide the parts of a text. */
  written: Plan[];
  stage: Stage;
  clips: ReadonlyMap<string, Clip>;
  variables: Variable[];
  depth: number;
  /** The nodes whose tracks act on others. */
  reaching: Set<Actor>;
  /** Some node's tracks have to do with another node. */
  isLinked: boolean;
  /** How many endless actions have been skipped. */
  endlessSkipped: number;
}

/** What an action's own numbers depend on. */
export interface ValueScope {
  world: Values;
  draws: Draws;
  speed: number;
  params: Params;
  /** Of the innermost Stagger. */
  item: StaggerItem;
  /** That of the file which the action is from. */
  version: Version;
  /** The Clip and Stagger actions being expanded, outermost first. */
  within: readonly Action[];
}

/** What an action inherits from those around it. */
export interface Scope extends ValueScope {
  world: World;
  /** The track's node. */
  owner: Actor;
  actor: Actor;
  /** Those of the innermost clip. */
  tracks: readonly Track[];
  /** The innermost Clip action. */
  clip: Variable | undefined;
  /** The actor that a node id means here, which a Clip's `targets` can change. */
  find(id: string): Actor;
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
  /** The version that added it. An older file that has it is refused. */
  since?: Version;
  /**
   * What it does to one property that it drives, if that is not the straight line that its mode says.
   * `amount` is the value of the property's field.
   */
  motion?(property: Property, amount: number, action: Resolved<Type>, scope: ValueScope): Motion | undefined;
  /** Its length, if that is not `duration`. */
  length?(action: Resolved<Type>): number;
  signal?(action: Resolved<Type>): Signal;
  /** Fills in a plan that has parts, or has to do with other nodes. */
  shape?(plan: Plan, action: Resolved<Type>, scope: Scope): void;
}

export type Definitions<Type extends ActionType> = { [T in Type]: Definition<T> };
