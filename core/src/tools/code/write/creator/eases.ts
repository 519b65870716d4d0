import { ENGINE_EASES } from "../../eases.js";
import { isSame } from "../../sum.js";
import type { Body } from "../body.js";
import type { Syntax } from "../dialect.js";
import { rangeOf } from "../ease-range.js";
import type { Job } from "../job.js";
import type { Code } from "../layout.js";
import { everyStep, isInstant, type Step, type StepEase } from "../step.js";

/** The ease on a container, and that container. */
interface Around {
  ease: StepEase;
  container: Step;
}

const isWait = (step: Step): boolean =>
  everyStep(step).every(({ type, parts }) => parts.length || type === "DelayTime");

/** Whether a container plays the same with its ease on each part. */
function canHandDown({ type, parts, length }: Step, ease: StepEase): boolean {
  const timed = parts.filter((part) => !isInstant(part));
  if (type === "Spawn") return timed.every((part) => isWait(part) || isSame(part.length, length));
  if (type !== "Sequence" || timed.length > 1) return false;
  // An instant at an end keeps an overshoot from its neighbour.
  for (let each: StepEase | undefined = ease; each; each = each.outer) {
    const { low, high } = rangeOf(each);
    if ((low < 0 && parts[0] !== timed[0]) || (high > 1 && parts.at(-1) !== timed[0])) return false;
  }
  return true;
}

/** Creator eases only leaves, so a container's ease goes to the parts that run for the whole of it. */
export function withEasesOnLeaves(step: Step, job: Job, around?: Around): Step {
  if (isInstant(step) || isWait(step)) return step;
  const ease = step.ease ? { ...step.ease, outer: around?.ease } : around?.ease;
  if (!step.parts.length) return { ...step, ease };
  const inner = ease && { ease, container: step.ease ? step : around!.container };
  if (inner && !canHandDown(step, inner.ease)) {
    job.refuse(
      inner.container,
      "Creator cannot ease blocks that start or end at different times as one. Ease each of them",
    );
  }
  return { ...step, ease: undefined, parts: step.parts.map((part) => withEasesOnLeaves(part, job, inner)) };
}

/** Creator's name for an ease that it has. Its elastic eases have another period. */
export function easingName({ type, settings, outer }: StepEase): string | undefined {
  if (outer || settings.length) return undefined;
  const { family, mode } = ENGINE_EASES.get(type)!;
  return family === "Elastic" ? undefined : family.toLowerCase() + mode;
}

/** An ease as a function. */
export function printEase(ease: StepEase, body: Body<Syntax>): Code {
  const { outer, ...own } = ease;
  if (outer) return body.helper("nested", printEase(own, body), printEase(outer, body));
  const name = easingName(own);
  if (name) return `easing.${name}`;
  const settings = own.settings.map((each) => body.number(each));
  if (own.type === "CubicBezier") return body.helper("cubicBezier", ...settings);
  const { family, mode } = ENGINE_EASES.get(own.type)!;
  return body.helper(family.toLowerCase() || "power", `"${mode}"`, ...settings);
}
