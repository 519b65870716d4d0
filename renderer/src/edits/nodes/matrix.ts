import type { Pose } from "@actionline/core";
import { type Matrix, RADIANS, unapply } from "@actionline/core/scene";

export { apply, compose, identity, type Matrix, unapply } from "@actionline/core/scene";

/** `unapply` for an offset rather than a point. */
export const unapplyOffset = (matrix: Matrix, dx: number, dy: number): [number, number] =>
  unapply({ ...matrix, e: 0, f: 0 }, dx, dy);

/** `inner`'s space as seen from `outer`'s, where both are given in one common space. */
export function relativeTo(outer: Matrix, inner: Matrix): Matrix {
  const [[a, b], [c, d]] = [unapplyOffset(outer, inner.a, inner.b), unapplyOffset(outer, inner.c, inner.d)];
  const [e, f] = unapply(outer, inner.e, inner.f);
  return { a, b, c, d, e, f };
}

/** A pose with this transform, and no skewY. `mirrored` says which of the two that fit to give: the one with scaleX < 0. */
export function decompose(
  { a, b, c, d, e, f }: Matrix,
  mirrored: boolean,
): Pick<Pose, "x" | "y" | "rotation" | "scaleX" | "scaleY" | "skewX" | "skewY"> {
  const scaleX = Math.hypot(a, b) * (mirrored ? -1 : 1);
  const rotation = -Math.atan2(b / scaleX, a / scaleX) / RADIANS;
  const skewX = Math.atan((a * c + b * d) / (scaleX * scaleX)) / RADIANS;
  return { x: e, y: f, rotation, scaleX, scaleY: (a * d - b * c) / scaleX, skewX, skewY: 0 };
}
