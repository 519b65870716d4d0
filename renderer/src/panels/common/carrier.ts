import type { MouseEvent, PointerEvent } from "react";
import { followPress, type Gesture } from "../../gestures/drag";

/** The handlers of a button that is dragged to the timeline, or clicked to add at the playhead. */
export const carrier = (carry: () => Gesture, add: () => void) => ({
  onPointerDown(event: PointerEvent): void {
    if (event.button === 0) followPress(event, "grabbing", carry, add);
  },
  // A click that no pointer made: Enter, Space or a screen reader.
  onClick(event: MouseEvent): void {
    if (event.detail === 0) add();
  },
});
