import { hash } from "../math/random.js";
import { Stopwatch } from "../math/time.js";
import type { Action } from "../model/action.js";
import type { Actor } from "../model/actor.js";
import { hasOwn } from "../model/builtins.js";
import { holds } from "../model/condition.js";
import { fail, mustBe, quote } from "../model/fault.js";
import type { Clip as ClipData, Params } from "../model/project.js";
import { unknownName } from "../model/suggest.js";
import type { Definition, Definitions, Plan, Resolved, Scope, StaggerItem } from "./definition.js";
import { choice, count, duration, field, inVersion2, number, optional, seconds } from "./fields.js";
import { weigh } from "./resolve.js";
import { textPartsOf } from "./stagger-text.js";

const child = field("action");
const children = field("actions");

function together(plan: Plan, parts: Plan[]): void {
  plan.parts = parts;
  plan.length = 0;
  for (const part of parts) plan.length = Math.max(plan.length, part.start + part.length);
  plan.period = plan.length;
}

function around(plan: Plan, action: Action, scope: Scope): void {
  together(plan, [scope.plan(action, scope)]);
}

/**
 * Plans an action that does not play, and leaves no trace of it in the clip. It is still checked, and still draws, so
 * that no parameter changes the random numbers of what comes after it.
 */
function skip(action: Action, scope: Scope): Plan {
  const outer = scope.world;
  const apart = { strings: [], signals: [], used: [], variables: [], reaching: new Set<Actor>() };
  const world = { ...outer, ...apart, written: [...outer.written], isSkipped: true };
  const plan = scope.plan(action, { ...scope, world });
  outer.expanded = world.expanded;
  outer.endlessSkipped = world.endlessSkipped + +(plan.length === Infinity);
  return plan;
}

/** How many times `each` an item of a Stagger waits. */
export const turnOf = (from: Action<"Stagger">["from"], { index, count }: StaggerItem): number =>
  from === "last" ? count - 1 - index : from === "center" ? Math.floor(Math.abs(index - (count - 1) / 2)) : index;

const Stagger: Definition<"Stagger"> = {
  fields: {
    over: inVersion2(choice(["children", "letters", "words", "lines"]), "children"),
    each: seconds(0.06),
    from: optional(choice(["first", "last", "center"]), "first"),
    count: inVersion2(number(undefined, { min: 0, whole: true })),
    child,
  },
  shape(plan, { over = "children", each, from, count: most = Infinity, child }, scope) {
    const isOverText = over !== "children" && scope.version > 1;
    const actors = isOverText ? textPartsOf(over, scope) : scope.world.cast.childrenOf(scope.actor);
    const count = Math.min(actors.length, scope.version > 1 ? most : Infinity);
    const within = [...scope.within, plan.action];
    const parts = actors.map((actor, index) => {
      const item = { index, count, key: hash(scope.item.key ?? 0, index) };
      const part = (index < count ? scope.plan : skip)(child, { ...scope, actor, within, item });
      part.start = ((index < count ? turnOf(from, item) : index) * each) / scope.speed;
      return part;
    });
    plan.skipped = parts.splice(count);
    together(plan, parts);
  },
};

const If: Definition<"If"> = {
  since: 2,
  fields: { if: field("condition"), child, else: optional(child) },
  shape(plan, action, scope) {
    const parts: Plan[] = [];
    const taken = holds(action.if, scope.params) ? 0 : 1;
    plan.skipped = [];
    for (const [index, branch] of [action.child, action.else].entries()) {
      if (branch && index === taken) parts.push(scope.plan(branch, scope));
      else if (branch) plan.skipped.push(skip(branch, scope));
    }
    together(plan, parts);
  },
};

/** A clip's parameters with some replaced. `refuse` is told of one that does not fit. */
export function withParams(defaults: Params = {}, given: Params = {}, refuse: (reason: string) => never): Params {
  for (const name of Object.keys(given)) {
    const value = given[name];
    if (!hasOwn(defaults, name)) refuse(unknownName("parameter", name, Object.keys(defaults)));
    const type = typeof defaults[name];
    if (typeof value !== type || (type === "number" && !Number.isFinite(value))) {
      refuse(`parameter ${quote(name)} ${mustBe(`a ${type}`, value)}`);
    }
  }
  return { ...defaults, ...given };
}

/** The parameters that a Clip action plays `clip` with. */
export const paramsPassed = (clip: ClipData, { action, resolved }: Plan): Params =>
  withParams(clip.params, (resolved as Resolved<"Clip">).params, (reason) => fail(reason, action, "params"));

const Clip: Definition<"Clip"> = {
  fields: { clip: field("clip"), params: optional(field("params")), targets: optional(field("targets")) },
  shape(plan, { clip: name, targets = {} }, scope) {
    const { action } = plan;
    if (scope.within.includes(action)) fail(`cycle: clip ${quote(name)} plays itself`, action, "clip");
    const clip = scope.world.clips.get(name)!;
    const params = paramsPassed(clip, plan);
    weigh(Object.keys(params), scope);
    const find: Scope["find"] = (id) =>
      !hasOwn(targets, id) ? scope.find(id) : targets[id] ? scope.find(targets[id]) : scope.actor;
    const inner = {
      ...scope,
      params,
      find,
      tracks: clip.tracks,
      version: scope.world.version,
      within: [...scope.within, action],
    };
    together(
      plan,
      clip.tracks.map((track) => scope.plan(track.action, { ...inner, actor: find(track.target) })),
    );
  },
};

export const FLOW: Definitions<
  | "Sequence"
  | "Spawn"
  | "Repeat"
  | "RepeatForever"
  | "ReverseTime"
  | "Speed"
  | "Targeted"
  | "Stagger"
  | "If"
  | "Clip"
  | "DelayTime"
> = {
  Sequence: {
    fields: { children },
    shape(plan, action, scope) {
      const clock = new Stopwatch();
      plan.parts = action.children.map((each) => {
        const part = scope.plan(each, scope);
        part.start = clock.time;
        clock.add(part.length);
        return part;
      });
      plan.series = true;
      plan.length = plan.period = clock.time;
    },
  },
  Spawn: {
    fields: { children },
    shape: (plan, action, scope) =>
      together(
        plan,
        action.children.map((each) => scope.plan(each, scope)),
      ),
  },
  Repeat: {
    fields: { times: count(3), child },
    shape(plan, action, scope) {
      around(plan, action.child, scope);
      plan.laps = action.times;
      plan.length = action.times && action.times * plan.period;
    },
  },
  RepeatForever: {
    fields: { child },
    shape(plan, action, scope) {
      around(plan, action.child, scope);
      plan.laps = plan.period ? Infinity : 1;
      plan.length = Infinity;
    },
  },
  ReverseTime: {
    fields: { child },
    shape(plan, action, scope) {
      around(plan, action.child, scope);
      plan.reversed = true;
    },
  },
  Speed: {
    fields: { speed: number(2, { unit: "×", positive: true }), child },
    shape: (plan, action, scope) => around(plan, action.child, { ...scope, speed: scope.speed * action.speed }),
  },
  Targeted: {
    fields: { target: field("node"), child },
    shape: (plan, action, scope) => around(plan, action.child, { ...scope, actor: scope.find(action.target) }),
  },
  Stagger,
  If,
  Clip,
  DelayTime: { fields: { duration } },
};
