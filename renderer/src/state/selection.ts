import { create } from "zustand";
import type { BlockId } from "../edits/blocks/blocks";
import type { Part } from "../edits/machines/machines";
import type { PoseRef } from "../preview/poses/marks";

export interface Selection {
  blocks: ReadonlySet<BlockId>;
  /** The block that keys move on from, and that Shift+click extends from. */
  active: BlockId | undefined;
  /** Where new blocks go. With no block or marker selected, the inspector shows this node. */
  node: string | undefined;
  /** Nodes picked by name or on the stage, `node` among them. Delete and Duplicate act on these. */
  nodes: ReadonlySet<string>;
  marker: string | undefined;
  /** The marks picked on the timeline. */
  poses: readonly PoseRef[];
  /** What is picked in the States view. */
  part: Part | undefined;
}

export const NO_SELECTION: Selection = {
  blocks: new Set(),
  active: undefined,
  node: undefined,
  nodes: new Set(),
  marker: undefined,
  poses: [],
  part: undefined,
};

export const useSelection = create<Selection>(() => NO_SELECTION);

export function pickNodes(ids: Iterable<string>): void {
  const nodes = new Set(ids);
  useSelection.setState({ ...NO_SELECTION, nodes, node: [...nodes].at(-1) });
}

export const selectNode = (node: string | undefined): void => pickNodes(node === undefined ? [] : [node]);

/** Makes a node the one that new blocks go to, without picking it. */
export const enterRow = (node: string | undefined): void => useSelection.setState({ ...NO_SELECTION, node });

export const selectMarker = (marker: string): void =>
  useSelection.setState(({ node }) => ({ ...NO_SELECTION, node, marker }));

export const selectPart = (part: Part | undefined): void =>
  useSelection.setState(({ node }) => ({ ...NO_SELECTION, node, part }));

export const selectPoses = (poses: readonly PoseRef[]): void =>
  useSelection.setState(({ node }) => ({
    ...NO_SELECTION,
    poses,
    node: poses.some((pose) => pose.node === node) ? node : (poses[0]?.node ?? node),
  }));

export const restoreSelection = (selection: Selection): void => useSelection.setState(selection);
