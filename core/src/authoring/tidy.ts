import type { Field } from "../actions/fields.js";

/** Arithmetic leaves values like 6e-17 where 0 was meant. */
const DUST = 1e-14;

/** Times and factors add up and multiply, so they keep 12 decimals, and small ones keep their first digits. */
export function finely(value: number): number {
  if (Number.isInteger(value)) return value;
  return Math.abs(value) < 1e-3 ? Number(value.toPrecision(9)) : Number(Number(value.toPrecision(15)).toFixed(12));
}

const coarsely = (value: number): number => Number(value.toFixed(6));

/** A field's number without arithmetic's noise. docs/export.md states how far it can move. */
export function tidied(value: number, { unit, max, positive }: Partial<Field>): number {
  if (unit === "px" || unit === "°" || max === 255) return coarsely(value);
  return Math.abs(value) < DUST && !positive ? 0 : finely(value);
}
