// A picture's opaque pixels as polygons, for a stencil.

export type Point = [x: number, y: number];

/** Rows that each have one stretch of pixels, touching that of the row above. */
interface Strip {
  top: number;
  lefts: number[];
  rights: number[];
}

const HALF = 128;
/** In pixels: how far a side may stray from the picture's edge. */
const TOLERANCE = 0.25;
/** Strips that meet overlap by this much, or a crack would show between them. */
const OVERLAP = 0.05;

/** One side of a strip, from the top down, without the points that lie on a line between others. */
function sideOf(xs: number[], top: number): Point[] {
  const last = xs.length - 1;
  const points: Point[] = [[xs[0]!, top - OVERLAP]];
  let [from, least, most] = [0, -Infinity, Infinity];
  for (let row = 1; row <= last; row++) {
    const slope = (xs[row]! - xs[from]!) / (row - from);
    if (slope < least || slope > most) {
      if (!from) points.push([xs[0]!, top + 0.5]);
      [from, least, most] = [row - 1, -Infinity, Infinity];
      points.push([xs[from]!, top + from + 0.5]);
    }
    least = Math.max(least, (xs[row]! - TOLERANCE - xs[from]!) / (row - from));
    most = Math.min(most, (xs[row]! + TOLERANCE - xs[from]!) / (row - from));
  }
  if (points.length === 1) points.push([xs[0]!, top + 0.5]);
  return [...points, [xs[last]!, top + last + 0.5], [xs[last]!, top + last + 1 + OVERLAP]];
}

/** Where the alpha is at least a half, and whether so much lies in between that a hard edge will look wrong. */
export function outlineOf({ data, width, height }: Pick<ImageData, "data" | "width" | "height">) {
  const strips: Strip[] = [];
  let open: Strip[] = [];
  let [inked, faint] = [0, 0];
  for (let y = 0; y < height; y++) {
    const alphaAt = (x: number, row = y): number => (x < 0 || x >= width ? 0 : (data[4 * (row * width + x) + 3] ?? 0));
    const isFaint = (x: number, row = y): boolean => alphaAt(x, row) > 16 && alphaAt(x, row) < 240;
    const above = open;
    open = [];
    let left = 0;
    for (let x = 0, before = 0; x <= width; x++) {
      const alpha = alphaAt(x);
      if (alpha > 16) inked++;
      // A smoothed edge is faint too, but no more than a pixel or two across.
      if (isFaint(x) && isFaint(x - 2) && isFaint(x + 2) && isFaint(x, y - 2) && isFaint(x, y + 2)) faint++;
      if (alpha >= HALF !== before >= HALF) {
        const edge = x - 0.5 + (HALF - 0.5 - before) / (alpha - before);
        if (alpha >= HALF) left = edge;
        else {
          const at = above.findIndex(
            ({ lefts, rights }) => lefts[lefts.length - 1]! < edge && rights[rights.length - 1]! > left,
          );
          const strip = at < 0 ? strips[strips.push({ top: y, lefts: [], rights: [] }) - 1]! : above.splice(at, 1)[0]!;
          strip.lefts.push(left);
          strip.rights.push(edge);
          open.push(strip);
        }
      }
      before = alpha;
    }
  }
  const polygons = strips.map(({ top, lefts, rights }) => [...sideOf(lefts, top), ...sideOf(rights, top).reverse()]);
  return { polygons, isSoft: faint > inked / 20 };
}

/** The part of a polygon whose coordinate on `axis` is above `limit`, or with a `sign` of −1 below it. */
export const cut = (polygon: Point[], axis: 0 | 1, limit: number, sign: 1 | -1): Point[] =>
  polygon.flatMap((to, at) => {
    const from = polygon[(at || polygon.length) - 1]!;
    const [wasIn, isIn] = [(from[axis] - limit) * sign >= 0, (to[axis] - limit) * sign >= 0];
    const share = (limit - from[axis]) / (to[axis] - from[axis]);
    const crossing: Point = [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share];
    return [...(wasIn === isIn ? [] : [crossing]), ...(isIn ? [to] : [])];
  });
