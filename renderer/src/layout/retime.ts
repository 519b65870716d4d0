import type { Track } from "@actionline/core";
import { type BlockId, childrenOf, idOf, isPlain } from "../edits/blocks/blocks";
import { insert, placeAtTime } from "../edits/blocks/insert";
import { find, lineOf, locate } from "../edits/blocks/locate";
import { lift, slide } from "../edits/blocks/move";
import { type Later, replace } from "../edits/blocks/replace";
import { retimeBackwards, stretchEnd, stretchStart } from "../edits/blocks/stretch";
import { joinRun } from "../edits/blocks/structure";
import { clipOf, type Doc, frameRateOf, Refusal, withTracks } from "../edits/doc";
import type { Box } from "./boxes";
import { secondsText } from "./labels";
import { landInside, landOnFrames } from "./landing";
import { withMarkersAlong } from "./markers";
import { boxOf } from "./rows";

// Edits that are asked for in real time, and so need the layout to find each block's own time.

export const ancestorsOf = ({ parent }: Box): Box[] => (parent ? [parent, ...ancestorsOf(parent)] : []);

export const isEased = (box: Box): boolean => ancestorsOf(box).some(({ timing }) => timing.unease);

/** The edge by which an endless loop stretches is the end of its first lap. */
export const stretchableLength = ({ timing }: Box): number =>
  timing.length < Infinity ? timing.length : timing.period;

export const canStretch = (box: Box): boolean => stretchableLength(box) > 0 && stretchableLength(box) < Infinity;

/** The real time of the edge that resizing moves. */
export const edgeOf = (box: Box, edge: "left" | "right"): number =>
  edge === "left" ? box.start : box.end < Infinity ? box.end : box.clock(stretchableLength(box));

/**
 * The edit that takes an edge of a block to a real time. `move` moves it by some of the block's own seconds.
 * Inside an eased container each change bends the time around it anew, so there the amount is searched for.
 */
function reaching(box: Box, edge: "left" | "right", time: number, move: (seconds: number) => Doc): Doc {
  const distance = time - edgeOf(box, edge);
  if (!isEased(box) || Math.abs(distance) < 1e-9) return move(distance * box.speed);
  const span = (Math.abs(distance) + (box.parent?.timing.period ?? 0)) * box.speed * 8;
  let [low, high] = distance > 0 ? [0, span] : [-span, 0];
  for (let step = 0; step < 24; step++) {
    const middle = (low + high) / 2;
    if (edgeOf(boxOf(move(middle), box.id) ?? box, edge) < time) low = middle;
    else high = middle;
  }
  return move(Number(high.toFixed(4)));
}

/** Backwards, the room at the end of a Spawn's lane lies before the block. */
function slackBefore(box: Box): number {
  const lane = box.parent?.action.type === "Sequence" && box.parent.children.at(-1) === box ? box.parent : box;
  const spawn = lane.parent;
  return spawn?.action.type === "Spawn" ? (spawn.timing.period - lane.timing.length) * box.speed : 0;
}

function slideTo(doc: Doc, id: BlockId, start: number): Doc {
  const box = boxOf(doc, id);
  if (!box || box.shape === "wait" || box.never || Math.abs(start - box.start) < 1e-9) return doc;
  return reaching(box, "left", start, (seconds) =>
    box.flipped ? retimeBackwards(doc, id, seconds, "move", slackBefore(box)) : slide(doc, id, seconds),
  );
}

/** Blocks that follow each other in a Sequence, each run in order. Any other block is a run of one. */
function runsOf(doc: Doc, boxes: Box[]): BlockId[][] {
  const chosen = new Set(boxes.map(({ id }) => id));
  return boxes.flatMap(({ id }) => {
    const { line, index } = lineOf(locate(doc, id));
    const isChosen = (place: number): boolean => !!line[place] && chosen.has(idOf(line[place]));
    if (isChosen(index - 1)) return [];
    let end = index + 1;
    while (isChosen(end)) end++;
    return [line.slice(index, end).map(idOf)];
  });
}

type Change = (doc: Doc, boxes: Box[]) => Doc;

/** Makes `change` to blocks, earliest first, with each run of neighbours as one block, so that the waits in it come along. */
function changeRuns(doc: Doc, selected: Box[], change: Change): Doc {
  let joined = doc;
  const runs = runsOf(doc, selected).map((run) => {
    const [result, id] = joinRun(joined, run);
    joined = result;
    return { id, isJoined: run.length > 1 };
  });
  const boxes = runs.map(({ id }) => boxOf(joined, id)!).sort((a, b) => a.start - b.start);
  return runs
    .filter(({ isJoined }) => isJoined)
    .reduce(
      (result, { id }) => replace(result, id, childrenOf(locate(result, id).action), "ripple"),
      change(joined, boxes),
    );
}

