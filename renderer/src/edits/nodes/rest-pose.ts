import type { SceneNode } from "@actionline/core";
import { withStartsMoved } from "../clips/starts";
import type { Doc } from "../doc";
import { nodeIndex } from "./node-tree";
import { replaceNode } from "./nodes";

/** Changes a node's fields for the animator. If that moves it, the places that it comes from go along. */
export function editNode(doc: Doc, id: string, change: (node: SceneNode) => SceneNode): Doc {
  const old = nodeIndex(doc.project.nodes).get(id)?.node;
  const now = old && change(old);
  const offset: [number, number] = [(now?.x ?? 0) - (old?.x ?? 0), (now?.y ?? 0) - (old?.y ?? 0)];
  return replaceNode(withStartsMoved(doc, id, offset), id, () => [now!]);
}
