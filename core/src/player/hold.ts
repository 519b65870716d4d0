import { EPSILON } from "../math/time.js";
import { everyLeaf, type Item, LEAF, newItem } from "./item.js";
import { isWhole } from "./mix.js";
import { Timetable } from "./timetable.js";

/** `items`, led by one that shows a From action's value until it starts, if it is the first to write. */
export function withHold(items: Item[]): Item[] {
  if (items.every((item) => everyLeaf(item, (motion) => motion.holds === undefined))) return items;
  const timetable = new Timetable(items, isWhole);
  const { first } = timetable;
  const opener = timetable.between(-1, first + EPSILON, Infinity)?.[0]?.item;
  const holds = opener?.motion?.holds;
  if (holds === undefined || first <= EPSILON || !opener?.length) return items;
  const hold = newItem(LEAF, 0, first, -1, opener.plan);
  hold.track = items.findLast((item) => item.order <= opener.order)!.track;
  hold.motion = {
    gain: 1,
    shift: 0,
    holds,
    curve: (s) => {
      s.value = holds;
    },
  };
  return [hold, ...items];
}