/** `changeRuns`, node by node on a clip of that node's tracks alone, since each step copies the list of tracks. */
function byRuns(doc: Doc, selected: Box[], change: Change): Doc {
  const { tracks } = clipOf(doc);
  const byNode = new Map<string, Box[]>();
  for (const box of selected) {
    const { target } = locate(doc, box.id).track;
    if (!byNode.get(target)?.push(box)) byNode.set(target, [box]);
  }
  const changed = new Map<Track, Track>();
  for (const [node, boxes] of byNode) {
    const own = tracks.filter(({ target }) => target === node);
    const result = clipOf(changeRuns(withTracks(doc, own), boxes, change)).tracks;
    for (const [index, track] of own.entries()) changed.set(track, result[index]!);
  }
  return withTracks(
    doc,
    tracks.map((track) => changed.get(track) ?? track),
  );
}

export function slideBlocks(doc: Doc, selected: Box[], seconds: number): Doc {
  const shift = selected.reduce((most, { start }) => Math.max(most, -start), seconds);
  return byRuns(doc, selected, (joined, boxes) => {
    // Those in front go first, to make room. One that a later move then pushes too far is brought back.
    const order = shift > 0 && boxes.length > 1 ? [...boxes.toReversed(), ...boxes] : boxes;
    return order.reduce((result, box) => slideTo(result, box.id, box.start + shift), joined);
  });
}

/** Makes blocks start at a time. One block that others stand in the way of is lifted over them. */
export function moveToTime(doc: Doc, boxes: Box[], time: number): Doc {
  const first = boxes.reduce((earliest, box) => (box.start < earliest.start ? box : earliest));
  const slid = slideBlocks(doc, boxes, time - first.start);
  const reached = boxOf(slid, first.id)?.start ?? time;
  if (Math.abs(reached - time) < 1e-3) return slid;
  const barrier = ancestorsOf(first).find(({ action }) => !isPlain(action));
  if (barrier || boxes.length > 1) {
    const where = barrier ? `Inside this ${barrier.action.type}` : "With other blocks in the way";
    throw new Refusal(`${where}, it gets no nearer than ${secondsText(reached)}`);
  }
  const { action, track } = locate(doc, first.id);
  const without = lift(doc, [locate(doc, first.id)]);
  return insert(without, placeAtTime(without, track.target, time, first.timing.length), [action]);
}

/** Moves one edge of a block to a real time. `least` is the shortest that it may become. */
export function resizeBlock(
  doc: Doc,
  box: Box,
  edge: "left" | "right",
  time: number,
  least: number,
  later: Later,
): Doc {
  const { id, flipped, speed } = box;
  const length = stretchableLength(box) * speed;
  const room = length - Math.min(least * speed, length);
  return reaching(box, edge, time, (seconds) => {
    if (edge === "left") {
      const cut = Math.min(seconds, room);
      return flipped
        ? retimeBackwards(doc, id, cut, "trim", slackBefore(box))
        : stretchStart(doc, id, 1 - cut / length);
    }
    const growth = Math.max(seconds, -room);
    // Backwards, a block that grows at its own end grows to the right, and pushes what is there.
    return stretchEnd(doc, id, 1 + growth / length, flipped ? "ripple" : later);
  });
}

/** Asks for every edge to be on a frame, apart from the one that was dragged to `edge`, which may have snapped to a block. */
export interface Landing {
  edge: number;
}

/** Stretches blocks, and the times between them, by `factor` around the real time `pivot`. */
export function stretchBlocks(
  doc: Doc,
  selected: Box[],
  pivot: number,
  factor: number,
  later: Later,
  landing?: Landing,
): Doc {
  const frame = 1 / frameRateOf(doc);
  const startOf = (box: Box): number => {
    const start = Math.max(0, pivot + (box.start - pivot) * factor);
    const stays = !landing || Math.abs(start - box.start) < 1e-6 || Math.abs(start - landing.edge) < 1e-6;
    return stays ? start : Math.round(start / frame + 1e-6) * frame;
  };
  return byRuns(doc, selected, (joined, boxes) => {
    const stretched = boxes
      .filter(({ timing }) => timing.length > 0)
      .reduce((result, { id }) => (find(result, id) ? stretchEnd(result, id, factor, later) : result), joined);
    return boxes.reduce((result, box) => {
      const moved = slideTo(result, box.id, startOf(box));
      return landing ? landOnFrames(moved, box.id, later, landing.edge) : moved;
    }, stretched);
  });
}

/** Makes each block, or each run of neighbours, longer by `seconds`, and no shorter than `least`. */
export function lengthenBlocks(doc: Doc, selected: Box[], seconds: number, least: number): Doc {
  return byRuns(doc, selected, (joined, boxes) => {
    const parts = (box: Box): Box[] => (canStretch(box) ? [box] : box.children.flatMap(parts));
    return boxes.flatMap(parts).reduce((result, { id }) => {
      const box = boxOf(result, id);
      if (!box) return result;
      return landInside(resizeBlock(result, box, "right", edgeOf(box, "right") + seconds, least, "ripple"), id);
    }, joined);
  });
}

/** Stretches one block from its start to a length that was typed. */
export function stretchBy(doc: Doc, box: Box, factor: number): Doc {
  const result = landInside(stretchEnd(doc, box.id, factor, "ripple"), box.id);
  return box.children.length ? withMarkersAlong(doc, result, [box.id], true) : result;
}
