import type { Plan, World } from "../actions/definition.js";
import { newWorld, planTrack } from "../actions/plan.js";
import type { Actor, Cast } from "../model/actor.js";
import { locatingFaults } from "../model/fault.js";
import type { Layout } from "../model/layout.js";
import type { Clip, Params, Project, Version } from "../model/project.js";
import { bitOf, CUSTOM } from "../model/properties.js";
import { type CompiledClip, type Emitter, rowOf, SEGMENT, SHARED_EASES, UNTIL } from "./compiled-clip.js";
import { type CompileCopy, emittersOf } from "./copy-program.js";
import { emitLane } from "./emit.js";
import { noteEnds } from "./finish.js";
import { connectFollows, endlessChains } from "./follow.js";
import { withHold } from "./hold.js";
import type { Item } from "./item.js";
import { type Lane, type Lanes, laneOf, splitIntoLanes } from "./lanes.js";
import { cut, findRemovals } from "./removals.js";
import { IRREGULAR, KIND } from "./table.js";
import { timetableOf } from "./timetable.js";

export interface CompileOptions {
  /** All of the clip's. */
  params: Params;
  seed: number | undefined;
  layout?: Layout | undefined;
  /** That of the clip's own tracks, if they are not from the project's file. */
  version?: Version;
  /** When something outside the clip stopped the tracks of a node, by its id. */
  stoppedAt?: ReadonlyMap<string, number>;
  /** RemoveSelf is left to the runner, as an event with no signal. */
  removalsAreSignals?: boolean;
  /** Sees the whole clip as lanes. `stops` says when RemoveSelf stops each track, where any does. */
  inspect?(plans: Plan[], lanes: Lanes, stops: number[]): void;
}

/** Above this many tracks it is worth compiling a node at a time, so that its plans and items are garbage early. */
const FEW_TRACKS = 64;

const NO_EMITTERS: Emitter[] = [];

function newClip(world: World, params: Params, isCopy: boolean): CompiledClip {
  const { strings, signals, seed, variables, reaching, cast } = world;
  return {
    table: [0.5],
    strings,
    signals,
    duration: 0,
    rowsById: new Map(),
    rows: [],
    properties: [],
    addresses: [],
    blocks: new Map(),
    size: 0,
    eases: SHARED_EASES,
    overlaps: [],
    events: timetableOf([]),
    settled: 0,
    loops: [],
    params,
    seed,
    layout: undefined,
    variables,
    composites: [],
    families: cast.families,
    reaching,
    emitters: NO_EMITTERS,
    isCopy,
  };
}

/** Compiles a clip of a loaded project for one cast. */
export function compileClip(
  project: Project,
  { tracks }: Clip,
  cast: Cast,
  options: CompileOptions,
  isByNode = tracks.length > FEW_TRACKS && !options.inspect,
): CompiledClip {
  const { params, stoppedAt } = options;
  const world = newWorld(project, cast, options.seed, options.layout);
  world.tracks = tracks;
  const clip = newClip(world, params, false);
  const events: Item[] = [];
  const groups = new Map<string, number[]>();
  const counts = new Map<string, number>();
  tracks.forEach(({ target }, track) => {
    const key = isByNode ? target : "";
    if (!groups.get(key)?.push(track)) groups.set(key, [track]);
  });
  for (const group of groups.values()) {
    const plans = locatingFaults(project, () =>
      group.map((index) => {
        const track = tracks[index]!;
        const nth = counts.get(track.target) ?? 0;
        counts.set(track.target, nth + 1);
        return planTrack(world, track, params, nth, options.version);
      }),
    );
    if (isByNode && world.isLinked) return compileClip(project, { name: "", tracks }, cast, options, false);
    const lanes = splitIntoLanes(plans, options.removalsAreSignals);
    const removals = options.removalsAreSignals ? [] : lanes.removals;
    const stops =
      lanes.unsettled || removals.length || stoppedAt ? settle(clip, plans, lanes, removals, stoppedAt) : [];
    options.inspect?.(plans, lanes, stops);
    if (lanes.emits.length) addEmitters(clip, lanes, stops);
    for (const [actor, byName] of lanes.byActor) addRow(clip, actor, byName.values());
    for (const item of lanes.signals) events.push({ ...item, track: group[item.track]! });
    for (const plan of plans) {
      const row = clip.rows[rowOf(clip, plan.actor)]!;
      row.length = Math.max(row.length, plan.length);
      clip.duration = Math.max(clip.duration, plan.length);
      noteEnds(clip, plan);
    }
  }
  // A node that is only followed has a row too.
  for (const { actor, pose } of clip.rows) if (!pose) addRow(clip, actor, []);
  clip.events = timetableOf(events.sort((a, b) => a.track - b.track));
  if (world.usesScreen) clip.layout = world.layout;
  // A list that has grown keeps room to grow further, and a copy does not.
  clip.table = clip.table.slice();
  return clip;
}

