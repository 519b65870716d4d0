import { definitionOf } from "../../actions/registry.js";
import type { ActionType } from "../../model/action.js";

/** A number field of an action and the property that it drives: ScaleTo's `x` drives `scaleX`. */
export type Axis = [field: string, property: string];

export const axesOfType = (type: ActionType): Axis[] =>
  Object.entries(definitionOf(type).drives ?? {}).map(([property, field]) => [field, property]);
