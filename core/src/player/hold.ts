import type { Curve } from "../math/sample.js";
import { EPSILON } from "../math/time.js";
import { LIMITS } from "../model/limits.js";
import { everyLeaf, type Item, LEAF, newItem } from "./item.js";
import { isWhole } from "./mix.js";
import { Timetable } from "./timetable.js";

/** `items`, led by one that shows a From action's value until it starts, if it is the first to write. */
export function withHold(items: Item[]): Item[] {
  if (items.every((item) => everyLeaf(item, (motion) => motion.holds === undefined))) return items;
  const timetable = new Timetable(items, isWhole);
  const { first } = timetable;
  const opener = timetable.between(-1, first + EPSILON, LIMITS.overlapSteps)?.[0]?.item;
  const holds = opener?.motion?.holds;
  if (holds === undefined || first <= EPSILON || !opener?.length) return items;
  const curve: Curve = (s) => {
    s.value = holds;
  };
  const motion = { gain: 1, shift: 0, holds, curve };
  return [{ ...newItem(LEAF, 0, opener.plan, -1, opener.track), length: first, period: first, motion }, ...items];
}
