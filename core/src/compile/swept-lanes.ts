import { BEZIER, JUMP, LAUNCH, LINE } from "../math/curves.js";
import { type CompiledClip, rowOf } from "./compiled-clip.js";
import { emit, emitApart } from "./emit.js";
import { type Item, isWhole, LEAF, LOOP, latestEnd, MIRROR } from "./item.js";
import type { Lane } from "./lanes.js";
import { isOffset, isSeries } from "./overlap.js";
import { type Timetable, timetableOf } from "./timetable.js";

/** A channel as the manager needs it, to sweep its starts among those of other actions. */
export interface SweptLane {
  timetable: Timetable;
  /** All of it as one item, if it only adds offsets: nothing in it then needs a start value. */
  whole: Item | undefined;
  /** The address of its shakes, or −1. */
  shakes: number;
  /** The row that it follows, or −1. */
  follows: number;
}

export interface SweptClip extends CompiledClip {
  /** By channel. */
  lanes: SweptLane[];
  /** At any time one leaf at most is under way on each channel, so a sweep can take over from there. */
  isSimple: boolean;
  /** No value jumps, so it looks the same just before an event and just after. */
  isContinuous: boolean;
}

const isContinuous = ({ kind, length, motion, items }: Item): boolean =>
  length > 0 &&
  (motion ? [LINE, JUMP, BEZIER, LAUNCH].includes(motion.curve) : kind !== MIRROR && items.every(isContinuous));

const isSimple = (items: Item[]): boolean =>
  isSeries(items) &&
  items.every((item) => (item.kind === LEAF ? !item.motion!.follows : item.kind === LOOP && isSimple(item.items)));

/** `lanes` are those that the clip was compiled from, by channel. */
export function withSweptLanes(compiled: CompiledClip, lanes: Lane[]): SweptClip {
  const clip: SweptClip = Object.assign(compiled, { lanes: [], isSimple: true, isContinuous: true });
  clip.lanes = lanes.map(({ items, shakes, property: { additive = false } }, channel) => {
    const continuous = items.every(isContinuous);
    let whole: Item | undefined;
    if (additive && continuous && items[0] && items.every(isOffset)) {
      const address = shakes ? emit(clip, items, true) : clip.addresses[channel]!;
      whole = { ...items[0], kind: LEAF, start: 0, length: latestEnd(items), order: -1, flags: 0, items: [], address };
    } else emitApart(clip, items, additive);
    if (items[0] && !clip.blocks.has(channel)) clip.blocks.set(channel, items[0].action);
    clip.isContinuous &&= continuous;
    clip.isSimple &&= !shakes && (!!whole || isSimple(items));
    const followed = items.find(({ motion }) => motion?.follows)?.motion?.follows;
    return {
      timetable: timetableOf(whole ? [whole] : items, isWhole),
      whole,
      shakes: shakes ? emit(clip, shakes, true) : -1,
      follows: followed ? rowOf(clip, followed) : -1,
    };
  });
  return clip;
}
