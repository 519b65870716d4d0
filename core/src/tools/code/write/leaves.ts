import { propertyOf } from "../../../model/properties.js";
import { fixed, isFixed, subtract } from "../sum.js";
import { type Amount, editorValue, isZero, ONE, ZERO } from "./amount.js";
import { axesOf, FAMILIES, familyOf, wrapOf } from "./families.js";
import { endValueOf, givenFor, type History } from "./history.js";
import type { Job } from "./job.js";
import type { Opening } from "./opening.js";
import { setting, settingsFor, settingsOf, withWholeColour } from "./settings.js";
import { writtenBy } from "./spans.js";
import { delay, eased, group, isInstant, leaf, nothing, type Setting, type Step } from "./step.js";
import { drivenBy, hasOptionalAxes, traitsOf, tweenedProperty } from "./traits.js";
import { quirksOf } from "./writable.js";

export interface Lowering {
  job: Job;
  history: History;
  opening: Opening;
  /** The values that From actions show from time 0. */
  presets: Setting[];
  /** Inside a Repeat or a RepeatForever. */
  isLooped: boolean;
}

type PropertyValues = Partial<Record<string, Amount>>;

export const byProperty = (step: Step, value: (property: string) => Amount | undefined): PropertyValues =>
  Object.fromEntries(writtenBy(step).map((property) => [property, value(property)]));

export function startValueOf(step: Step, property: string, { job, history }: Lowering): Amount {
  return (
    history.startState(step, property).entry ??
    job.refuse(
      step,
      `the engine needs to be told the ${property} that it starts from, which another block is changing or which differs from lap to lap`,
    )
  );
}

/** The engine's action from one set of values to another. Only a By needs `starts`, so they are asked for then. */
export function interpolation(
  step: Step,
  ends: PropertyValues,
  length: Amount,
  starts: (property: string) => Amount,
  lowering: Lowering,
): Step {
  const family = familyOf(step);
  if (!family) {
    const property = tweenedProperty(step);
    return { ...leaf(step, "Tween", length, { from: starts(property), to: ends[property] }), text: step.text };
  }
  const axes = axesOf(family);
  const steady = (property: string): Amount | undefined => {
    const value = lowering.history.untouchedValue(step, property);
    // A SkewTo would wrap a value that is past half a turn.
    return family === "Skew" && value && Math.abs(editorValue(value)) >= wrapOf(family) ? undefined : value;
  };
  const targets = axes.map(([field, property]) => [field, ends[property] ?? steady(property)] as const);
  const missing = axes.find((_, index) => !targets[index]![1]);
  const isShortWay = family === "Rotate" || (family === "Skew" && step.type !== "SkewTo");
  if (!missing && !isShortWay) {
    return leaf(step, FAMILIES[family].to, length, Object.fromEntries(targets));
  }
  if (family === "Move" || isShortWay) {
    const offsets = axes.map(([field, property]) => [
      field,
      ends[property] ? subtract(ends[property], starts(property)) : ZERO,
    ]);
    return leaf(step, FAMILIES[family].by!, length, Object.fromEntries(offsets));
  }
  return lowering.job.refuse(
    step,
    `the engine sets ${missing![1]} too, which another block is changing or which differs from lap to lap`,
  );
}

/** The engine has no From actions, so one is a jump to `starts` and then a To or a By. */
function jumpThenInterpolate(step: Step, starts: PropertyValues, ends: PropertyValues, lowering: Lowering): Step {
  const { job, history, presets, isLooped } = lowering;
  const family = familyOf(step);
  const main = eased(
    interpolation(step, ends, step.length, (property) => starts[property]!, lowering),
    step.ease,
  );
  if (!family) return main;
  // A From action that is the first to write a property shows its value from time 0.
  const isHeld = (property: string): boolean =>
    step.type !== "Tween" && !isInstant(step) && history.isFirstWriter(step, property);
  const held = Object.keys(starts).filter(isHeld);
  const shown = family === "Tint" && held.length ? Object.keys(starts) : held;
  const first = (property: string) => (isHeld(property) ? starts[property] : job.rest(step.node, property));
  presets.push(...settingsFor(step, Object.fromEntries(shown.map((property) => [property, first(property)]))));
  if (held.length === Object.keys(starts).length && !isLooped) return main;
  return group(step, "Sequence", [setting(step, settingsFor(step, withWholeColour(step, starts, history))), main]);
}

