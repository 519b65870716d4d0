import { create } from "zustand";
import type { BlockId } from "../edits/blocks";

export interface Selection {
  blocks: ReadonlySet<BlockId>;
  /** The block that keys move on from, and that Shift+click extends from. */
  active: BlockId | undefined;
  /** Where new blocks go. With no block or marker selected, the inspector shows this node. */
  node: string | undefined;
  marker: string | undefined;
}

export const NO_SELECTION: Selection = { blocks: new Set(), active: undefined, node: undefined, marker: undefined };

export const useSelection = create<Selection>(() => NO_SELECTION);

export const selectNode = (node: string | undefined): void => useSelection.setState({ ...NO_SELECTION, node });

export const selectMarker = (marker: string): void =>
  useSelection.setState(({ node }) => ({ ...NO_SELECTION, node, marker }));
