import type { Action, Marker, Value } from "@actionline/core";
import {
  type BlockId,
  fieldOf,
  fieldsOf,
  isPause,
  isWait,
  series,
  wait,
  withChildren,
} from "../../edits/blocks/blocks";
import { stretched } from "../../edits/blocks/stretch";
import { offsetValue } from "../../edits/blocks/values";
import { clipOf, type Doc, patched, Refusal, tidyNumber, withClip, withTracks } from "../../edits/doc";
import { isStartingPose } from "../../edits/poses/starting-pose";
import { type Box, ownTime } from "../../layout/boxes";
import { ancestorsOf, isEased } from "../../layout/retime";
import { boxOf, trackLayouts } from "../../layout/rows";
import { hasEdgeAt, isAt, isBent, MOMENT, meansChannel, type PoseRef, poseBlocks, posesAt } from "./marks";

// Moves the edges of blocks in time, and lays out anew the waits between them, so that all other edges stay.

interface Move {
  /** This edge of this block moves. */
  moves(box: Box, time: number): boolean;
  /** How far an edge at a real time moves, in the seconds of the blocks being laid out. */
  distance(time: number): number;
}

/** A rebuilt block, and how far each of its ends has moved. */
interface Laid {
  action: Action;
  start: number;
  end: number;
}

const inTheWay = (): Refusal => new Refusal("A pose cannot pass another pose or block");

function resized({ action, timing, speed }: Box, start: number, end: number): Laid {
  const growth = end - start;
  if (Math.abs(growth) < 1e-9) return { action, start, end };
  if (timing.length + growth < MOMENT) throw inTheWay();
  const changed = fieldsOf(action).duration
    ? patched(action, { duration: offsetValue(fieldOf(action, "duration") as Value, growth * speed) })
    : stretched(action, 1 + growth / timing.length);
  return { action: changed, start, end };
}

function gap(seconds: number, speed: number, old?: Box): Action[] {
  if (seconds < -MOMENT) throw inTheWay();
  return wait(seconds * speed, old?.id);
}

const leavesOf = (box: Box): Box[] => (box.skipped ? [] : box.children.length ? box.children.flatMap(leavesOf) : [box]);

function edgeShift(box: Box, time: number, move: Move): number {
  return leavesOf(box).some((leaf) => move.moves(leaf, time)) ? move.distance(time) : 0;
}

/** A container starts with its first block, and no later than any other. */
function startShift(box: Box, move: Move): number {
  const blocks = leavesOf(box).filter(({ action, never }) => !isWait(action) && !never);
  const leads = blocks.map(({ clock }) => Math.abs(clock(0) - box.clock(0)));
  const earliest = Math.min(...blocks.map((block, index) => leads[index]! + edgeShift(block, block.clock(0), move)));
  return leads.some((lead) => lead < MOMENT) ? earliest : Math.min(0, earliest);
}

function layOutSequence(box: Box, move: Move, start: number): Laid {
  const children: Action[] = [];
  let [reached, drift] = [start, 0];
  let waits: Box[] = [];
  const waited = (): number => waits.reduce((sum, { timing }) => sum + timing.length, 0);
  for (const child of box.children) {
    if (isWait(child.action) && !child.never) {
      waits.push(child);
      continue;
    }
    const laid = layOut(child, move);
    const growth = child.never ? 0 : laid.start + drift - reached;
    const space = growth ? gap(waited() + growth, child.speed, waits[0]) : waits.map(({ action }) => action);
    children.push(...space, laid.action);
    [reached, waits] = [laid.end + drift, []];
    // All that follows a Repeat rests on its length.
    if (child.timing.laps > 1) drift = reached;
  }
  const last = waits.at(-1);
  const end = last ? edgeShift(last, last.clock(last.timing.length), move) + drift : reached;
  const rest = Math.max(0, waited() + end - reached);
  if (last) children.push(...(end === reached ? waits.map(({ action }) => action) : wait(rest * last.speed, last.id)));
  const action = { ...box.action, children } as Action;
  return { action, start, end: last ? reached + rest - waited() : reached };
}

/** Lays out a block that must still start where its container does, once that has moved by `start`. */
function layOutLane(box: Box, move: Move, start: number): Laid {
  if (box.action.type === "Sequence" && box.children.length && !isBent(box)) return layOutSequence(box, move, start);
  const laid = layOut(box, move);
  return { action: series([...gap(laid.start - start, box.speed), laid.action]), start, end: laid.end };
}

function layOutChildren(box: Box, move: Move, start: number): Laid {
  const { action, children, timing } = box;
  if (action.type === "Sequence") return layOutSequence(box, move, start);
  const lanes = children.map((child) => (child.skipped ? undefined : layOutLane(child, move, start)));
  const period = Math.max(
    ...lanes.map((lane, index) => (lane ? children[index]!.timing.length + lane.end - start : 0)),
  );
  const inner = children.map((child, index) => (lanes[index] ?? child).action);
  const growth = timing.length < Infinity ? (period - timing.period) * timing.laps : 0;
  return { action: withChildren(action, inner), start, end: start + growth };
}

