import { createPlayer, type Screen } from "@actionline/core";
import { findActor, Layout } from "@actionline/core/scene";
import { type BlockId, fieldOf, infoOf } from "../edits/blocks/blocks";
import { hasOffsets, type PointKey, pointKeysOf, pointOf, withPointMoved } from "../edits/blocks/positions";
import { updateBlocks } from "../edits/blocks/replace";
import { edgeValue, isEdge, isParam } from "../edits/blocks/values";
import { movePoint } from "../edits/clips/params";
import { type Doc, Refusal } from "../edits/doc";
import { playOptionsOf } from "../edits/texts/text-options";
import type { Box } from "../layout/boxes";
import { boxOf } from "../layout/rows";
import { narrowed } from "./narrow";
import { projectAround, startPoseOf } from "./probe";

// The points of a position block are read off the clip as it plays, and not off the block's numbers. Beside a
// MoveBy(0, 100), a MoveBy(300, 0) ends 300 across and 100 up, and that is where its handle belongs.

export type Spot = [x: number, y: number];

/** "height" is the top of a jump's first hop. */
export type HandleKey = PointKey | "height";

/** In the pixels of the node's parent. */
export interface PathPoint {
  key: HandleKey;
  at: Spot;
  /** What it is measured from, for a control or a height. */
  from?: Spot;
}

/** A little more than the runtime takes to be one time. */
const MOMENT = 1e-8;

const distance = (a: Spot, b: Spot): number => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** Where the node is when the block is some share of its way, the first time that it runs. */
function placesOf(doc: Doc, { timing, clock, flipped, start, end }: Box, screen?: Screen): (share: number) => Spot {
  const { node, length, reaches } = timing;
  const player = createPlayer(doc.project, { ...playOptionsOf(doc.project), screen });
  const at = (time: number): Spot => {
    player.seek(Math.max(0, time));
    const { x, y } = player.pose(node);
    return [x, y];
  };
  return (share) => {
    if (share > 0 && share < 1) return at(clock(reaches?.(share) ?? share * length));
    const [edge, inward] = !share === flipped ? [end, -1] : [start, 1];
    // An ease around the block that is flat there takes longer than a moment to show a moment of the block's.
    const eased = Math.abs(clock(share ? length - MOMENT : MOMENT) - clock(share * length));
    const step = inward * Math.max(MOMENT, eased);
    const [on, inside, further] = [at(edge), at(edge + step), at(edge + 2 * step)];
    // On the very edge a neighbour, such as a Place, may already have taken the node away.
    return distance(on, inside) < 1 + 4 * distance(inside, further) ? on : inside;
  };
}

const mix = (spots: Spot[], weights: number[]): Spot =>
  [0, 1].map((axis) => spots.reduce((sum, spot, index) => sum + spot[axis]! * weights[index]!, 0)) as Spot;

function pointsOfInstant(doc: Doc, { id, action, timing }: Box, screen?: Screen): PathPoint[] {
  const { x, y } = startPoseOf(doc, id);
  const key = pointKeysOf(action).at(-1)!;
  const [layout, actor] = [new Layout(doc.project, screen), findActor(doc.project.nodes, timing.node)!];
  const at = pointOf(timing.resolved, key).map((value, axis) => {
    const origin = axis ? y : x;
    const written = pointOf(action, key)[axis];
    if (isEdge(written) && !hasOffsets(action))
      return layout.fromStage(actor, axis ? 1 : 0, edgeValue(layout.fit, written));
    return (
      layout.shiftOf(actor)[axis]! + (typeof value === "number" ? value + (hasOffsets(action) ? origin : 0) : origin)
    );
  });
  return [{ key, at: at as Spot }];
}

