import { propertyOf } from "../../../model/properties.js";
import { fixed, isFixed, subtract } from "../sum.js";
import { type Amount, editorValue, isZero, ONE, ZERO } from "./amount.js";
import { axesOf, FAMILIES, type Family, familyOf, wrapOf } from "./families.js";
import { givenFor, type History } from "./history.js";
import type { Job } from "./job.js";
import { writtenBy } from "./spans.js";
import { delay, eased, group, isInstant, leaf, nothing, type Step } from "./step.js";
import { drivenBy, hasOptionalAxes, traitsOf, tweenedProperty } from "./traits.js";

/** A value that the code sets before it runs any action. */
export interface Preset {
  node: string;
  family: Family;
  values: Step["values"];
}

export interface Lowering {
  job: Job;
  history: History;
  presets: Preset[];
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
    const isPlace = family === "Move" && isZero(length) && axes.every(([, property]) => ends[property]);
    return leaf(step, isPlace ? "Place" : FAMILIES[family].to, length, Object.fromEntries(targets));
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
  const { history, presets, isLooped } = lowering;
  const family = familyOf(step);
  const main = eased(
    interpolation(step, ends, step.length, (property) => starts[property]!, lowering),
    step.ease,
  );
  if (!family) return main;
  // A From action that is the first to write a property shows its value from time 0.
  const isHeld = (property: string): boolean =>
    step.type !== "Tween" && !isInstant(step) && history.isFirstWriter(step, property);
  const held = axesOf(family).filter(([, property]) => starts[property] && isHeld(property));
  const everyAxis =
    family === "Tint"
      ? axesOf(family).map(([field, property]) => [
          field,
          isHeld(property) ? starts[property] : lowering.job.rest(step.node, property),
        ])
      : held.map(([field, property]) => [field, starts[property]]);
  if (held.length) presets.push({ node: step.node, family, values: Object.fromEntries(everyAxis) });
  if (held.length === Object.keys(starts).length && !isLooped) return main;
  if (held.length && family === "Rotate") {
    return group(step, "Sequence", [leaf(step, "RotateTo", ZERO, { angle: starts.rotation }), main]);
  }
  const current = (property: string): Amount => {
    if (!isHeld(property)) return startValueOf(step, property, lowering);
    return isLooped
      ? lowering.job.refuse(step, "the engine moves both axes, and another block is changing the other")
      : starts[property]!;
  };
  return group(step, "Sequence", [interpolation(step, starts, ZERO, current, lowering), main]);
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
  if (!frames.length || isZero(step.values.loops ?? ONE)) return nothing(step);
  if (!isZero(step.length)) return step;
  const restores = step.block.type === "Animate" && step.block.restoreOriginalFrame;
  return restores ? nothing(step) : { ...leaf(step, "SetFrame", ZERO), text: step.frames!.at(-1)!.name };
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
    const ends = byProperty(step, () => values.to);
    if (values.from)
      return jumpThenInterpolate(
        step,
        byProperty(step, () => values.from),
        ends,
        lowering,
      );
    if (property === "percentage") return step;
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
