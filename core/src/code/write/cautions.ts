import { easeAt, easeCurve } from "../../math/ease.js";
import { EPSILON } from "../../math/time.js";
import { quote } from "../../model/fault.js";
import { isFixed } from "../sum.js";
import { isEndless, worth } from "./amount.js";
import { exitOf, type History } from "./history.js";
import { type Job, titleOf } from "./job.js";
import { familyOf, leavesOf, type Span, spansIn, writtenBy } from "./spans.js";
import { isInstant, type Step, type StepEase } from "./step.js";

// Code that the engine accepts, but plays with a quirk of its own.

interface Course {
  low: number;
  high: number;
  turnsBack: boolean;
}

const STRAIGHT: Course = { low: 0, high: 1, turnsBack: false };

function courseOf(ease: StepEase | undefined): Course {
  const settings = ease?.settings.map(worth) ?? [];
  const curve = ease && easeCurve({ type: ease.type, rate: settings[0], period: settings[0], points: settings });
  if (!curve) return STRAIGHT;
  const levels = Array.from({ length: 201 }, (_, index) => easeAt(curve, index / 200));
  const turnsBack = levels.some((level, index) => level < (levels[index - 1] ?? 0) - 1e-4);
  return turnsBack ? { low: Math.min(...levels), high: Math.max(...levels), turnsBack } : STRAIGHT;
}

/** Every part follows its container's clock from end to end, so that it does not mind the clock going back. */
function isInStep({ type, parts, length }: Step): boolean {
  if (!parts.length) return !/^(Animate|Blink|Shake|Catmull|Cardinal)/.test(type);
  const follows = (part: Step): boolean => !part.ease && Math.abs(worth(part.length) - worth(length)) < EPSILON;
  return type === "Spawn" && parts.every((part) => follows(part) && isInStep(part));
}

function checkColour(step: Step, { low, high }: Course, job: Job, history: History): void {
  for (const property of writtenBy(step)) {
    const { entry } = history.meeting(step, property);
    const isFrom = step.type.endsWith("From") || !!step.values.from;
    const mayLeave = step.type === "TintBy" || step.type === "Tween" || low < 0 || high > 1;
    const given = step.values.from ?? step.values[property];
    const [start, end] = [isFrom ? given : entry, exitOf(step, property, entry)].map((each) => each && worth(each));
    const levels = start === undefined || end === undefined ? [NaN] : [low, high].map((u) => start + (end - start) * u);
    if (mayLeave && !levels.every((level) => level > -1 && level < 256)) {
      job.caution(step, "it can pass 0 or 255, where the engine wraps around instead of stopping");
    }
    const stated = step.values.to ?? step.values[property];
    if (stated && isFixed(stated) && stated.constant % 1)
      job.caution(step, "the engine takes whole levels, so it is rounded");
  }
}

function checkStep(step: Step, outer: Course, job: Job, history: History): void {
  const { type, ease, parts, values } = step;
  const course = ease ? courseOf(ease) : outer;
  if (ease && course.turnsBack && !isInStep(step)) {
    job.caution(step, `${ease.type} runs its time backwards for a while, which the engine does not replay faithfully`);
  }
  if (ease?.type === "ExpoIn") job.caution(step, "the engine's ExpoIn is up to 0.1% of the distance off");
  if (/^(Fade|Tint)$/.test(familyOf(step) ?? "")) checkColour(step, course, job, history);
  if (type === "Shake") job.caution(step, "the game draws its own swings");
  if (type === "SetText" && typeof step.text === "string" && /\{[^{}]+\}/.test(step.text)) {
    job.caution(step, "the engine shows {placeholders} as they are");
  }
  if (type === "Kept" && step.block.type === "DelayTime")
    job.caution(step, "its kept source decides how long it lasts");
  const amounts = [...Object.values(values), ...(step.points?.flat() ?? []), ...(ease?.settings ?? [])];
  if (amounts.some((amount) => [...(amount?.terms.keys() ?? [])].some(({ kind }) => kind === "random"))) {
    job.caution(step, "the game draws its own random numbers");
  }
  const endless = type === "Sequence" ? parts.findIndex(({ length }) => isEndless(length)) : -1;
  const unreached = endless < 0 ? undefined : parts[endless + 1];
  if (unreached) job.caution(unreached, "it follows an endless block and never starts, so it is left out");
  for (const part of parts) checkStep(part, course, job, history);
}

/** The engine adds these up as the editor does. */
const stacks = (step: Step): boolean => /^(Move|Jump|Bezier)(By|To)$|^Shake$/.test(step.type) && !isInstant(step);

function checkOverlaps(container: Step, job: Job): void {
  const inner = new Set<Step>();
  for (const [key, spans] of spansIn(container)) {
    const [, property] = JSON.parse(key) as [string, string];
    const isPosition = property === "x" || property === "y";
    let latest: Span | undefined;
    for (const span of spans) {
      if (span.step.parts.length) inner.add(span.step);
      if (latest && span.start < latest.end - EPSILON) {
        const leaves = [...leavesOf(latest, key), ...leavesOf(span, key)];
        const isShaken = leaves.some(({ type }) => type === "Shake") && leaves.some(({ type }) => type.endsWith("To"));
        const isSettled = isPosition && !isShaken && leaves.every(stacks);
        if (!isSettled) {
          const other = titleOf(leaves[0]!.block);
          job.caution(
            leaves.at(-1)!,
            `it and ${other} set ${quote(isPosition ? "position" : property)} at the same time, which the engine may settle otherwise`,
          );
        }
      }
      if (!latest || span.end > latest.end) latest = span;
    }
  }
  for (const step of inner) checkOverlaps(step, job);
}

export function checkClip(clip: Step, job: Job, history: History): void {
  checkStep(clip, STRAIGHT, job, history);
  checkOverlaps(clip, job);
}
