import type { Plan } from "../../actions/definition.js";
import type { Item } from "../../compile/item.js";
import type { Lane } from "../../compile/lanes.js";
import type { Actor } from "../../model/actor.js";
import { clamped, propertyOf, ROTATION, restingValue } from "../../model/properties.js";
import type { Inspection } from "./inspection.js";
import { rounded, titleOf, type Warning } from "./warning.js";

// What goes wrong in a clip that loops.

const TOLERANCE = 1e-4;

/** A node cannot be seen while one of these is 0. */
const HIDING = ["visible", "opacity", "scaleX", "scaleY"];

const timedLeavesIn = (items: Item[]): Item[] =>
  items.flatMap((item) => (item.motion ? (item.length && item.order >= 0 ? item : []) : timedLeavesIn(item.items)));

function innermostEndless(plan: Plan): Plan {
  const inner = plan.parts?.find(({ start, length }) => start < Infinity && length === Infinity);
  return inner ? innermostEndless(inner) : plan;
}

function endlessLaps({ plans }: Inspection): Warning[] {
  return plans.flatMap((plan) => {
    if (plan.length < Infinity) return [];
    const { action, actor } = innermostEndless(plan);
    const message = `The clip never goes round: ${titleOf(action)} keeps its first lap from ending`;
    return { code: "endless-lap", message, action, node: actor.id };
  });
}

function openEnds(actor: Actor, lanes: Lane[], { valueAt, duration }: Inspection): Warning[] {
  const shown = (lane: Lane, time: number): number => clamped(lane.property, valueAt(lane, time));
  const valueNamed = (name: string, time: number): unknown => {
    const lane = lanes.find(({ property }) => property.name === name);
    return lane ? shown(lane, time) : restingValue(propertyOf(name), actor.node);
  };
  const isHiddenAt = (time: number): boolean =>
    !!valueNamed("removed", time) || HIDING.some((name) => !valueNamed(name, time));
  // A spark that fades in and out may start and end anywhere.
  if (isHiddenAt(0) && isHiddenAt(duration)) return [];

  const open = lanes.flatMap((lane) => {
    const { name, kind, wrap, index } = lane.property;
    const last = timedLeavesIn(lane.items).at(-1);
    // Frames, flags and whatever only instants drive change by jumps anyway.
    if (!last || kind === "flag" || kind === "string") return [];
    const [start, end] = [shown(lane, 0), shown(lane, duration)];
    const turn = index === ROTATION ? 360 : 180;
    const gap = wrap ? end - start - turn * Math.round((end - start) / turn) : end - start;
    return Math.abs(gap) < TOLERANCE ? [] : { last, jump: `${name} from ${rounded(end)} to ${rounded(start)}` };
  });
  if (!open.length) return [];
  const message = `The loop does not close: as a lap ends, it jumps in ${open.map(({ jump }) => jump).join(", ")}`;
  return [{ code: "open-loop", message, action: open[0]!.last.action, node: actor.id }];
}

/** For a clip that loops: a node that ends a lap in another pose than it starts, and a lap that never ends. */
export function loopFaults(inspection: Inspection): Warning[] {
  if (inspection.duration === Infinity) return endlessLaps(inspection);
  const byActor = new Map<Actor, Lane[]>();
  for (const lane of inspection.lanes) if (!byActor.get(lane.actor)?.push(lane)) byActor.set(lane.actor, [lane]);
  return [...byActor].flatMap(([actor, lanes]) => openEnds(actor, lanes, inspection));
}
