import type { Traits } from "../../../actions/definition.js";
import { EPSILON } from "../../../math/time.js";
import type { Actor } from "../../../model/actor.js";
import { quote } from "../../../model/fault.js";
import { propertyOf } from "../../../model/properties.js";
import { isFixed } from "../sum.js";
import { editorValue, isEndless } from "./amount.js";
import { type EaseRange, rangeOf, STRAIGHT } from "./ease-range.js";
import { endValueOf, type History } from "./history.js";
import { type Job, titleOf } from "./job.js";
import type { Lowering } from "./leaves.js";
import { isPlainGroup, leavesOf, type Span, spansIn, writtenBy } from "./spans.js";
import { everyStep, isInstant, type Step, secondsOf } from "./step.js";
import { namesItsStart, traitsOf } from "./traits.js";
import { quirksOf } from "./writable.js";

// Code that the engine accepts, but plays with a quirk of its own.

/** Of the actions that run on one property at once. */
const MOST_COMPARED = 50;

/** The engine plays these piece by piece, and loses its place when time runs backwards. */
const FORWARD_ONLY: Traits["curve"][] = ["frames", "blink", "shake", "spline"];

/** These may set their property to a new value as they start. */
const SUDDEN: Traits["curve"][] = ["frames", "blink", "spline"];

/** Every part follows its container's clock from end to end, so that it does not mind the clock going back. */
function followsClock(step: Step): boolean {
  const { type, parts, length } = step;
  if (!parts.length) return !FORWARD_ONLY.includes(traitsOf(step).curve);
  const follows = (part: Step): boolean =>
    !part.ease && Math.abs(editorValue(part.length) - editorValue(length)) < EPSILON;
  return type === "Spawn" && parts.every((part) => follows(part) && followsClock(part));
}

function checkColour(step: Step, { low, high }: EaseRange, job: Job, history: History): void {
  for (const property of writtenBy(step).filter((each) => propertyOf(each).max === 255)) {
    const { entry } = history.startState(step, property);
    const mayLeave = traitsOf(step).mode === "by" || step.type === "Tween" || low < 0 || high > 1;
    const given = step.values.from ?? step.values[property];
    const [start, end] = [namesItsStart(step) ? given : entry, endValueOf(step, property, entry)].map(
      (each) => each && editorValue(each),
    );
    const levels = start === undefined || end === undefined ? [NaN] : [low, high].map((u) => start + (end - start) * u);
    const isOutside = (level = Number.NaN): boolean => !(level > -1 && level < 256);
    if (!job.isCreator && mayLeave && levels.some(isOutside)) {
      job.caution(step, "it can pass 0 or 255, where the engine wraps around instead of stopping");
    } else if (
      job.isCreator &&
      (traitsOf(step).mode === "by" || step.type === "Tween") &&
      [start, end].some(isOutside)
    ) {
      job.caution(step, "it can pass 0 or 255, and Creator does not count on from beyond them as the editor does");
    }
    const stated = step.values.to ?? step.values[property];
    if (stated && isFixed(stated) && stated.constant % 1)
      job.caution(step, "the engine takes whole levels, so it is rounded");
  }
}

function checkStep(step: Step, outer: EaseRange, job: Job, history: History): void {
  const { type, ease, parts, values } = step;
  const range = ease ? rangeOf(ease) : outer;
  // A From can be written as a jump and a To, and an ease that dips below 0 gets no further back than the jump.
  const dipsPastJump = range.low < 0 && parts.some((part) => everyStep(part).some(jumps));
  if (ease && range.turnsBack && !(job.isCreator && !parts.length) && (dipsPastJump || !followsClock(step))) {
    job.caution(step, `${ease.type} runs its time backwards for a while, which the engine does not replay faithfully`);
  }
  if (ease?.type === "ExpoIn") job.caution(step, "the engine's ExpoIn is up to 0.1% of the distance off", true);
  checkColour(step, range, job, history);
  if (type === "Shake") job.caution(step, "the game draws its own swings", true);
  if (type === "SetText" && typeof step.text === "string" && /\{[^{}]+\}/.test(step.text)) {
    job.caution(step, "the engine shows {placeholders} as they are");
  }
  if (type === "SetText" && Object.keys(job.project.translations ?? {}).length && job.project.version > 1)
    job.caution(step, "the code has the text as it is typed, without its translations", true);
  if (type === "Kept") job.caution(step, "its kept source decides what it does and how long it lasts");
  if (type === "SetOrder" && isFixed(values.order!) && values.order!.constant % 1)
    job.caution(step, "the engine takes a whole draw order, so it is rounded");
  const amounts = [...Object.values(values), ...(step.points?.flat() ?? []), ...(ease?.settings ?? [])];
  if (amounts.some((amount) => [...(amount?.terms.keys() ?? [])].some(({ kind }) => kind === "random"))) {
    job.caution(step, "the game draws its own random numbers, here and elsewhere in the clip", true);
  }
  const endless = type === "Sequence" ? parts.findIndex(({ length }) => isEndless(length)) : -1;
  const unreached = endless < 0 ? undefined : parts[endless + 1];
  if (unreached) job.caution(unreached, "it follows an endless block and never starts, so it is left out");
  for (const part of parts) checkStep(part, range, job, history);
}

