import type { Action, Point } from "@actionline/core";
import { type BlockId, fieldOf, fieldsOf, idOf, withId } from "../edits/blocks";
import { type Doc, Refusal, tidyNumber } from "../edits/doc";
import { insert, placeAtTime } from "../edits/insert";
import { nodeIndex } from "../edits/node-tree";
import { updateNode } from "../edits/nodes";
import { updateBlocks } from "../edits/replace";
import type { Box } from "../layout/boxes";
import { trackLayouts } from "../layout/rows";
import { clock } from "../state/clock";
import { currentDoc } from "../state/document";
import { goTo, pause } from "../state/playback";
import { useSelection } from "../state/selection";
import { useView } from "../state/view";
import { drafting } from "./drafting";
import type { Gesture, Pointer } from "./drag";
import { shownTime } from "./lanes";

/** It takes a node to a place that dragging can change. */
const hasDestination = (action: Action): boolean =>
  !/From$|^Shake$/.test(action.type) && (fieldsOf(action).x?.unit === "px" || "points" in fieldsOf(action));

function withEndMoved(doc: Doc, id: BlockId, dx: number, dy: number): Doc {
  return updateBlocks(doc, [id], (action) => {
    const moved = (value: unknown, by: number): number | undefined => {
      if (value === undefined) return action.type === "MoveBy" && by ? by : undefined;
      if (typeof value !== "number") throw new Refusal(`This ${action.type} ends at a parameter or a random number`);
      return tidyNumber(value + by);
    };
    if (!("points" in fieldsOf(action))) {
      return { ...action, x: moved(fieldOf(action, "x"), dx), y: moved(fieldOf(action, "y"), dy) } as Action;
    }
    const points = fieldOf(action, "points") as Point[];
    const [x, y] = points.at(-1)!;
    return { ...action, points: points.with(-1, [moved(x, dx)!, moved(y, dy)!]) } as Action;
  });
}

/**
 * Drags a node on the stage. In Setup, and at time 0, that moves its rest pose. Otherwise it changes
 * where the selected block, or the one that ends at the playhead, ends; failing that it adds a MoveBy.
 * `offsetAt` gives how far the pointer has gone, in the node's parent's pixels.
 */
export function moveNode(id: string, offsetAt: (pointer: Pointer) => [dx: number, dy: number]): Gesture {
  pause();
  const doc = currentDoc();
  const moves = trackLayouts(doc)
    .flatMap(({ boxes }) => boxes)
    .filter((box) => box.timing.node === id && !box.off && !box.never && hasDestination(box.action));
  const isSetup = useView.getState().mode === "setup";
  const { blocks } = useSelection.getState();
  const endsNow = (box: Box): boolean => Math.abs(box.end - clock.time) < 1e-6;
  const block = isSetup ? undefined : (moves.find((box) => blocks.has(box.id)) ?? moves.findLast(endsNow));
  if (block) {
    goTo(block.end);
    return drafting(`Move the end of ${block.action.type}`, (pointer) => ({
      edit: (old) => withEndMoved(old, block.id, ...offsetAt(pointer)),
      text: () => `End of ${block.action.type}`,
    }));
  }

  const { time } = clock;
  if (isSetup || time < 1e-6) {
    const { x = 0, y = 0 } = nodeIndex(doc.project.nodes).get(id)!.node;
    return drafting(`Move ${id}`, (pointer) => {
      const [dx, dy] = offsetAt(pointer);
      return {
        edit: (old) => updateNode(old, id, { x: tidyNumber(x + dx), y: tidyNumber(y + dy) }),
        text: () => "Rest position",
      };
    });
  }

  const start = moves.reduce((latest, { end }) => (end < time ? Math.max(latest, end) : latest), 0);
  const duration = tidyNumber(time - start);
  return drafting("Add MoveBy", (pointer) => {
    const [x, y] = offsetAt(pointer);
    const move = withId({ type: "MoveBy", duration, x, y });
    return {
      edit: (old) => [insert(old, placeAtTime(old, id, start, duration), [move]), [idOf(move)]],
      text: () => `New MoveBy, ${shownTime(start)} to ${shownTime(time)}`,
    };
  });
}
