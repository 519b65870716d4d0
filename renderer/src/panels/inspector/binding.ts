import { patched } from "../../edits/doc";
import type { Edit } from "../../state/document";

/** A value that a control shows and changes. */
export interface Binding<Value = unknown> {
  /** One for each selected thing. They may differ. */
  values: Value[];
  /** The edit that changes each value. `undefined` removes it. */
  edit: (change: (old: Value) => Value | undefined) => Edit;
}

export const isMixed = ({ values }: Binding): boolean =>
  values.some((value) => JSON.stringify(value) !== JSON.stringify(values[0]));

/** One item of a list, or one field of an object. */
export function within({ values, edit }: Binding, key: string | number): Binding {
  const read = (owner: unknown): unknown => (owner as Record<string | number, unknown> | undefined)?.[key];
  return {
    values: values.map(read),
    edit: (change) =>
      edit((owner) =>
        Array.isArray(owner)
          ? owner.with(key as number, change(read(owner)))
          : patched((owner ?? {}) as object, { [key]: change(read(owner)) }),
      ),
  };
}

/** `frameDuration` as "Frame duration". */
export function labelOf(key: string): string {
  const spaced = key.replace(/([a-z])([A-Z])/g, "$1 $2").replace(/ [A-Z][a-z]/g, (start) => start.toLowerCase());
  const words = spaced.replace(/\bcolor$/, "colour");
  return /^c\d$/.test(key) ? `Control ${key[1]}` : words[0]!.toUpperCase() + words.slice(1);
}
