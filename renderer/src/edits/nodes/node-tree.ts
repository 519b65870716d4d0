import type { SceneNode } from "@actionline/core";

export { kindOf } from "@actionline/core/scene";

export interface NodeEntry {
  node: SceneNode;
  parent: NodeEntry | undefined;
  depth: number;
}

const indexes = new WeakMap<readonly SceneNode[], Map<string, NodeEntry>>();

/** Every node by id, in drawing order. */
export function nodeIndex(nodes: readonly SceneNode[]): ReadonlyMap<string, NodeEntry> {
  let index = indexes.get(nodes);
  if (!index) {
    const found = new Map<string, NodeEntry>();
    const visit = (list: readonly SceneNode[], parent: NodeEntry | undefined, depth: number): void => {
      for (const node of list) {
        const entry = { node, parent, depth };
        found.set(node.id, entry);
        if (node.children) visit(node.children, entry, depth + 1);
      }
    };
    visit(nodes, undefined, 0);
    indexes.set(nodes, (index = found));
  }
  return index;
}

/** The ids of a node and of everything under it. */
export function familyOf(node: SceneNode): string[] {
  return [node.id, ...(node.children ?? []).flatMap(familyOf)];
}
