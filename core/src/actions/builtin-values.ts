import type { BuiltinValue } from "../model/action.js";
import type { ValueScope } from "./definition.js";

/**
 * How to work out each built-in value. These two follow from the clip's structure. One that can differ between plays of
 * the same structure must add itself to `world.used`, as a parameter does, or those plays would share its value.
 */
export const BUILTINS = new Map<BuiltinValue["builtin"], (scope: Pick<ValueScope, "item">) => number>([
  ["index", ({ item }) => item.index],
  ["count", ({ item }) => item.count],
]);
