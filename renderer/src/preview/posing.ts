import type { Action, ActionType, FullPose, SceneNode } from "@actionline/core";
import { type BlockId, fieldOf, infoOf, withId } from "../edits/blocks/blocks";
import { insert, placeAtTime } from "../edits/blocks/insert";
import { drivesPosition, pointKeysOf, roundedFinely } from "../edits/blocks/positions";
import { updateBlocks } from "../edits/blocks/replace";
import { movePoint } from "../edits/clips/params";
import { type Doc, patched, Refusal, tidyNumber } from "../edits/doc";
import { replaceNode } from "../edits/nodes/nodes";
import type { Box } from "../layout/boxes";
import { secondsText } from "../layout/labels";
import { trackLayouts } from "../layout/rows";
import { poseAt } from "./probe";

/** An offset, an angle with a 0 after it, or two factors. */
export type Amount = [number, number];

export type Change = "move" | "rotate" | "scale";

interface Way {
  /** The block ends at a value of this kind that can be changed. */
  fits(action: Action): boolean;
  atRest(node: SceneNode, amount: Amount): object;
  /** The From block of this kind. */
  entrance: ActionType;
  /** Changes the value that a block names: where it ends, or where a From begins. */
  reshape(doc: Doc, block: Box, amount: Amount, now: FullPose): Doc;
  /** A block that takes the node from `start` to what it is `now`, changed by `amount`. */
  block(duration: number, amount: Amount, now: FullPose, start: FullPose): Action;
}

function plain(action: Action, key: string, otherwise: number): number {
  const value = fieldOf(action, key) ?? otherwise;
  if (typeof value !== "number") throw new Refusal(`This ${action.type} ends at a parameter or a random number`);
  return value;
}

const scaled = (value: number, factor: number): number => Number((value * factor).toFixed(3)) + 0;

const WAYS: Record<Change, Way> = {
  move: {
    fits: (action) => drivesPosition(action) && action.type !== "MoveFrom",
    atRest: ({ x = 0, y = 0 }, [dx, dy]) => ({ x: roundedFinely(x + dx), y: roundedFinely(y + dy) }),
    entrance: "MoveFrom",
    reshape: (doc, { id, action }, [dx, dy]) => movePoint(doc, id, pointKeysOf(action).at(-1)!, dx, dy),
    block: (duration, [x, y]) => ({ type: "MoveBy", duration, x, y }),
  },
  rotate: {
    fits: ({ type }) => type === "RotateBy" || type === "RotateTo",
    atRest: ({ rotation = 0 }, [angle]) => ({ rotation: roundedFinely(rotation + angle) }),
    entrance: "RotateFrom",
    reshape: (doc, { id, action }, [angle]) =>
      updateBlocks(doc, [id], () => patched(action, { angle: roundedFinely(plain(action, "angle", 0) + angle) })),
    block: (duration, [angle], now, start) => ({
      type: "RotateBy",
      duration,
      angle: roundedFinely(now.rotation + angle - start.rotation),
    }),
  },
  scale: {
    fits: ({ type }) => type === "ScaleBy" || type === "ScaleTo",
    atRest: ({ scaleX = 1, scaleY = 1 }, [x, y]) => ({ scaleX: scaled(scaleX, x), scaleY: scaled(scaleY, y) }),
    entrance: "ScaleFrom",
    reshape(doc, { id, action }, [x, y], now) {
      const [oldX, oldY] = action.type === "ScaleBy" ? [1, 1] : [now.scaleX, now.scaleY];
      const changed = patched(action, {
        ...(x !== 1 && { x: scaled(plain(action, "x", oldX), x) }),
        ...(y !== 1 && { y: scaled(plain(action, "y", oldY), y) }),
      });
      return updateBlocks(doc, [id], () => changed);
    },
    block: (duration, [x, y], now) => ({
      type: "ScaleTo",
      duration,
      x: scaled(now.scaleX, x),
      y: scaled(now.scaleY, y),
    }),
  },
};

export interface Poser {
  /** What is being changed, for the animator. */
  text: string;
  /** The time at which the change shows in full. */
  time: number;
  apply(doc: Doc, amount: Amount): Doc;
}

/** When a leaf has played for the last time. */
function lastEnd(box: Box): number {
  let { end } = box;
  for (let outer = box.parent; outer; outer = outer.parent) if (outer.timing.laps > 1) end = outer.end;
  return end;
}

/**
 * Decides what posing a node by hand edits. With no `time`, or at 0, it is the rest pose. Otherwise it is the
 * end of the `selected` block, or of the one that ends at `time`; failing that, a new block that ends then.
 * Until a From has ended it is that block's start, and at its end the rest pose.
 */
export function poser(
  doc: Doc,
  id: string,
  change: Change,
  time: number | undefined,
  selected?: ReadonlySet<BlockId>,
): Poser {
  const way = WAYS[change];
  const atRest: Poser = {
    text: "Rest pose",
    time: time ?? 0,
    apply: (old, amount) => replaceNode(old, id, (node) => [patched(node, way.atRest(node, amount))]),
  };
  if (time === undefined) return atRest;
  const isEntrance = ({ action }: Box): boolean => action.type === way.entrance;
  const leaves = trackLayouts(doc).flatMap(({ boxes }) =>
    boxes.filter(
      (box) => box.timing.node === id && !box.off && !box.never && (way.fits(box.action) || isEntrance(box)),
    ),
  );
  const [opener] = leaves.toSorted((a, b) => a.start - b.start);
  if (opener && isEntrance(opener) && Math.abs(opener.end - time) < 1e-6) return atRest;
  const block =
    leaves.find((box) => selected?.has(box.id)) ??
    leaves.findLast((box) => !isEntrance(box) && Math.abs(box.end - time) < 1e-6) ??
    (opener && isEntrance(opener) && time < opener.end ? opener : undefined);
  if (block) {
    const [edge, shown] = isEntrance(block) ? ["Start", block.start] : ["End", block.end];
    const now = poseAt(doc, id, shown);
    return {
      text: `${edge} of ${block.action.type}`,
      time: shown,
      apply: (old, amount) => way.reshape(old, block, amount, now),
    };
  }
  if (time < 1e-6) return atRest;

  const start = leaves.map(lastEnd).reduce((latest, end) => (end < time - 1e-6 ? Math.max(latest, end) : latest), 0);
  const duration = tidyNumber(time - start);
  const carriesOn = leaves.some(({ end, action }) => end > time && infoOf(action).mode === "by");
  const make = (amount: Amount): Action => way.block(duration, amount, now, before);
  const [now, before] = [poseAt(doc, id, time), poseAt(doc, id, start)];
  return {
    text: `New ${make([0, 0]).type} from ${secondsText(start)}${carriesOn ? ", which shifts later poses too" : ""}`,
    time,
    apply: (old, amount) => insert(old, placeAtTime(old, id, start, duration), [withId(make(amount))]),
  };
}