function withBothAxes(step: Step, lowering: Lowering): Step {
  const { values, length, ease } = step;
  if (values.x && values.y) return step;
  if (traitsOf(step).mode === "by") {
    const neutral = propertyOf(drivenBy(step)[0]!).multiplies ? ONE : ZERO;
    return { ...step, values: { x: values.x ?? neutral, y: values.y ?? neutral } };
  }
  const ends = byProperty(step, (property) => givenFor(step, property));
  return eased(
    interpolation(step, ends, length, (property) => startValueOf(step, property, lowering), lowering),
    ease,
  );
}

function animated(step: Step): Step {
  const frames = step.frames!.filter(({ units }) => !isZero(units));
  return frames.length && !isZero(step.values.loops ?? ONE) ? step : nothing(step);
}

/** Creator's `to` goes straight to a number, so it is told where the short way ends. */
function withShortWayEnd(step: Step, { history }: Lowering): Step {
  const { entry } = history.startState(step, "rotation");
  const isKnown = entry && Math.abs(editorValue(entry)) < wrapOf("Rotate") && isFixed(step.values.angle!);
  return isKnown ? { ...step, values: { ...step.values, end: endValueOf(step, "rotation", entry) } } : step;
}

/** A leaf of no length as setters, unless the engine has an instant for it or its result is an offset. */
function asSetters(step: Step, { job, history }: Lowering): Step | undefined {
  const isEngineInstant = !job.isCreator && quirksOf(step).isEngineInstant;
  const settings = isEngineInstant || traitsOf(step).mode === "by" ? undefined : settingsOf(step, history);
  return settings && (settings.length ? setting(step, settings) : nothing(step));
}

function spline(step: Step, { job }: Lowering): Step {
  // The engine divides by the number of segments.
  const points = step.points!.length > 1 ? step.points! : [step.points![0]!, step.points![0]!];
  if (job.language !== "lua" || step.type !== "CardinalSplineTo") return { ...step, points };
  // Not every release of the Lua binding can create a CardinalSplineTo.
  if (isFixed(step.values.tension!) && editorValue(step.values.tension!) === 0.5)
    return { ...step, type: "CatmullRomTo", points };
  const origin = leaf(step, "Place", ZERO, { x: fixed(0), y: fixed(0) });
  return group(step, "Sequence", [origin, { ...step, type: "CardinalSplineBy", points, name: undefined }]);
}

/** A leaf as actions that the engine has. */
export function lowerLeaf(step: Step, lowering: Lowering): Step {
  const { type, values } = step;
  const { mode, curve } = traitsOf(step);
  if (lowering.opening.replaced.has(step)) return nothing(step);
  const setters = asSetters(step, lowering);
  if (setters) return setters;
  if (type === "RotateTo" && lowering.job.isCreator) return withShortWayEnd(step, lowering);
  const entries = (): PropertyValues => byProperty(step, (property) => startValueOf(step, property, lowering));
  if (mode === "from") {
    if (isInstant(step)) return nothing(step);
    return jumpThenInterpolate(
      step,
      byProperty(step, (property) => givenFor(step, property)),
      entries(),
      lowering,
    );
  }
  if (type === "Tween") {
    const property = tweenedProperty(step);
    if (property === "drawOrder")
      lowering.job.refuse(step, "the engine cannot change a draw order gradually. Use SetOrder");
    const ends = byProperty(step, () => values.to);
    if (values.from)
      return jumpThenInterpolate(
        step,
        byProperty(step, () => values.from),
        ends,
        lowering,
      );
    if (property === "percentage" && !lowering.job.isCreator) return step;
    return eased(
      interpolation(step, ends, step.length, () => startValueOf(step, property, lowering), lowering),
      step.ease,
    );
  }
  if (hasOptionalAxes(step)) return withBothAxes(step, lowering);
  if (curve === "spline") return spline(step, lowering);
  if (type === "Animate") return animated(step);
  return (type === "Blink" || type === "Shake") && isInstant(step) ? delay(step, ZERO) : step;
}
