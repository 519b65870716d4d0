import type { SceneNode, Track } from "@actionline/core";
import { type BlockId, idOf } from "../edits/blocks/blocks";
import { find, outermost, type Spot, spotsOf } from "../edits/blocks/locate";
import type { Timed } from "../edits/blocks/move";
import { keepsToItself } from "../edits/clips/reach";
import { clipOf, type Doc, seedOf } from "../edits/doc";
import { type NodeEntry, nodeIndex } from "../edits/nodes/node-tree";
import { isStartingPose } from "../edits/poses/starting-pose";
import { forRecent } from "../edits/recent";
import { sameItems } from "../edits/same";
import { textInputsOf } from "../edits/texts/text-options";
import { type Box, layOutTrack, type Rank, type TrackLayout } from "./boxes";

/** The height of a folded or empty row. */
export const LINE = 28;
/** The middle of the pose marks, which is the same folded and unfolded. */
const POSE_Y = 6;

type Cache = WeakMap<Track, { inputs: unknown[]; layout: TrackLayout }>;
const asDrawn: Cache = new WeakMap();
const expanded: Cache = new WeakMap();

const ranksOf = forRecent((tracks: readonly Track[]) => {
  const known = new Map<Track, Rank>();
  const next = new Map<string, Rank>();
  for (const track of tracks) {
    const rank = next.get(track.target) ?? { nth: 0, leads: true };
    known.set(track, rank);
    next.set(track.target, { nth: rank.nth + 1, leads: rank.leads && isStartingPose(track.action) });
  }
  return known;
});

function cachedLayout(doc: Doc, track: Track, collapsed: BlockId[] = []): TrackLayout {
  const rank = ranksOf(clipOf(doc).tracks).get(track)!;
  const cache = collapsed.length ? asDrawn : expanded;
  const outside = keepsToItself(track.action)
    ? []
    : [doc.project.nodes, doc.project.clips, ...textInputsOf(doc.project)];
  const inputs = [collapsed.join(), rank.nth, rank.leads, clipOf(doc).params, seedOf(doc.project), ...outside];
  let cached = cache.get(track);
  if (!cached || !sameItems(inputs, cached.inputs)) {
    cache.set(track, (cached = { inputs, layout: layOutTrack(doc, track, rank, new Set(collapsed)) }));
  }
  return cached.layout;
}

/** `toggled` holds the containers that are not as they start out: a starting pose inside a track starts collapsed. */
export const isCollapsed = ({ action, parent }: Spot, toggled: ReadonlySet<BlockId>): boolean =>
  toggled.has(idOf(action)) !== (!!parent && isStartingPose(action));

function drawnLayout(doc: Doc, track: Track, toggled: ReadonlySet<BlockId>): TrackLayout {
  const whole = cachedLayout(doc, track);
  if (!toggled.size && !whole.innerPoses.length) return whole;
  const collapsed = [...spotsOf(track)].flatMap(([id, spot]) => (isCollapsed(spot, toggled) ? id : []));
  return collapsed.length ? cachedLayout(doc, track, collapsed) : whole;
}

/** Every track of the clip, laid out: as drawn if `toggled` is given, else whole. Only tracks that an edit has changed cost anything. */
export function trackLayouts(doc: Doc, toggled?: ReadonlySet<BlockId>): TrackLayout[] {
  return clipOf(doc).tracks.map((track) => (toggled ? drawnLayout(doc, track, toggled) : cachedLayout(doc, track)));
}

/** A block's box with nothing collapsed. */
export function boxOf(doc: Doc, id: BlockId): Box | undefined {
  const track = find(doc, id)?.track;
  return track && cachedLayout(doc, track).byId.get(id);
}

/** The boxes of those blocks that are not inside another of them. */
export function outerBoxes(doc: Doc, ids: Iterable<BlockId>): (Box & Timed)[] {
  return outermost(doc, ids).flatMap(({ action }) => boxOf(doc, idOf(action)) ?? []);
}

/** One track of a node; or a node on one line, because it is folded or has no track to show. */
export interface Row {
  node: SceneNode;
  depth: number;
  /** It is the node's first row, which carries the node's label. */
  leads: boolean;
  /** The track that an unfolded row draws. */
  layout: TrackLayout | undefined;
  /** The tracks that a folded row draws on its one line. */
  folded: readonly TrackLayout[] | undefined;
  top: number;
  height: number;
  /** On a leading row, the middle of the node's pose marks, from `top`. */
  poseY: number;
}

