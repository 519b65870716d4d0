import type { Action, ActionType, FullPose, SceneNode } from "@actionline/core";
import { type BlockId, fieldOf, infoOf, withId } from "../edits/blocks/blocks";
import { insert, placeAtTime } from "../edits/blocks/insert";
import { drivesPosition, pointKeysOf, roundedFinely } from "../edits/blocks/positions";
import { updateBlocks } from "../edits/blocks/replace";
import { type Doc, patched, Refusal, tidyNumber } from "../edits/doc";
import { replaceNode } from "../edits/nodes/nodes";
import { editNode } from "../edits/nodes/rest-pose";
import type { Box } from "../layout/boxes";
import { secondsText } from "../layout/labels";
import { trackLayouts } from "../layout/rows";
import { pointMover } from "./path-points";
import { poseAt } from "./probe";
import { turner } from "./turning";

/** An offset, an angle with a 0 after it, two factors, or a growth in pixels and the size that it is from. */
export type Amount = [number, number];

export type Change = "move" | "rotate" | "scale" | "width" | "height";

export const changesNothing = (change: Change, [first, second]: Amount): boolean =>
  (change === "width" || change === "height" ? [first] : [first, second]).every(
    (value) => value === (change === "scale" ? 1 : 0) || Number.isNaN(value),
  );

interface Reshaper {
  apply(doc: Doc, amount: Amount): Doc;
  /** What the animator should know about that change. */
  note?(amount: Amount): string | undefined;
}

interface Way {
  /** The block ends at a value of this kind that can be changed. */
  fits(action: Action): boolean;
  atRest(node: SceneNode, amount: Amount): object;
  /** The From block of this kind. */
  entrance?: ActionType;
  /** What the node needs before a block of this kind can start from it. */
  prepare?(node: SceneNode, amount: Amount): object;
  /** Changes the value that a block names: where it ends, or where a From begins. */
  reshape(doc: Doc, block: Box, now: FullPose): Reshaper;
  /** A block that takes the node from `start` to what it is `now`, changed by `amount`. */
  block(duration: number, amount: Amount, now: FullPose, start: FullPose): Action;
}

function plain(action: Action, key: string, otherwise: number): number {
  const value = fieldOf(action, key) ?? otherwise;
  if (typeof value !== "number") throw new Refusal(`This ${action.type} ends at a parameter or a random number`);
  return value;
}

const scaled = (value: number, factor: number): number => Number((value * factor).toFixed(3)) + 0;

const changing = ({ id, action }: Box, fields: (amount: Amount) => object): Reshaper => ({
  apply: (doc, amount) => updateBlocks(doc, [id], () => patched(action, fields(amount))),
});

const sizing = (property: "width" | "height"): Way => ({
  fits: (action) => action.type === "Tween" && action.property === property,
  atRest: (node, [growth, size]) => ({ [property]: Math.max(1, roundedFinely((node[property] ?? size) + growth)) }),
  // A Tween would start from 0 on a node that takes its size from its image.
  prepare: (node, [, size]) => ({ [property]: node[property] ?? size }),
  reshape: (_, block) =>
    changing(block, ([growth, size]) => ({ to: roundedFinely(plain(block.action, "to", size) + growth) })),
  block: (duration, [growth, size]) => ({ type: "Tween", duration, property, to: roundedFinely(size + growth) }),
});

const WAYS: Record<Change, Way> = {
  move: {
    fits: (action) => drivesPosition(action) && action.type !== "MoveFrom",
    atRest: ({ x = 0, y = 0 }, [dx, dy]) => ({ x: roundedFinely(x + dx), y: roundedFinely(y + dy) }),
    entrance: "MoveFrom",
    reshape(doc, block) {
      const move = pointMover(doc, block, pointKeysOf(block.action).at(-1)!);
      return { apply: (old, [dx, dy]) => move(old, dx, dy) };
    },
    block: (duration, [x, y]) => ({ type: "MoveBy", duration, x, y }),
  },
  rotate: {
    fits: ({ type }) => type === "RotateBy" || type === "RotateTo",
    atRest: ({ rotation = 0 }, [angle]) => ({ rotation: roundedFinely(rotation + angle) }),
    entrance: "RotateFrom",
    reshape(doc, block) {
      const { id, action } = block;
      if (action.type !== "RotateTo" || typeof action.angle !== "number")
        return changing(block, ([angle]) => ({ angle: roundedFinely(plain(action, "angle", 0) + angle) }));
      const turn = turner(doc, block, action.angle);
      return {
        apply: (old, [angle]) => updateBlocks(old, [id], () => turn(angle).action),
        note: ([angle]) => turn(angle).note,
      };
    },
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
    reshape(_, block, now) {
      const { action } = block;
      const [oldX, oldY] = action.type === "ScaleBy" ? [1, 1] : [now.scaleX, now.scaleY];
      return changing(block, ([x, y]) => ({
        ...(x !== 1 && { x: scaled(plain(action, "x", oldX), x) }),
        ...(y !== 1 && { y: scaled(plain(action, "y", oldY), y) }),
      }));
    },
    block: (duration, [x, y], now) => ({
      type: "ScaleTo",
      duration,
      x: scaled(now.scaleX, x),
      y: scaled(now.scaleY, y),
    }),
  },
  width: sizing("width"),
  height: sizing("height"),
};

export interface Poser extends Reshaper {
  /** What is being changed, for the animator. */
  text: string;
  /** The time at which the change shows in full. */
  time: number;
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
    apply: (old, amount) => editNode(old, id, (node) => patched(node, way.atRest(node, amount))),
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
    return { text: `${edge} of ${block.action.type}`, time: shown, ...way.reshape(doc, block, poseAt(doc, id, shown)) };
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
    apply(old, amount) {
      const ready =
        way.prepare && !leaves.length
          ? replaceNode(old, id, (node) => [patched(node, way.prepare!(node, amount))])
          : old;
      return insert(ready, placeAtTime(ready, id, start, duration), [withId(make(amount))]);
    },
  };
}
