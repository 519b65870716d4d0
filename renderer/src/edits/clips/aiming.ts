import type { Action, Project } from "@actionline/core";
import { type BlockId, childrenOf, hasItems, idOf, walk } from "../blocks/blocks";
import { ancestorsOf, find, locate, type Spot } from "../blocks/locate";
import { updateBlocks } from "../blocks/replace";
import { nodeAt } from "../blocks/timing";
import type { Doc } from "../doc";
import { type NodeEntry, nodeIndex } from "../nodes/node-tree";
import { textUnitOf } from "../texts/text-options";
import { type ClipBlock, castOf, OWN_NODE, targetOf, withTargets } from "./cast";
import { withStartsFitted } from "./starts";

export { castOf, OWN_NODE, targetOf, withTargets };

// Which nodes a Clip block plays on. Like any block, it goes for the node that it is put on.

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

const switcherOf = (spot: Spot): Action | undefined =>
  ancestorsOf(spot).find(({ action }) => action.type === "Targeted" || hasItems(action))?.action;

/** "letters", "words" or "lines", for a block that a Stagger runs on those. */
export const textUnitAt = (spot: Spot): string | undefined => textUnitOf(switcherOf(spot));

/** The node that a block runs on, or `OWN_NODE` where a Stagger runs it on several. */
export function hostOf(spot: Spot): string {
  return switcherOf(spot)?.type === "Stagger" ? OWN_NODE : nodeAt(spot);
}

/** The node that a block's numbers are made for: inside a Stagger, the first child, or a part of the text, which rests at 0, 0. */
export function runnerOf(doc: Doc, spot: Spot): string {
  const node = nodeAt(spot);
  const unit = textUnitAt(spot);
  if (unit) return `${node}.${unit}[0]`;
  return (hostOf(spot) === OWN_NODE && nodeIndex(doc.project.nodes).get(node)?.node.children?.[0]?.id) || node;
}

/** Gives a Clip block the targets of `wanted`, and takes its From positions along. `origin` is where it stood, if not here. */
export function retargeted(doc: Doc, id: BlockId, wanted: ClipBlock, origin?: Spot): Doc {
  const spot = locate(doc, id);
  const block = spot.action as ClipBlock;
  const moves = castOf(doc.project, block.clip).map((inner) => ({
    inner,
    from: targetOf(block, inner) || runnerOf(doc, origin ?? spot),
    to: targetOf(wanted, inner) || runnerOf(doc, spot),
  }));
  return withStartsFitted(
    updateBlocks(doc, [id], () => wanted),
    id,
    moves,
  );
}

/** Makes the Clip blocks in these blocks of the clip play on `node`. Their From positions go along. */
export function withClipsAimed(doc: Doc, actions: Action[], node: string): Doc {
  return actions.reduce((result, action) => {
    if (action.type === "Clip") return retargeted(result, idOf(action), aimed(result.project, action, node));
    const isElsewhere = action.type === "Targeted" || hasItems(action);
    return isElsewhere ? result : withClipsAimed(result, childrenOf(action), node);
  }, doc);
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
      return retargeted(doc, idOf(block), aimed(doc.project, block, hostOf(spot)), old);
    }, after);
}