export const layoutsOf = ({ layout, folded }: Row): readonly TrackLayout[] => folded ?? (layout ? [layout] : []);

/** The blocks on a row, folded or not. */
export const boxesOf = (row: Row): Box[] => layoutsOf(row).flatMap(({ boxes }) => boxes);

export interface Rows {
  rows: Row[];
  height: number;
  /** The clip's length; Infinity when endless. */
  duration: number;
  extent: number;
}

export interface RowOptions {
  collapsed: ReadonlySet<BlockId>;
  /** Nodes whose descendants are hidden. */
  closed: ReadonlySet<string>;
  /** Nodes that are drawn on one line. */
  folded: ReadonlySet<string>;
  /** Nodes that are shown unfolded for now, because they were selected. */
  opened: ReadonlySet<string>;
  filter: string;
  animatedOnly: boolean;
  /** The tracks that are starting poses and have a row all the same, by their roots. */
  shownPoses: ReadonlySet<BlockId>;
}

/** The nodes that a track of this clip is on, or that one of its Targeted or Emit blocks names. */
function animatedNodes(layouts: TrackLayout[]): Set<string> {
  const animated = new Set<string>();
  for (const { track, boxes } of layouts) {
    animated.add(track.target);
    if (keepsToItself(track.action)) continue;
    for (const { action } of boxes)
      if (action.type === "Targeted" || action.type === "Emit")
        animated.add(action.type === "Emit" ? action.template : action.target);
  }
  return animated;
}

export function layOutRows(doc: Doc, options: Partial<RowOptions> = {}): Rows {
  const { collapsed, closed, folded, opened, filter = "", animatedOnly, shownPoses } = options;
  const layouts = trackLayouts(doc, collapsed);
  const byNode = new Map<string, TrackLayout[]>();
  let duration = 0;
  let extent = 0;
  for (const layout of layouts) {
    const { target, action } = layout.track;
    if (isStartingPose(action) && !shownPoses?.has(layout.root.id)) continue;
    if (!byNode.get(target)?.push(layout)) byNode.set(target, [layout]);
    duration = Math.max(duration, layout.root.timing.length);
    extent = Math.max(extent, layout.extent);
  }
  const wanted = filter.trim().toLowerCase();
  const animated = animatedOnly ? animatedNodes(layouts) : undefined;
  const isInClosed = ({ parent }: NodeEntry): boolean =>
    !!parent && (closed?.has(parent.node.id) || isInClosed(parent));
  const isShown = (entry: NodeEntry): boolean => {
    const { id } = entry.node;
    if (animated && !animated.has(id) && !opened?.has(id)) return false;
    return wanted ? id.toLowerCase().includes(wanted) : !!animated || !isInClosed(entry);
  };
  // A name is indented only under ancestors that are shown, or it would seem to be a child of the row above.
  const depthOf = ({ parent }: NodeEntry): number => (parent ? depthOf(parent) + +isShown(parent) : 0);
  const rows: Row[] = [];
  let top = 0;
  for (const entry of nodeIndex(doc.project.nodes).values()) {
    if (!isShown(entry)) continue;
    const { node } = entry;
    const depth = wanted || animated ? depthOf(entry) : entry.depth;
    const own = byNode.get(node.id);
    const line = folded?.has(node.id) && !opened?.has(node.id) ? own : undefined;
    for (const [index, layout] of (own && !line ? own : [undefined]).entries()) {
      const height = layout?.height ?? LINE;
      rows.push({ node, depth, leads: !index, layout, folded: line, top, height, poseY: POSE_Y });
      top += height;
    }
  }
  return { rows, height: top, duration, extent };
}

/** The rows that lie at least partly between two heights. */
export function rowsBetween({ rows }: Rows, top: number, bottom: number): Row[] {
  let low = 0;
  for (let high = rows.length; low < high; ) {
    const middle = (low + high) >> 1;
    if (rows[middle]!.top + rows[middle]!.height <= top) low = middle + 1;
    else high = middle;
  }
  let end = low;
  while (end < rows.length && rows[end]!.top <= bottom) end++;
  return rows.slice(low, end);
}

/** The nodes that have children, and no track under them in this clip. */
export function idleBranches(doc: Doc): Set<string> {
  const index = nodeIndex(doc.project.nodes);
  const idle = new Set([...index].flatMap(([id, { node }]) => (node.children ? id : [])));
  for (const { target } of clipOf(doc).tracks) {
    for (let entry = index.get(target)?.parent; entry; entry = entry.parent) idle.delete(entry.node.id);
  }
  return idle;
}
