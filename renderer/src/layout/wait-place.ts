import type { BlockId } from "../edits/blocks/blocks";
import type { Place } from "../edits/blocks/insert";
import type { Doc } from "../edits/doc";
import { isStartingPose } from "../edits/poses/starting-pose";
import { type Box, ownTime } from "./boxes";
import { trackLayouts } from "./rows";

const NEAR = 1e-6;

const side = (box: Box, edge: "left" | "right"): Place => ({
  kind: (edge === "left") !== box.flipped ? "before" : "after",
  anchor: box.id,
});

const runsAt = ({ start, end, never, skipped }: Box, time: number): boolean =>
  !never && !skipped && time > start + NEAR && time < end - NEAR;

/** In a wait that runs at `time`, or before a block that starts then: the outermost such. */
function exactPlace(box: Box, time: number): Place | undefined {
  if (box.skipped) return undefined;
  const children = box.flipped || box.timing.reversed ? box.children.toReversed() : box.children;
  const isLine = box.action.type === "Sequence" && children.length > 0;
  if (!isLine && !box.never && Math.abs(box.start - time) <= NEAR) return side(box, "left");
  if (!isLine && !runsAt(box, time)) return undefined;
  if (box.shape === "wait") return { kind: "at", anchor: box.id, offset: ownTime(box, time) };
  return children.map((child) => exactPlace(child, time)).find(Boolean);
}

/** After the block that runs at `time`. In an endless loop's later laps, at the end of the lap. */
function nextPlace(box: Box, time: number): Place | undefined {
  if (box.action.type === "Spawn" && box.end < Infinity) return side(box, "right");
  const inner = box.children.find((child) => runsAt(child, time));
  if (inner) return nextPlace(inner, time);
  if (box.end < Infinity) return side(box, "right");
  return box.action.type === "RepeatForever" ? { kind: "into", anchor: box.id } : undefined;
}

/**
 * Where a wait that is added to a node at `time` delays what comes next. A block cannot be split, so in the middle of
 * one it goes after that. The track that holds `preferred` is tried first. Undefined if nothing runs by then.
 */
export function placeForWait(doc: Doc, node: string, time: number, preferred?: BlockId): Place | undefined {
  const layouts = trackLayouts(doc).filter(({ track }) => track.target === node && !isStartingPose(track.action));
  const own = layouts.filter(({ byId }) => preferred !== undefined && byId.has(preferred));
  for (const candidates of [own, layouts]) {
    const roots = candidates.map(({ root }) => root);
    const place =
      roots.map((root) => exactPlace(root, time)).find(Boolean) ??
      roots.map((root) => (runsAt(root, time) ? nextPlace(root, time) : undefined)).find(Boolean);
    if (place) return place;
  }
  return undefined;
}
