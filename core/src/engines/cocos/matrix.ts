import { type Node, Quat, Vec3 } from "cc";
import { type Matrix, RADIANS } from "../../scene/matrix.js";
import { decompose } from "../quads.js";

/** A z scale that presses all inside a node into its plane. At 0 its matrix would have no inverse for hit tests. */
export const FLAT = 1e-6;

const turn = /* @__PURE__ */ new Quat();

/**
 * Gives a node the turn, scale and shear of a matrix, y up. A node has no shear, but a plane that leans away from an
 * orthographic camera shows with one. So its two axes get the depths at which they are at right angles.
 */
export function setAxes(node: Node, matrix: Matrix): void {
  const { rotation, scaleX, scaleY, shear } = decompose(matrix);
  if (!shear) {
    node.setRotation(Quat.fromAngleZ(turn, rotation / RADIANS));
    return node.setScale(scaleX, scaleY, 1);
  }
  const { a, b, c, d } = matrix;
  const dot = a * c + b * d;
  const depth = Math.sqrt((Math.abs(dot) * Math.hypot(a, b)) / Math.hypot(c, d));
  const [across, up] = [new Vec3(a, b, depth), new Vec3(c, d, -dot / depth)];
  node.setScale(across.length(), up.length(), FLAT);
  const out = Vec3.cross(new Vec3(), across.normalize(), up.normalize());
  node.setRotation(Quat.fromAxes(turn, across, up, out));
}

export function place(node: Node, matrix: Matrix): void {
  node.setPosition(matrix.e, matrix.f, 0);
  setAxes(node, matrix);
}
