import type { Action, Project } from "@actionline/core";
import { holdsMany, walk } from "../blocks/blocks";
import { patched } from "../doc";
import { nodeIndex } from "../nodes/node-tree";

// The nodes that a clip is made on, and those that a Clip block plays it on.

export type ClipBlock = Action<"Clip">;

/** In a Clip's `targets`: the node that the block runs on. */
export const OWN_NODE = "";

export const targetOf = ({ targets = {} }: ClipBlock, id: string): string =>
  Object.hasOwn(targets, id) ? targets[id]! : id;

/** The nodes that a clip names, its own Clip blocks included, in drawing order. */
export function castOf(project: Project, name: string, known = new Map<string, string[]>()): string[] {
  if (!known.has(name)) {
    const ids = new Set<string>();
    for (const track of project.clips.find((clip) => clip.name === name)?.tracks ?? []) {
      const actions = [...walk(track.action)];
      // A track that only holds Clip blocks does nothing to its own node.
      const usesNode = (action: Action): boolean =>
        action.type === "Clip"
          ? Object.values(action.targets ?? {}).includes(OWN_NODE)
          : !holdsMany(action) && action.type !== "DelayTime";
      if (actions.some(usesNode)) ids.add(track.target);
      for (const action of actions) {
        if (action.type === "Targeted" || action.type === "Follow") ids.add(action.target);
        if (action.type === "Emit") ids.add(action.template);
        if (action.type === "Clip") for (const id of castOf(project, action.clip, known)) ids.add(targetOf(action, id));
      }
    }
    known.set(
      name,
      [...nodeIndex(project.nodes).keys()].filter((id) => ids.has(id)),
    );
  }
  return known.get(name)!;
}

export function withTargets(block: ClipBlock, pairs: [string, string][]): ClipBlock {
  const changed = pairs.filter(([inner, outer]) => inner !== outer);
  return patched(block, { targets: changed.length ? Object.fromEntries(changed) : undefined });
}