/** The points of a block that drives a position. */
export function pathPoints(whole: Doc, id: BlockId, screen?: Screen): PathPoint[] {
  const box = boxOf(whole, id)!;
  const { action, timing } = box;
  const project = projectAround(whole, timing.node);
  const doc = { project: narrowed(project, timing.node, ["x", "y"]) ?? project, clipIndex: 0 };
  if (!timing.length) return pointsOfInstant(doc, box, screen);
  const placeAt = placesOf(doc, box, screen);
  const { curve, mode } = infoOf(action);
  const keys = pointKeysOf(action);
  if (curve === "spline")
    return keys.map((key, index) => ({ key, at: placeAt(keys[1] ? index / (keys.length - 1) : 1) }));
  const end: PathPoint = { key: "end", at: placeAt(mode === "from" ? 0 : 1) };
  if (curve === "bezier") {
    // The controls of the one cubic that passes through four of the node's places.
    const places = [placeAt(0), placeAt(1 / 3), placeAt(2 / 3), end.at];
    const weights = [-5 / 6, 3, -3 / 2, 1 / 3];
    return [
      { key: "c1", at: mix(places, weights), from: places[0] },
      { key: "c2", at: mix(places, weights.toReversed()), from: end.at },
      end,
    ];
  }
  const jumps = fieldOf(timing.resolved, "jumps") as number;
  if (curve !== "jump" || !jumps || typeof fieldOf(action, "height") !== "number") return [end];
  const top = placeAt(1 / (2 * jumps));
  return [end, { key: "height", at: top, from: [top[0], top[1] - (fieldOf(action, "height") as number)] }];
}

/** Adds to a point's numbers. A Bézier's end takes its control along, so that the curve arrives as it did. */
function shifted(doc: Doc, { id, action }: Box, key: HandleKey, dx: number, dy: number): Doc {
  if (key === "height") {
    const height = Number(((fieldOf(action, "height") as number) + dy).toFixed(6));
    return updateBlocks(doc, [id], (old) => ({ ...old, height }));
  }
  const isBound = (point: PointKey): boolean => pointOf(action, point).some(isParam);
  // Changing the parameter of a control at `counterY − 220` would move the end too, so its offset changes.
  if ((key === "c1" || key === "c2") && isBound(key) && isBound("end"))
    return updateBlocks(doc, [id], (old) => withPointMoved(old, key, dx, dy));
  const moved = movePoint(doc, id, key, dx, dy);
  if (key !== "end" || infoOf(action).curve !== "bezier") return moved;
  // A bound end only tries another value of its parameter, for which a game would not move the control either.
  const [x, y] = pointOf(action, key);
  return updateBlocks(moved, [id], (old) => withPointMoved(old, "c2", isParam(x) ? 0 : dx, isParam(y) ? 0 : dy));
}

const TRIAL = 64;
/** Below this, a short drag would write a huge number. */
const LEAST_EFFECT = 0.05;

/**
 * Makes the edit that moves a point by an offset. A MoveTo that starts halfway through the block undoes half of any
 * change to it, so the effect of a change is measured first.
 */
export function pointMover(doc: Doc, box: Box, key: HandleKey): (old: Doc, dx: number, dy: number) => Doc {
  const placeIn = (each: Doc): Spot | undefined => pathPoints(each, box.id).find((point) => point.key === key)?.at;
  let effects: number[] | undefined;
  const measure = (): number[] => {
    const [before, after] = [placeIn(doc), placeIn(shifted(doc, box, key, TRIAL, TRIAL))];
    return [0, 1].map((axis) => (before && after ? (after[axis]! - before[axis]!) / TRIAL : 1));
  };
  return (old, dx, dy) => {
    const [across, up] = (effects ??= measure()).map((effect) => (Math.abs(effect) < LEAST_EFFECT ? Infinity : effect));
    if (across === Infinity && up === Infinity)
      throw new Refusal(
        `Another block decides where the node is then, so changing this ${box.action.type} would not move it`,
      );
    const rounded = (value: number): number => Number(value.toFixed(2)) + 0;
    return shifted(old, box, key, rounded(dx / across!), rounded(dy / up!));
  };
}
