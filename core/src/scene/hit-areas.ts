import type { SceneNode } from "../model/project.js";
import { type Figure, kindOf } from "./figure.js";
import { shownKind } from "./kinds/index.js";
import { apply, compose, identity, type Matrix, unapply } from "./matrix.js";

/** In the stage's pixels, with y up. */
export type StagePoint = readonly [x: number, y: number];

/** A node's pose and size now, or undefined if it is not on the stage. */
export type FigureOf = (id: string) => Pick<Figure, "pose" | "width" | "height" | "anchorX" | "anchorY"> | undefined;

interface Shape {
  /** From a square of side 1 around 0, 0 to the stage. */
  matrix: Matrix;
  isRound: boolean;
  /** The box of the nearest ancestor that clips its children. */
  clipper: Shape | undefined;
}

/** The box of one node that is drawn. */
export interface HitArea extends Shape {
  /** The nodes with signals that it is a part of, the innermost first. */
  owners: readonly SceneNode[];
}

export function covers({ matrix, isRound, clipper }: Shape, point: StagePoint): boolean {
  const [x, y] = unapply(matrix, point[0], point[1]);
  const isInside = isRound ? x * x + y * y <= 0.25 : Math.abs(x) <= 0.5 && Math.abs(y) <= 0.5;
  return isInside && (!clipper || covers(clipper, point));
}

export const centreOf = ({ matrix }: Shape): StagePoint => apply(matrix, 0, 0);

/** The nodes that have signals, and their ancestors. */
export function leadingToSignals(nodes: readonly SceneNode[] = [], found = new Set<SceneNode>()): Set<SceneNode> {
  for (const node of nodes) {
    const before = found.size;
    if (leadingToSignals(node.children, found).size > before || Object.keys(node.signals ?? {}).length) found.add(node);
  }
  return found;
}

/** The areas of the nodes with signals and of all inside them, from front to back. Other nodes let the pointer through. */
export function hitAreas(nodes: readonly SceneNode[], leading: ReadonlySet<SceneNode>, figureOf: FigureOf): HitArea[] {
  const areas: HitArea[] = [];
  function add(
    siblings: readonly SceneNode[] = [],
    space: Matrix,
    outer: readonly SceneNode[],
    clipper: Shape | undefined,
    parent?: HitArea,
  ): void {
    const shown = siblings.flatMap((node) => {
      const figure = outer.length || leading.has(node) ? figureOf(node.id) : undefined;
      if (!figure?.pose.visible || figure.pose.removed || figure.pose.opacity <= 0) return [];
      return [{ node, figure, order: figure.pose.drawOrder ?? 0 }];
    });
    let unplaced = parent;
    for (const { node, figure, order } of shown.sort((one, other) => one.order - other.order)) {
      if (unplaced && order >= 0) {
        areas.push(unplaced);
        unplaced = undefined;
      }
      const { pose, width, height, anchorX, anchorY } = figure;
      const own = identity();
      compose(own, space, pose);
      const [e, f] = apply(own, (0.5 - anchorX) * width, (0.5 - anchorY) * height);
      const matrix = { a: own.a * width, b: own.b * width, c: own.c * height, d: own.d * height, e, f };
      const owners = Object.keys(node.signals ?? {}).length ? [node, ...outer] : outer;
      const { hit } = shownKind({ kind: kindOf(node), pose });
      const isRound = hit === "ellipse";
      const isDrawn = hit !== "none" || outer !== owners;
      const area = owners.length && width && height && isDrawn ? { matrix, isRound, clipper, owners } : undefined;
      add(node.children, own, owners, node.clipChildren ? { matrix, isRound: false, clipper } : clipper, area);
    }
    if (unplaced) areas.push(unplaced);
  }
  add(nodes, identity(), [], undefined);
  return areas.reverse();
}
