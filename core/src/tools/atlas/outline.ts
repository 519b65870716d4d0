import { pastLimit } from "../../model/fault.js";
import type { Frame } from "../../model/project.js";
import { SheetFault } from "./sheet.js";

type Point = [x: number, y: number];

const MOST_TRIANGLES = 5000;

/** Twice the area. Its sign says which way round the corners go. */
const signedArea = ([ax, ay]: Point, [bx, by]: Point, [cx, cy]: Point): number =>
  (bx - ax) * (cy - ay) - (by - ay) * (cx - ax);

/** Each corner's edges that no two triangles share, as the corners that they lead to. */
function outerEdges(triangles: Point[][]): Map<Point, Point[]> {
  const edges = new Map<Point, Point[]>();
  for (const triangle of triangles) {
    for (const [index, from] of triangle.entries()) {
      const to = triangle[(index + 1) % 3]!;
      const opposite = edges.get(to)?.indexOf(from) ?? -1;
      if (opposite >= 0) edges.get(to)!.splice(opposite, 1);
      else if (!edges.get(from)?.push(to)) edges.set(from, [to]);
    }
  }
  return edges;
}

/**
 * The outline of a packer's mesh, which a canvas can clip to without seams. `uv` has the x and y of each corner in the
 * image, and `indexes` three corners for each triangle. A mesh that is just the frame's box needs no outline.
 */
export function outlineField(frame: Frame, uv: number[], indexes: number[]): Pick<Frame, "outline"> {
  const corners = Array.from(
    { length: uv.length >> 1 },
    (_, index): Point => [uv[2 * index]! - frame.x, uv[2 * index + 1]! - frame.y],
  );
  if (indexes.length > 3 * MOST_TRIANGLES) throw new SheetFault("", `it is ${pastLimit(MOST_TRIANGLES, "triangles")}`);
  const isSound = uv.length % 2 === 0 && uv.every((value) => Math.abs(value) < 1e6);
  if (!isSound || indexes.length % 3 || !indexes.every((index) => corners[index]))
    throw new SheetFault("", "its triangles and its verticesUV do not agree");
  let area = 0;
  const triangles = Array.from({ length: indexes.length / 3 }, (_, index) => {
    const triangle = indexes.slice(3 * index, 3 * index + 3).map((corner) => corners[corner]!) as [Point, Point, Point];
    const own = signedArea(...triangle) / 2;
    area += Math.abs(own);
    return own < 0 ? triangle.reverse() : triangle;
  });
  const [across, down] = frame.rotated ? [frame.h, frame.w] : [frame.w, frame.h];
  const isBox = area === across * down && corners.every(([x, y]) => x >= 0 && y >= 0 && x <= across && y <= down);
  if (!area || isBox) return {};

  // A picture may have several islands and holes. The way to each and back again encloses nothing.
  const outline: Point[] = [];
  const edges = outerEdges(triangles);
  for (const [start, ends] of edges) {
    if (!ends.length) continue;
    const isFirst = !outline.length;
    for (let at: Point | undefined = start; at; at = edges.get(at)?.pop()) outline.push(at);
    if (!isFirst) outline.push(outline[0]!);
  }
  return outline.length ? { outline: outline.slice(0, -1) } : {};
}
