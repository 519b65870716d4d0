import type { Action, Params, Value } from "@actionline/core";
import { scaledValue } from "@actionline/core/authoring";
import { patched, tidyNumber } from "../doc";
import { fieldOf, fieldsOf, infoOf, mapDeep } from "./blocks";

// The numbers and texts of actions, which may stand for parameters.

export type ParamValue = Extract<Value, { param: string }>;

/** What a field that can be bound holds. */
export type Argument = Value | string;

export const isParam = (value: unknown): value is ParamValue =>
  typeof value === "object" && !!value && typeof (value as ParamValue).param === "string";

export const isRange = (value: unknown): value is Extract<Value, { random: unknown }> =>
  typeof value === "object" && !!value && Array.isArray((value as { random: unknown }).random);

export const mapEntries = <From, To>(record: Record<string, From>, change: (value: From) => To): Record<string, To> =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value)]));

type Change = (use: ParamValue, isWhole: boolean) => Argument;

function within(value: unknown, change: (use: ParamValue) => Argument): unknown {
  if (isParam(value)) return change(value);
  if (typeof value !== "object" || !value) return value;
  if (Array.isArray(value)) return value.map((item) => within(item, change));
  return mapEntries(value as Record<string, unknown>, (inner) => within(inner, change));
}

const HOLD_NO_VALUES = /^(actions?|json|targets)$/;

/** Replaces each use of a parameter in an action and its children. What has none stays the same object. */
export function mapParams(root: Action, change: Change): Action {
  return mapDeep(root, (action) => {
    const changes: Record<string, unknown> = {};
    for (const key of ["ease", ...Object.keys(fieldsOf(action))]) {
      const [value, field] = [fieldOf(action, key), fieldsOf(action)[key]];
      if (typeof value !== "object" || HOLD_NO_VALUES.test(field?.kind ?? "")) continue;
      let differs = false;
      const replace = (inner: unknown): unknown =>
        within(inner, (use) => {
          const result = change(use, !!field?.whole);
          differs ||= result !== use;
          return result;
        });
      // A Clip's parameter may itself be called "param".
      const result = field?.kind === "params" ? mapEntries(value as Params, replace) : replace(value);
      if (differs) changes[key] = result;
    }
    return Object.keys(changes).length ? { ...action, ...changes } : action;
  });
}

/** The name of the parameter at each use. */
export function paramsIn(action: Action): string[] {
  const names: string[] = [];
  mapParams(action, (use) => {
    names.push(use.param);
    return use;
  });
  return names;
}

/** Puts `values` in the place of the parameters that they name. */
export function substituted(action: Action, values: Record<string, Argument>): Action {
  return mapParams(action, (use, isWhole) => {
    const value = Object.hasOwn(values, use.param) ? values[use.param]! : undefined;
    if (value === undefined || typeof value === "string") return value ?? use;
    const result = scaledValue(value, use.times ?? 1, use.plus);
    return typeof result !== "number" ? result : isWhole ? Math.round(result) : tidyNumber(result);
  });
}

/** `value` + `amount`, for any kind of value. */
export function offsetValue(value: Value, amount: number): Value {
  const result = scaledValue(value, 1, amount);
  if (typeof result === "number") return tidyNumber(result);
  if ("random" in result) return { random: [tidyNumber(result.random[0]), tidyNumber(result.random[1])] };
  return patched(result, { plus: tidyNumber(result.plus ?? 0) || undefined });
}

export const roundedFinely = (value: number): number => Number(value.toFixed(6)) + 0;

/** `value` × `factor` + `shift`, for any kind of value. A range keeps its direction, so a seed still picks the same spot. */
export function mappedValue(value: Value, factor: number, shift = 0): Value {
  if (factor === 1 && !shift) return value;
  const result = scaledValue(value, factor, shift);
  if (typeof result === "number") return roundedFinely(result);
  if ("random" in result) return { random: [roundedFinely(result.random[0]), roundedFinely(result.random[1])] };
  const times = Number((result.times ?? 1).toFixed(9));
  return patched(result, {
    times: times === 1 ? undefined : times,
    plus: roundedFinely(result.plus ?? 0) || undefined,
  });
}

const holdsRange = (value: unknown): boolean =>
  isRange(value) || (typeof value === "object" && !!value && Object.values(value).some(holdsRange));

/** The block itself, apart from its children, takes numbers from its track's random series. */
export const drawsNumbers = (action: Action): boolean =>
  infoOf(action).curve === "shake" ||
  holdsRange(action.ease) ||
  Object.entries(fieldsOf(action)).some(
    ([key, { kind }]) => !HOLD_NO_VALUES.test(kind) && holdsRange(fieldOf(action, key)),
  );
