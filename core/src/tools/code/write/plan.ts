import { isLooping } from "../../../model/project.js";
import { isEndless } from "./amount.js";
import { checkClip } from "./cautions.js";
import { expandTracks } from "./expand.js";
import { History } from "./history.js";
import type { Job } from "./job.js";
import type { Lowering } from "./leaves.js";
import { looped } from "./looping.js";
import { lower } from "./lower.js";
import { openingOf } from "./opening.js";
import { checkRestPose } from "./rest-pose.js";
import { isInstant, lengthOfAll, type Setting, type Step } from "./step.js";

/** A clip as what its function has to do: set a pose, then run each step on its owner. */
export interface Plan {
  pose: Setting[];
  tracks: { owner: string; step: Step }[];
}

export function planOf(job: Job): Plan {
  const parts = expandTracks(job);
  const block = { type: "Spawn" as const, children: [] };
  const clip: Step = { type: "Spawn", block, node: "", length: lengthOfAll("Spawn", parts), values: {}, parts };
  const history = new History(job, clip);
  const opening = openingOf(clip, history);
  const lowering: Lowering = { job, history, opening, presets: [], isLooped: false };
  const lowered = parts.map((part) => lower(part, lowering));
  const hasLaps = isLooping(job.project, job.clip) && !isEndless(clip.length) && !isInstant(clip);
  const steps = hasLaps ? [looped(clip, lowered, lowering)] : lowered;
  checkClip(clip, lowering);
  checkRestPose(clip, lowering);
  return {
    pose: [...lowering.presets, ...opening.settings],
    tracks: steps.map((step, index) => ({ owner: job.clip.tracks[index]!.target, step })),
  };
}
