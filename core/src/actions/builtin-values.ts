import type { BuiltinValue } from "../model/action.js";
import { SCREEN_EDGES } from "../model/screen.js";
import type { ValueScope } from "./definition.js";

type Name = BuiltinValue["builtin"];

/** Marks the current action as one whose numbers must be worked out again for another screen. */
export function useScreen({ world }: ValueScope, number: number): number {
  world.usesScreen = true;
  world.used.push(number);
  return number;
}

/**
 * How to work out each built-in value. The first two follow from the clip's structure. One that can differ between plays
 * of the same structure must add itself to `world.used`, as a parameter does, or those plays would share its value.
 */
export const BUILTINS = new Map<Name, (scope: ValueScope) => number>([
  ["index", ({ item }) => item.index],
  ["count", ({ item }) => item.count],
]);
for (const [name, [axis, end]] of SCREEN_EDGES)
  BUILTINS.set(name as Name, (scope) => useScreen(scope, scope.world.layout.fit.edges[axis][end]));
