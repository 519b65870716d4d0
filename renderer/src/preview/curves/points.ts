import type { Ease } from "@actionline/core";
import { propertyOf } from "@actionline/core/scene";
import { type BlockId, fieldOf, hasItems, infoOf } from "../../edits/blocks/blocks";
import { lockOn } from "../../edits/blocks/lock";
import { isBuiltin, isEdge, isParam, isRange } from "../../edits/blocks/values";
import { keepsToItself } from "../../edits/clips/reach";
import type { Doc } from "../../edits/doc";
import { fieldFor } from "../../edits/poses/block-end";
import { channelOfProperty } from "../../edits/poses/channels";
import type { Box } from "../../layout/boxes";
import { trackLayouts } from "../../layout/rows";
import { distinctTimes, hasEdgeAt, isAt, isHold, MOMENT, poseBlocks, sharedEdges } from "../poses/marks";
import type { Curve } from "./curves";

// What can be taken hold of on a curve, and why not where it cannot.

/** A time at which a block of the curve begins or ends. */
export interface CurvePoint {
  time: number;
  /** Posing can change it. */
  isPose?: boolean;
  /** Why its value cannot be dragged. */
  fixedValue: string | undefined;
  /** Why its time cannot be. */
  fixedTime: string | undefined;
  /** The number that gives its value, for a property that cannot be posed. */
  field?: { block: BlockId; key: string } | undefined;
}

/** A block that goes straight from one value to another, so that its part of the curve is its ease. */
export interface Span {
  box: Box;
  /** Undefined if a setting of it is a parameter or a random range. */
  ease: Ease<number> | undefined;
  /** Just inside the block, since an instant at its edge may make the value jump. `from` is the later if it plays backwards. */
  from: number;
  to: number;
  /** Why its ease cannot be dragged. */
  fixed: string | undefined;
}

export interface Grips {
  /** The times of all its points, rising. `points` and `spans` are only those that were asked for. */
  pointTimes: number[];
  /** There are too many in that time to tell apart, so `points` and `spans` are empty. */
  isCrowded: boolean;
  points: CurvePoint[];
  spans: Span[];
}

/** Far enough from an edge for the runtime to tell the two times apart. */
export const JUST = MOMENT / 10;

const MOST_POINTS = 200;
const SHARED = "A Stagger or a Clip block plays this. Change the block inside it";

function leavesIn(box: Box): Box[] {
  if (box.off || box.never || hasItems(box.action)) return [];
  return box.shape === "container" ? box.children.flatMap(leavesIn) : [box];
}

/** Why a field is not a plain number. */
function bindingOf(what: string, value: unknown): string | undefined {
  if (isParam(value)) return `${what} is the parameter “${value.param}”`;
  if (isRange(value)) return `${what} is a random range`;
  if (isEdge(value)) return `${what} follows an edge of the screen`;
  if (isBuiltin(value)) return `${what} follows a Stagger’s ${value.builtin}`;
  if (typeof value !== "object" || !value) return undefined;
  return Object.values(value)
    .map((inner) => bindingOf(what, inner))
    .find(Boolean);
}

const hasNoPoints = ({ action }: Box): boolean => /^(shake|launch)$/.test(infoOf(action).curve ?? "");
const isFollow = ({ action }: Box): boolean => infoOf(action).curve === "follow";

/** The number of one of these blocks that the property has at `time`. */
function fieldAt(touching: Box[], property: string, time: number): [Box, string] | undefined {
  for (const box of touching.toReversed()) {
    const { action, flipped, start, end } = box;
    const [first, last] = flipped ? [end, start] : [start, end];
    // The numbers of a From block say where it starts.
    if (isAt(infoOf(action).mode === "from" ? first : last, time)) return [box, fieldFor(action, property)];
    if (action.type === "Tween" && action.from !== undefined) return [box, "from"];
  }
  return undefined;
}

