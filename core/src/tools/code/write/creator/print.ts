import type { Body } from "../body.js";
import type { Syntax } from "../dialect.js";
import type { Job } from "../job.js";
import { type Code, call } from "../layout.js";
import { withWorkarounds } from "../lower.js";
import type { Plan } from "../plan.js";
import { everyStep, type Step } from "../step.js";
import { isLoop } from "../traits.js";
import { chainsOfTrack, movedInParallel } from "./chains.js";
import { withEasesOnLeaves } from "./eases.js";
import { checkPlan } from "./limits.js";
import { printLink } from "./print-link.js";
import { printSettings, type Scene, sceneOf } from "./scene.js";

const WHY_DELAY =
  "// A delay(0) before a loop keeps it in time: without one, Creator can lose a frame or play a lap twice.";

function linksOf(step: Step, target: string, scene: Scene): Code[] {
  const { type, parts, values } = step;
  const nested = (part: Step): Code => [call("tween", target), { links: linksOf(part, target, scene) }];
  if (type === "Sequence") return parts.flatMap((part) => linksOf(part, target, scene));
  if (type === "Spawn") return [[".parallel(", { items: parts.map(nested), isTall: true }, ")"]];
  if (type === "RepeatForever") return [".delay(0)", call(".repeatForever", nested(parts[0]!))];
  if (type === "Repeat") return [".delay(0)", call(".repeat", scene.body.number(values.times!), nested(parts[0]!))];
  return [printLink(step, scene)];
}

/** Gives what adds a plan to a function, as Creator's tweens. */
export function tweenPrinter(plan: Plan, job: Job): (body: Body<Syntax>) => void {
  checkPlan(plan, job);
  const steps = plan.tracks.map(({ step }) => withWorkarounds(withEasesOnLeaves(step, job), job));
  const chains = plan.tracks.flatMap(({ owner }, index) => chainsOfTrack(steps[index]!, owner));
  const shared = movedInParallel(steps);
  return (body) => {
    const scene = sceneOf(body, shared);
    body.add(...printSettings(plan.pose, scene));
    if (chains.some(([, chain]) => everyStep(chain).some(isLoop))) body.add(WHY_DELAY);
    for (const [[id, part], chain] of chains) {
      const target = part === "opacity" ? scene.opacity(id) : body.node(id);
      body.add([call("tween", target), { links: [...linksOf(chain, target, scene), ".start()"] }, ";"]);
    }
  };
}
