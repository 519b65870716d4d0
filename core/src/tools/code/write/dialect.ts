import type { Json } from "../../../model/action.js";
import type { Condition } from "../../../model/condition.js";
import type { Language } from "../kept.js";
import { capitalised } from "../names.js";
import { familyOfProperty } from "./families.js";
import type { Code } from "./layout.js";

/** What the game passes in to hear from a clip, or in Creator to find its sprite frames. */
export type Listener = "onEvent" | "onSound" | "onTween" | "frameNamed";

export type NodeClass = "Node" | "Sprite" | "Label" | "ProgressTimer";

export interface Signature {
  name: string;
  nodes: [name: string, kind: NodeClass][];
  listeners: Listener[];
  params: [name: string, fallback: number | string][];
}

/** Statements that have to come before the expression being written. */
export interface Prelude {
  name(wanted: string): string;
  add(...lines: Code[]): void;
}

/** How one language spells things. */
export interface Syntax {
  language: Language;
  comment: string;
  /** What ends a statement. */
  end: string;
  /** Between an object and a method that is called on it. */
  arrow: string;
  /** Between `actionline` and a helper's name. */
  scope: string;
  number(value: number): string;
  text(value: string): string;
  data(value: Json): string;
  round(value: string): string;
  max(a: string, b: string): string;
  /** The expression that asks a node for a number of its pose. */
  getter(node: string, property: string, helper: (name: string) => string): string;
  declare(name: string, value: Code, isNumber?: boolean): Code;
  closure(body: Code[], isShort: boolean): Code;
  /** The comparisons that it spells in its own way. */
  signs: Partial<Record<Condition["is"], string>>;
  /** A chain of `if` and `else`. */
  branch(arms: [test: string, body: Code[]][], otherwise: Code[]): Code[];
  define(signature: Signature, body: Code[]): Code[];
  file(helpers: string[], functions: Code[], names: string[]): Code[];
  /** By name, the functions that a file brings along for what the engine lacks, in the namespace `actionline`. */
  helpers: Partial<Record<string, string>>;
}

/** How one language spells the actions of cocos2d. */
export interface Dialect extends Syntax {
  point(x: string, y: string): string;
  rect: string;
  colour: string;
  /** The function that makes an action of an engine class. */
  maker(className: string): string;
  /** The arguments of a Sequence or a Spawn. */
  members(parts: Code[]): Code[];
  curve(points: string[], isBezier: boolean, prelude: Prelude): Code;
  /** `units` is absent where every frame has one. */
  animation(frames: { name: string; units?: string }[], settings: string[], prelude: Prelude): Code;
}

export const branchWithBraces: Syntax["branch"] = (arms, otherwise) => [
  arms.map(([test, lines], index) => [`${index ? " else " : ""}if (${test}) {`, { lines }, "}"]),
  otherwise.length ? [" else {", { lines: otherwise }, "}"] : [],
];

const ACCESSORS: Record<string, string> = {
  x: "PositionX",
  y: "PositionY",
  flipX: "FlippedX",
  flipY: "FlippedY",
  frame: "SpriteFrame",
  text: "String",
  drawOrder: "LocalZOrder",
};

/** What follows `get` or `set` in the name of a node's method for a property. */
export const accessorOf = (property: string): string => ACCESSORS[property] ?? capitalised(property);

export const getterWith =
  (arrow: string): Syntax["getter"] =>
  (node, property) =>
    `${node}${arrow}get${familyOfProperty(property) === "Tint" ? `Color().${property}` : `${accessorOf(property)}()`}`;