/** What is at least partly between the times `first` and `last`. */
export function gripsOf(doc: Doc, { node, property }: Curve, first = 0, last = Infinity): Grips {
  const blocks = trackLayouts(doc)
    .filter(({ root }) => root.timing.node === node || !keepsToItself(root.action))
    .flatMap(({ root }) => leavesIn(root))
    .filter((box) => box.timing.node === node && box.timing.drives.includes(property) && !hasNoPoints(box));
  const posed = blocks.filter((box) => !isFollow(box));
  const channel = channelOfProperty(property);
  // Posing writes a wait for a block that goes nowhere, and its point must not vanish.
  const holds = (channel ? poseBlocks(doc, node, channel) : []).filter(isHold).map(({ box }) => box.end);
  const lock = lockOn(doc, node);
  const locked = lock === undefined ? undefined : `“${lock}” is locked`;

  /** Moves add up, but a Follow overrides them. On any other property the block that started last wins. */
  const overriding = (box: Box, time: number): string | undefined => {
    const isLater = (other: Box): boolean =>
      isAt(other.start, box.start) ? blocks.indexOf(other) > blocks.indexOf(box) : other.start > box.start;
    const winner = blocks.find(
      (other) =>
        other.start < time - MOMENT &&
        other.end > time + MOMENT &&
        (propertyOf(property).additive ? isFollow(other) : other !== box && isLater(other)),
    );
    return winner && `The ${box.action.type} is overridden here by a ${winner.action.type}`;
  };

  const pointAt = (time: number): CurvePoint => {
    const touching = posed.filter((box) => hasEdgeAt(box, time));
    if (!touching.length) {
      const isPose = holds.some((end) => isAt(end, time));
      return { time, isPose, fixedValue: isPose ? locked : SHARED, fixedTime: isPose ? locked : SHARED };
    }
    const [giving, key] = fieldAt(touching, property, time) ?? [];
    const fixedValue = locked ?? overriding(giving ?? touching[0]!, time);
    if (channel) {
      const timed = touching.map(({ action }) =>
        bindingOf(`This ${action.type}’s duration`, fieldOf(action, "duration")),
      );
      return { time, isPose: true, fixedValue, fixedTime: locked ?? timed.find(Boolean) };
    }
    const unset = giving
      ? bindingOf(`This ${giving.action.type}’s value`, fieldOf(giving.action, key!))
      : `The ${touching[0]!.action.type} goes on from the value before it`;
    return {
      time,
      fixedValue: fixedValue ?? unset,
      fixedTime: `Drag the edge of the ${touching[0]!.action.type} to change when “${property}” gets here`,
      field: giving && { block: giving.id, key: key! },
    };
  };
  const edges = posed.flatMap(({ start, end }) => [start, end]);
  const pointTimes = distinctTimes([...edges, ...holds, ...(channel ? sharedEdges(doc, node, channel, 0) : [])]);
  const wanted = pointTimes.filter((time) => time > first - MOMENT && time < last + MOMENT);
  if (wanted.length > MOST_POINTS) return { pointTimes, isCrowded: true, points: [], spans: [] };

  const spans = posed
    .filter(({ action, start, end }) => end - start > MOMENT && end > first && start < last && !infoOf(action).curve)
    .map((box): Span => {
      const [from, to] = [box.start + JUST, box.end - JUST];
      const bound = bindingOf(`A setting of this ${box.action.type}’s ease`, box.action.ease);
      return {
        box,
        ease: bound ? undefined : ((box.action.ease as Ease<number> | undefined) ?? "Linear"),
        from: box.flipped ? to : from,
        to: box.flipped ? from : to,
        fixed: locked ?? bound ?? overriding(box, box.start + 2 * MOMENT) ?? overriding(box, box.end - 2 * MOMENT),
      };
    });
  return { pointTimes, isCrowded: false, points: wanted.map(pointAt), spans };
}

export const nearestTime = (times: number[], time: number): number | undefined =>
  times.reduce<number | undefined>(
    (best, each) => (best === undefined || Math.abs(each - time) < Math.abs(best - time) ? each : best),
    undefined,
  );
