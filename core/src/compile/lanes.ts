import type { Plan } from "../actions/definition.js";
import { SHAKE } from "../math/curves.js";
import { EPSILON } from "../math/time.js";
import type { Actor } from "../model/actor.js";
import { lastOf } from "../model/builtins.js";
import type { Property } from "../model/properties.js";
import { type Item, LEAF, LOOP, MIRROR, newItem, WARP } from "./item.js";
import { OVERSHOOTS, RESTORES_AT_START, UNDERSHOOTS } from "./table.js";

/** Everything that writes one property of one actor. */
export interface Lane {
  actor: Actor;
  property: Property;
  /** In graph order. */
  items: Item[];
  /** Shakes, which add to whatever the items give. */
  shakes: Item[] | undefined;
}

/** Tracks split into one lane for each property, and lists for what is not a property. */
export interface Lanes {
  /** Every actor that takes part, with its lanes by the property's name. */
  byActor: Map<Actor, Map<string, Lane>>;
  /** CallFunc and Sound, in graph order. */
  signals: Item[];
  removals: Item[];
  emits: Item[];
  /** Some lane has a From or a Follow. */
  unsettled: boolean;
  /** The track being split, and the last place given out in graph order. */
  track: number;
  order: number;
}

/** A loop, an ease or a reversal. Each list gets its own copy of `item`, around its share of the leaves. */
interface Wrapper {
  item: Item;
  outer: Wrapper | undefined;
  mirrored: boolean | undefined;
}

/** `removalsAreSignals` puts RemoveSelf in line with the events, for a runner that learns of it as it goes. */
export function splitIntoLanes(tracks: Plan[], removalsAreSignals?: boolean): Lanes {
  const signals: Item[] = [];
  const removals = removalsAreSignals ? signals : [];
  const lanes: Lanes = { byActor: new Map(), signals, removals, emits: [], unsettled: false, track: 0, order: 0 };
  for (const plan of tracks) {
    split(lanes, plan, 0, 0, undefined, WARP);
    lanes.track++;
  }
  return lanes;
}

function lanesOf({ byActor }: Lanes, actor: Actor): Map<string, Lane> {
  let byName = byActor.get(actor);
  if (!byName) byActor.set(actor, (byName = new Map()));
  return byName;
}

export function laneOf(lanes: Lanes, actor: Actor, property: Property): Lane {
  const byName = lanesOf(lanes, actor);
  let lane = byName.get(property.name);
  if (!lane) byName.set(property.name, (lane = { actor, property, items: [], shakes: undefined }));
  return lane;
}

/** The list within `items` to which the leaves inside `wrapper` go. */
function inside(items: Item[], wrapper: Wrapper | undefined): Item[] {
  if (!wrapper) return items;
  const list = inside(items, wrapper.outer);
  if (lastOf(list)?.order !== wrapper.item.order) list.push({ ...wrapper.item, items: [] });
  return lastOf(list)!.items;
}

const BOTH_ENDS = UNDERSHOOTS | OVERSHOOTS;

/** `reach` says which overshoot of an ease around it reaches this plan. `next` is the kind of wrapper to consider. */
function split(lanes: Lanes, plan: Plan, start: number, reach: number, outer: Wrapper | undefined, next: number): void {
  const { actor, parts, period, laps, reversed } = plan;
  lanesOf(lanes, actor);
  if (plan.action.disabled || start === Infinity || !laps) return;
  const { track } = lanes;
  const order = ++lanes.order;
  if (!parts) {
    if (plan.signal >= 0) inside(lanes.signals, outer).push(newItem(LEAF, start, plan, order, track));
    for (const motion of plan.motions) {
      const flags = outer?.mirrored && motion.restores ? reach | RESTORES_AT_START : reach;
      const item = newItem(LEAF, start, plan, order, track, flags);
      let list = lanes.removals;
      item.motion = motion;
      if (motion.property.name !== "removed") {
        const lane = laneOf(lanes, actor, motion.property);
        list = motion.curve === SHAKE ? (lane.shakes ??= []) : lane.items;
        if (motion.holds || motion.follows) lanes.unsettled = true;
      }
      inside(list, outer).push(item);
    }
    return;
  }

  const warps = next === WARP && plan.ease && plan.length;
  if (warps || (next !== LEAF && period < Infinity && (laps > 1 || reversed))) {
    const kind = warps ? WARP : reversed ? MIRROR : LOOP;
    const item = newItem(kind, start, plan, order, track, reach);
    const wrapper = { item, outer, mirrored: kind === MIRROR || outer?.mirrored };
    // Backwards, an overshoot past the end is one before the start.
    const inner = reversed && reach % BOTH_ENDS ? reach ^ BOTH_ENDS : reach;
    split(lanes, plan, 0, warps ? BOTH_ENDS : inner, wrapper, warps ? LOOP : LEAF);
    return;
  }
  if (plan.emission) {
    const item = newItem(LEAF, start, plan, order, track);
    inside(lanes.emits, outer).push(item);
    if (plan.emission.signals) inside(lanes.signals, outer).push(item);
    return;
  }
  for (let index = 0; index < parts.length; index++) {
    const part = parts[index]!;
    const opens = plan.series ? !index : !part.start;
    const closes = plan.series ? index === parts.length - 1 : part.start + part.length > period - EPSILON;
    split(
      lanes,
      part,
      start + part.start,
      reach & ((opens ? UNDERSHOOTS : 0) | (closes ? OVERSHOOTS : 0)),
      outer,
      WARP,
    );
  }
}
