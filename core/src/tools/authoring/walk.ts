import { definitionOf } from "../../actions/registry.js";
import type { Action } from "../../model/action.js";
import type { Clip, SceneNode } from "../../model/project.js";

function within(action: Action): Action[] {
  const { fields } = definitionOf(action.type);
  const { child, children } = action as Action<"Repeat"> & Pick<Action<"Spawn">, "children">;
  return fields.children ? children : fields.child ? [child] : [];
}

/** Every action written in these clips, in the file's order. */
export function actionsIn(clips: readonly Clip[]): Action[] {
  const found: Action[] = [];
  const visit = (action: Action): void => {
    found.push(action);
    within(action).forEach(visit);
  };
  for (const { tracks } of clips) for (const { action } of tracks) visit(action);
  return found;
}

/** Every node of a tree, in drawing order. */
export const nodesIn = (nodes: readonly SceneNode[]): SceneNode[] =>
  nodes.flatMap((node) => [node, ...nodesIn(node.children ?? [])]);
