import { isFixed } from "../sum.js";
import { isEndless, ZERO } from "./amount.js";
import { animatedBackwards, backwards, instantly } from "./backwards.js";
import type { Job } from "./job.js";
import { type Lowering, lowerLeaf } from "./leaves.js";
import { eased, everyStep, group, isInstant, isNothing, leaf, nothing, repeated, type Step } from "./step.js";
import { isLoop, restoresItsStart, traitsOf } from "./traits.js";

function reversed(step: Step, lowering: Lowering): Step {
  const body = step.parts[0]!;
  const forward = lower(body, lowering);
  if (isInstant(body)) return forward;
  if (forward.type === "Animate") return animatedBackwards(forward, lowering);
  const isOneAction = !forward.parts.length && traitsOf(body).mode !== "from" && forward.type !== "Shake";
  if (isOneAction && lowering.job.language !== "lua" && !lowering.job.isCreator) {
    return forward.type === "DelayTime" ? forward : { ...step, ease: undefined, parts: [forward] };
  }
  return group(step, "Sequence", [instantly(forward), backwards(body, lowering)]);
}

function lowered(step: Step, lowering: Lowering): Step {
  const { type, parts, values } = step;
  const looped = (): Step => lower(parts[0]!, { ...lowering, isLooped: true });
  switch (type) {
    case "Sequence":
    case "Spawn": {
      const endless = type === "Sequence" ? parts.findIndex(({ length }) => isEndless(length)) : -1;
      const reached = endless < 0 ? parts : parts.slice(0, endless + 1);
      return group(
        step,
        type,
        reached.map((part) => lower(part, lowering)),
      );
    }
    case "Repeat":
      return repeated(step, looped(), values.times!);
    case "RepeatForever":
      return { ...step, parts: [looped()] };
    case "Speed":
      return { ...step, parts: [lower(parts[0]!, lowering)] };
    default:
      return reversed(step, lowering);
  }
}

/** A step as actions that the engine has. */
export function lower(step: Step, lowering: Lowering): Step {
  const result = step.parts.length ? eased(lowered(step, lowering), step.ease) : lowerLeaf(step, lowering);
  return step.name && !isNothing(result) ? { ...result, name: step.name } : result;
}

const endsRestoring = (step: Step): boolean =>
  restoresItsStart(step) || (step.type === "Sequence" ? step.parts.slice(-1) : step.parts).some(endsRestoring);

/** Works around the engine's bugs with loops and with actions of no length. */
export function withWorkarounds(step: Step, job: Job, isEased = false): Step {
  const parts = step.parts.map((part) =>
    withWorkarounds(part, job, step.type !== "Sequence" && (isEased || !!step.ease)),
  );
  const [body] = parts;
  // The engine starts all of a Spawn's parts before any acts, and acts again on every frame.
  if (step.type === "Spawn" && !isEndless(step.length)) {
    const timed = parts.filter((part) => !isInstant(part));
    if (timed.length === parts.length) return { ...step, parts };
    const whole = group(step, "Sequence", [...parts.filter(isInstant), group(step, "Spawn", timed)]);
    return { ...eased(whole, step.ease), name: step.name };
  }
  if (step.type === "Repeat" && isInstant(body!)) {
    const times = step.values.times!;
    if (!isFixed(times)) job.refuse(step, "the engine miscounts laps of no length, and their number is not fixed");
    job.spend(step, times.constant * everyStep(body!).length);
    return group(step, "Sequence", Array<Step>(times.constant).fill(body!));
  }
  // An ease can reach its end early, and a Repeat that is updated after its end crashes. A Sequence shields it.
  if (step.type === "Repeat" && (isEased || step.ease) && job.language !== "js") {
    return eased(
      group(step, "Sequence", [leaf(step, "DelayTime", ZERO), { ...step, parts, ease: undefined }]),
      step.ease,
    );
  }
  // A lap that starts again is never told that it stopped, unless something follows.
  if (!job.isCreator && isLoop(step) && endsRestoring(body!) && (step.type !== "Repeat" || job.language === "js")) {
    return { ...step, parts: [group(body!, "Sequence", [body!, leaf(body!, "DelayTime", ZERO)])] };
  }
  return { ...step, parts };
}

/**
 * What to pass to `runAction` so that `step` plays. The engine steps an endless action only when it is run by itself,
 * so one that comes after others is started by a callback.
 */
export function runsOf(step: Step): Step[] {
  const { type, parts } = step;
  if (type === "Speed") {
    const runs = runsOf(parts[0]!);
    return runs.map((run) => (isInstant(run) ? run : { ...step, parts: [run] }));
  }
  if (!isEndless(step.length)) return isNothing(step) ? [] : [step];
  if (type === "Spawn") return parts.flatMap(runsOf);
  if (type === "RepeatForever") return isInstant(parts[0]!) ? runsOf(parts[0]!) : [step];
  if (type !== "Sequence") return [step];
  const later = runsOf(parts.at(-1)!);
  const isEndlessStill = later.some((run) => everyStep(run).some(({ length }) => isEndless(length)));
  const start = { ...leaf(step, "Start", ZERO), parts: later };
  const ending = isEndlessStill ? start : later.length ? group(step, "Spawn", later) : nothing(step);
  return runsOf(group(step, "Sequence", [...parts.slice(0, -1), ending]));
}