function addEmitters(clip: CompiledClip, lanes: Lanes, stops: number[]): void {
  const emitters = emittersOf(lanes.emits, compileCopy);
  for (const emitter of emitters) emitter.stop = stops[emitter.item.track] ?? Infinity;
  clip.emitters = clip.emitters.concat(emitters);
}

const compileCopy: CompileCopy = ({ plan, world }, writeLane, inspect) => {
  const clip = newClip(world, {}, true);
  const lanes = splitIntoLanes([plan]);
  const stops = lanes.unsettled || lanes.removals.length ? settle(clip, [plan], lanes, lanes.removals, undefined) : [];
  inspect(lanes);
  addEmitters(clip, lanes, stops);
  for (const [actor, byName] of lanes.byActor) addRow(clip, actor, byName.values(), writeLane);
  clip.events = timetableOf(lanes.signals);
  return clip;
};

function addRow(clip: CompiledClip, actor: Actor, lanes: Iterable<Lane>, writeLane = emitLane): void {
  const { properties, table } = clip;
  const row = clip.rows[rowOf(clip, actor)]!;
  let custom = CUSTOM;
  let width = 0;
  row.firstChannel = properties.length;
  for (const lane of lanes) {
    const { property, items, shakes } = lane;
    const address = writeLane(clip, lane);
    const index = property.index < CUSTOM ? property.index : custom++;
    if (table[address + KIND]! & IRREGULAR && (items[0] ?? shakes?.[0])) {
      const longest = (items[0] ? items : shakes!).reduce((most, item) => (item.laps > most.laps ? item : most));
      clip.blocks.set(properties.length, longest.action);
    }
    properties.push(index === property.index ? property : { ...property, index });
    clip.addresses.push(address | 0);
    row.driven |= bitOf(property);
    width = Math.max(width, index + 1);
  }
  row.endChannel = properties.length;
  if (clip.isCopy) return;
  row.pose = clip.size - UNTIL;
  row.segments = row.pose + width;
  clip.size = row.segments + SEGMENT * (row.endChannel - row.firstChannel);
}

/**
 * Applies to the lanes what takes more than one action to know: removals, Follow's targets, From's holds.
 * Returns when each track stops.
 */
function settle(
  clip: CompiledClip,
  plans: Plan[],
  lanes: Lanes,
  removals: Item[],
  stoppedAt: CompileOptions["stoppedAt"],
): number[] {
  const [happened, stops] = findRemovals(removals, plans, stoppedAt);
  const stopOf = (item: Item, followed: Actor): number =>
    Math.min(stops[item.track]!, happened.get(followed)?.start ?? Infinity);
  for (const lane of endlessChains(lanes)) lane.items = lane.items.filter(({ motion }) => !motion?.follows);
  for (const byName of lanes.byActor.values()) {
    for (const lane of byName.values()) {
      lane.items = cut(withHold(connectFollows(clip, lane.items, stopOf)), stops);
      lane.shakes &&= cut(lane.shakes, stops);
    }
  }
  lanes.signals = cut(lanes.signals, stops);
  for (const [actor, removal] of happened) laneOf(lanes, actor, removal.motion!.property).items.push(removal);
  return stops;
}
