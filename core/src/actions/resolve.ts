import type { Action, ParamValue, RandomValue } from "../model/action.js";
import type { Fields } from "../model/actor.js";
import { fail, isNested, quote } from "../model/fault.js";
import { unknownName } from "../model/suggest.js";
import type { Scope } from "./definition.js";
import { easeFields, type Field, number, numberFault, optional } from "./fields.js";

const HOLDS_NO_NUMBERS = ["actions", "action", "json", "targets"];

function isFlat(owner: Fields): boolean {
  for (const key in owner) if (isNested(owner[key]) && key !== "children") return false;
  return true;
}

/** `owner` with every parameter and random range in `fields` replaced by its value. */
export function resolveFields<Owner extends object>(owner: Owner, fields: Record<string, Field>, scope: Scope): Owner {
  let result = owner as Fields;
  if (isFlat(result)) return owner;
  // In the order of `fields`, so that the order of keys in a file does not change which number gets which draw.
  for (const key in fields) {
    const written = result[key];
    const field = fields[key]!;
    if (!isNested(written) || HOLDS_NO_NUMBERS.includes(field.kind)) continue;
    let value: unknown;
    if (field.kind === "params") {
      value = Object.fromEntries(Object.entries(written).map(([name, each]) => [name, resolve(each, scope)]));
    } else value = resolve(written, scope, field.kind === "frames" ? "string" : "number");
    if (typeof value === "number") {
      value = field.whole ? Math.round(value) : value;
      const fault = numberFault(field, value as number);
      if (fault) fail(fault, owner, key);
    }
    result = { ...result, [key]: value };
  }
  return result as Owner;
}

export function resolveEase({ ease }: Action, scope: Scope): Action<"Show", number>["ease"] {
  return (typeof ease === "object" ? resolveFields(ease, easeFields(ease.type), scope) : ease) as never;
}

function resolve(value: unknown, scope: Scope, type?: "number" | "string"): unknown {
  if (!isNested(value)) return value;
  if (Array.isArray(value)) return value.map((each) => resolve(each, scope, type));
  if ("param" in value) {
    const { param, times = 1, plus = 0 } = value as ParamValue;
    const { params } = scope;
    if (!Object.hasOwn(params, param)) fail(unknownName("parameter", param, Object.keys(params)), value, "param");
    const given = params[param];
    if (type && typeof given !== type) fail(`${quote(param)} must hold a ${type} here`, value, "param");
    return typeof given === "number" ? given * times + plus : given;
  }
  if ("random" in value) {
    const [low, high] = (value as RandomValue).random;
    return low + ((high - low) * scope.draw()) / 2 ** 32;
  }
  const held = resolveFields(value as Fields, FRAME_FIELDS, scope);
  return { ...held, frame: resolve(held.frame, scope, "string") };
}

export const FRAME_FIELDS: Record<string, Field> = { units: optional(number(1, { min: 0 })) };
