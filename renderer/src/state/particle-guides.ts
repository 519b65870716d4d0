import { type BlockId, fieldOf } from "../edits/blocks/blocks";
import { find } from "../edits/blocks/locate";
import { apply, type Matrix } from "../edits/nodes/matrix";
import { type Box, emitsAt } from "../layout/boxes";
import { boxOf } from "../layout/rows";
import { type CopyPaths, copyPaths } from "../preview/copies";
import type { Group } from "../preview/groups";
import type { Spot } from "../preview/path-points";
import { startPoseOf } from "../preview/probe";
import type { Handle } from "../scene/handles";
import { areaGuides, type Frame, type Guides, launchGuides, leavesOfCopy, placeHandles } from "../scene/particle-handles";
import { isLocked, spaceOf } from "../scene/scene";
import { stageView } from "./camera";
import { preview } from "./clock";
import { useDocument } from "./document";
import { currentScene } from "./scene";
import { useSelection } from "./selection";
import { useView } from "./view";

// What the stage shows for a selected Emit, a block inside one, or a Launch.

const known = new WeakMap<Group, Map<BlockId, CopyPaths | undefined>>();

/** A few seeks, made here and not in a worker so that they never trail a handle. Undefined for a block that does not play. */
function measured({ id, action }: Box, node: string): CopyPaths | undefined {
  const group = preview.groupOf(node);
  if (!group) return undefined;
  const byBlock = known.get(group) ?? new Map<BlockId, CopyPaths | undefined>();
  if (!byBlock.has(id)) {
    known.set(group, byBlock.set(id, undefined));
    const doc = { project: preview.projectOf(group), clipIndex: 0 };
    try {
      if (!find(doc, id)) return undefined;
      const start = action.type === "Launch" ? startPoseOf(doc, id) : undefined;
      byBlock.set(id, start ? { paths: [], origin: [start.x, start.y] } : copyPaths(doc.project, id, group.screen));
    } catch (error) {
      // The warnings already name a block that is past one of the runtime's limits.
      if (!(error instanceof RangeError)) throw error;
    }
  }
  return byBlock.get(id);
}

const isInNode = ({ action }: Box): boolean => fieldOf(action, "space") === "node";

/** Undefined for copies that are emitted inside other copies, each of which has a space of its own. */
function frameOf(box: Box): (Frame & CopyPaths) | undefined {
  const emits = emitsAt(box);
  const outermost = emits.at(-1) ?? box;
  const isApart = (emit: Box, index: number): boolean =>
    isInNode(emit) || emit.timing.node !== fieldOf(emits[index + 1]!.action, "template");
  const item = currentScene().byId.get(outermost.timing.node);
  const found = item && !isLocked(item) && !emits.slice(0, -1).some(isApart) && measured(emits[0] ?? box, item.node.id);
  if (!item || !found) return undefined;
  const space: Matrix = isInNode(outermost) ? { ...item.matrix } : spaceOf(item);
  const unit = 1 / (stageView().a * Math.sqrt(Math.abs(space.a * space.d - space.b * space.c)));
  const origin: Spot = found.origin ?? (isInNode(outermost) ? [0, 0] : [item.pose.x, item.pose.y]);
  return unit < Infinity ? { doc: useDocument.getState().doc, space, unit, origin, paths: found.paths } : undefined;
}

/** The handles of a place inside an Emit, whatever is selected. */
export function copyPlaceHandles(box: Box): Handle[] {
  const frame = leavesOfCopy(emitsAt(box)[0]!).some(({ id }) => id === box.id) && frameOf(box);
  return frame ? placeHandles(box, frame) : [];
}

export function particleGuides(): (Guides & { paths: Spot[][] }) | undefined {
  const { blocks, active } = useSelection.getState();
  const box = blocks.size === 1 && active !== undefined ? boxOf(useDocument.getState().doc, active) : undefined;
  const [emit] = emitsAt(box);
  const isWanted = box && !box.off && !box.never && (emit || box.action.type === "Launch");
  const frame = isWanted && useView.getState().mode === "animate" && frameOf(box);
  if (!frame) return undefined;
  const leaves = emit ? leavesOfCopy(emit) : [box];
  const launches = leaves.filter(({ action }) => action.type === "Launch");
  const launch = launches.find(({ id }) => id === box.id) ?? launches[0];
  const parts = [...(emit ? [areaGuides(emit, frame)] : []), ...(launch ? [launchGuides(launch, frame)] : [])];
  return {
    handles: [...parts.flatMap(({ handles }) => handles), ...leaves.flatMap((leaf) => placeHandles(leaf, frame))],
    lines: parts.flatMap(({ lines }) => lines),
    paths: frame.paths.map((path) => path.map((spot) => apply(frame.space, ...spot))),
  };
}
