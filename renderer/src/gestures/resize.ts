import type { Action } from "@actionline/core";
import { idOf, isContainer } from "../edits/blocks/blocks";
import { carriedBy } from "../edits/blocks/covered";
import { type Later, updateBlocks } from "../edits/blocks/replace";
import { typicalValue } from "../edits/blocks/timing";
import { offsetValue } from "../edits/blocks/values";
import { withParamShifted } from "../edits/clips/params";
import { type Doc, patched } from "../edits/doc";
import { type Box, birthsOf, ownTime } from "../layout/boxes";
import { numberText } from "../layout/labels";
import { landOnFrames } from "../layout/landing";
import { withMarkersAlong } from "../layout/markers";
import { edgeOf, resizeBlock, stretchBlocks } from "../layout/retime";
import { boxOf, outerBoxes } from "../layout/rows";
import { currentDoc, useDocument } from "../state/document";
import { useSelection } from "../state/selection";
import { useSettings } from "../state/settings";
import { drafting } from "./drafting";
import type { Gesture, Pointer } from "./drag";
import { edgeScroller, frameLength, isWithin, lanePoint, shownTime, snapper } from "./lanes";

const laterFor = ({ shift }: Pointer): Later => (shift ? "stay" : "ripple");

function rootOf(box: Box): Box {
  return box.parent ? rootOf(box.parent) : box;
}

/** Where a block ends, or the first lap of the endless loop in it. */
function finiteEnd(box: Box): number {
  const end = edgeOf(box, "right");
  return end < Infinity ? end : box.children.reduce((last, child) => Math.max(last, finiteEnd(child)), box.start);
}

/** Drags an edge of `box`, taken at the time `heldAt`. If it is one of several selected, they all stretch. */
export function resize(box: Box, edge: "left" | "right", heldAt: number): Gesture {
  const { blocks } = useSelection.getState();
  const boxes = outerBoxes(currentDoc(), carriedBy(currentDoc(), blocks).map(idOf));
  const carried = new Set(boxes.map(({ id }) => id));
  const isGroup = isWithin(carried, box) && (boxes.length > 1 || (!carried.has(box.id) && !blocks.has(boxes[0]!.id)));
  const moving = isGroup ? carried : new Set([box.id]);
  const from = edgeOf(box, edge);
  // What ripples along with a right edge is not there to be snapped to.
  const ripples = (other: Box): boolean =>
    edge === "right" && other.end > from - 1e-9 && rootOf(other).id === rootOf(box).id;
  const snap = snapper({ ignore: (other) => isWithin(moving, other) || ripples(other) });
  const pivot =
    edge === "right"
      ? boxes.reduce((first, each) => Math.min(first, each.start), Infinity)
      : boxes.reduce((last, each) => Math.max(last, finiteEnd(each)), 0);

  return drafting(
    isGroup ? "Stretch" : "Resize",
    (pointer) => {
      const { time, guide } = snap(from + lanePoint(pointer).time - heldAt, pointer);
      const later = laterFor(pointer);
      const landing = pointer.free || !useSettings.getState().snap ? undefined : { edge: time };
      const withMarkers = (before: Doc, after: Doc): Doc => withMarkersAlong(before, after, [...moving], !!landing);
      if (isGroup) {
        const factor = Math.max((time - pivot) / (from - pivot), frameLength() / Math.abs(from - pivot));
        return {
          guide,
          edit: (doc) => withMarkers(doc, stretchBlocks(doc, boxes, pivot, factor, later, landing)),
          text: () => `${Math.round(factor * 100)}%`,
        };
      }
      const text = (): string => {
        const now = boxOf(useDocument.getState().doc, box.id) ?? box;
        const tip = edge === "right" && !pointer.shift && !box.flipped ? " · Shift keeps later blocks in place" : "";
        return shownTime(edgeOf(now, "right") - now.start) + tip;
      };
      const edit = (doc: Doc): Doc => {
        const resized = resizeBlock(doc, box, edge, time, frameLength(), later);
        // A leaf is often fitted to a marker, which then has to stay.
        if (!isContainer(box.action) || Math.abs(time - from) < 1e-9) return resized;
        const kept = edge === "right" ? time : box.end;
        return withMarkers(
          doc,
          landing ? landOnFrames(resized, box.id, edge === "right" ? later : "stay", kept) : resized,
        );
      };
      return { guide, text, edit };
    },
    edgeScroller("across"),
  );
}

/** Drags the end of a Repeat, lap by lap. */
export function changeCount(box: Box): Gesture {
  const lap = box.timing.period * box.speed;
  return drafting(
    "Change count",
    (pointer) => {
      const times = Math.max(1, Math.round(ownTime(box, lanePoint(pointer).time) / lap));
      return {
        edit: (doc) => updateBlocks(doc, [box.id], (action) => ({ ...action, times })),
        text: () => `× ${times}`,
      };
    },
    edgeScroller("across"),
  );
}

/** Drags the birth of an Emit's copy `place`. On a band, that is the one nearest to the time `heldAt`, or in a burst the last. */
function changeBirths(box: Box, place: number, heldAt: number): Gesture {
  const action = box.action as Action<"Emit">;
  const { count } = birthsOf(box);
  const old = typicalValue(currentDoc(), action.each ?? 0);
  const held = ownTime(box, heldAt);
  const turn = place || Math.max(1, Math.min(count - 1, old ? Math.round(held / old) : Infinity));
  return drafting(
    "Change the spacing",
    (pointer) => {
      const wanted = old + (ownTime(box, lanePoint(pointer).time) - held) / turn;
      const each = Math.max(count < Infinity ? 0 : 0.001, Number(wanted.toFixed(wanted < 0.01 ? 4 : 3)));
      return {
        edit: (doc) =>
          withParamShifted(doc, action.each, each - old) ??
          updateBlocks(doc, [box.id], () =>
            patched(action, { each: offsetValue(action.each ?? 0, each - old) || undefined }),
          ),
        text: () => (each ? `${numberText(each * 1000, 1)} ms apart` : "All at once"),
      };
    },
    edgeScroller("across"),
  );
}

/** Drags the run of a Stagger that is at `place` in time order, taken at the time `heldAt`. */
export function changeSpacing(box: Box, place: number, heldAt: number): Gesture {
  if (box.action.type === "Emit") return changeBirths(box, place, heldAt);
  const action = box.action as Action<"Stagger">;
  // From the middle, runs start in pairs.
  const turn = action.from === "center" ? Math.max(1, Math.floor((place + (box.timing.parts.length % 2)) / 2)) : place;
  const old = typicalValue(currentDoc(), action.each);
  return drafting(
    "Change the spacing",
    (pointer) => {
      const wanted = old + (ownTime(box, lanePoint(pointer).time) - ownTime(box, heldAt)) / turn;
      const steps = pointer.free || !useSettings.getState().snap ? 1000 : 200;
      const each = Math.max(0, Math.round(wanted * steps) / steps);
      return {
        edit: (doc) =>
          withParamShifted(doc, action.each, each - old) ??
          updateBlocks(doc, [box.id], () => ({ ...action, each: offsetValue(action.each, each - old) })),
        text: () => `${Math.round(each * 1000)} ms apart`,
      };
    },
    edgeScroller("across"),
  );
}
