import type { FullPose } from "@actionline/core";
import { compose, decompose, identity, type Matrix } from "../../edits/nodes/matrix";

// What a node's ancestors make of one of its properties. Poses are listed from the node up to its root.

const TRANSFORM = ["x", "y", "rotation", "scaleX", "scaleY", "skewX", "skewY"];
const LEVELS = ["opacity", "r", "g", "b"];
const EFFECTS = ["flash", "saturation"];

export const isTransform = (property: string): boolean => TRANSFORM.includes(property);

/** The properties, of the node or an ancestor, that can have a part in how this one shows. Empty if it is the node's alone. */
export function inputsOf(property: string): string[] {
  if (isTransform(property)) return TRANSFORM;
  if (property === "visible") return ["visible", "removed"];
  return property === "removed" || LEVELS.includes(property) || EFFECTS.includes(property) ? [property] : [];
}

function matrixOf(poses: FullPose[]): Matrix {
  return poses.reduceRight((parent, pose) => {
    const matrix = identity();
    compose(matrix, parent, pose);
    return matrix;
  }, identity());
}

export function onStage(poses: FullPose[], property: string): unknown {
  if (property === "visible") return poses.every(({ visible, removed }) => visible && !removed);
  if (property === "removed") return poses.some(({ removed }) => removed);
  if (LEVELS.includes(property)) return poses.reduce((level, pose) => (level * Number(pose[property])) / 255, 255);
  if (property === "flash") return 1 - poses.reduce((kept, { flash = 0 }) => kept * (1 - flash), 1);
  if (property === "saturation") return poses.reduce((kept, { saturation = 1 }) => kept * saturation, 1);
  if (!isTransform(property)) return poses[0]![property];
  const matrix = matrixOf(poses);
  const { a, b, c, d, e, f } = matrix;
  const signOf = (key: "scaleX" | "scaleY"): number => poses.reduce((sign, pose) => (pose[key] < 0 ? -sign : sign), 1);
  if (property === "x" || property === "y") return property === "x" ? e : f;
  if (property === "scaleX") return Math.hypot(a, b) * signOf("scaleX");
  if (property === "scaleY") return Math.hypot(c, d) * signOf("scaleY");
  // Any two skews come to one slant and a turn. A node that is flat has neither.
  const { rotation, skewX } = decompose(matrix, signOf("scaleX") < 0);
  return (property === "rotation" ? rotation : skewX) || 0;
}

export function sameValue(property: string, one: unknown, other: unknown): boolean {
  if (typeof one !== "number" || typeof other !== "number") return one === other;
  const apart = Math.abs(one - other);
  return (property === "rotation" ? Math.min(apart, Math.abs(apart - 360)) : apart) < 1e-6;
}
