import type { ActionType } from "@actionline/core";
import { ACTIONS } from "@actionline/core/authoring";
import { isContainer, isPause } from "../edits/blocks/blocks";
import { type Place, placeAtTime } from "../edits/blocks/insert";
import { emitsAround, locate } from "../edits/blocks/locate";
import { type Maker, placeNew, wrapInNew } from "../edits/blocks/place-new";
import { lengthOf } from "../edits/blocks/timing";
import { hostOf, OWN_NODE } from "../edits/clips/aiming";
import { blockMaker } from "../edits/create";
import { type Doc, tidyNumber } from "../edits/doc";
import { onFrameGrid } from "../gestures/lanes";
import { placeForWait } from "../layout/wait-place";
import { clock } from "../state/clock";
import { notify } from "../state/notices";
import { usePlayback } from "../state/playback";
import { useSelection } from "../state/selection";
import { emptyContainerPlace } from "./clipboard";
import type { Command } from "./command";
import { carriedIds, commitInSight, currentNode, hasBlocks, selectedBoxes } from "./context";

/** The playhead, on a whole frame if it is moving. */
export const playheadTime = (): number => (usePlayback.getState().playing ? onFrameGrid(clock.time) : clock.time);

/** Beside the selected block if a Stagger or an Emit runs that, so that the new one is for each child or copy too. */
function staggerPlace(doc: Doc): Place | undefined {
  const [box, other] = selectedBoxes();
  const spot = box && !other ? locate(doc, box.id) : undefined;
  const isInCopy = !!spot && emitsAround(spot).length > 0;
  if (!box || !spot || !(isInCopy || hostOf(spot) === OWN_NODE)) return undefined;
  // The playhead of a stream is far past its first copy.
  const offset = isInCopy && playheadTime() > box.end ? 0 : Math.max(0, playheadTime() - box.start) * box.speed;
  return { kind: "below", anchor: box.id, offset: tidyNumber(offset) };
}

/** Adds a block at the playhead on the selected node, or into the selected container if that is empty. */
export function addAtPlayhead(name: string, make: Maker): void {
  const node = currentNode();
  if (node === undefined) return notify("There is no node to animate. Add one with + above the rows", true);
  commitInSight(`Add ${name}`, (old) => {
    const doc = make.prepare?.(old) ?? old;
    const [block, time] = [make(doc, node), playheadTime()];
    const place =
      emptyContainerPlace() ??
      (isPause(block) ? placeForWait(doc, node, time, useSelection.getState().active) : staggerPlace(doc)) ??
      placeAtTime(doc, node, time, lengthOf(doc, node, [block]));
    return placeNew(doc, place, node, make);
  });
}

export const addBlock = (type: ActionType): void => addAtPlayhead(type, blockMaker(type));

const TYPES = [...ACTIONS.keys()];

export const ADD_COMMANDS: Command[] = TYPES.map((type) => ({
  id: `add-${type}`,
  label: `Add ${type}`,
  about: ACTIONS.get(type)!.summary,
  run: () => addBlock(type),
}));

export const WRAP_COMMANDS: Command[] = TYPES.filter((type) => isContainer({ type } as never)).map((type) => ({
  id: `wrap-${type}`,
  label: `Wrap in ${type}`,
  about: ACTIONS.get(type)!.summary,
  keys: type === "Sequence" ? ["Ctrl+G"] : undefined,
  enabled: hasBlocks,
  run: () => commitInSight(`Wrap in ${type}`, (doc) => wrapInNew(doc, carriedIds(), currentNode()!, blockMaker(type))),
}));
