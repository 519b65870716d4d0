import { create } from "zustand";
import { persist } from "zustand/middleware";
import { toggled } from "./view";

interface ValueGraph {
  open: boolean;
  /** In pixels. */
  height: number;
  /** The keys of the curves that were switched off in its list. */
  hidden: ReadonlySet<string>;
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
