import { type BlockId, fieldOf } from "../edits/blocks/blocks";
import { find } from "../edits/blocks/locate";
import { apply } from "../edits/nodes/matrix";
import { ownMatrix } from "../edits/nodes/space";
import { type Box, emitsAt } from "../layout/boxes";
import { boxOf } from "../layout/rows";
import { type CopyPaths, copyPaths } from "../preview/copies";
import type { Group } from "../preview/groups";
import type { Spot } from "../preview/path-points";
import { startPoseOf } from "../preview/probe";
import type { Handle } from "../scene/handles";
import {
  areaGuides,
  type Frame,
  type Guides,
  launchGuides,
  leavesOfCopy,
  placeHandles,
} from "../scene/particle-handles";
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
      byBlock.set(id, start ? { paths: [], emitter: start } : copyPaths(doc.project, id, group.screen));
    } catch (error) {
      // The warnings already name a block that is past one of the runtime's limits.
      if (!(error instanceof RangeError)) throw error;
    }
  }
  return byBlock.get(id);
}

const isInNode = ({ action }: Box): boolean => fieldOf(action, "space") === "node";

/** Undefined for an Emit on a part of a copy, or two Emits deep. */
function frameOf(box: Box): (Frame & Pick<CopyPaths, "paths">) | undefined {
  const [own = box, outer, third] = emitsAt(box);
  const item = currentScene().byId.get((outer ?? own).timing.node);
  const isApart = third || (outer && own.timing.node !== fieldOf(outer.action, "template"));
  const found = item && !isLocked(item) && !isApart && measured(own, item.node.id);
  if (!item || !found || (outer && !found.emitter)) return undefined;
  const { emitter, paths } = found;
  const around = isInNode(outer ?? own) ? { ...item.matrix } : spaceOf(item);
  const space = emitter && isInNode(own) ? ownMatrix(emitter, around) : around;
  const origin: Spot = isInNode(own) ? [0, 0] : emitter ? [emitter.x, emitter.y] : [item.pose.x, item.pose.y];
  const unit = 1 / (stageView().a * Math.sqrt(Math.abs(space.a * space.d - space.b * space.c)));
  return unit < Infinity ? { doc: useDocument.getState().doc, space, unit, origin, paths } : undefined;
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
