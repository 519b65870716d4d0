import type { Mode, Traits } from "../../actions/definition.js";
import type { Field } from "../../actions/fields.js";
import { type ActionGroup, DEFINITIONS, definitionOf, GROUPS } from "../../actions/registry.js";
import { type EaseSettings, easeAt, easeCurve, NAMED_EASES } from "../../math/ease.js";
import type { Action, ActionType, Ease, EaseName } from "../../model/action.js";
import { SUMMARIES } from "./summaries.js";

/** What a tool needs to offer and edit one action type. */
export interface ActionInfo extends Traits {
  type: ActionType;
  group: ActionGroup;
  summary: string;
  fields: Readonly<Record<string, Field>>;
  /** The types that differ from it only in their mode, itself included: MoveBy, MoveTo and MoveFrom. */
  variants: { [M in Mode]?: ActionType };
}

const groupOf = (type: ActionType): ActionGroup =>
  (Object.keys(GROUPS) as ActionGroup[]).find((group) => type in GROUPS[group])!;

function familyOf(type: ActionType): string {
  const { drives, curve, fields } = definitionOf(type);
  return JSON.stringify([drives, curve, Object.keys(fields)]);
}

function variantsOf(type: ActionType): ActionInfo["variants"] {
  const family = [...DEFINITIONS.keys()].filter((other) => familyOf(other) === familyOf(type));
  // It comes last, since FadeIn and FadeOut share a family and a mode.
  const moded = [...family, type].filter((each) => definitionOf(each).mode);
  return Object.fromEntries(moded.map((each) => [definitionOf(each).mode, each]));
}

/** Every action type, in the palette's order. */
export const ACTIONS: ReadonlyMap<ActionType, ActionInfo> = new Map(
  [...DEFINITIONS].map(([type, { fields, drives, mode, instant, curve }]) => [
    type,
    {
      type,
      group: groupOf(type),
      fields,
      summary: SUMMARIES[type] ?? "",
      drives,
      mode,
      instant,
      curve,
      variants: variantsOf(type),
    },
  ]),
);

export const EASE_NAMES = [...NAMED_EASES.keys()] as readonly EaseName[];

/** An ease as a function of progress. */
export function easing(ease: Ease<number>): (u: number) => number {
  const curve = easeCurve(ease as string | EaseSettings);
  return (u) => (curve ? easeAt(curve, u) : u);
}

/** A valid new action. `names` fill the fields that must name something in the project. */
export function newAction(
  type: ActionType,
  names: { node: string; clip: string; asset: string; param?: string },
): Action {
  const action: Record<string, unknown> = { type };
  for (const [key, { kind, initial, optional }] of Object.entries(ACTIONS.get(type)!.fields)) {
    if (kind === "actions") action[key] = [];
    else if (kind === "condition") action[key] = { param: names.param ?? "value", is: ">=", value: 1 };
    else if (kind === "action" && !optional) action[key] = { type: "Sequence", children: [] };
    else if (kind === "node" || kind === "clip" || kind === "asset") action[key] = names[kind];
    else if (initial !== undefined) action[key] = JSON.parse(JSON.stringify(initial));
  }
  return action as unknown as Action;
}
