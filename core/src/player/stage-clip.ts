import type { Plan } from "../actions/definition.js";
import { withParams } from "../actions/flow.js";
import { to } from "../actions/motion.js";
import { newWorld, planTrack } from "../actions/plan.js";
import { clamp } from "../math/time.js";
import { type Actor, Cast } from "../model/actor.js";
import { locatingFaults } from "../model/fault.js";
import type { Params, Project } from "../model/project.js";
import { unknownName } from "../model/suggest.js";
import { work } from "./budget.js";
import { Channels } from "./channels.js";
import { FinishLine } from "./finish.js";
import { connectFollows } from "./follow.js";
import { withHold } from "./hold.js";
import type { Item } from "./item.js";
import { type Lanes, laneOf, splitIntoLanes } from "./lanes.js";
import { cut, findRemovals } from "./removals.js";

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
  channels: Channels;
  /** CallFunc and Sound, in graph order. */
  signals: Item[];
  finishLine: FinishLine;
  duration: number;
}

/** Sees the whole clip before it is compiled. `stops` says when RemoveSelf stops each track, where any does. */
export type Inspector = (plans: Plan[], lanes: Lanes, stops: number[]) => void;

export function refuse(reason: string): never {
  throw new Error(reason);
}

/**
 * Compiles a node at a time, so that its plans and items are garbage while that is still cheap.
 * If a track turns out to reach another node, or with an `inspector`, it takes all tracks together.
 */
export function stageClip(project: Project, options: ClipOptions, inspector?: Inspector): StagedClip {
  const { clip: name, targets, seed } = options;
  const cast = new Cast(project.nodes, targets);
  const world = newWorld(project, cast, seed);
  const clip =
    name === undefined
      ? (project.clips[0] ?? refuse("the project has no clips"))
      : (world.clips.get(name) ?? refuse(unknownName("clip", name, world.clips.keys())));
  for (const id in targets) cast.byId.has(id) || refuse(`targets: ${unknownName("node", id, cast.byId.keys())}`);
  const params = withParams(clip.params, options.params, refuse);
  const channels = new Channels(world.frames);
  const signals: Item[] = [];
  const finishLine = new FinishLine();
  let duration = 0;

  const batches = new Map<string, number[]>();
  clip.tracks.forEach(({ target }, track) => {
    const key = inspector ? "" : target;
    if (!batches.get(key)?.push(track)) batches.set(key, [track]);
  });
  let laid = 0;
  for (const batch of batches.values()) {
    laid += batch.length;
    // The tracks so far tell roughly how much room the rest will need.
    channels.table.growth = clamp((1.05 * clip.tracks.length) / laid, 1.5, 32);
    const plans = locatingFaults(project, () => batch.map((track) => planTrack(world, clip.tracks[track]!, params)));
    if (world.crossed && batches.size > 1) return stageClip(project, options, () => {});
    const lanes = splitIntoLanes(plans);
    const stops = lanes.unsettled || lanes.removals.length ? settle(plans, lanes, channels) : [];
    inspector?.(plans, lanes, stops);
    for (const [actor, fields] of lanes.byActor) channels.add(actor, fields);
    for (const item of lanes.signals) {
      item.track = batch[item.track]!;
      signals.push(item);
    }
    for (const plan of plans) {
      duration = Math.max(duration, plan.length);
      finishLine.add(plan);
    }
  }
  channels.seal();
  return { cast, channels, signals: signals.sort((a, b) => a.track - b.track), finishLine, duration };
}

/**
 * Applies to the lanes what takes more than one action to know: removals, Follow's targets, From's holds.
 * Returns when each track stops.
 */
function settle(plans: Plan[], lanes: Lanes, channels: Channels): number[] {
  const [happened, stops] = findRemovals(lanes.removals, plans);
  const stopOf = (item: Item, followed: Actor): number =>
    Math.min(stops[item.track]!, happened.get(followed)?.start ?? Infinity);
  for (const fields of lanes.byActor.values()) {
    for (const lane of fields.values()) {
      work.steps = 0;
      lane.items = cut(withHold(connectFollows(lanes, lane, channels, stopOf)), stops);
      lane.shakes &&= cut(lane.shakes, stops);
    }
  }
  lanes.signals = cut(lanes.signals, stops);
  for (const [actor, removal] of happened) laneOf(lanes, actor, "removed").items.push({ ...removal, motion: to(1) });
  return stops;
}
