import type { Action } from "@actionline/core";
import type { Doc } from "../doc";
import { type BlockId, fieldsOf, idOf, isPause, isPlain, isWait, wait, withId } from "./blocks";
import { find, outermost, type Spot } from "./locate";
import { type Later, replace } from "./replace";
import { runnerOf } from "./runner";
import { lengthOf } from "./timing";

/** A wait as long as a block. It keeps a duration that is a parameter or a random range. */
function spaceLeftBy(doc: Doc, spot: Spot): Action[] {
  const { action } = spot;
  const duration = fieldsOf(action).duration && (action as Action<"DelayTime">).duration;
  if (typeof duration === "object") return [withId({ type: "DelayTime", duration })];
  return wait(lengthOf(doc, runnerOf(doc, spot), [action]));
}

/**
 * Takes a block out, and puts `space` in its place. The waits around it stay, unless they would be all that is left of
 * a track, or of a lane that another lane of its Spawn outlasts: there they only said when the block starts.
 */
export function takeOut(doc: Doc, spot: Spot, space: Action[], later: Later): Doc {
  const node = runnerOf(doc, spot);
  const others = ({ parent, index }: Spot): Action[] =>
    (parent!.action as Action<"Sequence" | "Spawn">).children.toSpliced(index, 1);
  let [lane, left] = [spot, lengthOf(doc, node, space)];
  let idle: Spot | undefined;
  for (; lane.parent; lane = lane.parent) {
    const container = lane.parent.action;
    if (container.type === "Spawn") {
      const longest = others(lane).reduce((most, other) => Math.max(most, lengthOf(doc, node, [other])), 0);
      if (left <= longest + 1e-9) idle = lane;
      left = Math.max(left, longest);
    }
    if (!isPlain(container) || !container.children.every((child) => child === lane.action || isWait(child))) break;
    if (container.type === "Sequence") left += lengthOf(doc, node, others(lane));
  }
  if (!lane.parent) idle = lane;
  return idle ? replace(doc, idOf(idle.action), [], later) : replace(doc, idOf(spot.action), space, later);
}

/** Deletes blocks. With "ripple" the gaps close. Otherwise each leaves a wait, so that all else keeps its time in every lap. */
export function removeBlocks(doc: Doc, ids: Iterable<BlockId>, later: Later): Doc {
  // Waits go first: removing a block can merge the waits around it into one that was not chosen.
  return outermost(doc, ids)
    .sort((a, b) => +isPause(b.action) - +isPause(a.action) || b.index - a.index)
    .filter(({ action }) => later === "ripple" || !isPause(action))
    .reduce((result, { action }) => {
      const spot = find(result, idOf(action));
      if (!spot) return result;
      if (!spot.parent) return replace(result, idOf(action), [], "ripple");
      return takeOut(result, spot, later === "ripple" ? [] : spaceLeftBy(result, spot), "ripple");
    }, doc);
}
