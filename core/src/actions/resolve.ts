import { hash, hashText, linkedDraw } from "../math/random.js";
import type { Action, BuiltinValue, ParamValue, RandomValue } from "../model/action.js";
import type { Fields } from "../model/actor.js";
import { hasOwn } from "../model/builtins.js";
import { type Condition, holds } from "../model/condition.js";
import { fail, isNested, type Key, quote } from "../model/fault.js";
import { LIMITS } from "../model/limits.js";
import { isIn, type Version } from "../model/project.js";
import { isScreenEdge } from "../model/screen.js";
import { unknownName } from "../model/suggest.js";
import { BUILTINS } from "./builtin-values.js";
import type { ValueScope } from "./definition.js";
import { easeFields, type Field, field, number, numberFault, optional } from "./fields.js";

export const HOLDS_NO_NUMBERS = ["actions", "action", "json", "targets"];

/** A frame that is held for longer. */
export const FRAME_FIELDS = { frame: field("label"), units: optional(number(1, { min: 0 })) };
/** One of a Clip's `params`, which may be a number or text. */
const ARGUMENT = field("json");
const NUMBER = number();

const numbered = ({ world, draws }: ValueScope, ordinal: number): number =>
  draws.copy ? draws.copy.draw(ordinal) : hash(hash(hash(world.seed, hashText(draws.target)), draws.nth + 1), ordinal);

/** The next 32 random bits of the track, or of the copy. */
export const draw = (scope: ValueScope): number => numbered(scope, scope.draws.count++);

/** The bits that all ranges with this link have: in one copy, else in one item of a Stagger, else in the track. */
function drawLinked(scope: ValueScope, link: string): number {
  const bits = numbered(scope, linkedDraw(link));
  return scope.draws.copy || scope.item.key === undefined ? bits : hash(bits, scope.item.key);
}

function isFlat(owner: Fields): boolean {
  for (const key in owner)
    if (key !== "type" && key !== "children" && key !== "child" && isNested(owner[key])) return false;
  return true;
}

/** `owner` with every parameter, random range and built-in value in `fields` replaced by its value. */
export function resolveFields<Owner extends object>(
  owner: Owner,
  fields: Record<string, Field>,
  scope: ValueScope,
): Owner {
  let result = owner as Fields;
  if (isFlat(result)) return owner;
  // In the order of `fields`, so that the order of keys in a file does not change which number gets which draw.
  for (const key in fields) {
    const field = fields[key]!;
    if (!isNested(result[key]) || HOLDS_NO_NUMBERS.includes(field.kind) || !isIn(scope.version, field)) continue;
    result = { ...result, [key]: resolve(owner, key, field, scope) };
  }
  return result as Owner;
}

/** `owner` without those of its unknown fields whose names a later version took. */
export function withoutNewer<Owner extends object>(
  owner: Owner,
  fields: Record<string, Field>,
  version: Version,
): Owner {
  let result = owner;
  for (const key in fields) if (!isIn(version, fields[key]!) && key in owner) result = { ...result, [key]: undefined };
  return result;
}

export function resolveEase({ ease }: Action, scope: ValueScope): Action<"Show", number>["ease"] {
  if (!isNested(ease)) return ease;
  const fields = easeFields(ease.type);
  return resolveFields(withoutNewer(ease, fields, scope.version), fields, scope) as never;
}

/** The parameter that `use` names. Without a `type`, it may hold either. */
function paramOf(use: { param: string }, { params }: ValueScope, type: string | undefined): number | string {
  const { param } = use;
  if (!hasOwn(params, param)) fail(unknownName("parameter", param, Object.keys(params)), use, "param");
  if (type && typeof params[param] !== type) fail(`${quote(param)} must hold a ${type} here`, use, "param");
  return params[param]!;
}

function resolveCondition(written: Action<"If">["if"], scope: ValueScope): Condition {
  const condition = { ...written, value: resolve(written, "value", NUMBER, scope) } as Condition;
  paramOf(written, scope, typeof condition.value);
  // Plays that take the same branch share a compiled clip, whatever values led them there.
  scope.world.used = [holds(condition, scope.params)];
  return condition;
}

function resolve(owner: object, key: Key, field: Field, scope: ValueScope): unknown {
  const value = (owner as Fields)[key];
  const { kind } = field;
  if (!isNested(value)) return value;
  if (Array.isArray(value)) {
    weigh(value, scope);
    return value.map((_, index) => resolve(value, index, field.items?.[index] ?? field, scope));
  }
  if (kind === "params") {
    return Object.fromEntries(
      Object.keys(value)
        .sort()
        .map((name) => [name, resolve(value, name, ARGUMENT, scope)]),
    );
  }
  if (kind === "condition") return resolveCondition(value as Condition, scope);
  const { times = 1, plus = 0 } = value as ParamValue;
  let result: number;
  if ("param" in value) {
    const type = kind === "frames" || kind === "label" ? "string" : "number";
    const given = paramOf(value as ParamValue, scope, field === ARGUMENT ? undefined : type);
    scope.world.used.push(given);
    if (typeof given === "string") return given;
    result = given * times + plus;
  } else if (kind === "frames") return resolveFields(value, FRAME_FIELDS, scope);
  else if ("random" in value) {
    const { random, link } = value as RandomValue;
    const bits = link && scope.version > 1 ? drawLinked(scope, link) : draw(scope);
    result = random[0] + ((random[1] - random[0]) * bits) / 2 ** 32;
    scope.world.used.push(result);
  } else result = BUILTINS.get((value as BuiltinValue).builtin)!(scope) * times + plus;
  result = scope.draws.copy?.resolved?.(owner, key, field, result, scope) ?? result;
  if (field.whole) result = Math.round(result);
  const fault = numberFault(field, result);
  if (!fault) return result;
  // A file that loads must not fail on one shape of phone.
  if (!scope.world.isSkipped && !(scope.world.layout.screen && isScreenEdge(value))) fail(fault, owner, key);
  const { min = -LIMITS.magnitude, max = LIMITS.magnitude } = field;
  return field.positive ? 1 : Math.max(min, Math.min(result, max));
}

/** Counts a list that a Clip or a Stagger copies toward the limit on expansion. */
export function weigh(list: unknown[], { world, within }: ValueScope): void {
  if (within.length) world.expanded += list.length >> 1;
}
