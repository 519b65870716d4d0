import type { SceneNode, Track } from "@actionline/core";
import { type BlockId, idOf } from "../edits/blocks/blocks";
import { find, outermost, type Spot, spotsOf } from "../edits/blocks/locate";
import type { Timed } from "../edits/blocks/move";
import { keepsToItself } from "../edits/clips/reach";
import { clipOf, type Doc, seedOf } from "../edits/doc";
import { type NodeEntry, nodeIndex } from "../edits/nodes/node-tree";
import { isStartingPose } from "../edits/poses/starting-pose";
import { sameItems } from "../edits/same";
import { type Box, layOutTrack, type TrackLayout } from "./boxes";

export const EMPTY_ROW = 28;
/** The middle of the pose marks, which is the same folded and unfolded. */
const POSE_Y = 6;

type Cache = WeakMap<Track, { inputs: unknown[]; layout: TrackLayout }>;
const asDrawn: Cache = new WeakMap();
const expanded: Cache = new WeakMap();

function cachedLayout(doc: Doc, track: Track, nth: number, collapsed: BlockId[] = []): TrackLayout {
  const cache = collapsed.length ? asDrawn : expanded;
  const outside = keepsToItself(track.action) ? [] : [doc.project.nodes, doc.project.clips];
  const inputs = [collapsed.join(), nth, clipOf(doc).params, seedOf(doc.project), ...outside];
  let cached = cache.get(track);
  if (!cached || !sameItems(inputs, cached.inputs)) {
    cache.set(track, (cached = { inputs, layout: layOutTrack(doc, track, nth, new Set(collapsed)) }));
  }
  return cached.layout;
}

/** `toggled` holds the containers that are not as they start out: a starting pose inside a track starts collapsed. */
export const isCollapsed = ({ action, parent }: Spot, toggled: ReadonlySet<BlockId>): boolean =>
  toggled.has(idOf(action)) !== (!!parent && isStartingPose(action));

function drawnLayout(doc: Doc, track: Track, nth: number, toggled: ReadonlySet<BlockId>): TrackLayout {
  const whole = cachedLayout(doc, track, nth);
  if (!toggled.size && !whole.innerPoses.length) return whole;
  const collapsed = [...spotsOf(track)].flatMap(([id, spot]) => (isCollapsed(spot, toggled) ? id : []));
  return collapsed.length ? cachedLayout(doc, track, nth, collapsed) : whole;
}

/** Every track of the clip, laid out: as drawn if `toggled` is given, else whole. Only tracks that an edit has changed cost anything. */
export function trackLayouts(doc: Doc, toggled?: ReadonlySet<BlockId>): TrackLayout[] {
  const seen = new Map<string, number>();
  return clipOf(doc).tracks.map((track) => {
    const nth = seen.get(track.target) ?? 0;
    seen.set(track.target, nth + 1);
    return toggled ? drawnLayout(doc, track, nth, toggled) : cachedLayout(doc, track, nth);
  });
}

const ordinals = new WeakMap<readonly Track[], Map<Track, number>>();

/** A block's box with nothing collapsed. */
export function boxOf(doc: Doc, id: BlockId): Box | undefined {
  const track = find(doc, id)?.track;
  if (!track) return undefined;
  const { tracks } = clipOf(doc);
  let known = ordinals.get(tracks);
  if (!known) ordinals.set(tracks, (known = new Map()));
  if (!known.has(track)) known.set(track, tracks.filter(({ target }) => target === track.target).indexOf(track));
  return cachedLayout(doc, track, known.get(track)!).byId.get(id);
}

/** The boxes of those blocks that are not inside another of them. */
export function outerBoxes(doc: Doc, ids: Iterable<BlockId>): (Box & Timed)[] {
  return outermost(doc, ids).flatMap(({ action }) => boxOf(doc, idOf(action)) ?? []);
}

/** One track of a node, or a node that shows none. */
export interface Row {
  node: SceneNode;
  depth: number;
  /** It is the node's first row, which carries the node's label. */
  leads: boolean;
  layout: TrackLayout | undefined;
  top: number;
  height: number;
  /** On a leading row, the middle of the node's pose marks, from `top`. */
  poseY: number;
}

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
  folded: ReadonlySet<string>;
  filter: string;
  /** The tracks that are starting poses and have a row all the same, by their roots. */
  shownPoses?: ReadonlySet<BlockId>;
}

export function layOutRows(doc: Doc, { collapsed, folded, filter, shownPoses }: RowOptions): Rows {
  const byNode = new Map<string, TrackLayout[]>();
  let duration = 0;
  let extent = 0;
  for (const layout of trackLayouts(doc, collapsed)) {
    const { target, action } = layout.track;
    if (isStartingPose(action) && !shownPoses?.has(layout.root.id)) continue;
    if (!byNode.get(target)?.push(layout)) byNode.set(target, [layout]);
    duration = Math.max(duration, layout.root.timing.length);
    extent = Math.max(extent, layout.extent);
  }
  const wanted = filter.trim().toLowerCase();
  const isFolded = ({ parent }: NodeEntry): boolean => !!parent && (folded.has(parent.node.id) || isFolded(parent));
  const rows: Row[] = [];
  let top = 0;
  for (const entry of nodeIndex(doc.project.nodes).values()) {
    const { node, depth } = entry;
    if (wanted ? !node.id.toLowerCase().includes(wanted) : isFolded(entry)) continue;
    for (const [index, layout] of (byNode.get(node.id) ?? [undefined]).entries()) {
      const height = layout?.height ?? EMPTY_ROW;
      rows.push({ node, depth, leads: !index, layout, top, height, poseY: POSE_Y });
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
