import type { Resolved, Values, Variable } from "../actions/definition.js";
import { paramsPassed } from "../actions/flow.js";
import { planOwn, structureOf } from "../actions/plan.js";
import { locatingFaults } from "../model/fault.js";
import { Layout } from "../model/layout.js";
import type { Params, Project } from "../model/project.js";
import type { CompiledClip, Numbers } from "./compiled-clip.js";
import { compose, writeMotion } from "./table.js";

export const sameItems = (one: readonly unknown[], other: readonly unknown[]): boolean =>
  one.length === other.length && one.every((each, i) => each === other[i]);

function sameParams(one: Params, other: Params): boolean {
  for (const name in one) if (one[name] !== other[name]) return false;
  return true;
}

/**
 * A compiled clip's numbers for other parameters, another seed and another screen.
 * Undefined if those change its timing or what it drives, so that it must be compiled again.
 */
export function fillIn(
  project: Project,
  clip: CompiledClip,
  params: Params,
  seed: number,
  given?: Layout,
): Numbers | undefined {
  if (seed === clip.seed && sameParams(clip.params, params) && (!clip.layout || clip.layout === given)) return clip;
  // An Emit's child has the seed and the parameters compiled in.
  if (clip.emitters.length) return undefined;
  const layout = given ?? new Layout(project);
  return locatingFaults(project, () => {
    const table = clip.table.slice();
    const [strings, signals] = [clip.strings.slice(), clip.signals.slice()];
    const world: Values = {
      seed,
      version: project.version,
      strings,
      signals,
      used: [],
      expanded: 0,
      isSkipped: false,
      layout,
      usesScreen: false,
    };
    const passed = new Map<Variable | undefined, Params>();
    for (const variable of clip.variables) {
      const { plan, draws, speed, item, version, structure } = variable;
      const own = passed.get(variable.clip) ?? params;
      const scope = { world, draws: { ...draws }, speed, item, version, params: own, within: [] };
      const fresh = planOwn(plan.action, plan.actor, scope);
      if (!sameItems(structureOf(fresh, scope), structure)) return undefined;
      fresh.motions.forEach((motion, i) => {
        for (const address of plan.motions[i]!.addresses!) writeMotion(table, address, motion);
      });
      if (plan.signal >= 0) signals[plan.signal] = signals.pop()!;
      if (plan.action.type === "Clip") {
        const played = project.clips.find(({ name }) => name === (plan.action as Resolved<"Clip">).clip)!;
        passed.set(variable, paramsPassed(played, fresh));
      }
    }
    for (const address of clip.composites) compose(table, address);
    return { table, strings, signals, passed };
  });
}
