import type { Plan } from "../../actions/definition.js";
import type { Action } from "../../model/action.js";
import { indexNodes } from "../../model/actor.js";
import type { Project, Version } from "../../model/project.js";
import { propertyOf } from "../../model/properties.js";
import { rounded, titleOf, type Warning } from "./warning.js";

/** A Tween has no range of its own, and 255 is an easy guess for a full flash. */
export function amountsPastRange({ action, resolved, actor }: Plan, version: Version): Warning[] {
  if (action.type !== "Tween" || propertyOf(action.property, version).max !== 1) return [];
  const { from = 0, to } = resolved as Action<"Tween", number>;
  const past = [from, to].find((amount) => amount < 0 || amount > 1);
  if (past === undefined) return [];
  const message = `${titleOf(action)} takes ${action.property} to ${rounded(past)}, but it shows only from 0 to 1`;
  return [{ code: "no-effect", message, action, node: actor.id }];
}

const PAINTED = ["rect", "ellipse", "text"];

/** Only shapes and texts are painted. Art keeps its own pixels. */
export function idlePaints({ nodes, version }: Project): Warning[] {
  if (version < 2) return [];
  return [...indexNodes(nodes)].flatMap(([id, { node }]) => {
    const { kind, frame, children } = node!;
    const isPainted = kind ? PAINTED.includes(kind) : !frame && !children?.length;
    const fields = (["gradient", "outline"] as const).filter((field) => node![field]);
    if (!fields.length || isPainted) return [];
    const message = `This node does not show its ${fields.join(" or its ")}: only a rect, an ellipse and a text do`;
    return { code: "no-effect", message, action: undefined, node: id };
  });
}
