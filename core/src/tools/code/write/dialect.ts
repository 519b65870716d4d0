import type { Json } from "../../../model/action.js";
import type { Language } from "../kept.js";
import type { Code } from "./layout.js";

/** What the game passes in to hear from a clip. */
export type Listener = "onEvent" | "onSound" | "onTween";

/** Functions that a file brings along for what the engine lacks, in the namespace `actionline`. */
export type Helper = "between" | "shake" | "cubicBezier" | "setText" | "setFrame" | "tween";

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
export interface Dialect {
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
  declare(name: string, value: Code, isNumber?: boolean): Code;
  closure(body: Code[], isShort: boolean): Code;
  define(signature: Signature, body: Code[]): Code[];
  file(helpers: string[], functions: Code[], names: string[]): Code[];
  helpers: Partial<Record<Helper, string>>;
}
