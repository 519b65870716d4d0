import { clamp } from "../../../math/time.js";

// A CubicBezier ease is y(s) at the s where x(s) is the time. The only ease that Lua can shape is EaseBezierAction,
// a cubic of the time itself. That is y exactly, and a few more of them, one inside another, come close to the inverse of x.

/** The two inner control values of a cubic from 0 to 1. */
type Cubic = [number, number];

export interface BezierFit {
  /** The control values of the cubics that take the time to s, in the order that they apply. */
  controls: number[];
  /** The largest error, as a share of the distance. */
  error: number;
}

/** Below this share of the distance, a fit is as good as the engine's own rounding. */
export const CLOSE_FIT = 0.001;

const MOST_CUBICS = 6;
const ROUNDS = 40;
const SAMPLES = Array.from({ length: 99 }, (_, index) => (index + 1) / 100);

const cubicAt = ([a, b]: Cubic, t: number): number => 3 * (1 - t) * t * ((1 - t) * a + t * b) + t * t * t;

const dot = (a: number[], b: number[]): number => a.reduce((sum, each, index) => sum + each * b[index]!, 0);

/** Gauss–Jordan elimination on rows that end with their right-hand side. The matrix is positive definite. */
function solved(rows: number[][]): number[] {
  for (const [index, pivot] of rows.entries()) {
    for (const row of rows.filter((each) => each !== pivot)) {
      const factor = row[index]! / pivot[index]!;
      for (const column of row.keys()) row[column]! -= factor * pivot[column]!;
    }
  }
  return rows.map((row, index) => row.at(-1)! / row[index]!);
}

/** Least squares by Levenberg–Marquardt. Controls stay within 0 and 1, where a cubic never turns back. */
function refined(start: number[], errorsOf: (controls: number[]) => number[]): number[] {
  let [controls, errors, damping] = [start, errorsOf(start), 1e-2];
  for (let round = 0; round < ROUNDS; round++) {
    const slopes = controls.map((value, index) => {
      const slope = errorsOf(controls.with(index, value + 1e-7)).map((error, at) => (error - errors[at]!) / 1e-7);
      const isAtBound = value === (dot(slope, errors) > 0 ? 0 : 1);
      return isAtBound ? slope.fill(0) : slope;
    });
    const step = solved(
      slopes.map((row) => [
        ...slopes.map((other) => dot(row, other) + (row === other ? damping : 0)),
        dot(row, errors),
      ]),
    );
    const next = controls.map((value, index) => clamp(value - step[index]!, 0, 1));
    const nextErrors = errorsOf(next);
    const isBetter = dot(nextErrors, nextErrors) < dot(errors, errors);
    if (isBetter) [controls, errors] = [next, nextErrors];
    damping *= isBetter ? 0.3 : 5;
  }
  return controls;
}

/** As few cubics as give a close fit to the ease with these `points`, or else the best that was found. */
export function fitBezier([x1, y1, x2, y2]: number[]): BezierFit {
  const [x, y]: [Cubic, Cubic] = [
    [x1!, x2!],
    [y1!, y2!],
  ];
  const errorsOf = (controls: number[]): number[] =>
    SAMPLES.map((s) => {
      let t = cubicAt(x, s);
      for (let at = 0; at < controls.length; at += 2) t = cubicAt([controls[at]!, controls[at + 1]!], t);
      return cubicAt(y, t) - cubicAt(y, s);
    });
  const fitOf = (controls: number[]): BezierFit => ({ controls, error: Math.max(...errorsOf(controls).map(Math.abs)) });
  let best = fitOf([]);
  for (let count = 1; count <= MOST_CUBICS && best.error > CLOSE_FIT; count++) {
    const straight = Array.from({ length: 2 * count }, (_, index) => (1 + (index % 2)) / 3);
    const fit = fitOf(refined(straight, errorsOf).map((value) => Number(value.toFixed(5))));
    if (fit.error < best.error) best = fit;
  }
  return best;
}
