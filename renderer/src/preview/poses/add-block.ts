import type { Action } from "@actionline/core";
import { type BlockId, group, idOf, isPlain, isWait, walk, withId } from "../../edits/blocks/blocks";
import { insert, type Place } from "../../edits/blocks/insert";
import { removeBlocks } from "../../edits/blocks/remove";
import { updateBlocks } from "../../edits/blocks/replace";
import { drawsNumbers } from "../../edits/blocks/values";
import { reachOf } from "../../edits/clips/reach";
import { clipOf, type Doc, tidyNumber, withTracks } from "../../edits/doc";
import { isStartingPose, STARTING_POSE } from "../../edits/poses/starting-pose";
import { type Box, ownTime } from "../../layout/boxes";
import { ancestorsOf } from "../../layout/retime";
import { boxOf, trackLayouts } from "../../layout/rows";
import { isLoop, lapStart } from "./loops";
import { isAt, isBent, isHold, MOMENT, poseBlocks } from "./marks";
import { blocksOf, isInStartingPose, type Subject } from "./subject";

// Putting a channel's blocks in and taking them out, while every other block keeps its time.

function keepsTimes(before: Doc, after: Doc): boolean {
  return trackLayouts(before).every(({ boxes }) =>
    boxes.every((old) => {
      const now = isWait(old.action) ? undefined : boxOf(after, old.id);
      if (!now || isPlain(old.action)) return true;
      const mustEnd = old.shape !== "container" || isBent(old) || isLoop(old);
      return (
        isAt(old.start, now.start) &&
        (!mustEnd || old.timing.period === now.timing.period || isAt(old.timing.period, now.timing.period))
      );
    }),
  );
}

const mayDrawNumbers = (action: Action): boolean =>
  reachOf(action).clips.length > 0 || [...walk(action)].some(drawsNumbers);

function addToStartingPose(doc: Doc, { node }: Subject, block: Action): Doc {
  const existing = poseBlocks(doc, node).find(({ box }) => isInStartingPose(box));
  if (existing) {
    const spawn = existing.box.parent!.action as Action<"Spawn">;
    return updateBlocks(doc, [idOf(spawn)], () => ({ ...spawn, children: [...spawn.children, block] }));
  }
  const pose = { ...group("Spawn", [block]), name: STARTING_POSE };
  const { tracks } = clipOf(doc);
  const first = tracks.find(({ target }) => target === node);
  // A track's random numbers follow from its place among its node's tracks, which a new first one would change.
  if (!first || !tracks.some((track) => track.target === node && mayDrawNumbers(track.action)))
    return withTracks(doc, [{ target: node, action: pose }, ...tracks]);
  const { action } = first;
  const rest = isPlain(action) && action.type === "Sequence" ? action.children : [action];
  return withTracks(doc, [
    { ...first, action: group("Sequence", [pose, ...rest]) },
    ...tracks.filter((track) => track !== first),
  ]);
}

/** A container with a name, such as a preset, is one thing, and new blocks go after it. So is an If, or they would play in one branch only. */
const namedAround = (box: Box, time: number): Box =>
  ancestorsOf(box).findLast(({ action, end }) => (action.name || action.type === "If") && end < time + MOMENT) ?? box;

/** Where the blocks that lead from one pose to the next may go, best first, each with the block that it is measured from. */
function placesFor(doc: Doc, subject: Subject, from: number, to: number, loop?: Box): [Box, "at" | "below"][] {
  const { node, shared } = subject;
  const own = blocksOf(doc, subject).filter((block) => !isHold(block) && !isInStartingPose(block.box));
  const [previous] = own
    .filter(({ box }) => box.end < from + MOMENT)
    .reverse()
    .sort((a, b) => b.box.end - a.box.end);
  const layouts = trackLayouts(doc);
  const lines = new Set(own.map(({ box }) => box.parent));
  const waits = layouts
    .flatMap(({ boxes }) => boxes)
    .filter(
      (box) => isWait(box.action) && box.timing.node === node && box.start < from + MOMENT && box.end > to - MOMENT,
    )
    .filter((box) => loop || lines.has(box.parent));
  const isLanes = ({ action, end, timing }: Box): boolean =>
    end < Infinity &&
    !action.name &&
    !action.disabled &&
    (isPlain(action) || !(timing.parts.length + timing.skipped.length));
  // Over a Stagger's or a Clip's block, only a later track wins.
  const roots = shared.length ? [] : layouts.filter(({ track, root }) => track.target === node && isLanes(root));
  return [
    ...[...(previous ? [namedAround(previous.box, from)] : []), ...waits].map((box): [Box, "at"] => [box, "at"]),
    ...(loop?.children ?? roots.slice(-1).map(({ root }) => root)).map((box): [Box, "below"] => [box, "below"]),
  ];
}

/** Adds the block that `make` gives for a duration, to run from one time to another. At time 0 it joins the starting pose. */
export function addBlock(
  doc: Doc,
  subject: Subject,
  from: number,
  to: number,
  make: (duration: number) => Action,
): Doc {
  // A block that is put back keeps its id, and with it its selection.
  const made = (duration: number): Action => {
    const block = make(duration);
    return withId(block, idOf(block));
  };
  if (isAt(to, 0)) return addToStartingPose(doc, subject, made(0));
  const loop = subject.loops
    .flatMap((id) => boxOf(doc, id) ?? [])
    .findLast((each) => lapStart(each, 0) < from + MOMENT && to < lapStart(each, 1) + MOMENT);
  for (const [anchor, kind] of placesFor(doc, subject, from, to, loop)) {
    const offset = tidyNumber(ownTime(anchor, from));
    const block = made(tidyNumber(Math.max(0, ownTime(anchor, to) - offset)));
    if (anchor.flipped || offset < -MOMENT) continue;
    const result = insert(doc, { kind, anchor: anchor.id, offset }, [block]);
    const box = boxOf(result, idOf(block));
    if (!box || box.timing.node !== subject.node || box.off || box.never) continue;
    const isInPlace = isAt(box.start, from) && isAt(box.end, to) && ancestorsOf(box).find(isLoop)?.id === loop?.id;
    if (isInPlace && keepsTimes(doc, result)) return result;
  }
  const place: Place = { kind: "track", node: subject.node, offset: tidyNumber(from) };
  return insert(doc, place, [made(tidyNumber(to - from))]);
}

/** Takes blocks out. Each leaves a wait only where something else rests on its length, unless it is to `hold`. */
export function takeBlocksOut(doc: Doc, ids: BlockId[], hold = false): Doc {
  return ids.reduce((before, id) => {
    const box = boxOf(before, id);
    if (!box) return before;
    const { parent } = box;
    const isLast = parent && isStartingPose(parent.action) && parent.children.length === 1;
    const closed = removeBlocks(before, [isLast ? parent.id : id], "ripple");
    const mayClose = !box.timing.length || (!hold && keepsTimes(before, closed));
    return mayClose ? closed : removeBlocks(before, [id], "absorb");
  }, doc);
}
