import type { SceneNode } from "@actionline/core";
import { DEFAULT_POSE } from "@actionline/core/authoring";
import { roundedFinely } from "../blocks/values";
import { patched } from "../doc";
import { apply, compose, decompose, identity, type Matrix } from "./matrix";
import type { NodeEntry } from "./node-tree";

/** What becomes of a node's numbers when the space that they are in changes. */
export interface SpaceChange {
  /** From old positions to new. */
  matrix: Matrix;
  /** A new angle is `sense` × the old + `turn`. */
  sense: 1 | -1;
  turn: number;
  /** The factors of scaleX and scaleY. */
  scale: [number, number];
  /** It stretches more one way than the other, so a node that turns in it changes shape. */
  isUneven: boolean;
  /** The node needed another skew, which depends on its proportions. */
  isSheared: boolean;
}

export const shiftOf = (x: number, y: number): SpaceChange => ({
  matrix: { ...identity(), e: x, f: y },
  sense: 1,
  turn: 0,
  scale: [1, 1],
  isUneven: false,
  isSheared: false,
});

export function ownMatrix(node: Partial<SceneNode>, parent: Matrix): Matrix {
  const matrix = identity();
  compose(matrix, parent, { ...DEFAULT_POSE, ...node });
  return matrix;
}

/** From a node's own pixels to those of an ancestor, or else of the stage, at rest. */
export const restMatrix = (entry: NodeEntry | undefined, ancestor?: NodeEntry): Matrix =>
  entry && entry !== ancestor ? ownMatrix(entry.node, restMatrix(entry.parent, ancestor)) : identity();

/** A field that has its default is not added. */
export function withPose(node: SceneNode, pose: Partial<ReturnType<typeof decompose>>): SceneNode {
  const changes = Object.entries(pose).map(([key, value]) => {
    const rounded = roundedFinely(value);
    return [key, rounded === DEFAULT_POSE[key as "x"] && !(key in node) ? undefined : rounded];
  });
  return patched(node, Object.fromEntries(changes));
}

/** Rest poses have six decimals, so a matrix made of them is no more exact than this. */
const NOISE = 1e-6;

const denoised = (value: number): number =>
  Math.abs(value - Math.round(value)) < NOISE ? Math.round(value) + 0 : value;

const shortTurn = (angle: number): number => angle - 360 * Math.round(angle / 360);

/** The node as it must be to stand still while `rough` takes its parent's pixels to another parent's. */
export function inSpace(node: SceneNode, rough: Matrix): [SceneNode, SpaceChange] {
  const [a, b, c, d] = [denoised(rough.a), denoised(rough.b), denoised(rough.c), denoised(rough.d)];
  const matrix = { ...rough, a, b, c, d };
  const { x = 0, y = 0, rotation = 0, scaleX = 1, scaleY = 1 } = node;
  const sense = a * d - b * c < 0 ? -1 : 1;
  const turnOf = (pose: { rotation: number }): number => shortTurn(pose.rotation - sense * rotation);
  // A mirror can go into either scale. The one that turns the node less reads better.
  const axes = (sense < 0 ? [true, false] : [false])
    .map((mirrored) => decompose(ownMatrix({ rotation }, matrix), mirrored))
    .reduce((best, other) => (Math.abs(turnOf(other)) < Math.abs(turnOf(best)) - NOISE ? other : best));
  const isSheared = Math.abs(axes.skewX) > 1e-4;
  const [toX, toY] = apply(matrix, x, y);
  const pose =
    isSheared && scaleX && scaleY
      ? decompose(ownMatrix(node, matrix), scaleX * axes.scaleX < 0)
      : { rotation: axes.rotation, scaleX: scaleX * axes.scaleX, scaleY: scaleY * axes.scaleY };
  const turn = denoised(turnOf(pose));
  const change: SpaceChange = {
    matrix,
    sense,
    turn,
    scale: [
      denoised(scaleX ? pose.scaleX / scaleX : axes.scaleX),
      denoised(scaleY ? pose.scaleY / scaleY : axes.scaleY),
    ],
    isUneven: Math.hypot(a - sense * d, b + sense * c) > 1e-5 * Math.hypot(a, b),
    isSheared,
  };
  return [withPose(node, { ...pose, x: toX, y: toY, rotation: sense * rotation + turn }), change];
}
