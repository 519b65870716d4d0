import type { Traits } from "../../../actions/definition.js";
import { needsAxis } from "../../../actions/fields.js";
import { type AnyDefinition, definitionOf } from "../../../actions/registry.js";
import type { ActionType } from "../../../model/action.js";
import { propertyOf } from "../../../model/properties.js";
import { lookUp } from "../names.js";
import type { Step } from "./step.js";

// What a step does, read from the definition of its type.

/** For the steps that only the writer makes. */
const OWN_DEFINITIONS: Record<Exclude<Step["type"], ActionType>, AnyDefinition> = {
  Kept: { fields: {} },
  Set: { fields: {}, instant: true },
  Start: { fields: {}, instant: true },
};

const definitionFor = ({ type }: Pick<Step, "type">): AnyDefinition =>
  lookUp(OWN_DEFINITIONS, type) ?? definitionOf(type as ActionType);

export const traitsOf: (step: Pick<Step, "type">) => Traits = definitionFor;

/** The properties that its type drives. A Tween has none: see `tweenedProperty`. */
export const drivenBy = (step: Step): string[] => Object.keys(traitsOf(step).drives ?? {});

export const tweenedProperty = ({ block }: Step): string => (block.type === "Tween" ? block.property : "");

/** Its `x` or its `y` may be left out, which the engine's actions do not allow. */
export const hasOptionalAxes = (step: Step): boolean => needsAxis(definitionFor(step).fields);

/** A From action, or a Tween with a `from`. */
export const namesItsStart = (step: Step): boolean => traitsOf(step).mode === "from" || !!step.values.from;

/** It drops whole turns from the angle that it starts at. */
export const wrapsAngle = (step: Step): boolean => drivenBy(step).some((property) => propertyOf(property).wrap);

/** From 350° to 10° it turns by 20°, and so ends at 370°. */
export const turnsShortWay = (step: Step): boolean => traitsOf(step).mode === "to" && wrapsAngle(step);

/** When it stops, it gives back the value that it started from. */
export const restoresItsStart = ({ type, block }: Step): boolean =>
  type === "Blink" || (type === "Animate" && block.type === "Animate" && !!block.restoreOriginalFrame);

export const isLoop = ({ type }: Step): boolean => type === "Repeat" || type === "RepeatForever";
