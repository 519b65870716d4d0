import type { Plan } from "../actions/definition.js";
import type { Motion } from "../actions/motion.js";
import { EPSILON } from "../math/time.js";
import type { Actor } from "../model/actor.js";
import { type Item, LEAF, LOOP, MIRROR, newItem, WARP } from "./item.js";

/** Everything that writes one property of one actor. */
export interface Lane {
  actor: Actor;
  field: string;
  /** In graph order. */
  items: Item[];
  /** Shakes, which add to whatever the items give. */
  shakes: Item[] | undefined;
}

/** Tracks split into one lane for each property, and lists for what is not a property. */
export interface Lanes {
  byActor: Map<Actor, Map<string, Lane>>;
  /** CallFunc and Sound, in graph order. */
  signals: Item[];
  removals: Item[];
  /** Some lane has a From or a Follow. */
  unsettled: boolean;
  /** The track being laid, and the last place given out in graph order. */
  track: number;
  order: number;
}

/** A loop, an ease or a reversal. Each list gets its own copy of `item`, around its share of the leaves. */
interface Wrapping {
  item: Item;
  outer: Wrapping | undefined;
  mirrored: boolean | undefined;
}

export const addsUp = (field: string): boolean => field === "x" || field === "y";

/** `removalsAreSignals` puts RemoveSelf in line with the events, for a runner that learns of it as it goes. */
export function splitIntoLanes(tracks: Plan[], removalsAreSignals?: boolean): Lanes {
  const signals: Item[] = [];
  const removals = removalsAreSignals ? signals : [];
  const lanes: Lanes = { byActor: new Map(), signals, removals, unsettled: false, track: 0, order: 0 };
  for (const plan of tracks) {
    lay(lanes, plan, 0, false, false, undefined, WARP);
    lanes.track++;
  }
  return lanes;
}

export function laneOf({ byActor }: Lanes, actor: Actor, field: string): Lane {
  let fields = byActor.get(actor);
  if (!fields) byActor.set(actor, (fields = new Map()));
  let lane = fields.get(field);
  if (!lane) fields.set(field, (lane = { actor, field, items: [], shakes: undefined }));
  return lane;
}

/** The list within `items` to which the leaves inside `wrapping` go. */
function inside(items: Item[], wrapping: Wrapping | undefined): Item[] {
  if (!wrapping) return items;
  const list = inside(items, wrapping.outer);
  const { kind, start, plan, order, track, undershoots, overshoots } = wrapping.item;
  let wrapper = list.at(-1);
  if (wrapper?.order !== order) {
    list.push((wrapper = newItem(kind, start, plan, order, track, undershoots, overshoots)));
    wrapper.items = [];
  }
  return wrapper.items;
}

/** `first` and `last`: overshoot from an ease around it reaches this plan. `next`: the wrapper to consider. */
function lay(
  lanes: Lanes,
  plan: Plan,
  start: number,
  first: boolean,
  last: boolean,
  outer: Wrapping | undefined,
  next: number,
): void {
  const { parts, period, laps, reversed, motions } = plan;
  if (plan.action.disabled || start === Infinity || !laps) return;
  const { track } = lanes;
  const order = ++lanes.order;
  if (!parts) {
    if (plan.signal) inside(lanes.signals, outer).push(newItem(LEAF, start, plan, order, track));
    for (const field in motions) {
      const motion = motions[field];
      if (!motion) continue;
      const item = newItem(LEAF, start, plan, order, track, first, last);
      let list = lanes.removals;
      if (field !== "removed") {
        const lane = laneOf(lanes, plan.actor, field);
        list = motion.overlay ? (lane.shakes ??= []) : lane.items;
        item.motion = outer?.mirrored && motion.restores ? restoringAtZero(motion) : motion;
        lanes.unsettled ||= motion.holds !== undefined || !!motion.follows;
      }
      inside(list, outer).push(item);
    }
    return;
  }

  const warps = next === WARP && plan.ease && plan.length;
  if (warps || (next !== LEAF && period < Infinity && (laps > 1 || reversed))) {
    const kind = warps ? WARP : reversed ? MIRROR : LOOP;
    const item = newItem(kind, start, plan, order, track, first, last);
    const wrapping = { item, outer, mirrored: kind === MIRROR || outer?.mirrored };
    if (warps) lay(lanes, plan, 0, true, true, wrapping, LOOP);
    else lay(lanes, plan, 0, reversed ? last : first, reversed ? first : last, wrapping, LEAF);
    return;
  }
  for (let index = 0; index < parts.length; index++) {
    const part = parts[index]!;
    const opens = plan.series ? !index : !part.start;
    const closes = plan.series ? index === parts.length - 1 : part.start + part.length > period - EPSILON;
    lay(lanes, part, start + part.start, first && opens, last && closes, outer, WARP);
  }
}

/** Played backwards, an action stops at its start, so that is where it gives the value back. */
function restoringAtZero(motion: Motion): Motion {
  return { ...motion, curve: (s) => (s.u ? motion.curve!(s) : undefined) };
}
