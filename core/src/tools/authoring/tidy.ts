import type { Field } from "../../actions/fields.js";

/** Arithmetic leaves values like 6e-17 where 0 was meant. */
const DUST = 1e-14;

/** Well within the 1e-9 by which the runtime takes two times for one, or a turn for a half turn. */
export function finely(value: number): number {
  if (Number.isInteger(value)) return value;
  return Math.abs(value) < 1e-3 ? Number(value.toPrecision(9)) : Number(Number(value.toPrecision(15)).toFixed(12));
}

/** A field's number without arithmetic's noise. docs/export.md states how far it can move. */
export function tidied(value: number, { kind, unit, max, positive }: Field): number {
  const isCoarse = unit === "px" || kind === "point" || kind === "points" || max === 255;
  if (isCoarse) return Number(value.toFixed(6));
  return Math.abs(value) < DUST && !positive ? 0 : finely(value);
}
