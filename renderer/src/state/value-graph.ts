import { create } from "zustand";
import { persist } from "zustand/middleware";
import type { BlockId } from "../edits/blocks/blocks";
import type { EaseHandle } from "../edits/blocks/ease-shape";
import { toggled } from "./view";

/** A point of the front curve, or with `handle`, a handle of the block that starts at `time`. */
export interface Grip {
  time: number;
  handle?: { block: BlockId; kind: EaseHandle["kind"] };
}

interface ValueGraph {
  open: boolean;
  /** In pixels. */
  height: number;
  /** The keys of the curves that were switched off in its list. */
  hidden: ReadonlySet<string>;
  /** The key of the curve that was chosen to be in front. */
  front?: string | undefined;
  /** What the keys change. */
  grip?: Grip | undefined;
}

export const useValueGraph = create<ValueGraph>()(
  persist((): ValueGraph => ({ open: false, height: 180, hidden: new Set() }), {
    name: "actionline.value-graph",
    partialize: ({ open, height }) => ({ open, height }),
  }),
);

export const toggleValueGraph = (): void => void useValueGraph.setState(({ open }) => ({ open: !open }));

export const setValueGraphHeight = (height: number): void => void useValueGraph.setState({ height });

export const toggleCurve = (key: string): void =>
  void useValueGraph.setState(({ hidden }) => ({ hidden: toggled(hidden, key) }));

export const chooseCurve = (front: string, grip?: Grip): void => void useValueGraph.setState({ front, grip });

export const dropGrip = (): void => void useValueGraph.setState({ grip: undefined });
