import type { Action, Ease } from "../../../model/action.js";
import { fixed, type Sum } from "../sum.js";
import type { Range, Syntax } from "./syntax.js";

/** A number that is known only when the game runs. It becomes a parameter of the clip. */
export interface Term {
  /** The expression, as the parameter is called. */
  label: string;
  /** Where it came from, which hints at a default. */
  origin: string;
  /** Its default, once it has one. */
  value?: number | undefined;
  /** Its default rests on a name or on nothing, and not on numbers of the code. */
  isAssumed?: boolean;
  /** Its key among the parameters, once a block uses it. */
  key?: string;
  /** Works a default out from those of other terms. */
  compute?: () => number;
  /** It is `actionline.between`, which is a random value and no parameter. */
  range?: [low: number, high: number];
}

export interface Numeric {
  kind: "number";
  sum: Sum<Term>;
  /** C++ would divide it as an integer. */
  isInteger?: boolean;
}

/** Something that the code gets from elsewhere: a node, a number or an action, by how it is used. */
export interface Unknown {
  kind: "unknown";
  label: string;
  /** The names that lead to it, such as `cc`, `MoveBy`, `create`. A call adds "()". */
  path: string[];
  source: Range;
  /** What it was called with, if it is the result of a call. */
  args?: Known[];
  /** Its source, where that had to be put together from several statements. */
  text?: string;
  /** A variable that holds it does not rename it, as it stands for a node that has a name. */
  isAlias?: boolean;
  /** It is a C++ variable of an integer type. */
  isInteger?: boolean;
  /** The default of an argument. */
  fallback?: Known | undefined;
  /** It is a variable that holds nothing yet. */
  isNull?: boolean;
  /** It is a node that has just been made, which no variable holds yet, with the pose that it has been given. */
  made?: { pose: Map<string, Known>; source: Range } | undefined;
}

/** One branch of a choice that only the game can make. */
export interface Way {
  readonly outer: Way | undefined;
  /** One object for all the branches of one `if` or `switch`. */
  readonly choice: object;
  /** It ended with a `return`, so nothing after the choice follows from it. */
  hasReturned: boolean;
}

/** One `runAction`, or one started tween. */
export interface Run {
  target: string;
  action: Action;
  source: Range;
  branch?: Way | undefined;
  /** The test that it runs under, if only the game can decide that. */
  condition?: string;
  /** The test that chooses between it and an earlier run on its node. */
  insteadOf?: string | undefined;
  /** The same function stops it again, before it has played. */
  isStopped?: boolean;
}

/** An action. It is changed in place, as `easing` and `repeat` change one in cocos2d-js. */
export interface BuiltAction {
  kind: "action";
  action: Action;
  source: Range;
  /** How many containers `repeat()` and the like have put around it. A later `easing()` goes inside them. */
  wrappers: number;
  isUsed: boolean;
  /** The track that it is, or "inside" once it is a part of another action. */
  place?: Run | "inside" | undefined;
  /** The variable that holds it. */
  label?: string;
}

/**
 * A node's values part-way through a tween, where they are known. Blocks depend on them:
 * Creator's `by` adds to a scale, so adding 1 to a scale of 2 is a ScaleBy of 1.5.
 */
export interface TweenState {
  node: string;
  values: Map<string, number>;
}

/** One call of a chain. Its block depends on what came before. */
export type Link = (state: TweenState) => Action;

/** A `tween()` of Cocos Creator. Each method changes it in place. */
export interface Chain {
  kind: "chain";
  target: string | undefined;
  /** It tweens this property's own value, as `tween(hero.scale)` does, and not the node. */
  property?: string | undefined;
  links: Link[];
  /** How many calls it is made of, with those of the tweens inside it. */
  weight: number;
  /** The places of the links that `id()` has numbered. */
  ids: Map<number | undefined, number>;
  speed?: Known | undefined;
  source: Range;
  isUsed: boolean;
  label?: string;
}

export interface Closure {
  kind: "function";
  syntax: Syntax<"function">;
  name: string | undefined;
  /** The variables that it can see. */
  scope: Scope;
  /** It is a variable of the function being read, so that copying back has to bring its source along. */
  isLocal: boolean;
}

