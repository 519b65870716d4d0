import { easeFields, type Field, numberFault } from "../actions/fields.js";
import { DEFINITIONS } from "../actions/registry.js";
import { FRAME_FIELDS } from "../actions/resolve.js";
import { NAMED_EASES } from "../math/ease.js";
import type { ActionType } from "../model/action.js";
import type { Fields } from "../model/actor.js";
import { Fault, quote } from "../model/fault.js";
import { LIMITS } from "../model/limits.js";
import { nearest, unknownName } from "../model/suggest.js";

type Key = string | number;
type Names = ReadonlySet<string>;

const NUMBER: Field = { kind: "number" };
const SCALING: Record<string, Field> = {
  param: { kind: "text" },
  times: { ...NUMBER, optional: true },
  plus: { ...NUMBER, optional: true },
};
const COMMON: Record<string, Field> = {
  name: { kind: "text", optional: true },
  disabled: { kind: "boolean", optional: true },
};
const EASE_TYPES = new Set([...NAMED_EASES.keys(), "In", "Out", "InOut", "CubicBezier"]);

const isObject = (value: unknown): value is Fields => typeof value === "object" && !!value && !Array.isArray(value);

/** Checks values where they stand. Each method takes the value's owner and key, and throws a Fault. */
export class Checker {
  readonly names = { node: new Set<string>(), clip: new Set<string>(), asset: new Set<string>() };
  private parts = 0;
  private depth = 0;
  /** Inside an action, where a number may be a parameter or a random range. */
  private inAction = false;

  expect(owner: object, key: Key, holds: boolean, what: string, siblings?: object): void {
    if (holds) return;
    const value = (owner as Fields)[key];
    if (value !== undefined) throw new Fault(owner, key, `must be ${what}, but is ${quote(value)}`);
    const typed = nearest(
      `${key}`,
      Object.keys(owner).filter((name) => name !== key && !(siblings && name in siblings)),
    );
    throw new Fault(
      owner,
      key,
      `is missing${typed ? `; found ${quote(typed)}, did you mean "${key}"?` : `: it must be ${what}`}`,
    );
  }

  private count(owner: object, key: Key): void {
    if (++this.parts > LIMITS.parts) throw new Fault(owner, key, `the file is past the limit of ${LIMITS.parts} parts`);
  }

  object(owner: object, key: Key): Fields {
    const value = (owner as Fields)[key];
    this.expect(owner, key, isObject(value), "an object");
    this.count(owner, key);
    return value as Fields;
  }

  /** Checks that the value is a list, of `length` items if given, then calls `each` for every item. */
  list(owner: object, key: Key, each: (list: unknown[], index: number) => void, length?: number): void {
    const value = (owner as Fields)[key] as unknown[];
    const fits = Array.isArray(value) && (!length || value.length === length);
    this.expect(owner, key, fits, length ? `a list of ${length} numbers` : "a list");
    this.count(owner, key);
    for (let index = 0; index < value.length; index++) each(value, index);
  }

  /** Call with 1 on the way into something that nests, and with -1 on the way out. */
  nest(owner: object, levels: 1 | -1): void {
    this.depth += levels;
    if (this.depth > LIMITS.nesting) {
      throw new Fault(owner, undefined, `nested past the limit of ${LIMITS.nesting} levels`);
    }
  }

  name(owner: object, key: Key, what: string, known: Names | ReadonlyMap<string, unknown>): void {
    const value = (owner as Fields)[key] as string;
    this.expect(owner, key, typeof value === "string", `the name of a ${what}`);
    if (!known.has(value)) throw new Fault(owner, key, unknownName(what, value, known.keys()));
  }

  /** Checks the known fields, and that the others can be saved again. `handled` are the caller's to check. */
  fields(owner: Fields, fields: Record<string, Field>, ...handled: string[]): void {
    for (const key in fields) {
      const field = fields[key]!;
      if (owner[key] !== undefined) this.value(owner, key, field);
      else if (!field.optional) this.expect(owner, key, false, `set (${field.kind})`, fields);
    }
    for (const key in owner) {
      if (typeof owner[key] === "object" && !Object.hasOwn(fields, key) && !handled.includes(key))
        this.json(owner, key);
    }
  }

  json(owner: object, key: Key): void {
    const value = (owner as Fields)[key];
    if (typeof value !== "object" || !value) return;
    this.count(owner, key);
    this.nest(value, 1);
    for (const inner in value) this.json(value, inner);
    this.nest(value, -1);
  }

