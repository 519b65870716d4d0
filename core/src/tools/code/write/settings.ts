import { PROPERTIES } from "../../../model/properties.js";
import { type Amount, isZero, ONE, ZERO } from "./amount.js";
import { axesOf, familyOf } from "./families.js";
import { endValueOf, type History } from "./history.js";
import { writtenBy } from "./spans.js";
import { isInstant, leaf, type Setting, type Step } from "./step.js";
import { traitsOf, tweenedProperty } from "./traits.js";

// An engine action of no duration still lasts a moment, and the frame that falls in it shows the old value.
// So a block of no length is written as calls of the node's setters wherever its result is known.

/** The numbers besides a pose's that a node has a setter for. */
const hasSetter = (property: string): boolean => PROPERTIES.has(property) || property === "percentage";

export const settingsFor = ({ block, node }: Step, values: Partial<Record<string, Setting["value"]>>): Setting[] =>
  Object.entries(values).flatMap(([property, value]) => (value === undefined ? [] : { block, node, property, value }));

/** A step that calls setters. */
export const setting = (origin: Step, settings: Setting[]): Step => ({ ...leaf(origin, "Set", ZERO), settings });

/** The engine sets a colour's three levels together, so those that `values` lacks are given as they are. */
export function withWholeColour(
  step: Step,
  values: Partial<Record<string, Amount>>,
  history: History,
): Partial<Record<string, Amount>> {
  if (familyOf(step) !== "Tint") return values;
  const level = (property: string): Amount | undefined => values[property] ?? history.untouchedValue(step, property);
  return Object.fromEntries(axesOf("Tint").map(([, property]) => [property, level(property)]));
}

function numbersSetBy(step: Step, history: History): Partial<Record<string, Amount>> | undefined {
  const ends = writtenBy(step).map((property) => [
    property,
    endValueOf(step, property, history.startState(step, property).entry),
  ]);
  const values = withWholeColour(step, Object.fromEntries(ends), history);
  return Object.values(values).includes(undefined) ? undefined : values;
}

function valuesSetBy(step: Step, history: History): Partial<Record<string, Setting["value"]>> | undefined {
  const { type, block, values, frames } = step;
  if (block.type === "FlipX") return { flipX: block.flip };
  if (block.type === "FlipY") return { flipY: block.flip };
  if (type === "Show" || type === "Hide") return { visible: type === "Show" };
  if (type === "SetText") return { text: step.text };
  if (type === "SetOrder") return { drawOrder: values.order };
  if (block.type === "Animate") {
    const showsNone = frames!.every(({ units }) => isZero(units)) || isZero(values.loops ?? ONE);
    return showsNone || block.restoreOriginalFrame ? {} : { frame: frames!.at(-1)!.name };
  }
  const hasSetters = type === "Tween" ? step.text === undefined && hasSetter(tweenedProperty(step)) : familyOf(step);
  return hasSetters && traitsOf(step).mode !== "from" ? numbersSetBy(step, history) : undefined;
}

/** What a leaf of no length leaves its node with, if setters can do it. */
export function settingsOf(step: Step, history: History): Setting[] | undefined {
  if (step.parts.length || !isInstant(step) || step.type === "Sequence" || step.type === "DelayTime") return undefined;
  const values = valuesSetBy(step, history);
  return values && settingsFor(step, values);
}

/** By node, the last setting of each property. */
export function settingsByNode(settings: Setting[]): Map<string, Map<string, Setting>> {
  const nodes = new Map<string, Map<string, Setting>>();
  for (const each of settings) nodes.set(each.node, (nodes.get(each.node) ?? new Map()).set(each.property, each));
  return nodes;
}
