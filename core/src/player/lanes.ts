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
  overlay: Lane | undefined;
}

type Sink = (lane: Lane, item: Item) => void;

const newLane = (actor: Actor, field: string): Lane => ({ actor, field, items: [], overlay: undefined });

export const addsUp = (field: string): boolean => field === "x" || field === "y";

/** Splits plans into one lane for each property, and one for events. */
export class Lanes {
  readonly byActor = new Map<Actor, Map<string, Lane>>();
  /** CallFunc and Sound, in graph order. */
  readonly signals = newLane(undefined as never, "");
  readonly removals = newLane(undefined as never, "");
  private order = 0;
  private tracks = 0;

  private readonly toTop: Sink = (lane, item) => {
    item.track = this.tracks;
    lane.items.push(item);
  };

  /** `removalsAreSignals` puts RemoveSelf in line with the events, for a runner that learns of it as it goes. */
  constructor(removalsAreSignals = false) {
    if (removalsAreSignals) this.removals = this.signals;
  }

  add(track: Plan): void {
    this.lay(track, 0, false, false, false, this.toTop, WARP);
    this.tracks++;
  }

  lane(actor: Actor, field: string): Lane {
    let lanes = this.byActor.get(actor);
    if (!lanes) this.byActor.set(actor, (lanes = new Map()));
    let lane = lanes.get(field);
    if (!lane) lanes.set(field, (lane = newLane(actor, field)));
    return lane;
  }

  /** `first` and `last`: overshoot from an ease around it reaches this plan. `next`: the wrapper to consider. */
  private lay(
    plan: Plan,
    start: number,
    first: boolean,
    last: boolean,
    mirrored: boolean,
    sink: Sink,
    next: number,
  ): void {
    const { parts, length, period, laps } = plan;
    if (plan.action.disabled || start === Infinity || !laps) return;
    if (!parts) return this.layLeaf(plan, start, first, last, mirrored, sink);

    const warps = next === WARP && plan.ease && length;
    const wraps = next !== LEAF && period < Infinity && (laps > 1 || plan.reversed);
    if (warps || wraps) {
      const kind = warps ? WARP : plan.reversed ? MIRROR : LOOP;
      const wrappers = new Map<Lane, Item>();
      const order = this.order++;
      const inside: Sink = (lane, item) => {
        let wrapper = wrappers.get(lane);
        if (!wrapper) {
          wrappers.set(lane, (wrapper = newItem(kind, start, length, order, plan)));
          wrapper.items = [];
          wrapper.ease = plan.ease;
          wrapper.undershoots = first;
          wrapper.overshoots = last;
          if (kind === LOOP) [wrapper.period, wrapper.laps] = [period, laps];
          sink(lane, wrapper);
        }
        wrapper.items.push(item);
      };
      if (warps) this.lay(plan, 0, true, true, mirrored, inside, LOOP);
      else if (plan.reversed) this.lay(plan, 0, last, first, true, inside, LEAF);
      else this.lay(plan, 0, first, last, mirrored, inside, LEAF);
      return;
    }
    for (let index = 0; index < parts.length; index++) {
      const part = parts[index]!;
      const opens = plan.series ? !index : !part.start;
      const closes = plan.series ? index === parts.length - 1 : part.start + part.length > period - EPSILON;
      this.lay(part, start + part.start, first && opens, last && closes, mirrored, sink, WARP);
    }
  }

  private layLeaf(plan: Plan, start: number, first: boolean, last: boolean, mirrored: boolean, sink: Sink): void {
    const { motions, length, ease } = plan;
    const order = this.order++;
    if (plan.signal) sink(this.signals, newItem(LEAF, start, 0, order, plan));
    for (const field in motions) {
      const motion = motions[field];
      if (!motion) continue;
      const item = newItem(LEAF, start, length, order, plan);
      if (field === "removed") {
        sink(this.removals, item);
        continue;
      }
      item.motion = mirrored && motion.restores ? restoringAtZero(motion) : motion;
      item.ease = ease;
      item.undershoots = first;
      item.overshoots = last;
      const lane = this.lane(plan.actor, field);
      sink(motion.overlay ? (lane.overlay ??= newLane(plan.actor, field)) : lane, item);
    }
  }
}

/** Played backwards, an action stops at its start, so that is where it gives the value back. */
function restoringAtZero(motion: Motion): Motion {
  return { ...motion, curve: (s) => (s.u ? motion.curve!(s) : undefined) };
}
