import type { Plan } from "../actions/definition.js";
import type { Project } from "../model/project.js";
import { work } from "../player/budget.js";
import { missingFrames, missingRestFrames, misspeltFields, neverStarting } from "./graph-checks.js";
import { drifts, fights, shortTurns } from "./property-checks.js";
import { inspect } from "./runs.js";
import type { Warning } from "./warning.js";

export { explain, type Influence } from "./explain.js";
export type { Warning } from "./warning.js";

const frameNames = (project: Project): Set<string> => new Set(project.assets?.map(({ id }) => id));

/** What is valid but probably not meant in one clip of a loaded project. An action gets one warning of a kind. */
export function lintClip(project: Project, clip: string): Warning[] {
  const inspection = inspect(project, clip);
  const frames = frameNames(project);
  const params = project.clips.find(({ name }) => name === clip)?.params ?? {};
  const eachAction = (plan: Plan): Warning[] => [
    ...missingFrames(plan, frames, params),
    ...misspeltFields(plan.action, plan.actor.id),
    ...(plan.parts ?? []).flatMap(eachAction),
  ];
  const lanes = [...inspection.lanes.byActor.values()].flatMap((fields) => [...fields.values()]);
  const found = [
    ...inspection.plans.flatMap((plan, track) => [
      ...neverStarting(plan, inspection.stops[track] ?? Infinity),
      ...eachAction(plan),
    ]),
    ...lanes.flatMap((lane) => {
      work.steps = 0;
      return [...fights(lane, inspection), ...drifts(lane), ...shortTurns(lane, inspection)];
    }),
  ];
  const seen = new Map<unknown, Set<string>>();
  return found.filter(({ action, code }) => {
    const codes = seen.get(action) ?? new Set();
    const isFirst = !codes.has(code);
    seen.set(action, codes.add(code));
    return isFirst;
  });
}

/** The same for the nodes, which all clips share. */
export function lintNodes(project: Project): Warning[] {
  return missingRestFrames(project.nodes, frameNames(project));
}
