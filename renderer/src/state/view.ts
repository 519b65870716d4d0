import { create } from "zustand";
import type { BlockId } from "../edits/blocks/blocks";
import type { RowOptions } from "../layout/rows";
import type { Scale } from "../layout/scale";

/** How the project is being looked at. None of it is saved or undone. */
interface View extends Required<RowOptions> {
  mode: "setup" | "animate";
  /** Which tab the left panel shows. */
  shelf: "blocks" | "assets" | "params";
  /** The Clip blocks that were opened to get to this clip, outermost first. */
  trail: readonly { clip: string; block: BlockId }[];
  /** The asset that was imported last, which the shelf scrolls to. */
  imported?: string | undefined;
  /** A drag on the stage places the anchor. */
  anchoring: boolean;
  muted: ReadonlySet<string>;
  soloed: ReadonlySet<string>;
}

const FRESH_VIEW: View = {
  mode: "animate",
  shelf: "blocks",
  trail: [],
  anchoring: false,
  collapsed: new Set<BlockId>(),
  folded: new Set(),
  filter: "",
  shownPoses: new Set<BlockId>(),
  muted: new Set(),
  soloed: new Set(),
};

export const useView = create<View>(() => FRESH_VIEW);

export const resetView = (): void => useView.setState(FRESH_VIEW);

export const showShelf = (shelf: View["shelf"]): void => useView.setState({ shelf });

export const showImported = (imported: string | undefined): void => useView.setState({ shelf: "assets", imported });

export const enterMode = (mode: View["mode"]): void => useView.setState({ mode });

export const setFilter = (filter: string): void => useView.setState({ filter });

export const setTrail = (trail: View["trail"]): void => useView.setState({ trail });

export const setFolded = (folded: View["folded"]): void => useView.setState({ folded });

export const setCollapsed = (collapsed: View["collapsed"]): void => useView.setState({ collapsed });

export const toggleAnchoring = (): void => useView.setState(({ anchoring }) => ({ anchoring: !anchoring }));

export function toggled<Item>(set: ReadonlySet<Item>, item: Item): Set<Item> {
  const result = new Set(set);
  if (!result.delete(item)) result.add(item);
  return result;
}

export const toggleNode = (key: "muted" | "soloed" | "folded", node: string): void =>
  useView.setState((view) => ({ [key]: toggled(view[key], node) }));

export const toggleCollapsed = (id: BlockId): void =>
  useView.setState((view) => ({ collapsed: toggled(view.collapsed, id) }));

/** The part of the timeline that is in sight. */
export interface Viewport extends Scale {
  scrollTop: number;
  height: number;
}

export const useViewport = create<Viewport>(() => ({ zoom: 300, origin: 0, width: 1000, scrollTop: 0, height: 300 }));

export const resizeViewport = (width: number, height: number): void => useViewport.setState({ width, height });

export const noteScroll = (scrollTop: number): void => useViewport.setState({ scrollTop });

/** The elements that gestures measure against, which the timeline sets. */
export const surface: { lanes: HTMLElement | null; scroller: HTMLElement | null } = { lanes: null, scroller: null };
