import type { Value } from "@actionline/core";
import { DEFAULT_STAGE } from "@actionline/core/authoring";
import { findActor, Layout, SCREEN_EDGES } from "@actionline/core/scene";
import { type Doc, patched } from "../doc";
import { nodeIndex } from "../nodes/node-tree";
import { restMatrix } from "../nodes/space";
import { type BuiltinValue, roundedFinely } from "./values";

/** How far a node at rest reaches from its anchor, on the stage. The first two are usually negative. */
export type Extent = [left: number, bottom: number, right: number, top: number];

export type ExtentOf = (doc: Doc, node: string) => Extent;

/** For a caller that has no art to measure: by the size that the node names. */
export const ownExtent: ExtentOf = ({ project }, id) => {
  const entry = nodeIndex(project.nodes).get(id)!;
  const { width = 64, height = 64 } = entry.node;
  const { a, b, c, d } = restMatrix(entry);
  const [across, up] = [Math.abs(a * width) + Math.abs(c * height), Math.abs(b * width) + Math.abs(d * height)];
  return [-across / 2, -up / 2, across / 2, up / 2];
};

/** Room for an outline or a shadow. */
const CLEARANCE = 16;

/** The place at which all of a node lies beyond an edge of any screen. */
export function pastEdge({ project }: Doc, id: string, { builtin }: BuiltinValue, extent: Extent): Value {
  const [axis, end] = SCREEN_EDGES.get(builtin)!;
  const { width, height } = project.stage ?? DEFAULT_STAGE;
  const size = axis ? height : width;
  // A stretched node grows with the screen. On one that is twice the stage, each edge moves by half the stage's size.
  const doubled = new Layout(project, axis ? { width, height: 2 * height } : { width: 2 * width, height });
  const entry = nodeIndex(project.nodes).get(id)!;
  const { a, d } = restMatrix(entry);
  const growth = doubled.shiftOf(findActor(project.nodes, id)!)[axis + 2]! * Math.abs(axis ? d : a);
  const anchor = entry.node[axis ? "anchorY" : "anchorX"] ?? 0.5;
  const more = roundedFinely((2 * growth * (end ? anchor : 1 - anchor)) / size);
  const plus = end ? Math.ceil(CLEARANCE - extent[axis]!) - more * size : Math.floor(-CLEARANCE - extent[axis + 2]!);
  return patched({ builtin }, { times: more ? 1 + more : undefined, plus: roundedFinely(plus) || undefined });
}
