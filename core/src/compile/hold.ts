import { HOLD } from "../math/curves.js";
import { EPSILON } from "../math/time.js";
import { LIMITS } from "../model/limits.js";
import { everyLeaf, type Item, isWhole } from "./item.js";
import { Search, timetableOf } from "./timetable.js";

/** `items`, led by one that shows a From action's value until it starts, if it is the first to write. */
export function withHold(items: Item[]): Item[] {
  if (items.every((item) => everyLeaf(item, (motion) => !motion.holds))) return items;
  const timetable = timetableOf(items, isWhole);
  const { first } = timetable;
  const opener = new Search(timetable, -1, first + EPSILON, LIMITS.overlapSteps).found[0]?.item;
  if (!opener?.motion?.holds || first <= EPSILON || !opener.length) return items;
  const motion = { ...opener.motion, curve: HOLD };
  return [{ ...opener, start: 0, length: first, period: first, order: -1, flags: 0, motion }, ...items];
}
