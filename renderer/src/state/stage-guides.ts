import type { BlockId } from "../edits/blocks/blocks";
import { find } from "../edits/blocks/locate";
import { drivesPosition, hasOffsets, pointKeysOf } from "../edits/blocks/positions";
import { clipOf, type Doc } from "../edits/doc";
import { type Box, emitsAt } from "../layout/boxes";
import { trackLayouts } from "../layout/rows";
import type { Group } from "../preview/groups";
import { type PathPoint, pathPoints } from "../preview/path-points";
import { boundNames, boxHandles, type Handle, pathHandles } from "../scene/handles";
import { isLocked } from "../scene/scene";
import { stageView } from "./camera";
import { preview } from "./clock";
import { useDocument } from "./document";
import { pathSubject } from "./motion-path";
import { copyPlaceHandles, particleGuides } from "./particle-guides";
import { currentScene, selectedNodes } from "./scene";
import { isTrying, useView } from "./view";

// The handles on the stage, which follow from the selection.

const known = new WeakMap<Group, Map<BlockId, PathPoint[]>>();

/** They take a few seeks, made here and not in a worker so that handles never trail the pointer. */
function pointsOf(group: Group, id: BlockId): PathPoint[] {
  const byBlock = known.get(group) ?? new Map<BlockId, PathPoint[]>();
  if (!byBlock.has(id)) {
    known.set(group, byBlock.set(id, []));
    const doc = { project: preview.projectOf(group), clipIndex: 0 };
    try {
      // A block of a muted track is not in the group.
      if (find(doc, id)) byBlock.set(id, pathPoints(doc, id, group.screen));
    } catch (error) {
      // A block past one of the runtime's limits has no handles. Its path is refused too, with a warning.
      if (!(error instanceof RangeError)) throw error;
    }
  }
  return byBlock.get(id)!;
}

function handlesOf(block: Box): Handle[] {
  if (emitsAt(block).length) return copyPlaceHandles(block);
  if (!drivesPosition(block.action)) return [];
  const { node } = block.timing;
  const [group, mover] = [preview.groupOf(node), currentScene().byId.get(node)];
  return group && mover ? pathHandles(mover, block, pointsOf(group, block.id)) : [];
}

function selectedBlockHandles(): Handle[] {
  const subject = pathSubject();
  return subject?.block && !isLocked(currentScene().byId.get(subject.node)) ? handlesOf(subject.block) : [];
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
  if (useView.getState().mode !== "animate") return [];
  return [...boundDestinations(doc)].flatMap(
    ([names, block]) => handlesOf(block).findLast((each) => "label" in each && each.label === names) ?? [],
  );
}

/** Later ones are on top. */
export function currentHandles(): Handle[] {
  const scene = currentScene();
  const [only, ...others] = selectedNodes();
  if (useView.getState().anchoring || isTrying()) return [];
  if (!only || others.length) return destinationHandles();
  const particles = particleGuides();
  // The node's own handles would lie among them.
  if (particles) return [...destinationHandles(), ...particles.handles];
  return [
    ...(only.shown && !isLocked(only) ? boxHandles(scene, only, stageView()) : []),
    ...destinationHandles(),
    ...selectedBlockHandles(),
  ];
}
