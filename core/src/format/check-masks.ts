import { indexNodes } from "../model/actor.js";
import { fail, pastLimit, quote } from "../model/fault.js";
import type { SceneNode } from "../model/project.js";
import { unknownName } from "../model/suggest.js";

/** Each is a pass of drawing. A mask within a mask is drawn again for each node that uses the outer one. */
const MOST_MASKS = 1000;

/** The masked ones among a mask and its descendants. Those that it masks itself are no part of it. */
const maskedIn = (node: SceneNode, mask: SceneNode): SceneNode[] => [
  ...(node.mask === undefined ? [] : [node]),
  ...(node.children ?? []).flatMap((child) => (child.mask === mask.id ? [] : maskedIn(child, mask))),
];

/** Refuses a mask that is no node, and one that can only be drawn once it has been drawn. */
export function checkMasks(nodes: readonly SceneNode[]): void {
  const index = indexNodes(nodes);
  const masked = [...index.values()].flatMap(({ node }) => (node!.mask === undefined ? [] : node!));
  const tooMany = (node: SceneNode): never => fail(`the scene is ${pastLimit(MOST_MASKS, "masks")}`, node, "mask");
  if (masked.length > MOST_MASKS) tooMany(masked[MOST_MASKS]!);
  const counts = new Map<SceneNode, number>();

  /** How many masks are drawn for one masked node. `users` led to it. */
  function countFor(node: SceneNode, users: SceneNode[]): number {
    const mask = index.get(node.mask!)?.node ?? fail(unknownName("node", node.mask, index.keys()), node, "mask");
    if (mask === node) fail(`${quote(node.id)} cannot be its own mask`, node, "mask");
    const start = users.findIndex((user) => user.mask === node.mask);
    if (start >= 0) {
      const steps = [...users.slice(start + 1), node].map(
        (each) => `${quote(each.id)} is masked by ${quote(each.mask)}`,
      );
      fail(`the mask ${quote(mask.id)} depends on itself: ${steps.join(", and ")}`, node, "mask");
    }
    if (users.length ** 2 > 2 * MOST_MASKS) tooMany(node);
    const count =
      counts.get(mask) ?? maskedIn(mask, mask).reduce((sum, each) => sum + countFor(each, [...users, node]), 1);
    counts.set(mask, count);
    return count;
  }

  let total = 0;
  for (const node of masked) if ((total += countFor(node, [])) > MOST_MASKS) tooMany(node);
}
