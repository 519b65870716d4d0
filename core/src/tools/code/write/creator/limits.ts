import { quote } from "../../../../model/fault.js";
import { type Amount, editorValue } from "../amount.js";
import { familyOfProperty } from "../families.js";
import type { Job, Origin } from "../job.js";
import type { Plan } from "../plan.js";
import { touchedBy } from "../spans.js";
import { everyStep, type Setting } from "../step.js";
import { traitsOf } from "../traits.js";

// What Creator's nodes cannot do, or do otherwise.

const NO_SKEW = "Creator's nodes have no skew";
const NO_FLIP = "Creator's sprites have no flip. Scale the node by -1";
const REFUSALS: Record<string, string> = { skewX: NO_SKEW, skewY: NO_SKEW, flipX: NO_FLIP, flipY: NO_FLIP };

function checkProperty(origin: Origin, property: string, job: Job): void {
  if (Object.hasOwn(REFUSALS, property)) job.refuse(origin, REFUSALS[property]!);
  const { node, parent } = job.cast.actor(origin.node);
  const family = familyOfProperty(property);
  if (family === "Tint" && node?.children?.length)
    job.caution(origin, "Creator does not carry a colour down to a node's children");
  const { block } = origin;
  const isAbsolute = traitsOf(block).mode !== "by";
  if (family === "Move" && !parent && isAbsolute && block.type !== "Shake") {
    job.caution(origin, "the editor counts its position from the bottom left, and a Canvas from its middle", true);
  }
}

function checkOrder(setting: Setting, job: Job): void {
  const { parent } = job.cast.actor(setting.node);
  const siblings = parent?.node?.children ?? job.project.nodes;
  if (siblings.some(({ drawOrder }) => drawOrder))
    job.caution(setting, "Creator's nodes have no draw order, so the code takes this node's siblings to rest at 0");
  if (parent && editorValue(setting.value as Amount) < 0)
    job.caution(setting, "Creator never draws a node behind its parent");
}

export function checkPlan({ pose, tracks }: Plan, job: Job): void {
  const leaves = tracks.map(({ step }) => everyStep(step).filter(({ parts }) => !parts.length));
  const steps = leaves.flat();
  for (const setting of [...pose, ...steps.flatMap(({ settings = [] }) => settings)]) {
    checkProperty(setting, setting.property, job);
    if (setting.property === "drawOrder") checkOrder(setting, job);
  }
  for (const step of steps) {
    if (step.type === "Follow") job.refuse(step, "Creator has no tween that follows a node. Move a camera in `update`");
    for (const property of touchedBy(step)) checkProperty(step, property, job);
  }
  const removed = new Set(steps.flatMap(({ type, node }) => (type === "RemoveSelf" ? node : [])));
  const isRemoved = (id: string | undefined): boolean =>
    id !== undefined && (removed.has(id) || isRemoved(job.cast.actor(id).parent?.id));
  const isWithin = (id: string | undefined, outer: string): boolean =>
    id !== undefined && (id === outer || isWithin(job.cast.actor(id).parent?.id, outer));
  for (const [index, { owner }] of tracks.entries()) {
    const outside = isRemoved(owner) && leaves[index]!.find(({ node }) => !isWithin(node, owner));
    if (outside) job.caution(outside, `it has a tween of its own, which goes on after ${quote(owner)} is removed`);
  }
}
