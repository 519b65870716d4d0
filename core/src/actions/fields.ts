import { BACK_OVERSHOOT, EASE_MODES } from "../math/ease.js";
import { mustBe } from "../model/fault.js";
import { LIMITS } from "../model/limits.js";
import type { Version } from "../model/project.js";

export type FieldKind =
  | "number"
  | "boolean"
  | "text"
  | "label"
  | "choice"
  | "color"
  | "node"
  | "clip"
  | "asset"
  | "point"
  | "points"
  | "box"
  | "record"
  | "records"
  | "frames"
  | "params"
  | "targets"
  | "json"
  | "condition"
  | "action"
  | "actions";

/** One field of an action. Validation, the schema and the inspector all follow from these. */
export interface Field {
  kind: FieldKind;
  /** What a new block has here. Without it, a new block leaves an optional field out. */
  initial?: unknown;
  optional?: boolean;
  /** What an optional field means when left out, where it has such a value. */
  fallback?: unknown;
  unit?: "s" | "px" | "°" | "×" | "Hz";
  min?: number;
  max?: number;
  /** Zero is refused too. */
  positive?: boolean;
  whole?: boolean;
  /** What a drag or an arrow key adds in the editor, where the unit does not say. */
  step?: number;
  choices?: readonly string[];
  /** The rules of a box's four numbers. */
  items?: readonly Field[];
  /** The fields of a record, or of each of a list of records. Such a list has at least one. */
  fields?: Readonly<Record<string, Field>>;
  /** The version that added it. In an older file, a field of its name is an unknown one. */
  since?: Version;
}

/** Every field has every key, so that the loader reads them all through one hidden class. */
export const field = (
  kind: FieldKind,
  initial?: unknown,
  { optional, fallback, unit, min, max, positive, whole, step, choices, items, fields, since }: Partial<Field> = {},
): Field => ({
  kind,
  initial,
  optional,
  fallback,
  unit,
  min,
  max,
  positive,
  whole,
  step,
  choices,
  items,
  fields,
  since,
});
export const number = (initial?: number, more?: Partial<Field>): Field => field("number", initial, more);
export const optional = (base: Field, fallback?: unknown): Field =>
  field(base.kind, base.initial, { ...base, optional: true, fallback });
/** An optional field that version 2 added. A file in which it holds more than its fallback is written as version 2. */
export const inVersion2 = (base: Field, fallback?: unknown): Field => optional({ ...base, since: 2 }, fallback);
export const seconds = (initial: number): Field => number(initial, { unit: "s", min: 0 });
export const pixels = (initial: number): Field => number(initial, { unit: "px" });
export const degrees = (initial: number): Field => number(initial, { unit: "°" });
export const count = (initial: number): Field => number(initial, { min: 0, whole: true });
export const level = (initial: number): Field => number(initial, { min: 0, max: 255 });
export const share = (initial: number): Field => number(initial, { min: 0, max: 1, step: 0.01 });
export const choice = (choices: readonly string[]): Field => field("choice", undefined, { choices });

export const box = (...items: Field[]): Field => field("box", undefined, { items });

export const record = (fields: Record<string, Field>): Field => field("record", undefined, { fields });
export const records = (fields: Record<string, Field>): Field => field("records", undefined, { fields });

export const size = number(0, { min: 0 });

export const duration = seconds(0.5);

/** An `x` and a `y`, either of which may be left out. */
export const axes = (x: Field, y: Field): { duration: Field; x: Field; y: Field } => ({
  duration,
  x: optional(x),
  y: optional(y),
});

/** The fields have `axes`, so an action needs at least one of them. */
export const needsAxis = ({ x }: Record<string, Pick<Field, "optional" | "fallback">>): boolean =>
  !!x?.optional && x.fallback === undefined;

/** Why `value` does not suit a number field, or undefined if it does. */
export function numberFault({ min, max, positive, whole }: Partial<Field>, value: number): string | undefined {
  let rule: string | undefined;
  if (!(Math.abs(value) <= LIMITS.magnitude)) rule = "a finite number within ±1e15";
  else if (positive && value <= 0) rule = "above 0";
  else if (min !== undefined && value < min) rule = min ? `at least ${min}` : "0 or more, not negative";
  else if (max !== undefined && value > max) rule = `at most ${max}`;
  else if (whole && value % 1) rule = "a whole number";
  return rule && mustBe(rule, value);
}

/** The fields of an ease in its object form. */
export function easeFields(type: unknown): Record<string, Field> {
  if (type === "CubicBezier") return { points: box(share(0), number(), share(0), number()) };
  if (EASE_MODES.includes(type as string)) return { rate: number(2, { positive: true }) };
  // Only the Elastic eases use it, but any named ease may have one.
  const period = optional(number(0.3, { positive: true }), 0.3);
  if (!/^Back/.test(type as string)) return { period };
  return { period, overshoot: inVersion2(number(BACK_OVERSHOOT, { min: 0, step: 0.1 }), BACK_OVERSHOOT) };
}