function layOut(box: Box, move: Move): Laid {
  const { action, timing, clock } = box;
  const isStill =
    box.off || box.never || !leavesOf(box).some((leaf) => move.moves(leaf, leaf.start) || move.moves(leaf, leaf.end));
  if (isStill || (isStartingPose(action) && !box.start)) return { action, start: 0, end: 0 };
  if (box.children.length && !isBent(box)) return layOutChildren(box, move, startShift(box, move));
  const [start, end] = [edgeShift(box, clock(0), move), edgeShift(box, clock(timing.length), move)];
  // An ease or a reversal spans its whole container, whose ends so take everything inside along.
  if (!box.children.length || start || end) return resized(box, start, end);
  const inner = { ...box, clock: box.inside, speed: 1, flipped: box.flipped !== timing.reversed };
  const real = (time: number): number => clock(ownTime({ ...box, speed: 1 }, time) + move.distance(time));
  const distance = (time: number): number => ownTime(inner, real(time)) - ownTime(inner, time);
  return layOutChildren(box, { ...move, distance }, 0);
}

/** The times at which each block has an edge that is to move. */
type Edges = Map<BlockId, number[]>;

function withEdgesMoved(doc: Doc, edges: Edges, seconds: number): Doc {
  const ridesAlong = ({ action, timing }: Box): boolean =>
    isPause(action) ? !isWait(action) : !timing.length && !timing.drives.length;
  const timesOf = (box: Box): number[] => {
    const around = ridesAlong(box) ? ancestorsOf(box).map(leavesOf) : [];
    const company = around.find((leaves) => leaves.some(({ timing }) => timing.drives.length)) ?? [box];
    return company.flatMap(({ id }) => edges.get(id) ?? []);
  };
  const moves = (box: Box, time: number): boolean =>
    hasEdgeAt(box, time) && timesOf(box).some((each) => isAt(each, time));
  const tracks = trackLayouts(doc).map(({ track, root, boxes }) =>
    boxes.some(({ id }) => edges.has(id))
      ? { ...track, action: layOutLane(root, { moves, distance: () => seconds }, 0).action }
      : track,
  );
  return withTracks(doc, tracks);
}

/** Inside an eased container, each change bends the time around it anew, so there the distance is searched for. */
function withEasedEdgeMoved(doc: Doc, edges: Edges, box: Box, seconds: number): Doc {
  const side = edges.get(box.id)!.some((time) => isAt(time, box.end)) ? "end" : "start";
  let distance = seconds;
  for (let attempt = 0; attempt < 40; attempt++) {
    const result = withEdgesMoved(doc, edges, distance);
    const reached = boxOf(result, box.id)![side] - box[side];
    if (Math.abs(reached - seconds) < MOMENT / 10) return result;
    if (!(reached / seconds > 0.01)) break;
    distance *= seconds / reached;
  }
  throw new Refusal("The ease around this pose decides its time. Drag its block instead");
}

/** A marker goes along if all the poses of its time move. */
function withMarkersMoved(doc: Doc, before: Doc, poses: readonly PoseRef[], seconds: number): Doc {
  const goesAlong = ({ time }: Marker): boolean => {
    const moved = new Set(poses.flatMap((pose) => (isAt(pose.time, time) && !pose.properties ? pose.node : [])));
    return moved.size > 0 && posesAt(before, time).every(({ node }) => moved.has(node));
  };
  const markers = clipOf(doc).markers?.map((marker) =>
    goesAlong(marker) ? { ...marker, time: tidyNumber(marker.time + seconds) } : marker,
  );
  return withClip(doc, { markers });
}

/** Moves poses in time. The events and sounds that stand beside their blocks go along. */
export function retimePoses(doc: Doc, poses: readonly PoseRef[], seconds: number): Doc {
  const edges: Edges = new Map();
  let eased: Box | undefined;
  for (const pose of poses) {
    if (pose.time + seconds < -MOMENT) throw new Refusal("A pose cannot come before the clip begins");
    for (const { box, channel } of poseBlocks(doc, pose.node)) {
      if (!hasEdgeAt(box, pose.time) || !meansChannel(pose, channel)) continue;
      edges.set(box.id, [...(edges.get(box.id) ?? []), pose.time]);
      if (isEased(box)) eased ??= box;
    }
  }
  if (!seconds || !edges.size) return doc;
  const retimed = eased ? withEasedEdgeMoved(doc, edges, eased, seconds) : withEdgesMoved(doc, edges, seconds);
  return withMarkersMoved(retimed, doc, poses, seconds);
}
