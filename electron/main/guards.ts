// Checks of values that come from the page, or from the app's own files.
import { isAbsolute } from "node:path";

export type Guard<Value> = (value: unknown) => value is Value;

export const isText = (value: unknown): value is string => typeof value === "string";

export const isFlag = (value: unknown): value is boolean => typeof value === "boolean";

export const isInteger = (value: unknown): value is number => Number.isSafeInteger(value);

export const isBytes = (value: unknown): value is Uint8Array => value instanceof Uint8Array;

export const isPath = (value: unknown): value is string => isText(value) && isAbsolute(value) && !value.includes("\0");

export const either =
  <A, B>(isA: Guard<A>, isB: Guard<B>): Guard<A | B> =>
  (value): value is A | B =>
    isA(value) || isB(value);

export const oneOf =
  <const Value>(values: readonly Value[]): Guard<Value> =>
  (value): value is Value =>
    values.includes(value as Value);

export const maybe = <Value>(guard: Guard<Value>): Guard<Value | undefined> => either(oneOf([undefined]), guard);

export const listOf =
  <Item>(isItem: Guard<Item>): Guard<Item[]> =>
  (value): value is Item[] =>
    Array.isArray(value) && Array.from(value).every((item) => isItem(item));

export const shaped =
  <Shape>(fields: { [Key in keyof Shape]-?: Guard<Shape[Key]> }): Guard<Shape> =>
  (value): value is Shape =>
    typeof value === "object" &&
    !!value &&
    Object.entries<Guard<unknown>>(fields).every(([key, guard]) => guard(Reflect.get(value, key)));