export interface Table {
  kind: "record";
  fields: Map<string, Known>;
  /** For an Animation, a frame of one, or a sprite frame. */
  role?: "animation" | "frame";
  /** The variable that holds it. */
  label?: string;
}

export interface List {
  kind: "list";
  items: Known[];
  /** Its name, if the game decides what is in it. `items` are then one of the choices. */
  openAs?: string;
}

/** An expression's value, as far as it is known without running the code. */
export type Known =
  | Numeric
  | Unknown
  | BuiltAction
  | Closure
  | Table
  | Chain
  | { kind: "literal"; value: string | boolean | null }
  | List
  | { kind: "ease"; ease: Ease };

/** In a list, and characters in a text. */
export const MOST_ITEMS = 10_000;

export const NOTHING: Known = { kind: "literal", value: null };

export const numeric = (sum: Sum<Term> | number, isInteger = false): Numeric => ({
  kind: "number",
  sum: typeof sum === "number" ? fixed(sum) : sum,
  isInteger,
});

export const table = (fields: Record<string, Known | undefined>, role?: Table["role"]): Table => ({
  kind: "record",
  fields: new Map(Object.entries(fields).filter((entry): entry is [string, Known] => !!entry[1])),
  ...(role && { role }),
});

export const isNothing = (value: Known | undefined): boolean =>
  !value || (value.kind === "literal" ? value.value === null : value.kind === "unknown" && !!value.isNull);

export const constantOf = (value: Known | undefined): number | undefined =>
  value?.kind === "number" && !value.sum.terms.size ? value.sum.constant : undefined;

export const stringOf = (value: Known | undefined): string | undefined =>
  value?.kind === "literal" && typeof value.value === "string" ? value.value : undefined;

/** Undefined if it is not known. */
export function truthOf(value: Known | undefined): boolean | undefined {
  if (!value || value.kind === "unknown") return value?.isNull ? false : undefined;
  if (value.kind === "number") return constantOf(value) === undefined ? undefined : !!constantOf(value);
  return value.kind !== "literal" || !!value.value;
}

export const fieldOf = (value: Known | undefined, name: string): Known | undefined =>
  value?.kind === "record" ? value.fields.get(name) : undefined;

type Variables = Map<string, Known | undefined>;

/** The variables in scope. */
export class Scope {
  private readonly variables: Variables = new Map();

  /**
   * A function's scope has `changes`: what it has assigned to members and to outer variables. They stay there, since nobody
   * knows when it is called. A helper that is followed shares them with its caller.
   */
  private constructor(
    private readonly outer: Scope | undefined,
    private readonly isBody: boolean,
    private readonly changes?: Variables,
  ) {}

  static ofFunction(outer?: Scope): Scope {
    return new Scope(outer, true, new Map());
  }

  block(): Scope {
    return new Scope(this, false);
  }

  /** For a call, from this scope, of a function that was defined in `home`. */
  calling(home: Scope): Scope {
    const { changes } = this.root();
    return new Scope(home, true, home.root().changes === changes ? undefined : changes);
  }

  private root(): Scope {
    return this.changes ? this : this.outer!.root();
  }

  get(name: string): Known | undefined {
    return this.variables.get(name) ?? this.changes?.get(name) ?? this.outer?.get(name);
  }

  /** The innermost function has neither declared nor assigned the variable. */
  isOutside(name: string): boolean {
    return !this.variables.has(name) && (this.changes ? !this.changes.has(name) : this.outer!.isOutside(name));
  }

  /** The innermost function has declared it. */
  isLocal(name: string): boolean {
    return this.variables.has(name) || (!this.isBody && this.outer!.isLocal(name));
  }

  declare(name: string, value: Known | undefined): void {
    this.variables.set(name, value);
  }

  /** JavaScript's `var` belongs to the whole function. */
  hoist(name: string): void {
    if (!this.isBody) this.outer!.hoist(name);
    else if (!this.variables.has(name)) this.declare(name, undefined);
  }

  assign(name: string, value: Known | undefined): void {
    if (this.variables.has(name)) this.declare(name, value);
    else if (this.changes) this.changes.set(name, value);
    else this.outer!.assign(name, value);
  }
}
