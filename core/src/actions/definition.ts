import type { EaseCurve } from "../math/ease.js";
import type { CopySeed, Formulas } from "../math/formulas.js";
import type { Action, ActionFields, ActionType, Json } from "../model/action.js";
import type { Actor, Cast } from "../model/actor.js";
import type { Key } from "../model/fault.js";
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
  /** An Emit's. Its one part is its first copy, for tools to show. */
  emission: Emission | undefined;
  isInCopy: boolean;
}

/** An Emit's child, planned for one copy. */
export interface CopyPlan {
  plan: Plan;
  world: World;
  /** They turn a typical copy into any other. Those of a copy that was planned by itself are all fixed. */
  formulas: Formulas;
  cells: Map<Plan, PlanCells>;
  /** The cell of the age at which a RemoveSelf ends it. */
  removal: number;
}

/** The cells of an Emit's formulas that hold the times of one action of its child. */
export interface PlanCells {
  parent: Plan | undefined;
  start: number;
  /** How long after its start it removes the copy. */
  removal: number;
  length: number;
  period: number;
  laps: number;
  /** The number of the copy's draw that follows the action's own, and the speed around it in the sample. */
  nextDraw: number;
  speed: number;
  /** The cell of one of its fields, or of a number deeper inside it, which is `value` in the sample. */
  field(key: string, fallback?: number): number;
  numberAt(owner: unknown, key: Key, value: number): number;
}

/** What an Emit makes. */
export interface Emission {
  template: Actor;
  /** The template and all inside it, in the file's order, and the numbers of the game's own that a copy drives. */
  actors: Map<string, Actor>;
  customs: Set<string>;
  isWorld: boolean;
  /** Infinity for a stream. */
  count: number;
  /** In seconds, after every Speed. */
  each: number;
  /** The draw from which those of its copies come. */
  key: number;
  /** The most that it has alive, as `LIMITS.copies` counts them. */
  living: number;
  /** That of the copy which the Emit is in, or 0. */
  salt: number;
  /** Each property that a copy drives on one of its actors. */
  channels: Set<string>;
  /** How many times its actions drive one of those. */
  motions: number;
  /** Its child holds a CallFunc or a Sound; and an Emit. */
  signals: boolean;
  nests: boolean;
  /** How long the copies of those inside can outlive a copy. */
  lingers: number;
  /** A typical copy. */
  sample: CopyPlan;
  /** Its copies differ only in numbers. Otherwise each must be planned by itself. */
  isRegular: boolean;
  planCopy(seed: CopySeed, count: number): CopyPlan;
}

/** The random numbers of one copy of an Emit. While its sample is planned, it also sees each number and action. */
export interface CopyDraws {
  salt: number;
  draw(ordinal: number): number;
  resolved?(owner: object, key: Key, field: Field, value: number, scope: ValueScope): number;
  planned?(plan: Plan, scope: Scope): void;
}

/** A track's random numbers. They depend on its node, so that editing one node's tracks does not roll the others. */
export interface Draws {
  target: string;
  /** How many of the clip's earlier tracks are on that node. */
  nth: number;
  /** How many it has drawn so far. */
  count: number;
  /** Inside an Emit, the draws are the copy's. */
  copy?: CopyDraws;
}

/** One run of a Stagger's child: its node's place among the children, and how many of them take part. */
export interface StaggerItem {
  index: number;
  count: number;
  /** It stands for its index and those of the Staggers around it, for linked ranges. */
  key?: number;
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
  /** Inside an Emit: a node that lies where the copy does, for the screen's edges. */
  standIn?: { template: Actor; actor: Actor };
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
  curve?: "jump" | "bezier" | "spline" | "shake" | "follow" | "frames" | "blink" | "launch";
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
