import type { Action, SceneNode } from "@actionline/core";
import { type Doc, patched, Refusal, unusedName, withProject } from "../doc";
import { familyOf, kindOf, nodeIndex } from "../nodes/node-tree";
import { withNodesRenamed } from "../nodes/nodes";
import { parked } from "../nodes/templates";
import { type BlockId, group, withNewIds } from "./blocks";
import { outermost } from "./locate";
import { FIRST_EMIT } from "./particle-presets";
import type { Maker } from "./place-new";
import { withTemplates, withTemplatesNamed } from "./preset-templates";
import { updateBlocks } from "./replace";
import { runnerOf } from "./runner";
import { wrap } from "./structure";

/** A template that looks like the node, and the ids of its parts by those of the node's. */
function twinOf({ project }: Doc, node: SceneNode): [SceneNode, Map<string, string>] {
  const taken = new Set(nodeIndex(project.nodes).keys());
  const ids = new Map<string, string>();
  for (const id of familyOf(node)) taken.add(ids.set(id, unusedName(`${id} copy`, taken)).get(id)!);
  const renamed = (old: SceneNode): SceneNode =>
    patched(old, { id: ids.get(old.id), signals: undefined, children: old.children?.map(renamed) });
  return [renamed(node), ids];
}

/** The node stays, and copies of a twin of it run the blocks, one after another. */
function wrapInEmit(start: Doc, blocks: BlockId[]): [Doc, BlockId[]] {
  const [runner, other] = new Set(outermost(start, blocks).map((spot) => runnerOf(start, spot)));
  if (other !== undefined) throw new Refusal("An Emit makes copies of one node. Wrap the blocks of one at a time");
  const { node } = nodeIndex(start.project.nodes).get(runner!)!;
  const isEmpty = kindOf(node) === "group" && !node.children?.length;
  const [twin, ids] = twinOf(start, isEmpty ? { ...FIRST_EMIT.templates[0]!, id: node.id } : node);
  const doc = withProject(start, { nodes: [...start.project.nodes, parked(start.project, twin)] });
  const empty: Action = { type: "Emit", template: twin.id, count: 8, each: 0.1, child: group("Sequence", []) };
  const [wrapped, made] = wrap(doc, blocks, empty);
  return [updateBlocks(wrapped, made, (emit) => withNodesRenamed(emit, (id) => ids.get(id) ?? id, false)), made];
}

/** An empty Emit would show nothing, so a new one comes with a template and blocks to change. */
export const emitMaker: Maker = Object.assign(
  (doc: Doc) => withNewIds(withTemplatesNamed(doc, FIRST_EMIT.action, FIRST_EMIT.templates)),
  { prepare: (doc: Doc) => withTemplates(doc, FIRST_EMIT.templates), wrap: wrapInEmit },
);
