import type { Emission, Plan } from "../../actions/definition.js";
import type { Emitter } from "../../compile/compiled-clip.js";
import type { Action, Value } from "../../model/action.js";
import type { Actor } from "../../model/actor.js";
import { quote } from "../../model/fault.js";
import { LIMITS } from "../../model/limits.js";
import type { Inspection } from "./inspection.js";
import { seconds, titleOf, type Warning } from "./warning.js";

/** With fewer alive, compiling each copy by itself does not show in a frame. */
const MANY = 200;

const leavesOf = (plan: Plan): Plan[] =>
  plan.action.disabled ? [] : plan.parts && !plan.emission ? plan.parts.flatMap(leavesOf) : [plan];

const isAroundZero = (value: Value): boolean =>
  typeof value === "object" && "random" in value && value.random[0] === -value.random[1];

/** What the first copy's blocks do that is probably not meant. */
function copyFaults({ parts, actor, action }: Plan, { template, isWorld, actors }: Emission): Warning[] {
  const own = leavesOf(parts![0]!).filter((leaf) => leaf.actor.id === template.id);
  const firstOn = (name: string): Action | undefined =>
    own.find(({ motions }) => motions.some(({ property }) => property.name === name))?.action;
  const found: Warning[] = [];
  const [fade, move] = [firstOn("opacity"), firstOn("x")];
  if (fade?.type === "FadeIn" && (template.node!.opacity ?? 255) >= 255) {
    const message = `${titleOf(fade)} shows nothing: a copy starts as opaque as ${quote(template.id)}. Use FadeFrom`;
    found.push({ code: "no-effect", message, action: fade, node: actor.id });
  }
  const isAway = actor.node?.x || actor.node?.y;
  if (isWorld && isAway && move?.type === "Place" && (isAroundZero(move.x) || isAroundZero(move.y))) {
    const message = `${titleOf(move)} puts copies around 0, 0 of the parent, and not around ${quote(actor.id)}. For an area of birth, use a MoveBy of no duration`;
    found.push({ code: "emit", message, action: move, node: actor.id });
  }
  const lost = [...actors.values()].flatMap(({ id, node }) => [
    ...(node!.clipChildren ? [`the clipping of ${quote(id)}`] : []),
    ...(node!.mask === undefined ? [] : [`the mask of ${quote(id)}`]),
  ]);
  if (lost.length) {
    const message = `${titleOf(action)} draws its copies without ${lost.join(" or ")}. A mask or clipping on what holds the copies cuts them all`;
    found.push({ code: "emit", message, action, node: actor.id });
  }
  return found;
}

function whyUnseen({ template, count, channels, sample, signals, nests }: Emission): string | undefined {
  if (!count) return "its count is 0";
  if (signals || nests) return undefined;
  if (!sample.formulas.longest) return "its child has no length, so each copy ends as it is born";
  const { id, node } = template;
  const zero = (["opacity", "scaleX", "scaleY"] as const).find(
    (name) => node![name] === 0 && !channels.has(`${name} ${id}`),
  );
  return zero && `its copies have the ${zero} of ${quote(id)}, which is 0`;
}

function emitterFaults({ item, emission, program }: Emitter): Warning[] {
  const { action, actor } = item;
  const plan = item.plan!;
  const { count, each, actors, living } = emission;
  const warn = (code: Warning["code"], text: string): Warning[] => [
    { code, message: `${titleOf(action)} ${text}`, action, node: actor.id },
  ];
  const unseen = whyUnseen(emission);
  if (unseen) return warn("no-effect", `shows nothing: ${unseen}`);
  const full = seconds((each * LIMITS.copies) / actors.size);
  const isUnbounded = count === Infinity && emission.sample.formulas.longest === Infinity;
  const slow =
    "compiles each copy by itself, which is slow for so many. Its copies differ in an If, an ease, or the times of blocks that overlap";
  return [
    ...(isUnbounded
      ? warn("emit", `has no count, and its copies may never end: it can reach the limit on copies after ${full}`)
      : []),
    ...(!program && living >= MANY ? warn("slow-copies", slow) : []),
    ...copyFaults(plan, emission),
    ...(program?.clip.emitters.length ? leavesOf(plan.parts![0]!).flatMap(innerFaults) : []),
  ];
}

function innerFaults({ action, actor, emission }: Plan): Warning[] {
  const unseen = emission && whyUnseen(emission);
  return unseen
    ? [{ code: "no-effect", message: `${titleOf(action)} shows nothing: ${unseen}`, action, node: actor.id }]
    : [];
}

/** Blocks on a template outside its Emit: it is not drawn, and its copies start from its starting pose. */
function animatedTemplates({ lanes, emitters }: Inspection, templates: ReadonlySet<string>): Warning[] {
  const templateAbove = (actor: Actor | undefined): Actor | undefined =>
    actor && (templates.has(actor.id) ? actor : templateAbove(actor.parent));
  const emitting = new Set(emitters.map(({ item }) => item.actor));
  return lanes.flatMap(({ actor, items: [item] }) => {
    const template = templateAbove(actor);
    if (!template || !item || emitting.has(actor)) return [];
    const message = `${titleOf(item.action)} shows nothing: ${quote(template.id)} is an Emit's template, which is not drawn. Put the block inside the Emit`;
    return { code: "no-effect", message, action: item.action, node: actor.id };
  });
}

export function emitFaults(inspection: Inspection): Warning[] {
  const templates = new Set(inspection.emitters.map(({ emission }) => emission.template.id));
  return [
    ...inspection.emitters.flatMap(emitterFaults),
    ...(templates.size ? animatedTemplates(inspection, templates) : []),
  ];
}
