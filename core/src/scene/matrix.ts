import type { Pose } from "../model/pose.js";

/** x' = a·x + c·y + e, y' = b·x + d·y + f, as a canvas takes it. */
export interface Matrix {
  a: number;
  b: number;
  c: number;
  d: number;
  e: number;
  f: number;
}

export const identity = (): Matrix => ({ a: 1, b: 0, c: 0, d: 1, e: 0, f: 0 });

export const RADIANS = Math.PI / 180;

/** Sets `out` to `parent` × the pose's transform: skew, then scale, then rotate clockwise, then move, as cocos2d-x does. */
export function compose(out: Matrix, parent: Matrix, { x, y, rotation, scaleX, scaleY, skewX, skewY }: Pose): void {
  const cos = rotation ? Math.cos(rotation * RADIANS) : 1;
  const sin = rotation ? -Math.sin(rotation * RADIANS) : 0;
  let a = cos * scaleX;
  let b = sin * scaleX;
  let c = -sin * scaleY;
  let d = cos * scaleY;
  if (skewX || skewY) {
    const [slantX, slantY] = [Math.tan(skewX * RADIANS), Math.tan(skewY * RADIANS)];
    [a, b, c, d] = [a + c * slantY, b + d * slantY, c + a * slantX, d + b * slantX];
  }
  out.a = parent.a * a + parent.c * b;
  out.b = parent.b * a + parent.d * b;
  out.c = parent.a * c + parent.c * d;
  out.d = parent.b * c + parent.d * d;
  out.e = parent.a * x + parent.c * y + parent.e;
  out.f = parent.b * x + parent.d * y + parent.f;
}

/** Sets `out` to `outer` × `inner`. It may be either of them. */
export function multiply(out: Matrix, outer: Matrix, inner: Matrix): void {
  const { a, b, c, d, e, f } = outer;
  const { a: p, b: q, c: r, d: s, e: x, f: y } = inner;
  out.a = a * p + c * q;
  out.b = b * p + d * q;
  out.c = a * r + c * s;
  out.d = b * r + d * s;
  out.e = a * x + c * y + e;
  out.f = b * x + d * y + f;
}

/** Sets `out` to the opposite of a matrix. False, with nothing done, if that is flat. */
export function invert(out: Matrix, { a, b, c, d, e, f }: Matrix): boolean {
  const determinant = a * d - b * c;
  if (!(Math.abs(determinant) > 1e-18)) return false;
  out.a = d / determinant;
  out.b = -b / determinant;
  out.c = -c / determinant;
  out.d = a / determinant;
  out.e = (c * f - d * e) / determinant;
  out.f = (b * e - a * f) / determinant;
  return true;
}

export const apply = ({ a, b, c, d, e, f }: Matrix, x: number, y: number): [number, number] => [
  a * x + c * y + e,
  b * x + d * y + f,
];

/** The point that `matrix` takes to x, y. NaN if the matrix is flat. */
export function unapply({ a, b, c, d, e, f }: Matrix, x: number, y: number): [number, number] {
  const determinant = a * d - b * c || Number.NaN;
  return [(d * (x - e) - c * (y - f)) / determinant, (a * (y - f) - b * (x - e)) / determinant];
}
