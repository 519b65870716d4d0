import { LAUNCH } from "../math/curves.js";
import { flight, fly } from "../math/flight.js";
import { type CopySeed, Formulas } from "../math/formulas.js";
import { hash } from "../math/random.js";
import type { Actor } from "../model/actor.js";
import { fail, pastLimit, quote } from "../model/fault.js";
import { LIMITS } from "../model/limits.js";
import { CUSTOM, X } from "../model/properties.js";
import { timeSample } from "./copy-times.js";
import type { CopyDraws, CopyPlan, Definition, Definitions, Emission, Plan, Scope, StaggerItem } from "./definition.js";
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

/** Finds what a copy is made of, in both branches of every If. Returns how many copies those inside it may have alive. */
function survey(plan: Plan, emission: Pick<Emission, "template" | "actors" | "customs">, parent = plan): number {
  const { template, actors, customs } = emission;
  const { action, actor } = plan;
  if (action.type === "Follow") fail("a copy cannot Follow a node: its life would never end", action, "type");
  if (!isWithin(actor, template))
    fail(`a copy's actions run on ${quote(template.id)} and its children, not on ${quote(actor.id)}`, parent.action);
  if (!actors.has(actor.id)) actors.set(actor.id, actor);
  for (const { property } of plan.motions) if (property.index >= CUSTOM) customs.add(property.name);
  if (plan.emission) return plan.emission.living;
  return [...(plan.parts ?? []), ...(plan.skipped ?? [])].reduce((sum, part) => sum + survey(part, emission, plan), 0);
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
  shape(plan, { template: id, count = Infinity, each: interval = 0, space, child }, scope) {
    const { action } = plan;
    const { world: outer, draws } = scope;
    if (count === Infinity && !interval && !outer.isSkipped)
      fail("must be above 0 where there is no count, or endless copies would be born at once", action, "each");
    // A copy is made from the file's nodes, whatever children the game has given their objects.
    const cast = outer.cast.ofFile();
    const find: Scope["find"] = (name) => {
      const actor = scope.find(name);
      return actor.node ? cast.actor(actor.id) : actor;
    };
    const template = find(id);
    if (!template.node) fail("must be a node of the file", action, "template");
    const key = draw(scope) | 0;
    const { depth } = outer;
    const within = [...scope.within, action];
    const itemOf = (index: number, of: number): StaggerItem => ({ index, count: of < Infinity ? of : 0 });

    const planChild = (copy: CopyDraws, item: StaggerItem, isSkipped: boolean, isCounted: boolean): CopyPlan => {
      const apart = { strings: [], signals: [], used: [], variables: [], reaching: new Set<Actor>() };
      const world = { ...outer, ...apart, cast, depth, isSkipped, expanded: isCounted ? outer.expanded : 0 };
      const own = { world, draws: { ...draws, count: 0, copy }, item, within, find, owner: template, actor: template };
      const planned = scope.plan(child, { ...scope, ...own });
      if (isCounted) outer.expanded = world.expanded;
      return { plan: planned, world };
    };
    const formulas = new Formulas();
    const drawsOf = ({ key, salt }: CopySeed): CopyDraws => ({
      draw: (ordinal) => (salt && !formulas.isTiming[ordinal] ? hash(hash(key, ordinal), salt) : hash(key, ordinal)),
    });

    // The first copy keeps its fields' rules, as any action must. In the others a number gives way to the nearest that does.
    const first = planChild(drawsOf({ key: hash(key, 0), salt: 0, index: 0 }), itemOf(0, count), outer.isSkipped, true);
    const item = itemOf(0, count);
    const sampler = new Sampler(formulas, item, useOf(plan, action, "count"));
    const sample = planChild(sampler, item, true, true);
    outer.endlessSkipped = sample.world.endlessSkipped;
    const parts = { template, actors: new Map<string, Actor>(), customs: new Set<string>() };
    const addTree = (actor: Actor): void => {
      parts.actors.set(actor.id, actor);
      for (const node of actor.node!.children ?? []) addTree(cast.actor(node.id));
    };
    addTree(template);
    const inside = survey(sample.plan, parts);
    const cells: Emission["cells"] = new Map();
    formulas.setLife(timeSample(sampler, cells, sample.plan, formulas.constant(scope.speed)).length);
    if (!sampler.isExact)
      formulas.planLife = (seed) => planChild(drawsOf(seed), itemOf(seed.index, count), true, true).plan.length;

    const each = interval / scope.speed;
    const atOnce = Math.min(count, each ? Math.floor(formulas.longest / each) + 1 : Infinity);
    // An endless stream of copies that may never end is refused only when it gets there.
    const living = atOnce < Infinity ? atOnce * (parts.actors.size + inside) : 0;
    if (living > LIMITS.copies)
      fail(`this Emit would have ${living} alive, ${pastLimit(LIMITS.copies, "copies")}`, action);
    Object.assign(formulas, { emitKey: key, count, each }).measure();
    plan.parts = [first.plan];
    plan.length = plan.period = formulas.length;
    plan.emission = {
      ...parts,
      isWorld: space !== "node",
      count,
      each,
      key,
      living,
      formulas,
      sample,
      cells,
      isRegular: sampler.isRegular && sampler.isExact,
      planCopy: (seed, of) => planChild(drawsOf(seed), itemOf(seed.index, of), true, false),
    };
  },
};

export const PARTICLES: Definitions<"Emit" | "Launch"> = { Emit, Launch };
