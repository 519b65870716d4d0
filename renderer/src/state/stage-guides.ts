import { createPlayer, type FullPose } from "@actionline/core";
import { clipOf, type Doc, frameRateOf, seedOf } from "../edits/doc";
import { nodeIndex } from "../edits/node-tree";
import { drivesPosition, hasOffsets, pointKeysOf } from "../edits/positions";
import { sameItems } from "../edits/same";
import type { Box } from "../layout/boxes";
import { boxOf, trackLayouts } from "../layout/rows";
import { restingPose } from "../preview/preview";
import { startPoseOf } from "../preview/probe";
import { boundNames, boxHandles, type Handle, pathHandles } from "../scene/handles";
import { isLocked } from "../scene/scene";
import { stageView } from "./camera";
import { preview } from "./clock";
import { useDocument } from "./document";
import { currentRows } from "./rows";
import { currentScene, selectedNodes } from "./scene";
import { useSelection } from "./selection";
import { useView } from "./view";

// The motion path and the handles, which follow from the selection.

const MOST_DOTS = 600;

export interface MotionPath {
  node: string;
  /** Where the node is on each frame, in its parent's pixels. */
  dots: [number, number][];
  /** The selected block and the pose that it starts from, if it drives the position. */
  editable: { block: Box; start: FullPose } | undefined;
}

function pathOfSelection(): MotionPath | undefined {
  const { doc } = useDocument.getState();
  const { blocks, active, node: current, nodes } = useSelection.getState();
  const box = blocks.size === 1 && active !== undefined ? boxOf(doc, active) : undefined;
  const block = box && !box.never && !box.off && drivesPosition(box.action) ? box : undefined;
  const node = box?.timing.node ?? current;
  const project = node === undefined || nodes.size > 1 ? undefined : preview.projectFor(node);
  if (!project || node === undefined || useView.getState().mode === "setup") return undefined;
  const pose = { ...restingPose(nodeIndex(doc.project.nodes).get(node)!.node) };
  const player = createPlayer(project, { targets: { [node]: pose }, seed: seedOf(project) });
  const [from, to] = block ? [block.start, block.end] : [0, Math.min(player.duration, currentRows().extent)];
  const frames = Math.round((to - from) * frameRateOf(doc));
  // A long path shows every second or third frame, and so keeps its spacing true.
  const stride = Math.ceil(frames / MOST_DOTS) || 1;
  const dots = Array.from({ length: Math.floor(frames / stride) + 1 }, (_, index): [number, number] => {
    player.seek(from + (index * stride) / frameRateOf(doc));
    return [pose.x, pose.y];
  });
  const moves = dots.some(([x, y]) => Math.hypot(x - dots[0]![0], y - dots[0]![1]) > 1);
  return { node, dots: moves ? dots : [], editable: block && { block, start: startPoseOf(doc, block.id) } };
}

let last: { inputs: unknown[]; path: MotionPath | undefined } | undefined;

export function currentPath(): MotionPath | undefined {
  const inputs = [preview.poses, useSelection.getState()];
  if (!last || !sameItems(inputs, last.inputs)) {
    last = { inputs, path: undefined };
    try {
      last.path = pathOfSelection();
    } catch (error) {
      // A clip past one of the runtime's limits has no path; the warnings say why.
      if (!(error instanceof RangeError)) throw error;
    }
  }
  return last.path;
}

const destinations = new WeakMap<Doc, Map<string, Box>>();

/** One block for each destination that is bound to parameters, by their names. */
function boundDestinations(doc: Doc): Map<string, Box> {
  let found = destinations.get(doc);
  if (!found) {
    destinations.set(doc, (found = new Map()));
    for (const box of clipOf(doc).params ? trackLayouts(doc).flatMap(({ boxes }) => boxes) : []) {
      const { action, off, never } = box;
      const isPlace = !off && !never && drivesPosition(action) && !hasOffsets(action);
      const names = isPlace && boundNames(action, pointKeysOf(action).at(-1)!);
      if (names && !found.has(names)) found.set(names, box);
    }
  }
  return found;
}

/** These show whatever is selected. */
export function destinationHandles(): Handle[] {
  const { doc } = useDocument.getState();
  if (useView.getState().mode === "setup") return [];
  return [...boundDestinations(doc)].flatMap(([names, block]) => {
    const item = currentScene().byId.get(block.timing.node)!;
    return (
      pathHandles(doc, item, block, item.pose).findLast((each) => each.kind === "point" && each.label === names) ?? []
    );
  });
}

/** Later ones are on top. */
export function currentHandles(): Handle[] {
  const scene = currentScene();
  const [only, ...others] = selectedNodes();
  if (useView.getState().anchoring) return [];
  if (!only || others.length) return destinationHandles();
  const path = currentPath();
  const mover = path?.editable && scene.byId.get(path.node);
  const { doc } = useDocument.getState();
  return [
    ...(only.shown && !isLocked(only) ? boxHandles(scene, only, stageView()) : []),
    ...destinationHandles(),
    ...(mover && !isLocked(mover) ? pathHandles(doc, mover, path.editable!.block, path.editable!.start) : []),
  ];
}
