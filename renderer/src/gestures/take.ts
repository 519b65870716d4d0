import type { TimedInput } from "@actionline/core";
import type { StagePoint } from "@actionline/core/scene";
import { LONGEST_TAKE, replaceMark } from "../edits/takes";
import { timeAt } from "../layout/scale";
import { nodeAt } from "../scene/bounds";
import { stagePoint } from "../state/camera";
import { showFeedback } from "../state/feedback";
import { isStageListening, movePointer, pressPointer, releasePointer, removePointer } from "../state/live-pointer";
import { notify } from "../state/notices";
import { withRangeEnd } from "../state/playback";
import { currentScene } from "../state/scene";
import { selectNode } from "../state/selection";
import { useSettings } from "../state/settings";
import { isLive, setTakeRange, takeClock, useTakeRun } from "../state/take-clock";
import { pauseTake, seekTake } from "../state/take-playback";
import { panTakeBy, takeSurface, useTakeView } from "../state/take-view";
import { commitTake, currentTake, draftTake, selectMark } from "../state/takes";
import type { Gesture, Pointer } from "./drag";
import { onFrameGrid, shownTime } from "./lanes";

const SNAP_DISTANCE = 7;
const FASTEST_SCROLL = 18;

/** Measures the ruler once, since asking forces a layout. The view scrolls while the pointer is past either end. */
function alongRuler(): { timeOf(pointer: Pointer): number; scroll(pointer: Pointer): boolean } {
  const { left, right } = takeSurface.ruler!.getBoundingClientRect();
  return {
    timeOf: ({ clientX }) => timeAt(useTakeView.getState(), clientX - left),
    scroll({ clientX }) {
      const depth =
        Math.max(0, clientX - right + 8) - (useTakeView.getState().origin ? Math.max(0, left - clientX) : 0);
      if (depth) panTakeBy(Math.max(-FASTEST_SCROLL, Math.min(depth, FASTEST_SCROLL)));
      return depth !== 0;
    },
  };
}

const freely = (time: number): number => Number(time.toFixed(3));

/** Scrubbing goes frame by frame. Ctrl frees it. */
export function scrubTake(): Gesture {
  const { timeOf, scroll } = alongRuler();
  return { scroll, move: (pointer) => seekTake((pointer.free ? freely : onFrameGrid)(timeOf(pointer))) };
}

export function moveTakeRangeEnd(end: "from" | "to"): Gesture {
  const { timeOf, scroll } = alongRuler();
  const range = useTakeRun.getState();
  return {
    scroll,
    move(pointer) {
      const { from, to } = withRangeEnd(range, end, Math.max(0, onFrameGrid(timeOf(pointer))));
      setTakeRange(from, to);
    },
    cancel: () => setTakeRange(range.from, range.to),
  };
}

/** The playhead stays, so that the stage shows what the move does to that moment. */
export function moveMark(mark: TimedInput, press: Pointer): Gesture {
  if (isLive()) pauseTake();
  const { timeOf, scroll } = alongRuler();
  const take = currentTake();
  const heldAfter = timeOf(press) - mark.time;
  const playhead = freely(takeClock.time);
  let moved = mark;
  return {
    scroll,
    move(pointer) {
      const wanted = timeOf(pointer) - heldAfter;
      const isNear = Math.abs(wanted - playhead) * useTakeView.getState().zoom < SNAP_DISTANCE;
      const snapped =
        pointer.free || !useSettings.getState().snap ? freely(wanted) : isNear ? playhead : onFrameGrid(wanted);
      const time = Math.min(Math.max(0, snapped), LONGEST_TAKE);
      if (time !== moved.time) {
        moved = { ...mark, time };
        draftTake(replaceMark(take, mark, moved), moved);
      }
      showFeedback({ hint: { text: shownTime(time), x: pointer.clientX, y: pointer.clientY } });
    },
    release() {
      if (moved.time === mark.time) return draftTake(undefined, mark);
      const refusal = commitTake("Move mark", replaceMark(take, mark, moved), moved);
      if (refusal) notify(refusal, true);
    },
    cancel: () => draftTake(undefined, mark),
    end: () => showFeedback(),
  };
}

type StageEvent = Pick<PointerEvent, "clientX" | "clientY" | "pointerId" | "pointerType" | "button" | "altKey"> & {
  currentTarget: Element;
};

function pointOf(event: StageEvent): StagePoint | undefined {
  const { x, y, inside } = stagePoint(event);
  return inside ? [x, y] : undefined;
}

/** The stage's pointer handlers in Try. A press that the stage does not listen to picks a node. */
export const LIVE_STAGE = {
  onPointerDown(event: StageEvent): void {
    if (event.button !== 0) return;
    if (isStageListening() && !event.altKey) {
      event.currentTarget.setPointerCapture(event.pointerId);
      pressPointer(event.pointerId, pointOf(event));
      return;
    }
    const { x, y } = stagePoint(event);
    selectMark(undefined);
    selectNode(nodeAt(currentScene(), x, y)?.node.id);
  },
  onPointerMove: (event: StageEvent): void => movePointer(event.pointerId, pointOf(event)),
  onPointerUp(event: StageEvent): void {
    releasePointer(event.pointerId, pointOf(event));
    if (event.pointerType === "touch") removePointer(event.pointerId);
  },
  onPointerLeave: (event: StageEvent): void => removePointer(event.pointerId),
  onPointerCancel: (event: StageEvent): void => removePointer(event.pointerId),
};
