import { PROPERTIES, propertyOf, restingValue } from "../../../model/properties.js";
import { isSame } from "../sum.js";
import { ZERO } from "./amount.js";
import { axesOf, familyOfProperty } from "./families.js";
import type { Lowering } from "./leaves.js";
import { setting, settingsFor } from "./settings.js";
import { keyOf, leavesOf, spansIn, writtenBy } from "./spans.js";
import { everyStep, forever, group, leaf, type Step } from "./step.js";
import { restoresItsStart } from "./traits.js";

/** What takes one property back to its value before the clip, unless it gets there anyway. */
function reset(writers: Step[], property: string, { job, history, opening }: Lowering): Step[] {
  const first = writers[0]!;
  const { node } = first;
  const { kind } = propertyOf(property);
  const starter = opening.started.get(keyOf(node, property));
  if (kind === "flag" || kind === "string") {
    if (writers.every(restoresItsStart) || (starter?.type === "Animate" && !restoresItsStart(starter))) return [];
    const value = restingValue(propertyOf(property), job.cast.actor(node).node) as string | boolean | null;
    if (value !== null) return [setting(first, settingsFor(first, { [property]: value }))];
    job.caution(first, "its node has no frame of its own to go back to, so each lap starts with the last one's frame");
    return [];
  }
  const rest = job.rest(node, property);
  const final = history.finalValue(node, property);
  if (final && isSame(final, rest)) return [];
  if (!PROPERTIES.has(property) && property !== "percentage") {
    return starter ? [] : [{ ...leaf(first, "Tween", ZERO, { from: rest, to: rest }), text: first.text }];
  }
  const together = familyOfProperty(property) === "Tint" ? axesOf("Tint").map(([, each]) => each) : [property];
  return [setting(first, settingsFor(first, Object.fromEntries(together.map((each) => [each, job.rest(node, each)]))))];
}

/**
 * A looping clip as one endless action, so that its tracks stay in step. Each lap first puts back what the last one
 * changed, since the engine's By actions would add up.
 */
export function looped(clip: Step, tracks: Step[], lowering: Lowering): Step {
  const { job, presets, opening } = lowering;
  const removal = everyStep(clip).find(({ type }) => type === "RemoveSelf");
  if (removal) job.refuse(removal, "the clip loops, and the engine cannot bring a removed node back. Use Hide");
  const pose = [...presets, ...opening.settings];
  const posed = new Set(pose.map(({ node, property }) => keyOf(node, property)));
  const resets = [...spansIn(clip).keys()].flatMap((key) => {
    const [, property] = JSON.parse(key) as [string, string];
    const writers = leavesOf({ step: clip }, key).filter((step) => writtenBy(step).includes(property));
    return writers.length && !posed.has(key) ? reset(writers, property, lowering) : [];
  });
  const origin = { ...clip, node: job.clip.tracks[0]!.target };
  const posing = pose.length ? [setting(origin, pose)] : [];
  return forever(origin, group(origin, "Sequence", [...resets, ...posing, group(origin, "Spawn", tracks)]));
}
