import { type Actor, findActor } from "../model/actor.js";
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
  limit: Limit | undefined;
}

/** A box that clips, or the boxes of a mask. */
interface Limit {
  shapes: Shape[];
  isInverted: boolean;
  outer: Limit | undefined;
}

/** The box of one node that is drawn. */
export interface HitArea extends Shape {
  /** The nodes with signals that it is a part of, the innermost first. */
  owners: readonly SceneNode[];
}

export const allows = (limit: Limit | undefined, point: StagePoint): boolean =>
  !limit || (limit.shapes.some((shape) => covers(shape, point)) !== limit.isInverted && allows(limit.outer, point));

export function covers({ matrix, isRound, limit }: Shape, point: StagePoint): boolean {
  const [x, y] = unapply(matrix, point[0], point[1]);
  const isInside = isRound ? x * x + y * y <= 0.25 : Math.abs(x) <= 0.5 && Math.abs(y) <= 0.5;
  return isInside && allows(limit, point);
}

type Measured = NonNullable<ReturnType<FigureOf>>;

/** A node in its parent's space: its own space, its shape, and what limits its children. */
function placeOf(node: SceneNode, figure: Measured, space: Matrix, limit: Limit | undefined) {
  const { pose, width, height, anchorX, anchorY } = figure;
  const own = identity();
  compose(own, space, pose);
  const [e, f] = apply(own, (0.5 - anchorX) * width, (0.5 - anchorY) * height);
  const matrix = { a: own.a * width, b: own.b * width, c: own.c * height, d: own.d * height, e, f };
  const { hit } = shownKind({ kind: kindOf(node), pose });
  const box = { matrix, isRound: false, limit: undefined };
  return {
    own,
    shape: { matrix, isRound: hit === "ellipse", limit },
    isDrawn: hit !== "none",
    inner: node.clipChildren ? { shapes: [box], isInverted: false, outer: limit } : limit,
  };
}

/** `outer`, and the node's mask if it has one. The rules are those of `DrawList`, with boxes in place of pixels. */
export function maskLimit(
  nodes: readonly SceneNode[],
  user: SceneNode,
  figureOf: FigureOf,
  outer?: Limit,
): Limit | undefined {
  const source = user.mask === undefined ? undefined : findActor(nodes, user.mask);
  if (!source) return outer;
  const lineOf = (actor: Actor | undefined): SceneNode[] => (actor ? [...lineOf(actor.parent), actor.node!] : []);
  const above = lineOf(findActor(nodes, user.id)!.parent);
  const shapesOf = (node: SceneNode, space: Matrix, limit?: Limit): Shape[] => {
    const figure = figureOf(node.id);
    if (!figure || figure.pose.removed || figure.pose.opacity <= 0) return [];
    if (node !== source.node && (!figure.pose.visible || node.mask === user.mask)) return [];
    const masked = above.includes(node) ? limit : maskLimit(nodes, node, figureOf, limit);
    const { own, shape, isDrawn, inner } = placeOf(node, figure, space, masked);
    return [...(isDrawn ? [shape] : []), ...(node.children ?? []).flatMap((child) => shapesOf(child, own, inner))];
  };
  const space = identity();
  for (const { id } of lineOf(source.parent)) {
    const pose = figureOf(id)?.pose;
    if (pose) compose(space, { ...space }, pose);
  }
  return { shapes: shapesOf(source.node!, space), isInverted: !!user.maskInverted, outer };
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
export function hitAreas(
  nodes: readonly SceneNode[],
  leading: ReadonlySet<SceneNode>,
  figureOf: FigureOf,
  templates?: ReadonlySet<string>,
): HitArea[] {
  const areas: HitArea[] = [];
  function add(
    siblings: readonly SceneNode[] = [],
    space: Matrix,
    outer: readonly SceneNode[],
    limit: Limit | undefined,
    parent?: HitArea,
  ): void {
    const shown = siblings.flatMap((node) => {
      const figure = (outer.length || leading.has(node)) && !templates?.has(node.id) ? figureOf(node.id) : undefined;
      if (!figure?.pose.visible || figure.pose.removed || figure.pose.opacity <= 0) return [];
      return [{ node, figure, order: figure.pose.drawOrder ?? 0 }];
    });
    let unplaced = parent;
    for (const { node, figure, order } of shown.sort((one, other) => one.order - other.order)) {
      if (unplaced && order >= 0) {
        areas.push(unplaced);
        unplaced = undefined;
      }
      const { own, shape, isDrawn, inner } = placeOf(node, figure, space, maskLimit(nodes, node, figureOf, limit));
      const owners = Object.keys(node.signals ?? {}).length ? [node, ...outer] : outer;
      const takesPointer = owners.length && figure.width && figure.height && (isDrawn || outer !== owners);
      add(node.children, own, owners, inner, takesPointer ? { ...shape, owners } : undefined);
    }
    if (unplaced) areas.push(unplaced);
  }
  add(nodes, identity(), [], undefined);
  return areas.reverse();
}
