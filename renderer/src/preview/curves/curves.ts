import type { Timing } from "@actionline/core/authoring";
import { propertyOf, templatesOf } from "@actionline/core/scene";
import { type BlockId, idOf } from "../../edits/blocks/blocks";
import type { Doc } from "../../edits/doc";
import { emitsAt } from "../../layout/boxes";
import { toneOf } from "../../layout/labels";
import { boxOf, trackLayouts } from "../../layout/rows";
import type { Group } from "../groups";

/** One property of one node, over time. */
export interface Curve {
  key: string;
  node: string;
  property: string;
  /** The colour of the blocks that drive it. */
  tone: string;
  /** Its place among the node's curves of that colour, which tells their lines apart. */
  nth: number;
  /** The Emit of whose first copy it is. */
  emit?: BlockId | undefined;
}

/** More lines than these nodes have could not be told apart. */
export const MOST_NODES = 6;

/** A disabled block drives nothing. */
function leavesOf(timing: Timing): Timing[] {
  if (timing.action.disabled) return [];
  return timing.drives.length ? [timing] : timing.parts.flatMap(leavesOf);
}

/** The colour of each number that these leaves drive, by node and property. */
function drivenBy(leaves: Timing[]): Map<string, Map<string, string>> {
  const driven = new Map<string, Map<string, string>>();
  for (const { node, drives, action } of leaves) {
    for (const property of drives.filter((name) => ["number", "level"].includes(propertyOf(name).kind))) {
      const tones = driven.get(node) ?? new Map<string, string>();
      // A Shake is a move that may turn as well.
      const isWeak = action.type === "Shake" && property === "rotation";
      if (isWeak && !(action as { angle?: unknown }).angle) continue;
      driven.set(node, tones.set(property, toneOf(isWeak ? "RotateBy" : action.type)));
    }
  }
  return driven;
}

export interface CurveChoice {
  curves: Curve[];
  /** How many of the selected nodes are past `MOST_NODES`. */
  leftOut: number;
}

/** The curves of the selected blocks, or with none, of the selected nodes. `groups` are those that the preview plays. */
export function curvesOf(
  doc: Doc,
  groups: ReadonlyMap<string, Group>,
  blocks: Iterable<BlockId>,
  nodes: ReadonlySet<string>,
): CurveChoice {
  const chosen = [...blocks].flatMap((id) => boxOf(doc, id) ?? []);
  const playing = new Set([...nodes].flatMap((id) => groups.get(id)?.tracks ?? []));
  const leaves = chosen.length
    ? chosen.flatMap(({ timing, off }) => (off ? [] : leavesOf(timing)))
    : trackLayouts(doc)
        .filter(({ track }) => playing.has(track))
        .flatMap(({ root }) => leavesOf(root.timing).filter(({ node }) => nodes.has(node)));
  const emitOf = (node: string): BlockId | undefined =>
    emitsAt(boxOf(doc, idOf(leaves.find((leaf) => leaf.node === node)!.action)))[0]?.id;
  const isOfOneEmit = ({ node, action }: Timing): boolean => emitsAt(boxOf(doc, idOf(action)))[0]?.id === emitOf(node);
  const driven = [...drivenBy(templatesOf(doc.project).size ? leaves.filter(isOfOneEmit) : leaves)].filter(([node]) =>
    groups.has(node),
  );
  const curves = driven.slice(0, MOST_NODES).flatMap(([node, tones]) => {
    const sorted = [...tones].sort(([one], [other]) => propertyOf(one).index - propertyOf(other).index);
    return sorted.map(([property, tone], index) => ({
      key: JSON.stringify([node, property]),
      node,
      property,
      tone,
      emit: emitOf(node),
      nth: sorted.slice(0, index).filter(([, other]) => other === tone).length,
    }));
  });
  return { curves, leftOut: Math.max(0, driven.length - MOST_NODES) };
}
