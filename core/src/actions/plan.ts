import { easeCurve } from "../math/ease.js";
import { hashText } from "../math/random.js";
import { EPSILON } from "../math/time.js";
import type { Action } from "../model/action.js";
import type { Cast, Fields } from "../model/actor.js";
import { fail, pastLimit } from "../model/fault.js";
import { Layout } from "../model/layout.js";
import { LIMITS } from "../model/limits.js";
import { DEFAULT_STAGE, FORMAT_VERSION, type Params, type Project, type Track } from "../model/project.js";
import { propertyOf } from "../model/properties.js";
import type { Plan, Scope, StaggerItem, ValueScope, World } from "./definition.js";
import { by, from, type Motion, to } from "./motion.js";
import { withPlaces } from "./places.js";
import { type AnyDefinition, definitionOf } from "./registry.js";
import { resolveEase, resolveFields } from "./resolve.js";

const STRAIGHT = { by, to, from };

/** Outside any Stagger. A clip that a Stagger plays has to play by itself too. */
export const ONLY_ITEM: StaggerItem = { index: 0, count: 1 };

function motionsOf(definition: AnyDefinition, action: Action<"Tween", number>, scope: ValueScope): Motion[] {
  const motions: Motion[] = [];
  const make = definition.motion ?? STRAIGHT[definition.mode!];
  const drives: Fields | undefined = definition.fields.property ? { [action.property]: "to" } : definition.drives;
  if (!make) return motions;
  // A Tween that is made in code names properties as its project does: a game's own `flash` may well run to 100.
  const version = definition.drives ? scope.version : scope.world.version;
  for (const name in drives) {
    const field = drives[name] as "to";
    const amount = action[field] ?? definition.fields[field]?.fallback;
    // An axis that is left out is untouched.
    if (field && amount === undefined) continue;
    const motion = make(propertyOf(name, version), +amount, action, scope);
    if (motion) motions.push(motion);
  }
  return motions;
}

/** Written so that the NaN of 0 ÷ 0, from speeds that underflow, is no length too. */
const settled = (length: number): number => (length > EPSILON ? length : 0);

/**
 * Plans an action apart from its children. Afterwards `world.used` holds those of its parameters and random numbers
 * that shape the clip, as opposed to those that are only an amount or a goal.
 */
export function planOwn(action: Action, actor: Plan["actor"], scope: ValueScope): Plan {
  const { world } = scope;
  const definition = definitionOf(action.type);
  const numbers = resolveFields(action, definition.fields, scope) as Action<"Tween", number>;
  const placed = scope.standIn?.template === actor ? scope.standIn.actor : actor;
  const resolved = withPlaces(action, numbers, definition, placed, scope);
  if (world.used.length && (!definition.shape || definition.fields.params)) world.used = [0];
  const length = definition.length?.(resolved) ?? (definition.fields.duration ? resolved.duration : 0);
  return {
    action,
    resolved,
    actor,
    start: 0,
    length: settled(length / scope.speed),
    ease: easeCurve(resolveEase(action, scope)),
    parts: undefined,
    skipped: undefined,
    series: false,
    period: 0,
    laps: 1,
    reversed: false,
    motions: motionsOf(definition, resolved, scope),
    signal: definition.signal ? world.signals.push(definition.signal(resolved)) - 1 : -1,
    emission: undefined,
    isInCopy: !!scope.draws.copy,
  };
}

/** Call straight after `planOwn`. Two plays that agree on this for every action can share a compiled clip. */
export function structureOf({ length, motions }: Plan, { world }: ValueScope): unknown[] {
  const structure = world.used;
  world.used = [];
  structure.push(length);
  for (const { property } of motions) structure.push(property.name);
  return structure;
}

function planAction(action: Action, outer: Scope): Plan {
  let scope = outer;
  const { world, actor, owner, within, draws, speed, item, version, clip } = scope;
  if (within.length && ++world.expanded > LIMITS.expansion) {
    fail(`expands ${pastLimit(LIMITS.expansion, "actions")}`, within[0]);
  }
  if (++world.depth > LIMITS.nesting) fail(`nested ${pastLimit(LIMITS.nesting, "levels")}`, action);
  if (actor !== owner) world.isLinked = !!world.reaching.add(owner);
  const { count } = draws;
  const { shape, fields, drives, since } = definitionOf(action.type);
  if (since! > version) fail(`${action.type} needs "version": ${since} at the top of the file`, action, "type");
  const plan = planOwn(action, actor, scope);
  draws.copy?.planned?.(plan, scope);
  if (drives?.removed !== undefined && actor.node?.children?.length) world.isLinked = true;
  if (world.used.length || draws.count > count || fields.params) {
    const structure = structureOf(plan, scope);
    const variable = { plan, draws: { ...draws, count }, speed, item, version, clip, structure };
    world.variables.push(variable);
    for (const motion of plan.motions) motion.addresses = [];
    if (fields.params) scope = { ...scope, clip: variable };
  }
  const { endlessSkipped, written } = world;
  const { length } = written;
  if (fields.text || fields.property) written.push(plan);
  shape?.(plan, plan.resolved as never, scope);
  if (action.disabled) written.length = length;
  plan.length = settled(plan.length);
  // Refused whichever branch is taken, or a file that loads would fail in a game with other parameters.
  if (plan.length === Infinity || world.endlessSkipped > endlessSkipped) {
    if (plan.reversed) fail("ReverseTime cannot hold an endless action", action, "child");
    if (plan.ease) fail("an endless action cannot have an ease", action, "ease");
  }
  world.depth--;
  return plan;
}

export const hashSeed = (seed = 0): number => hashText(`${seed}`);

export const newWorld = (project: Project, cast: Cast, seed?: number, layout = new Layout(project)): World => ({
  seed: hashSeed(seed),
  strings: [],
  signals: [],
  used: [],
  expanded: 0,
  isSkipped: false,
  layout,
  usesScreen: false,
  cast,
  project,
  params: {},
  tracks: [],
  written: [],
  stage: project.stage ?? DEFAULT_STAGE,
  version: project.version ?? FORMAT_VERSION,
  clips: new Map(project.clips.map((clip) => [clip.name, clip])),
  variables: [],
  depth: 0,
  reaching: new Set(),
  isLinked: false,
  endlessSkipped: 0,
});

/** `nth` counts the clip's earlier tracks on the same node. */
export function planTrack(
  world: World,
  { target, action }: Track,
  params: Params = {},
  nth = 0,
  version = world.version,
  item = ONLY_ITEM,
): Plan {
  const find: Scope["find"] = (id) => world.cast.actor(id);
  const actor = find(target);
  const draws = { target, nth, count: 0 };
  world.depth = world.written.length = 0;
  world.params = params;
  return planAction(action, {
    world,
    draws,
    speed: 1,
    params,
    item,
    version,
    within: [],
    owner: actor,
    actor,
    tracks: world.tracks,
    clip: undefined,
    find,
    plan: planAction,
  });
}
