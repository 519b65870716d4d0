import type { Plan } from "../../actions/definition.js";
import type { Action } from "../../model/action.js";
import { frameNamesOf, type Params, type Project } from "../../model/project.js";
import { actionsIn } from "../authoring/walk.js";
import { amountsPastRange, idlePaints } from "./colour-checks.js";
import { emitFaults } from "./emit-checks.js";
import {
  emptyNames,
  missingFrames,
  missingRestFrames,
  missingSound,
  misspeltFields,
  neverStarting,
  strayBuiltins,
} from "./graph-checks.js";
import { idleFades, idleLaps } from "./idle-checks.js";
import { inspect } from "./inspection.js";
import { loopFaults } from "./loop-checks.js";
import { maskFaults } from "./mask-checks.js";
import { passedEdges, pinFaults } from "./pin-checks.js";
import { drifts, fights, shortTurns } from "./property-checks.js";
import { textFaults } from "./text-checks.js";
import type { Warning } from "./warning.js";

export { explain, type Influence } from "./explain.js";
export { type CheckedFont, type CheckedFonts, lintTexts } from "./font-checks.js";
export { lintMachines, type MachineWarning } from "./machine-checks.js";
export { placeholderMismatch } from "./text-checks.js";
export { type Cause, traceValues } from "./trace.js";
export type { Warning } from "./warning.js";

const knownFrames = new WeakMap<object, Set<string>>();

/** Remembered, because an editor checks hundreds of small clips against one list of assets. */
function frameNames({ assets = [] }: Project): Set<string> {
  if (!knownFrames.has(assets)) knownFrames.set(assets, new Set(assets.flatMap(frameNamesOf)));
  return knownFrames.get(assets)!;
}

/** The parameters that a Clip action sets to text, which may name frames. */
function textsPassed({ params: given = {} }: Action<"Clip">, outer: Params): Params {
  const values = Object.entries(given).map(([name, value]) => [
    name,
    typeof value === "object" && "param" in value ? outer[value.param] : value,
  ]);
  return Object.fromEntries(values.filter(([, value]) => typeof value === "string"));
}

/** What is valid but probably not meant in one clip of a loaded project. An action gets one warning of a kind. */
export function lintClip(project: Project, clip: string): Warning[] {
  const inspection = inspect(project, clip);
  const frames = frameNames(project);
  const defaultsOf = (wanted: string): Params => project.clips.find(({ name }) => name === wanted)?.params ?? {};
  const eachAction = (plan: Plan, params: Params, isStaggered: boolean): Warning[] => {
    const { action, actor, parts = [], skipped = [] } = plan;
    const slips = misspeltFields(action, actor.id);
    if (action.disabled) return slips;
    const inner = action.type === "Clip" ? { ...defaultsOf(action.clip), ...textsPassed(action, params) } : params;
    return [
      ...missingFrames(plan, frames, params),
      ...missingSound(plan, project.assets ?? []),
      ...emptyNames(plan),
      ...amountsPastRange(plan, project.version),
      ...slips,
      ...passedEdges(plan, project.version),
      ...(isStaggered ? [] : strayBuiltins(plan, project.version)),
      ...[...parts, ...skipped].flatMap((part) =>
        eachAction(part, inner, isStaggered || action.type === "Stagger" || action.type === "Emit"),
      ),
    ];
  };
  const params = defaultsOf(clip);
  // The clip that plays it may do so in a Stagger, and is warned if it does not.
  const isPlayed = actionsIn(project.clips).some((action) => action.type === "Clip" && action.clip === clip);
  const found = [
    ...inspection.plans.flatMap((plan, track) => [
      ...neverStarting(plan, project.version, inspection.stops[track] ?? Infinity),
      ...eachAction(plan, params, isPlayed),
    ]),
    ...inspection.lanes.flatMap((lane) => [
      ...fights(lane, inspection),
      ...drifts(lane, inspection),
      ...shortTurns(lane, inspection),
      ...idleFades(lane, inspection),
      ...idleLaps(lane),
    ]),
    ...emitFaults(inspection),
    ...(inspection.loops ? loopFaults(inspection) : []),
  ];
  const seen = new Map<unknown, Set<string>>();
  return found.filter(({ action, code }) => {
    const codes = seen.get(action) ?? new Set();
    const isFirst = !codes.has(code);
    seen.set(action, codes.add(code));
    return isFirst;
  });
}

/** The same for the nodes, which all clips share. `isResized` says that they are shown on screens of other shapes. */
export function lintNodes(project: Project, { isResized = false } = {}): Warning[] {
  return [
    ...missingRestFrames(project.nodes, frameNames(project)),
    ...idlePaints(project),
    ...textFaults(project),
    ...maskFaults(project),
    ...pinFaults(project, isResized),
  ];
}
