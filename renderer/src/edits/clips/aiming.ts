import type { Action, Project } from "@actionline/core";
import { type BlockId, holdsMany, idOf, mapChildren, walk } from "../blocks/blocks";
import { ancestorsOf, find, type Spot } from "../blocks/locate";
import { updateBlocks } from "../blocks/replace";
import { nodeAt } from "../blocks/timing";
import { type Doc, patched } from "../doc";
import { type NodeEntry, nodeIndex } from "../nodes/node-tree";

// Which nodes a Clip block plays on. Like any block, it goes for the node that it is put on.

type ClipBlock = Action<"Clip">;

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

const lineage = (entry: NodeEntry | undefined): NodeEntry[] => (entry ? [...lineage(entry.parent), entry] : []);

/** The node that stands under `to` where `id` stands under `from`, if there is one. */
function counterpart(project: Project, id: string, from: string, to: string): string | undefined {
  const index = nodeIndex(project.nodes);
  const path = lineage(index.get(id));
  const depth = path.findIndex(({ node }) => node.id === from);
  let found = depth < 0 ? undefined : index.get(to)?.node;
  for (const { node, parent } of path.slice(depth + 1))
    found = found?.children?.[parent?.node.children?.indexOf(node) ?? -1];
  return found?.id;
}

export function withTargets(block: ClipBlock, pairs: [string, string][]): ClipBlock {
  const changed = pairs.filter(([inner, outer]) => inner !== outer);
  return patched(block, { targets: changed.length ? Object.fromEntries(changed) : undefined });
}

/** Plays the clip's node `id` on `node`, and the nodes under it on those under `node`, where they match. */
export function withTarget(project: Project, block: ClipBlock, id: string, node: string): ClipBlock {
  const aim = (each: string): string =>
    each === id ? node : (counterpart(project, each, id, node) ?? targetOf(block, each));
  return withTargets(
    block,
    castOf(project, block.clip).map((each) => [each, aim(each)]),
  );
}

/** The block with all of its clip's nodes taken over to `node`. As it was, if they have no counterparts there. */
function aimed(project: Project, block: ClipBlock, node: string): ClipBlock {
  const cast = castOf(project, block.clip);
  if (cast.length === 1) return withTargets(block, [[cast[0]!, node]]);
  const lines = cast.map((id) => lineage(nodeIndex(project.nodes).get(id)));
  const lead = lines[0]?.findLast((entry) => lines.every((line) => line.includes(entry)));
  const pairs = cast.map((id) => [id, lead && counterpart(project, id, lead.node.id, node)]);
  return pairs.every(([, outer]) => outer) ? withTargets(block, pairs as [string, string][]) : block;
}

/** An action with its Clip blocks playing on `node`. */
export function aimedAt(doc: Doc, action: Action, node: string): Action {
  if (action.type === "Clip") return aimed(doc.project, action, node);
  if (action.type === "Targeted" || action.type === "Stagger") return action;
  return mapChildren(action, (child) => aimedAt(doc, child, node));
}

/** The node that a block runs on, or `OWN_NODE` where a Stagger runs it on several. */
export function hostOf(spot: Spot): string {
  const switcher = ancestorsOf(spot).find(({ action }) => action.type === "Targeted" || action.type === "Stagger");
  return switcher?.action.type === "Stagger" ? OWN_NODE : nodeAt(spot);
}

const clipsIn = (doc: Doc, id: BlockId): Spot[] =>
  [...walk(find(doc, id)?.action ?? { type: "Show" })].flatMap(
    (each) => (each.type === "Clip" && find(doc, idOf(each))) || [],
  );

/**
 * After blocks have been put somewhere: the Clip blocks among them that played on their old node go for their new one.
 * `origins` are the blocks that `ids` were in `before`. Without them, the blocks are new.
 */
export function reaimed(after: Doc, ids: BlockId[], before?: Doc, origins = ids): Doc {
  const olds = before && origins.flatMap((id) => clipsIn(before, id));
  return ids
    .flatMap((id) => clipsIn(after, id))
    .reduce((doc, spot, index) => {
      const [block, old] = [spot.action as ClipBlock, olds?.[index]];
      const was = old && aimed(doc.project, block, hostOf(old));
      const isElsewhere =
        was && castOf(doc.project, block.clip).some((id) => targetOf(was, id) !== targetOf(block, id));
      if (isElsewhere || (old && hostOf(old) === hostOf(spot))) return doc;
      return updateBlocks(doc, [idOf(block)], () => aimed(doc.project, block, hostOf(spot)));
    }, after);
}
