import { createPlayer } from "@actionline/core";
import { type Doc, frameRateOf } from "../../edits/doc";
import { boxOf } from "../../layout/rows";
import { preview } from "../../state/clock";
import type { Selection } from "../../state/selection";

const MOST_DOTS = 400;

/** Where the node of the one selected block is on each frame of that block, in its parent's pixels. */
export function motionPath(
  doc: Doc,
  { blocks, active }: Selection,
): { node: string; dots: [number, number][] } | undefined {
  const box = blocks.size === 1 && active !== undefined ? boxOf(doc, active) : undefined;
  const project = box && !box.never && box.end < Infinity ? preview.projectFor(box.timing.node) : undefined;
  if (!box || !project) return undefined;
  const { node } = box.timing;
  const player = createPlayer(project);
  const count = Math.min(MOST_DOTS, Math.max(1, Math.round((box.end - box.start) * frameRateOf(doc))));
  const dots = Array.from({ length: count + 1 }, (_, frame): [number, number] => {
    player.seek(box.start + ((box.end - box.start) * frame) / count);
    const { x, y } = player.pose(node);
    return [x, y];
  });
  const moves = dots.some(([x, y]) => Math.hypot(x - dots[0]![0], y - dots[0]![1]) > 1);
  return moves ? { node, dots } : undefined;
}
