import type { Pin, SceneNode } from "@actionline/core";
import { type Doc, patched } from "../doc";
import { type NodeEntry, nodeIndex } from "./node-tree";
import { replaceNode } from "./nodes";

const AXES = ["x", "y"] as const;

/** A pin with neither axis is removed. */
export function withPin(doc: Doc, id: string, changes: Partial<Record<keyof Pin, unknown>>): Doc {
  return replaceNode(doc, id, (node) => {
    const pin = patched<Pin>(node.pin ?? {}, changes);
    return [patched(node, { pin: pin.x || pin.y ? pin : undefined })];
  });
}

/** The axes on which a node is pinned to a box that never changes. */
export const idleAxes = ({ node, parent }: NodeEntry): ("x" | "y")[] =>
  AXES.filter((axis) => node.pin?.[axis] && parent && parent.node.pin?.[axis] !== "stretch");

const stretchOn = (axes: readonly ("x" | "y")[]): Pin => Object.fromEntries(axes.map((axis) => [axis, "stretch"]));

/** Stretches a node's ancestors, so that its pin reaches the screen. */
export function withParentsStretched(doc: Doc, id: string): Doc {
  const entry = nodeIndex(doc.project.nodes).get(id)!;
  const pin = stretchOn(idleAxes(entry));
  let result = doc;
  for (let { parent } = entry; parent; parent = parent.parent) result = withPin(result, parent.node.id, pin);
  return result;
}

/** What a new group needs for its members' pins to go on working. */
export function pinAround(members: readonly SceneNode[]): { pin?: Pin } {
  const axes = AXES.filter((axis) => members.some(({ pin }) => pin?.[axis]));
  return axes.length ? { pin: stretchOn(axes) } : {};
}

/** Gives a group's children pins with which they stay where they were on every screen, once it is gone. */
export function withPinHandedDown(doc: Doc, { pin, children = [] }: SceneNode): Doc {
  if (!pin) return doc;
  const isStretched = AXES.some((axis) => pin[axis] === "stretch");
  return children.reduce((result, { id, pin: own }) => {
    const side = (axis: "x" | "y"): unknown =>
      pin[axis] === "stretch" ? (own?.[axis] ?? (pin.safe && "center")) || undefined : pin[axis];
    return withPin(result, id, {
      x: side("x"),
      y: side("y"),
      safe: pin.safe || (isStretched && own?.safe) || undefined,
    });
  }, doc);
}
