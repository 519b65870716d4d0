import { quote } from "../../../model/fault.js";
import { keptCode, LANGUAGE_NAMES } from "../kept.js";
import { breakoutIn } from "./containment.js";
import type { Job } from "./job.js";
import type { Step } from "./step.js";

const STARTS_ACTIONS = /\brunAction\b|\btween\s*\(|\btransition\.\w/;
const HAS_BODY = /\{|=>|\bfunction\b/;
const STOPS_ACTIONS = /\bstop(?:All)?(?:Actions?|ByTarget|ByTag)/;
const SETS_POSE =
  /\bset(?:Position|Rotation|Scale|Skew|Opacity|Color|Visible|Flipped)[XY]?\s*\(|\.(?:position|angle|scale[XY]?|opacity|active)\s*[-+*]?=(?!=)/;

/** A callback goes back as it came in, and the preview shows nothing of what it does. */
function checkCallback(step: Step, event: string, source: string, job: Job): void {
  // What the reader cannot take out of a callback, it shows as a clip named after the function.
  const copy = job.project.clips.find(
    ({ name }) => name !== job.clip.name && ` ${name.replace(/\d+$/, "")}`.endsWith(` ${event}`),
  );
  const isNamed = copy?.name === event && !HAS_BODY.test(source);
  if (STARTS_ACTIONS.test(source) || isNamed) {
    const tuned = copy ? `. Changes to the clip ${quote(copy.name)} reach them only if it calls that clip's code` : "";
    job.caution(step, `its kept source starts actions that the preview does not play${tuned}`);
  } else if (SETS_POSE.test(source)) job.caution(step, "its kept source sets a pose that the preview does not show");
  if (STOPS_ACTIONS.test(source)) job.caution(step, "its kept source stops actions, which play on in the preview");
}

/** The source that a block keeps, if it is of the language being written. */
export function keptSource(step: Step, job: Job): string | undefined {
  const { block } = step;
  const kept = keptCode(block);
  if (!kept) return undefined;
  if (kept.language !== job.language) {
    const name = LANGUAGE_NAMES[kept.language];
    if (step.type === "DelayTime" || step.type === "Animate") {
      job.refuse(step, `it stands for ${name} source. Write ${name}, or replace the block`);
    }
    job.caution(step, `its ${name} callback is left out, so the game has to do that work`);
    return undefined;
  }
  const fault = breakoutIn(kept.source, kept.language);
  if (fault) job.refuse(step, `its kept source is not one closed expression: ${fault}`);
  const self = kept.language === "lua" ? "self" : "this";
  const isArgument = self === "self" && job.clip.tracks.some(({ target }) => target === self);
  if (!isArgument && new RegExp(`\\b${self}\\b`).test(kept.source)) {
    job.caution(step, `its kept source uses \`${self}\`, so the function has to be a method of that class`, true);
  }
  if (block.type === "CallFunc") checkCallback(step, block.event, kept.source, job);
  for (const [word] of kept.source.matchAll(/\w+/g)) job.keptWords.add(word);
  return kept.source;
}
