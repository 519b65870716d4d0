import type { Action, SceneNode } from "@actionline/core";
import { type Doc, patched, withProject } from "../doc";
import { familyOf, nodeIndex } from "../nodes/node-tree";
import { withNodesRenamed } from "../nodes/nodes";
import { hasTemplate, parked } from "../nodes/templates";

// The nodes that a preset's Emits copy, which go into a project with it.

const numbered = (node: SceneNode, suffix: string): SceneNode =>
  patched(node, { id: node.id + suffix, children: node.children?.map((child) => numbered(child, suffix)) });

/** What follows the templates' ids in this project: the first number under which it has those very nodes, or none of them. */
function suffixIn({ project }: Doc, templates: SceneNode[]): string {
  const index = nodeIndex(project.nodes);
  for (let number = 1; ; number++) {
    const suffix = number > 1 ? `${number}` : "";
    const fits = (node: SceneNode): boolean =>
      hasTemplate(project, node) || !familyOf(node).some((id) => index.has(id));
    if (templates.every((node) => fits(numbered(node, suffix)))) return suffix;
  }
}

/** Adds those that the project lacks. One that has been edited since it came is left to the blocks that use it. */
export function withTemplates(doc: Doc, templates: SceneNode[]): Doc {
  const [index, suffix] = [nodeIndex(doc.project.nodes), suffixIn(doc, templates)];
  const added = templates.map((node) => numbered(node, suffix)).filter(({ id }) => !index.has(id));
  return added.reduce(
    (result, node) => withProject(result, { nodes: [...result.project.nodes, parked(result.project, node)] }),
    doc,
  );
}

/** The action with the ids that `withTemplates` gives. */
export function withTemplatesNamed(doc: Doc, action: Action, templates: SceneNode[]): Action {
  const [own, suffix] = [new Set(templates.flatMap(familyOf)), suffixIn(doc, templates)];
  return suffix ? withNodesRenamed(action, (id) => (own.has(id) ? id + suffix : id), false) : action;
}
