import { PROPERTIES, restingValue } from "../../../model/properties.js";
import { tidy } from "../sum.js";
import { editorValue } from "./amount.js";
import { familyOf } from "./families.js";
import { givenFor } from "./history.js";
import type { Lowering } from "./leaves.js";
import { leavesOf, spansIn, writtenBy } from "./spans.js";
import { isInstant, type Step } from "./step.js";
import { namesItsStart, traitsOf } from "./traits.js";

/** Whether the motion of a property's first writer comes from how its goal differs from `rest`. */
function movesFrom(rest: unknown, step: Step, property: string, { opening }: Lowering): boolean {
  if (step.type === "Show") return !opening.replaced.has(step);
  const { mode, curve } = traitsOf(step);
  if (!familyOf(step) || mode !== "to" || curve === "spline" || isInstant(step) || namesItsStart(step)) return false;
  return editorValue(givenFor(step, property)!) !== rest;
}

/**
 * The code starts from the pose that the game's nodes have. A popup that rests at scale 0 in the editor and grows to 1
 * does nothing on a node that the game has just made, so each such node gets a caution.
 */
export function checkRestPose(clip: Step, lowering: Lowering): void {
  const { job } = lowering;
  const nodes = new Map<string, { step: Step; values: string[] }>();
  for (const key of spansIn(clip).keys()) {
    const [node, name] = JSON.parse(key) as [string, string];
    const property = PROPERTIES.get(name);
    const rest = property && restingValue(property, job.cast.actor(node).node);
    if (rest === property?.rest) continue;
    const step = leavesOf({ step: clip }, key).find((each) => writtenBy(each).includes(name));
    if (!step || !movesFrom(rest, step, name, lowering)) continue;
    if (!nodes.has(node)) nodes.set(node, { step, values: [] });
    nodes.get(node)!.values.push(typeof rest === "number" ? `${name} ${tidy(rest)}` : "visible false");
  }
  for (const { step, values } of nodes.values()) {
    job.caution(
      step,
      `the preview starts this node from ${values.join(", ")}, which the code does not set. ` +
        "Give the clip a starting pose, or the game's node those values",
    );
  }
}
