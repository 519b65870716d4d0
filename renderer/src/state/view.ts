import { create } from "zustand";
import type { BlockId } from "../edits/blocks/blocks";
import { LEAST_LABELS } from "../layout/names";
import type { RowOptions } from "../layout/rows";
import type { Scale } from "../layout/scale";

/** How the project is being looked at. None of it is saved or undone. */
interface View extends RowOptions {
  mode: "setup" | "animate" | "try";
  /** Which tab the left panel shows. */
  shelf: "blocks" | "assets" | "params";
  /** The Clip blocks that were opened to get to this clip, outermost first. */
  trail: readonly { clip: string; block: BlockId }[];
  /** The asset that was imported last, which the shelf scrolls to. */
  imported?: string | undefined;
  /** A drag on the stage places the anchor. */
  anchoring: boolean;
  /** All nodes were folded, so those that are added are folded too. */
  foldsNew: boolean;
  muted: ReadonlySet<string>;
  soloed: ReadonlySet<string>;
}

const FRESH_VIEW: View = {
  mode: "animate",
  shelf: "blocks",
  trail: [],
  anchoring: false,
  collapsed: new Set<BlockId>(),
  closed: new Set(),
  folded: new Set(),
  foldsNew: false,
  opened: new Set(),
  animatedOnly: false,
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

export const isTrying = (): boolean => useView.getState().mode === "try";

export const useTrying = (): boolean => useView(({ mode }) => mode === "try");

export const setFilter = (filter: string): void => useView.setState({ filter });

export const setTrail = (trail: View["trail"]): void => useView.setState({ trail });

export const setClosed = (closed: View["closed"]): void => useView.setState({ closed });

export const toggleAnimatedOnly = (): void => useView.setState(({ animatedOnly }) => ({ animatedOnly: !animatedOnly }));

export const setCollapsed = (collapsed: View["collapsed"]): void => useView.setState({ collapsed });

export const toggleAnchoring = (): void => useView.setState(({ anchoring }) => ({ anchoring: !anchoring }));

export function toggled<Item>(set: ReadonlySet<Item>, item: Item): Set<Item> {
  const result = new Set(set);
  if (!result.delete(item)) result.add(item);
  return result;
}

export const toggleNode = (key: "muted" | "soloed" | "closed", node: string): void =>
  useView.setState((view) => ({ [key]: toggled(view[key], node) }));

export const toggleCollapsed = (id: BlockId): void =>
  useView.setState((view) => ({ collapsed: toggled(view.collapsed, id) }));

/** The part of the timeline that is in sight. */
export interface Viewport extends Scale {
  scrollTop: number;
  height: number;
  /** The width of the column of names, which is to the left of `width`. */
  labels: number;
}

export const useViewport = create<Viewport>(() => ({
  zoom: 300,
  origin: 0,
  width: 1000,
  scrollTop: 0,
  height: 300,
  labels: LEAST_LABELS,
}));

export const resizeViewport = (width: number, height: number): void => useViewport.setState({ width, height });

/** The lanes give way at once, and not when they are next measured, so that a fit in the same turn is right. */
export const resizeLabels = (labels: number): void =>
  useViewport.setState((old) => (labels === old.labels ? old : { labels, width: old.width + old.labels - labels }));

export const noteScroll = (scrollTop: number): void => useViewport.setState({ scrollTop });

let dueScroll: number | undefined;

/** For rows that have changed in this very turn: the element can scroll that far only once they are drawn. */
export function scrollWhenDrawn(scrollTop: number): void {
  if (scrollTop === useViewport.getState().scrollTop) return;
  dueScroll = scrollTop;
  noteScroll(scrollTop);
}

export function applyDueScroll(): void {
  if (dueScroll !== undefined) surface.scroller?.scrollTo({ top: dueScroll });
  dueScroll = undefined;
}

/** The elements that gestures measure against, which the timeline sets. */
export const surface: { lanes: HTMLElement | null; scroller: HTMLElement | null } = { lanes: null, scroller: null };
