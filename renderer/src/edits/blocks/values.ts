import type { Action, Params, Value } from "@actionline/core";
import { scaledValue } from "@actionline/core/authoring";
import { type Fit, isScreenEdge, SCREEN_EDGES } from "@actionline/core/scene";
import { patched, tidyNumber } from "../doc";
import { fieldOf, fieldsOf, hasItems, infoOf, mapChildren, mapDeep, walk } from "./blocks";
import { testing } from "./conditions";

// The numbers and texts of actions, which may stand for parameters.

export type ParamValue = Extract<Value, { param: string }>;

export type BuiltinValue = Extract<Value, { builtin: string }>;

/** What a field that can be bound holds. */
export type Argument = Value | string;

export const isParam = (value: unknown): value is ParamValue =>
  typeof value === "object" && !!value && typeof (value as ParamValue).param === "string";

export const isRange = (value: unknown): value is Extract<Value, { random: unknown }> =>
  typeof value === "object" && !!value && Array.isArray((value as { random: unknown }).random);

export const isBuiltin = (value: unknown): value is BuiltinValue =>
  typeof (value as BuiltinValue | undefined)?.builtin === "string" && !isParam(value) && !isRange(value);

export type EdgeValue = BuiltinValue & { builtin: `screen${string}` };

export const isEdge = (value: unknown): value is EdgeValue => isScreenEdge(value);

export function edgeValue({ edges }: Fit, { builtin, times = 1, plus = 0 }: BuiltinValue): number {
  const [axis, end] = SCREEN_EDGES.get(builtin)!;
  return edges[axis][end] * times + plus;
}

/** A number to show or aim with: a parameter's default, the middle of a random range, or that of a Stagger's only item. */
export function typicalIn(params: Params | undefined, value: Value): number {
  if (typeof value === "number") return value;
  if (isRange(value)) return (value.random[0] + value.random[1]) / 2;
  const base = "param" in value ? Number(params?.[value.param]) : +(value.builtin === "count");
  return base * (value.times ?? 1) + (value.plus ?? 0);
}

export const mapEntries = <From, To>(record: Record<string, From>, change: (value: From) => To): Record<string, To> =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value)]));

type Change<Use> = (use: Use, isWhole: boolean) => Argument;
type Guard<Use> = (value: unknown) => value is Use;

function within<Use>(value: unknown, isUse: Guard<Use>, change: (use: Use) => Argument): unknown {
  if (isUse(value)) return change(value);
  if (typeof value !== "object" || !value) return value;
  if (Array.isArray(value)) return value.map((item) => within(item, isUse, change));
  return mapEntries(value as Record<string, unknown>, (inner) => within(inner, isUse, change));
}

const HOLD_NO_VALUES = /^(actions?|json|targets)$/;

/** Replaces one kind of value in an action's own fields. What has none stays the same object. */
function mapOwn<Use>(action: Action, isUse: Guard<Use>, change: Change<Use>): Action {
  const changes: Record<string, unknown> = {};
  for (const key of ["ease", ...Object.keys(fieldsOf(action))]) {
    const [value, field] = [fieldOf(action, key), fieldsOf(action)[key]];
    if (typeof value !== "object" || HOLD_NO_VALUES.test(field?.kind ?? "")) continue;
    let differs = false;
    const replace = (inner: unknown): unknown =>
      within(inner, isUse, (use) => {
        const result = change(use, !!field?.whole);
        differs ||= result !== use;
        return result;
      });
    // A condition has a field "param", and a Clip's parameter may be called that.
    const isRecord = field?.kind === "params" || field?.kind === "condition";
    const result = isRecord ? mapEntries(value as Params, replace) : replace(value);
    if (differs) changes[key] = result;
  }
  return Object.keys(changes).length ? { ...action, ...changes } : action;
}

/** Replaces each use of a parameter in an action and its children. An If whose test becomes fixed gives way to its branch. */
export function mapParams(root: Action, change: Change<ParamValue>): Action {
  return mapDeep(root, (old) => {
    const action = mapOwn(old, isParam, change);
    if (action.type !== "If") return action;
    const { param, is, value } = action.if;
    const use = { param };
    const subject = change(use, false);
    return subject === use && action === old ? action : testing(action, subject, is, value);
  });
}

const isOfItem = (value: unknown): value is BuiltinValue => isBuiltin(value) && !isScreenEdge(value);

/** Replaces each `index` and `count` that a Stagger or an Emit around `action` would give it. */
function mapBuiltins(action: Action, change: Change<BuiltinValue>): Action {
  const own = mapOwn(action, isOfItem, change);
  return hasItems(own) ? own : mapChildren(own, (child) => mapBuiltins(child, change));
}

/** The built-in values that an action takes from the Stagger around it. */
export function builtinsIn(action: Action): BuiltinValue["builtin"][] {
  const names: BuiltinValue["builtin"][] = [];
  mapBuiltins(action, (use) => {
    names.push(use.builtin);
    return use;
  });
  return names;
}

function scaledBy(value: Value, use: ParamValue | BuiltinValue, isWhole: boolean): Value {
  const result = scaledValue(value, use.times ?? 1, use.plus);
  return typeof result !== "number" ? result : isWhole ? Math.round(result) : tidyNumber(result);
}

/** What a Stagger holds, as one of its items plays it. */
export const asItem = (action: Action, item: { index: number; count: number }): Action =>
  mapBuiltins(action, (use, isWhole) => scaledBy(item[use.builtin as "index"], use, isWhole));

/** Replaces each edge of the screen in an action and its children. */
export const mapEdges = (root: Action, change: Change<BuiltinValue>): Action =>
  mapDeep(root, (action) => mapOwn(action, isEdge, change));

/** The random ranges in an action's own fields. */
export function rangesIn(action: Action): Extract<Value, { random: unknown }>[] {
  const ranges: Extract<Value, { random: unknown }>[] = [];
  mapOwn(action, isRange, (range) => {
    ranges.push(range);
    return range;
  });
  return ranges;
}

const edgeUsers = new WeakMap<Action, boolean>();

export function usesEdges(action: Action): boolean {
  if (!edgeUsers.has(action)) edgeUsers.set(action, mapEdges(action, () => 0) !== action);
  return edgeUsers.get(action)!;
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
    return value === undefined || typeof value === "string" ? (value ?? use) : scaledBy(value, use, isWhole);
  });
}

/** `value` + `amount`, for any kind of value. */
export function offsetValue(value: Value, amount: number): Value {
  const result = scaledValue(value, 1, amount);
  if (typeof result === "number") return tidyNumber(result);
  if ("random" in result) return { ...result, random: [tidyNumber(result.random[0]), tidyNumber(result.random[1])] };
  return patched(result, { plus: tidyNumber(result.plus ?? 0) || undefined });
}

export const roundedFinely = (value: number): number => Number(value.toFixed(6)) + 0;

/** `value` × `factor` + `shift`, for any kind of value. A range keeps its direction, so a seed still picks the same spot. */
export function mappedValue(value: Value, factor: number, shift = 0): Value {
  if (factor === 1 && !shift) return value;
  const result = scaledValue(value, factor, shift);
  if (typeof result === "number") return roundedFinely(result);
  if ("random" in result)
    return { ...result, random: [roundedFinely(result.random[0]), roundedFinely(result.random[1])] };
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

/** Some number in it is a parameter, a random one or a built-in value. */
export const varies = (action: Action): boolean =>
  paramsIn(action).length > 0 ||
  builtinsIn(action).length > 0 ||
  usesEdges(action) ||
  [...walk(action)].some(drawsNumbers);
