import { updateMarker } from "../edits/clips/clips";
import { showFeedback } from "../state/feedback";
import { panBy, scrollRowsBy } from "../state/navigation";
import { goTo, setRange, setRangeEnd, usePlayback } from "../state/playback";
import { drafting } from "./drafting";
import type { Gesture, Pointer } from "./drag";
import { edgeScroller, lanePoint, onFrameGrid, shownTime, snapper } from "./lanes";

/** Scrubbing goes frame by frame. Ctrl frees it, and Shift pulls it to block edges and markers. */
export function scrub(): Gesture {
  const snap = snapper({ except: "playhead" });
  return {
    scroll: edgeScroller("across"),
    move(pointer) {
      const { time } = lanePoint(pointer);
      goTo(pointer.shift || pointer.free ? snap(time, pointer).time : onFrameGrid(time));
    },
  };
}

/** It is held by its name, `heldAfter` seconds to the right of its time. */
export function moveMarker(name: string, heldAfter: number): Gesture {
  const snap = snapper({ except: { marker: name } });
  return drafting(
    "Move marker",
    (pointer) => {
      const { time, guide } = snap(lanePoint(pointer).time - heldAfter, pointer);
      return { guide, edit: (doc) => updateMarker(doc, name, { time }), text: () => shownTime(time) };
    },
    edgeScroller("across"),
  );
}

export function moveRangeEnd(end: "from" | "to"): Gesture {
  const snap = snapper();
  const { from, to } = usePlayback.getState();
  return {
    scroll: edgeScroller("across"),
    move(pointer) {
      const { time, guide } = snap(lanePoint(pointer).time, pointer);
      setRange(from, to);
      setRangeEnd(end, time);
      showFeedback({ guide });
    },
    cancel: () => setRange(from, to),
    end: () => showFeedback(),
  };
}

export function pan(press: Pointer): Gesture {
  let last = press;
  return {
    move(pointer) {
      panBy(last.clientX - pointer.clientX);
      scrollRowsBy(last.clientY - pointer.clientY);
      last = pointer;
    },
  };
}
