import { ENGINE_EASES } from "../eases.js";
import { isFixed, scale, subtract } from "../sum.js";
import { type Amount, editorValue, isZero, ONE, quotient, ZERO } from "./amount.js";
import { overshoots } from "./ease-range.js";
import { familyOf, wrapOf } from "./families.js";
import { endValueOf, givenFor } from "./history.js";
import { byProperty, interpolation, type Lowering, startValueOf } from "./leaves.js";
import { setting, settingsFor } from "./settings.js";
import { leavesOf, spansIn, writtenBy } from "./spans.js";
import {
  delay,
  eased,
  everyStep,
  group,
  isInstant,
  leaf,
  nothing,
  repeated,
  type Step,
  type StepEase,
} from "./step.js";
import { namesItsStart, traitsOf, turnsShortWay, wrapsAngle } from "./traits.js";
import { quirksOf } from "./writable.js";

// The engine's ReverseTime plays a container out of order, and Lua has none. It is written as a jump to where the
// child ends, then the child's steps undone from last to first.

/** By exponent, the named ease that is u² and so on played backwards. */
const MIRRORED_POWERS: Record<number, string> = { 2: "QuadOut", 3: "CubicOut", 4: "QuartOut", 5: "QuintOut" };

/** The ease that shows 1 − f(1 − u). */
function mirrored(step: Step, { job }: Lowering): StepEase | undefined {
  if (!step.ease) return undefined;
  const { type, settings } = step.ease;
  if (type === "CubicBezier") return { type, settings: [2, 3, 0, 1].map((index) => subtract(ONE, settings[index]!)) };
  const { family, mode, swapped } = ENGINE_EASES.get(type)!;
  if (family === "Expo" && mode !== "InOut")
    job.caution(step, "this ease played backwards is up to 0.1% of the distance off", true);
  if (family || mode === "InOut") return { type: swapped, settings };
  const power =
    isFixed(settings[0]!) && MIRRORED_POWERS[mode === "In" ? editorValue(settings[0]!) : 1 / editorValue(settings[0]!)];
  if (power) return { type: power, settings: [] };
  return job.refuse(step, "the engine has no ease that is this one backwards, which the ReverseTime around it needs");
}

function refuse(step: Step, { job }: Lowering): never {
  return job.refuse(step, "the engine cannot play it backwards, as the ReverseTime around it asks");
}

const addsOffset = (step: Step): boolean => !!quirksOf(step).stacks && traitsOf(step).mode === "by";

/** Its parts take turns at a property, other than by adding offsets. */
const sharesProperty = (spawn: Step): boolean =>
  [...spansIn(spawn)].some(
    ([key, spans]) =>
      new Set(spans.map(({ lanes }) => lanes.get(spawn))).size > 1 &&
      spans.some((span) => !leavesOf(span, key).every(addsOffset)),
  );

/** A skew drops half turns as it starts, so from there no SkewBy leads back to the same number. */
const skewsPastHalfTurn = (step: Step, { history }: Lowering): boolean =>
  familyOf(step) === "Skew" &&
  writtenBy(step).some((property) => {
    const exit = endValueOf(step, property, history.startState(step, property).entry ?? ZERO)!;
    return Math.abs(editorValue(exit)) >= wrapOf("Skew");
  });

