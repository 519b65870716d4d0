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
 * Nodes whose tracks have to do with each other are compiled together at the end, and with an `inspector` all are.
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
  let signals: Item[] = [];
  const finishLine = new FinishLine();
  let duration = 0;

  const tracksOf = new Map<Actor, number[]>();
  clip.tracks.forEach(({ target }, track) => {
    const actor = cast.byId.get(target)!;
    if (!tracksOf.get(actor)?.push(track)) tracksOf.set(actor, [track]);
  });
  const planAll = (tracks: number[]): Plan[] =>
    locatingFaults(project, () => tracks.map((track, nth) => planTrack(world, clip.tracks[track]!, params, nth)));
  const compile = (tracks: number[], plans: Plan[]): void => {
    const lanes = splitIntoLanes(plans);
    const stops = lanes.unsettled || lanes.removals.length ? settle(plans, lanes, channels) : [];
    inspector?.(plans, lanes, stops);
    for (const [actor, fields] of lanes.byActor) channels.add(actor, fields);
    for (const item of lanes.signals) {
      item.track = tracks[item.track]!;
      signals.push(item);
    }
    for (const plan of plans) {
      duration = Math.max(duration, plan.length);
      finishLine.add(plan);
    }
  };

  /** By track, with holes. */
  const linkedPlans: Plan[] = [];
  const setAside = (actor: Actor, tracks: number[], plans: Plan[]): void => {
    for (const [nth, plan] of plans.entries()) linkedPlans[tracks[nth]!] = plan;
    tracksOf.delete(actor);
  };
  const isLinked = (actor: Actor | undefined): boolean =>
    !!actor && (world.linked.has(actor) || isLinked(actor.parent));
  let laid = 0;
  for (const [actor, tracks] of tracksOf) {
    laid += tracks.length;
    // The tracks so far tell roughly how much room the rest will need.
    channels.table.growth = clamp((1.05 * clip.tracks.length) / laid, 1.5, 32);
    const plans = planAll(tracks);
    if (inspector || isLinked(actor)) setAside(actor, tracks, plans);
    else compile(tracks, plans);
  }
  if (linkedPlans.length) {
    // Nodes that were compiled before a later track reached them are compiled again.
    world.expanded = 0;
    for (const [actor, tracks] of tracksOf) if (isLinked(actor)) setAside(actor, tracks, planAll(tracks));
    signals = signals.filter(({ track }) => !linkedPlans[track]);
    compile(Object.keys(linkedPlans).map(Number), linkedPlans.flat());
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
