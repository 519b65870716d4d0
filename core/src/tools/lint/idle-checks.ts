import { type Item, LOOP } from "../../player/item.js";
import type { Lane } from "../../player/lanes.js";
import type { Inspection } from "./runs.js";
import { titleOf, type Warning } from "./warning.js";

// The two ways in which a block most often does nothing although it looks as if it should.

/** FadeIn starts from the current opacity, so on a node that was never faded it shows nothing. */
export function idleFades({ actor, field, items: [first] }: Lane, { channels }: Inspection): Warning[] {
  const action = first?.motion && first.length ? first.plan.action : undefined;
  if (action?.type !== "FadeIn" || channels.numberAt(actor, field, first!.start) < 255) return [];
  const message = `${titleOf(action)} shows nothing: the node is already opaque. Set its rest opacity to 0, or use FadeFrom`;
  return [{ code: "no-effect", message, action, node: actor.id }];
}

/** A loop of one straight To action is at its goal after the first lap. */
export function idleLaps({ actor, items }: Lane): Warning[] {
  const check = (item: Item): Warning[] => {
    const body = item.kind === LOOP ? item.plan.parts![0]!.action : undefined;
    if (!body || !/^(Move|Rotate|Scale|Skew|Fade|Tint)To$/.test(body.type) || !item.length)
      return item.items.flatMap(check);
    const message = `${titleOf(item.plan.action)} changes nothing after its first lap: its ${body.type} is already there`;
    return [{ code: "no-effect", message, action: item.plan.action, node: actor.id }];
  };
  return items.flatMap(check);
}