function undone(step: Step, lowering: Lowering): Step {
  const { type, values, points, parts, length } = step;
  const { curve, mode } = traitsOf(step);
  const family = familyOf(step);
  const negated = (...fields: string[]): Step => ({
    ...step,
    ease: undefined,
    values: { ...values, ...Object.fromEntries(fields.map((field) => [field, scale(values[field] ?? ZERO, -1)])) },
  });
  const fromEnd = ([x, y]: [Amount, Amount]): [Amount, Amount] => {
    const [endX, endY] = points!.at(-1)!;
    return [subtract(x, endX), subtract(y, endY)];
  };
  if (!parts.length && isInstant(step) && family) refuse(step, lowering);
  if (skewsPastHalfTurn(step, lowering)) refuse(step, lowering);
  switch (type) {
    case "Sequence":
      return group(step, type, parts.map((part) => backwards(part, lowering)).reverse());
    case "Spawn": {
      if (sharesProperty(step)) refuse(step, lowering);
      const late = (part: Step): Step =>
        group(step, "Sequence", [delay(step, subtract(length, part.length)), backwards(part, lowering)]);
      return group(step, type, parts.map(late));
    }
    case "Repeat":
      return repeated(step, backwards(parts[0]!, lowering), values.times!);
    case "DelayTime":
    case "CallFunc":
    case "Sound":
      return step;
    case "MoveBy":
    case "JumpBy":
    case "SkewBy":
      return negated("x", "y");
    case "RotateBy":
      return negated("angle");
    case "TintBy":
      return negated("r", "g", "b");
    case "BezierBy":
      return { ...negated(), points: [fromEnd(points![1]!), fromEnd(points![0]!), fromEnd([ZERO, ZERO])] };
  }
  if (type === "ScaleBy" && [values.x, values.y].every((factor) => !factor || !isZero(factor))) {
    return leaf(step, type, length, { x: quotient(ONE, values.x ?? ONE), y: quotient(ONE, values.y ?? ONE) });
  }
  if (curve === "spline" && mode === "by" && points![0]!.every(isZero)) {
    return { ...negated(), points: points!.map(fromEnd).reverse() };
  }
  const isStraight = (family || type === "Tween") && !curve && !namesItsStart(step);
  if (!isStraight || isInstant(step)) refuse(step, lowering);
  const entries = byProperty(step, (property) => startValueOf(step, property, lowering));
  const exit = (property: string): Amount => endValueOf(step, property, entries[property])!;
  if (turnsShortWay(step) && Object.values(entries).some((entry) => Math.abs(editorValue(entry!)) >= wrapOf(family!))) {
    refuse(step, lowering);
  }
  return interpolation(type === "SkewTo" ? { ...step, type: "SkewBy" } : step, entries, length, exit, lowering);
}

export const animatedBackwards = (step: Step, lowering: Lowering): Step => ({
  ...step,
  frames: step.frames!.toReversed(),
  ease: mirrored(step, lowering),
});

/** What plays `step` from its end to its start. */
export function backwards(step: Step, lowering: Lowering): Step {
  if (overshoots(step.ease) && everyStep(step).some(({ type }) => type === "JumpBy")) {
    lowering.job.caution(step, "a jump written backwards swings the other way where its ease overshoots");
  }
  return eased({ ...undone(step, lowering), name: undefined }, mirrored(step, lowering));
}

/** What takes a node at once to where an engine action would leave it. */
export function instantly(step: Step): Step {
  const { type, values, parts, points } = step;
  if (type === "Sequence" || type === "Spawn") return group(step, "Sequence", parts.map(instantly));
  if (type === "Repeat") {
    const body = instantly(parts[0]!);
    const isAbsolute = !body.parts.length && traitsOf(body).mode !== "by" && !wrapsAngle(body);
    return isAbsolute ? body : repeated(step, body, values.times!);
  }
  if (type === "Tween") return leaf(step, type, ZERO, values);
  if (!familyOf(step)) return nothing(step);
  if (traitsOf(step).mode === "to" && !wrapsAngle(step)) {
    return setting(
      step,
      settingsFor(
        step,
        byProperty(step, (property) => givenFor(step, property)),
      ),
    );
  }
  if (familyOf(step) !== "Move") return leaf(step, type, ZERO, values);
  const [x, y] = points?.at(-1) ?? [values.x!, values.y!];
  return isZero(x) && isZero(y) ? nothing(step) : leaf(step, "MoveBy", ZERO, { x, y });
}