  number(owner: object, key: Key, field = NUMBER): void {
    const value = (owner as Fields)[key];
    if (this.inAction && isObject(value) && ("param" in value || "random" in value)) {
      this.inAction = false;
      if ("param" in value) this.fields(value, SCALING);
      else this.list(value, "random", (range, end) => this.number(range, end, { ...field, whole: false }), 2);
      this.inAction = true;
      return;
    }
    this.expect(owner, key, typeof value === "number", "a number");
    const fault = numberFault(field, value as number);
    if (fault) throw new Fault(owner, key, fault);
  }

  private readonly eachNumber = (list: unknown[], index: number): void => this.number(list, index);
  private readonly eachAction = (list: unknown[], index: number): void => this.action(list, index);

  private frame(owner: object, key: Key, mayHold: boolean): void {
    const value = (owner as Fields)[key];
    if (typeof value === "string") return;
    this.expect(owner, key, isObject(value) && (mayHold || "param" in value), "a frame's name");
    const entry = value as Fields;
    if ("param" in entry) this.number(owner, key);
    else {
      this.fields(entry, FRAME_FIELDS, "frame");
      this.frame(entry, "frame", false);
    }
  }

  value(owner: object, key: Key, field: Field): void {
    const { kind } = field;
    const value = (owner as Fields)[key];
    switch (kind) {
      case "number":
        return this.number(owner, key, field);
      case "action":
        return this.action(owner, key);
      case "actions":
        return this.list(owner, key, this.eachAction);
      case "boolean":
        return this.expect(owner, key, typeof value === "boolean", "true or false");
      case "text":
        return this.expect(owner, key, typeof value === "string", "text");
      case "color":
        return this.expect(
          owner,
          key,
          typeof value === "string" && /^#[\da-f]{6}$/i.test(value),
          'a colour such as "#ff8800"',
        );
      case "choice":
        return this.name(owner, key, `${key}`, new Set(field.choices));
      case "asset":
        // A game may keep its sounds itself, so the file need not list them.
        return this.expect(owner, key, typeof value === "string", "the name of an asset");
      case "node":
      case "clip":
        return this.name(owner, key, kind, this.names[kind]);
      case "point":
      case "box":
        return this.list(owner, key, this.eachNumber, kind === "box" ? 4 : 2);
      case "points":
        this.list(owner, key, (list, index) => this.list(list, index, this.eachNumber, 2));
        return this.expect(owner, key, (value as unknown[]).length > 0, "at least one point");
      case "frames":
        return this.list(owner, key, (list, index) => this.frame(list, index, true));
      case "json":
        return this.json(owner, key);
      case "params":
      case "targets": {
        const map = this.object(owner, key);
        for (const name in map) {
          if (kind === "params") {
            if (typeof map[name] !== "string") this.number(map, name);
          } else if (this.names.node.has(name)) this.name(map, name, "node", this.names.node);
          else throw new Fault(map, name, unknownName("node", name, this.names.node));
        }
      }
    }
  }

  action(owner: object, key: Key): void {
    const action = this.object(owner, key);
    const outer = this.inAction;
    this.inAction = true;
    this.nest(action, 1);
    this.name(action, "type", "action type", DEFINITIONS);
    const { fields } = DEFINITIONS.get(action.type as ActionType)!;
    this.fields(action, fields, "ease");
    for (const common in COMMON) if (action[common] !== undefined) this.value(action, common, COMMON[common]!);
    if (action.ease !== undefined) this.ease(action);
    if (fields.x?.optional && fields.x.fallback === undefined) {
      this.expect(action, "x", (action.x ?? action.y) !== undefined, "a number, unless y is given");
    }
    if (action.type === "Tween") {
      const free = !/^(visible|flip[XY]|frame|removed|children|)$/.test(action.property as string);
      this.expect(action, "property", free, "the name of a number");
    }
    const [, , width = 0, height = 0] = fields.bounds ? ((action.bounds ?? []) as number[]) : [];
    if (width < 0 || height < 0) throw new Fault(action, "bounds", "width and height cannot be negative");
    this.nest(action, -1);
    this.inAction = outer;
  }

  private ease(action: Fields): void {
    const { ease } = action;
    if (!isObject(ease)) {
      this.expect(
        action,
        "ease",
        !EASE_TYPES.has(ease as string) || NAMED_EASES.has(ease as string),
        "an object with its parameters",
      );
      return this.name(action, "ease", "ease", NAMED_EASES);
    }
    this.name(ease, "type", "ease", EASE_TYPES);
    this.fields(ease, easeFields(ease.type));
    if (ease.type !== "CubicBezier") return;
    for (const x of [0, 2]) this.number(ease.points as object, x, { ...NUMBER, min: 0, max: 1 });
  }
}
