import { definitionOf } from "../../actions/registry.js";
import { type Item, LOOP } from "../../compile/item.js";
import type { Lane } from "../../compile/lanes.js";
import type { Action } from "../../model/action.js";
import type { Inspection } from "./inspection.js";
import { titleOf, type Warning } from "./warning.js";

// The two ways in which a block most often does nothing although it looks as if it should.

/** FadeIn starts from the current opacity, so on a node that was never faded it shows nothing. */
export function idleFades(lane: Lane, { valueAt }: Inspection): Warning[] {
  const {
    actor,
    items: [first],
  } = lane;
  const action = first?.motion && first.length ? first.action : undefined;
  if (action?.type !== "FadeIn" || valueAt(lane, first!.start) < 255) return [];
  const message = `${titleOf(action)} shows nothing: the node is already opaque. Set its rest opacity to 0, or use FadeFrom`;
  return [{ code: "no-effect", message, action, node: actor.id }];
}

function isStraightTo({ type }: Action): boolean {
  const { mode, curve, instant, drives } = definitionOf(type);
  return mode === "to" && !curve && !instant && !!drives && Object.values(drives).every(Boolean);
}

/** A loop of one straight To action is at its goal after the first lap. */
export function idleLaps({ actor, items }: Lane): Warning[] {
  const check = (item: Item): Warning[] => {
    const body = item.kind === LOOP ? (item.action as Action<"Repeat">).child : undefined;
    if (!body || !isStraightTo(body) || !item.length) return item.items.flatMap(check);
    const message = `${titleOf(item.action)} changes nothing after its first lap: its ${body.type} is already there`;
    return [{ code: "no-effect", message, action: item.action, node: actor.id }];
  };
  return items.flatMap(check);
}
