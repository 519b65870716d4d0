import type { Ease } from "@actionline/core";
import { withHandle } from "../edits/blocks/ease-shape";
import { type Doc, Refusal, tidyNumber } from "../edits/doc";
import { asRefusal } from "../edits/validate";
import { ownTime } from "../layout/boxes";
import { easeName, valueText } from "../layout/labels";
import { unitOf } from "../preview/curves/axes";
import { easeText, possible, withPointTime, withPointValue, withSpanHandle } from "../preview/curves/changes";
import { type Handle, type Plot, valueAt } from "../preview/curves/plot";
import { type CurvePoint, gripsOf, nearestTime } from "../preview/curves/points";
import { hasEdgeAt } from "../preview/poses/marks";
import { useDocument } from "../state/document";
import { chooseCurve, setValueGraphHeight } from "../state/value-graph";
import { useViewport } from "../state/view";
import { drafting, type Step } from "./drafting";
import type { Gesture, Pointer } from "./drag";
import { frameLength, shownTime, snapper } from "./lanes";

/** A step whose hint says why, if its edit is refused. */
function explained(edit: (doc: Doc) => Doc, text: () => string, guide?: number): Step {
  let refusal: string | undefined;
  return {
    edit(doc) {
      try {
        return edit(doc);
      } catch (thrown) {
        const error = asRefusal(thrown);
        if (!(error instanceof Refusal)) throw error;
        // The last draft would stay on show if this threw, and the hint has said why already.
        refusal = error.message;
        return doc;
      }
    },
    text: () => refusal ?? text(),
    guide,
  };
}

/** To the last digit that a pixel can choose. */
function draggedValue(wanted: number, perPixel: number, isFine: boolean): number {
  const step = 10 ** (Math.round(Math.log10(perPixel)) - +isFine);
  return tidyNumber(Math.round(wanted / step) * step);
}

/** Up or down changes the value, and sideways the time, whichever the pointer has gone further. */
export function dragPoint(plot: Plot, point: CurvePoint, perPixel: number, press: Pointer): Gesture {
  const { curve } = plot;
  const { time } = point;
  const index = plot.pointTimes.indexOf(time);
  const earliest = (plot.pointTimes[index - 1] ?? -Infinity) + frameLength();
  const latest = (plot.pointTimes[index + 1] ?? Infinity) - frameLength();
  const snap = snapper({ ignore: (box) => hasEdgeAt(box, time) });
  const gesture = drafting("Move a point", (pointer) => {
    const [across, up] = [pointer.clientX - press.clientX, press.clientY - pointer.clientY];
    if (Math.abs(across) > Math.abs(up)) {
      const to = snap(time + across / useViewport.getState().zoom, pointer);
      const text = (): string => {
        // It may have stopped short, at its neighbour.
        const { pointTimes } = gripsOf(useDocument.getState().doc, curve, 0, 0);
        const reached = nearestTime(pointTimes, Math.max(earliest, Math.min(to.time, latest))) ?? time;
        chooseCurve(curve.key, { time: reached });
        return `${curve.property} at ${shownTime(reached)}`;
      };
      return explained(
        (doc) => withPointTime(doc, curve, point, to.time),
        text,
        point.fixedTime ? undefined : to.guide,
      );
    }
    chooseCurve(curve.key, { time });
    const value = possible(curve.property, draggedValue(valueAt(plot, time) + up * perPixel, perPixel, pointer.free));
    const later = !point.isPose ? "" : pointer.alt ? " · later points go along" : " · Alt shifts later points too";
    return explained(
      (doc) => withPointValue(doc, curve, point, value, pointer.alt),
      () => `${curve.property} ${valueText(value, 4)}${unitOf(curve.property)}${later}`,
    );
  });
  return { ...gesture, cancel: () => chooseCurve(curve.key, { time }) };
}

function easeChange(old: Ease<number> | undefined, ease: Ease<number>): string {
  return `${easeText(ease)}${easeName(old) === easeName(ease) ? "" : `, in place of ${easeName(old)}`}`;
}

export function dragHandle({ span, kind, time, y: from, ends }: Handle, perPixel: number, press: Pointer): Gesture {
  const { box, ease } = span;
  return drafting("Shape the ease", (pointer) => {
    const at = time + (pointer.clientX - press.clientX) / useViewport.getState().zoom;
    const x = ownTime(box, at) / box.speed / box.timing.length;
    const free = from + ((press.clientY - pointer.clientY) * perPixel) / (ends[1] - ends[0]);
    // Shift makes the handle level with its end, so that the motion rests there.
    const handle = { kind, x, y: pointer.shift && kind !== "overshoot" ? +(kind === "end") : free };
    return explained(
      (doc) => withSpanHandle(doc, span, handle),
      () => easeChange(ease, withHandle(ease, handle)),
    );
  });
}

/** `limited` keeps a height within the room that there is. */
export function resizeGraph(height: number, limited: (height: number) => number, press: Pointer): Gesture {
  return {
    move: ({ clientY }) => setValueGraphHeight(limited(height + press.clientY - clientY)),
    cancel: () => setValueGraphHeight(height),
  };
}
