import type { FullPose } from "@actionline/core";
import { drivesPosition, hasOffsets, pointKeysOf } from "../edits/blocks/positions";
import { clipOf, type Doc } from "../edits/doc";
import { sameItems } from "../edits/same";
import type { Box } from "../layout/boxes";
import { trackLayouts } from "../layout/rows";
import type { Group } from "../preview/groups";
import { narrowed } from "../preview/narrow";
import { startPoseOf } from "../preview/probe";
import { boundNames, boxHandles, type Handle, pathHandles } from "../scene/handles";
import { isLocked } from "../scene/scene";
import { stageView } from "./camera";
import { preview } from "./clock";
import { useDocument } from "./document";
import { pathSubject } from "./motion-path";
import { currentScene, selectedNodes } from "./scene";
import { useView } from "./view";

// The handles on the stage, which follow from the selection.

let last: { inputs: unknown[]; start: Pick<FullPose, "x" | "y"> | undefined } | undefined;

/** Where a position block starts from. It takes one seek, made here so that its handles never trail the pointer. */
function startOf(block: Box, group: Group): Pick<FullPose, "x" | "y"> | undefined {
  const inputs = [group, block.id];
  if (!last || !sameItems(inputs, last.inputs)) {
    last = { inputs, start: undefined };
    const whole = preview.projectOf(group);
    try {
      const project = narrowed(whole, block.timing.node, ["x", "y"]) ?? whole;
      last.start = startPoseOf({ project, clipIndex: 0 }, block.id);
    } catch (error) {
      // A block past one of the runtime's limits has no handles. Its path is refused too, with a warning.
      if (!(error instanceof RangeError)) throw error;
    }
  }
  return last.start;
}

function selectedBlockHandles(): Handle[] {
  const subject = pathSubject();
  const mover = subject && currentScene().byId.get(subject.node);
  if (!subject?.block || !mover || isLocked(mover)) return [];
  const start = startOf(subject.block, subject.group);
  return start ? pathHandles(useDocument.getState().doc, mover, subject.block, start) : [];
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
  return [
    ...(only.shown && !isLocked(only) ? boxHandles(scene, only, stageView()) : []),
    ...destinationHandles(),
    ...selectedBlockHandles(),
  ];
}
