import type { Plan } from "../actions/definition.js";
import { withParams } from "../actions/flow.js";
import { to } from "../actions/motion.js";
import { Planner } from "../actions/plan.js";
import { type Actor, Cast, type FrameNames } from "../model/actor.js";
import { locatingFaults } from "../model/fault.js";
import type { Params, Project } from "../model/project.js";
import { unknownName } from "../model/suggest.js";
import { work } from "./budget.js";
import { connectFollows } from "./follow.js";
import { withHold } from "./hold.js";
import { type Item, LEAF, newItem } from "./item.js";
import { Lanes } from "./lanes.js";
import { Removals } from "./removals.js";

export interface ClipOptions {
  /** The clip's name. The first clip if left out. */
  clip?: string;
  /** Objects with pose fields, by node id. They give the starting pose and receive the animated fields. */
  targets?: Record<string, object | undefined>;
  params?: Params;
  seed?: number;
}

/** A clip reduced to what each property and the event stream will do. */
export interface StagedClip {
  cast: Cast;
  frames: FrameNames;
  lanes: Lanes;
  duration: number;
  /** When RemoveSelf stops each track; Infinity if it does not. */
  stops: number[];
}

/** `onTrack` sees each track's plan, which is not kept. */
export function stageClip(
  project: Project,
  { clip: name, targets, params, seed }: ClipOptions,
  positionOf: (actor: Actor, field: string, time: number) => number,
  onTrack: (plan: Plan) => void,
): StagedClip {
  const names = project.clips.map((each) => each.name);
  const clip = project.clips[name === undefined ? 0 : names.indexOf(name)];
  if (!clip) throw new Error(name === undefined ? "the project has no clips" : unknownName("clip", name, names));
  const cast = new Cast(project.nodes, targets);
  for (const id in targets)
    if (!cast.byId.has(id)) throw new Error(`targets: ${unknownName("node", id, cast.byId.keys())}`);
  const planner = new Planner(
    project,
    cast,
    withParams(clip.params, params, (reason) => new Error(reason)),
    seed,
  );
  const lanes = new Lanes();
  let duration = 0;
  const owners = locatingFaults(project, () =>
    clip.tracks.map((track) => {
      const plan = planner.plan(track);
      duration = Math.max(duration, plan.length);
      lanes.add(plan);
      onTrack(plan);
      return plan.actor;
    }),
  );

  const removals = new Removals(lanes.removals.items, owners);
  const stopOf = (item: Item, followed: Actor): number =>
    Math.min(removals.stops[item.track]!, removals.happened.get(followed)?.start ?? Infinity);
  for (const fields of lanes.byActor.values()) {
    for (const lane of fields.values()) {
      work.steps = 0;
      lane.items = removals.cut(withHold(connectFollows(lanes, lane, positionOf, stopOf)));
      if (lane.overlay) lane.overlay.items = removals.cut(lane.overlay.items);
    }
  }
  lanes.signals.items = removals.cut(lanes.signals.items);
  for (const [actor, { start, plan }] of removals.happened) {
    lanes.lane(actor, "removed").items.push({ ...newItem(LEAF, start, 0, 0, plan), motion: to(1) });
  }
  return { cast, frames: planner.world.frames, lanes, duration, stops: removals.stops };
}
