import { LAUNCH } from "../math/curves.js";
import { flight, fly } from "../math/flight.js";
import { hash } from "../math/random.js";
import type { Action } from "../model/action.js";
import type { Actor, Cast } from "../model/actor.js";
import { fail, pastLimit, quote } from "../model/fault.js";
import { LIMITS } from "../model/limits.js";
import { CUSTOM, X } from "../model/properties.js";
import { ChildPlanner, itemOf } from "./child-planner.js";
import type { Definition, Definitions, Emission, Plan } from "./definition.js";
import { choice, count, degrees, field, number, optional, seconds } from "./fields.js";
import { newMotion } from "./motion.js";
import { draw } from "./resolve.js";
import { Sampler, useOf } from "./sampler.js";

const Launch: Definition<"Launch"> = {
  since: 2,
  drives: { x: "", y: "" },
  mode: "by",
  curve: "launch",
  fields: {
    duration: seconds(1),
    angle: degrees(30),
    speed: number(300, { step: 5 }),
    gravity: optional(number(600, { step: 10 }), 0),
    drag: optional(number(0, { min: 0, step: 0.05 }), 0),
  },
  motion(property, _, { duration, angle, speed, gravity = 0, drag = 0 }) {
    const isX = property.index === X;
    const velocity = speed * (isX ? Math.sin : Math.cos)(angle * (Math.PI / 180));
    const pull = isX ? 0 : -gravity;
    flight.seconds = duration;
    flight.drag = drag;
    fly();
    const shift = velocity * flight.glide + pull * flight.fall;
    return newMotion(property, 1, shift, LAUNCH, [velocity, pull, drag, duration]);
  },
};

const isWithin = (actor: Actor | undefined, template: Actor): boolean =>
  !!actor && (actor.id === template.id || isWithin(actor.parent, template));

/** What a copy is made of. */
type Makeup = Pick<
  Emission,
  "template" | "actors" | "customs" | "channels" | "motions" | "signals" | "nests" | "lingers"
> & {
  /** How many copies those inside it may have alive. */
  inside: number;
};

/** Goes through both branches of every If. */
function survey(plan: Plan, makeup: Makeup, parent = plan): void {
  const { template, actors } = makeup;
  const { action, actor, emission } = plan;
  if (action.type === "Follow") fail("a copy cannot Follow a node", action, "type");
  if (!isWithin(actor, template))
    fail(`a copy's actions run on ${quote(template.id)} and its children, not on ${quote(actor.id)}`, parent.action);
  if (!actors.has(actor.id)) actors.set(actor.id, actor);
  for (const { property } of plan.motions) {
    makeup.channels.add(`${property.name} ${actor.id}`);
    if (property.index >= CUSTOM) makeup.customs.add(property.name);
  }
  makeup.motions += plan.motions.length;
  makeup.signals ||= plan.signal >= 0 || !!emission?.signals;
  if (emission) {
    const { longest } = emission.sample.formulas;
    makeup.nests = true;
    makeup.inside += emission.living;
    if (longest < Infinity) makeup.lingers = Math.max(makeup.lingers, longest);
  } else for (const part of [...(plan.parts ?? []), ...(plan.skipped ?? [])]) survey(part, makeup, plan);
}

function makeupOf(plan: Plan, template: Actor, cast: Cast): Makeup {
  const found = { actors: new Map<string, Actor>(), customs: new Set<string>(), channels: new Set<string>() };
  const makeup = { template, ...found, motions: 0, signals: false, nests: false, inside: 0, lingers: 0 };
  const addTree = (actor: Actor): void => {
    makeup.actors.set(actor.id, actor);
    for (const node of actor.node!.children ?? []) addTree(cast.actor(node.id));
  };
  addTree(template);
  survey(plan, makeup);
  return makeup;
}

const Emit: Definition<"Emit"> = {
  since: 2,
  fields: {
    template: field("node"),
    count: optional(count(12)),
    each: optional(seconds(0), 0),
    space: optional(choice(["world", "node"]), "world"),
    child: field("action"),
  },
  shape(plan, { count = Infinity, each: interval = 0, space }, scope) {
    const action = plan.action as Action<"Emit">;
    const { world: outer, draws } = scope;
    if (count === Infinity && !interval && !outer.isSkipped)
      fail("must be above 0 where there is no count, or endless copies would be born at once", action, "each");
    const planner = new ChildPlanner(action, scope);
    if (!planner.template.node) fail("must be a node of the file", action, "template");
    const key = draw(scope) | 0;

    // Only the first copy must keep its fields' rules. A game must not fail at its thousandth.
    const item = itemOf(0, count);
    const [first] = planner.plan(planner.drawsOf({ key: hash(key, 0), salt: 0, index: 0 }), item, outer.isSkipped);
    const sampler = new Sampler(item, useOf(plan, action, "count"));
    const { formulas } = sampler;
    const typical = planner.plan(sampler, item);
    outer.usesScreen ||= typical[1].usesScreen;
    const makeup = makeupOf(typical[0], planner.template, typical[1].cast);
    planner.timing = formulas.timing;
    planner.lingers = makeup.lingers;
    const sample = planner.timed(sampler, typical);
    if (!sampler.isExact) formulas.planLife = planner.lifeOf.bind(planner, count);
    // An If may hide an endless child, which an ease or a ReverseTime around the Emit must still refuse.
    if (typical[1].endlessSkipped > outer.endlessSkipped && formulas.longest === Infinity) outer.endlessSkipped++;

    const each = interval / scope.speed;
    const atOnce = Math.min(count, each ? Math.floor(formulas.longest / each) + 1 : Infinity);
    // A stream of copies that may never end is refused only when it gets there.
    const living = atOnce < Infinity || formulas.longest < Infinity ? atOnce * (makeup.actors.size + makeup.inside) : 0;
    if (living > LIMITS.copies && (each || count < Infinity))
      fail(`this Emit would have ${living} alive at once, ${pastLimit(LIMITS.copies, "copies")}`, action);
    Object.assign(formulas, { emitKey: key, count, each }).measure();
    planner.detach();
    plan.parts = [first];
    plan.length = plan.period = formulas.length;
    const isRegular = sampler.isRegular && sampler.isExact;
    const salt = draws.copy?.salt ?? 0;
    plan.emission = {
      ...makeup,
      isWorld: space !== "node",
      count,
      each,
      key,
      salt,
      living,
      sample,
      isRegular,
      planCopy: planner.planCopy.bind(planner),
    };
  },
};

export const PARTICLES: Definitions<"Emit" | "Launch"> = { Emit, Launch };
