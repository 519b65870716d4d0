import type { SceneNode } from "@actionline/core";
import { type Doc, patched } from "../doc";
import { nodeIndex } from "./node-tree";

/** The node with another mask, or with none. */
export const withMask = (node: SceneNode, mask: string | undefined): SceneNode =>
  mask === node.mask ? node : patched(node, mask === undefined ? { mask, maskInverted: undefined } : { mask });

/** The nodes that any of these masks. */
export const maskedBy = ({ project }: Doc, masks: ReadonlySet<string>): SceneNode[] =>
  [...nodeIndex(project.nodes).values()].flatMap(({ node }) => (masks.has(node.mask!) ? node : []));