/** The engine adds these up as the editor does. */
const stacks = (step: Step): boolean => !!quirksOf(step).stacks && !isInstant(step);

/** It changes its property in one jump, so that it matters which of two actions the engine updates first. */
const jumps = (step: Step): boolean => isInstant(step) || SUDDEN.includes(traitsOf(step).curve) || namesItsStart(step);

function clash(earlier: Span, later: Span, key: string, isPosition: boolean): boolean {
  if (later.start > earlier.end + EPSILON) return false;
  const fork = [...later.lanes].find(([spawn, lane]) => (earlier.lanes.get(spawn) ?? lane) !== lane)?.[0];
  if (!fork) return false;
  const leaves = [...leavesOf(earlier, key), ...leavesOf(later, key)];
  const isReversed = [earlier, later].some(({ step }) => everyStep(step).some(({ type }) => type === "ReverseTime"));
  if (later.start > earlier.end - EPSILON) {
    // A Spawn's instants are written before its other parts. The clip itself is a Spawn on no node.
    const isLeading =
      fork.node !== "" && !isEndless(fork.length) && isInstant(earlier.step) && fork.parts.includes(earlier.step);
    return !isLeading && (isReversed || leaves.some(jumps));
  }
  const isShaken = leaves.some(({ type }) => type === "Shake") && leaves.some((step) => traitsOf(step).mode === "to");
  return !isPosition || isShaken || isReversed || !leaves.every(stacks);
}

function checkOverlaps(container: Step, lowering: Lowering): void {
  const { job, opening } = lowering;
  const inner = new Set<Step>();
  for (const [key, spans] of spansIn(container)) {
    const [, property] = JSON.parse(key) as [string, string];
    const isPosition = !!propertyOf(property).additive;
    let running: Span[] = [];
    for (const span of spans.filter(({ step }) => !opening.replaced.has(step))) {
      if (span.step.parts.length) inner.add(span.step);
      running = running.filter(({ end }) => end >= span.start - EPSILON).slice(-MOST_COMPARED);
      const conflict = running.find((earlier) => clash(earlier, span, key, isPosition));
      if (conflict) {
        const both = `it and ${titleOf(leavesOf(conflict, key)[0]!.block)} set ${quote(isPosition ? "position" : property)}`;
        job.caution(leavesOf(span, key)[0]!, `${both} at the same time, which the engine may settle otherwise`);
      }
      running.push(span);
    }
  }
  for (const step of inner) checkOverlaps(step, lowering);
}

/** A leaf and when it first starts. `isPlain` is false under a loop, an ease or a change of clock. */
interface LeafStart {
  step: Step;
  track: Step;
  start: number;
  isPlain: boolean;
}

function leafStartsOf(step: Step, track: Step, origin: number, isPlain: boolean): LeafStart[] {
  if (!step.parts.length) return step.type === "DelayTime" ? [] : [{ step, track, start: origin, isPlain }];
  let start = origin;
  return step.parts.flatMap((part) => {
    const leafStarts = leafStartsOf(part, track, start, isPlain && isPlainGroup(step));
    if (step.type === "Sequence") start += secondsOf(part);
    return leafStarts;
  });
}

const isEvent = ({ type }: Step): boolean => type === "CallFunc" || type === "Sound";

/** The engine stops a removed node's actions between one update and the next, not at a time. */
function checkRemovals({ parts: tracks }: Step, { job, opening }: Lowering): void {
  const leafStarts = tracks
    .flatMap((track) => leafStartsOf(track, track, 0, true))
    .filter(({ step }) => !opening.replaced.has(step));
  const removals = leafStarts.filter(({ step }) => step.type === "RemoveSelf").slice(0, 20 * MOST_COMPARED);
  for (const removal of removals) {
    const isGone = (actor: Actor | undefined): boolean =>
      !!actor && (actor.id === removal.step.node || isGone(actor.parent));
    const index = leafStarts.indexOf(removal);
    const simultaneous = leafStarts.filter(
      ({ step, track, start, isPlain }, other) =>
        // An event in a loop may be due again at any later time.
        (Math.abs(start - removal.start) < EPSILON ||
          (!isPlain && track !== removal.track && start < removal.start && isEvent(step))) &&
        (track !== removal.track || other > index || !isInstant(step)) &&
        [step, track].some(({ node }) => isGone(job.cast.actor(node))),
    );
    // An endless track can be written as several runs.
    const isOnlyNextInstant =
      !isEndless(removal.track.length) &&
      simultaneous.length === 1 &&
      simultaneous[0] === leafStarts[index + 1] &&
      simultaneous[0]!.track === removal.track &&
      isInstant(simultaneous[0]!.step);
    if (!removal.isPlain || (simultaneous.length && !isOnlyNextInstant)) {
      job.caution(removal.step, "what else starts at that moment may or may not happen in the engine");
    }
  }
}

export function checkClip(clip: Step, lowering: Lowering): void {
  checkStep(clip, STRAIGHT, lowering.job, lowering.history);
  checkOverlaps(clip, lowering);
  checkRemovals(clip, lowering);
}
