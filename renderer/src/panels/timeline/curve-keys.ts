import { propertyOf } from "@actionline/core/scene";
import type { KeyboardEvent } from "react";
import { jumpTo } from "../../commands/time";
import { easeHandles } from "../../edits/blocks/ease-shape";
import { tidyNumber } from "../../edits/doc";
import { frameLength, onFrameGrid } from "../../gestures/lanes";
import { possible, withoutPoint, withPointTime, withPointValue, withSpanHandle } from "../../preview/curves/changes";
import type { Curve } from "../../preview/curves/curves";
import type { Handle, Plot } from "../../preview/curves/plot";
import { type CurvePoint, gripsOf, JUST, nearestTime } from "../../preview/curves/points";
import { poseAt } from "../../preview/probe";
import { clock } from "../../state/clock";
import { commit, currentDoc } from "../../state/document";
import { revealTime } from "../../state/navigation";
import { notify } from "../../state/notices";
import { chooseCurve, dropGrip, type Grip } from "../../state/value-graph";

// The keys read the document and not the plot, which may be an edit behind while a key repeats.

/** A share of a block's time, or of its way. */
const HANDLE_STEP = 0.02;

export const gripOf = ({ span: { box }, kind }: Handle): Grip => ({ time: box.start, handle: { block: box.id, kind } });

export const isSameHandle = (grip: Grip | undefined, { span, kind }: Handle): boolean =>
  grip?.handle?.block === span.box.id && grip.handle.kind === kind;

const pointTimes = (curve: Curve): number[] => gripsOf(currentDoc(), curve, 0, 0).pointTimes;

function pointNear(curve: Curve, near: number): CurvePoint | undefined {
  const time = nearestTime(pointTimes(curve), near);
  return time === undefined ? undefined : gripsOf(currentDoc(), curve, time, time).points[0];
}

function gripNear(curve: Curve, near: number): void {
  const time = nearestTime(pointTimes(curve), near);
  if (time === undefined) return dropGrip();
  chooseCurve(curve.key, { time });
  revealTime(time);
}

export const gripPlayhead = ({ curve }: Plot): void => gripNear(curve, clock.time);

/** Each point is followed by the handles of the block that starts there. */
function walk(curve: Curve, grip: Grip, handles: Handle[], sense: number): void {
  const times = pointTimes(curve);
  const order = [
    ...times.map((time) => ({ place: time, grip: { time } as Grip, isHere: false })),
    ...handles.map((handle) => ({
      place: handle.span.box.start + 10 * JUST,
      grip: gripOf(handle),
      isHere: isSameHandle(grip, handle),
    })),
  ].sort((a, b) => a.place - b.place);
  const time = nearestTime(times, grip.time);
  const here = order.find(({ isHere }) => isHere) ?? order.find(({ place }) => place === time);
  const next = here && order[order.indexOf(here) + sense]?.grip;
  if (!next) return;
  chooseCurve(curve.key, next);
  if (!next.handle) jumpTo(next.time);
}

function nudgePoint(curve: Curve, point: CurvePoint, across: number, up: number, shiftLater: boolean): void {
  const { node, property } = curve;
  if (across) {
    const to = Math.max(0, onFrameGrid(point.time + across * frameLength()));
    if (commit("Move a point", (doc) => withPointTime(doc, curve, point, to))) gripNear(curve, to);
    return;
  }
  commit("Move a point", (doc) => {
    const now = Number(poseAt(doc, node, point.time)[property] ?? 0);
    // A Tween of a game's own may fill a bar from 0 to 1, or count a score.
    const { multiplies, max } = propertyOf(property);
    const isSmall = multiplies || max === 1 || (!!point.field && Math.abs(now) <= 1);
    const value = possible(property, tidyNumber(now + up * (isSmall ? 0.01 : 1)));
    return withPointValue(doc, curve, point, value, shiftLater);
  });
}

function nudgeHandle(curve: Curve, { span: { box }, kind, ends, fixed }: Handle, across: number, up: number): void {
  if (fixed) return notify(fixed, true);
  const span = gripsOf(currentDoc(), curve, box.start, box.end).spans.find((each) => each.box.id === box.id);
  const handle = span && easeHandles(span.ease).find((each) => each.kind === kind);
  if (!handle || (across && kind === "overshoot")) return;
  const x = handle.x + across * HANDLE_STEP * (box.flipped ? -1 : 1);
  const y = handle.y + up * HANDLE_STEP * Math.sign(ends[1] - ends[0]);
  commit("Shape the ease", (doc) => withSpanHandle(doc, span, { kind, x, y }));
}

export function onCurveKey(event: KeyboardEvent, curve: Curve, grip: Grip, handles: Handle[]): void {
  const { key, altKey, shiftKey, ctrlKey, metaKey } = event;
  const across = +(key === "ArrowRight") - +(key === "ArrowLeft");
  const up = +(key === "ArrowUp") - +(key === "ArrowDown");
  const deletes = key === "Delete" || key === "Backspace";
  if (ctrlKey || metaKey || !(across || up || deletes || key === "Escape")) return;
  // Delete on a handle does nothing, rather than delete the selected node.
  event.preventDefault();
  if (key === "Escape") return dropGrip();
  if (across && !altKey) return walk(curve, grip, handles, across);
  const steps = shiftKey ? 10 : 1;
  if (grip.handle) {
    const handle = handles.find((each) => isSameHandle(grip, each));
    if (handle && !deletes) nudgeHandle(curve, handle, across * steps, up * steps);
    return;
  }
  const point = pointNear(curve, grip.time);
  if (!point) return;
  if (deletes) commit("Delete a point", (doc) => withoutPoint(doc, curve, point));
  else nudgePoint(curve, point, across * steps, up * steps, altKey);
}
