import type { PointerEvent, ReactElement } from "react";
import { followPress } from "../../gestures/drag";
import type { Scale } from "../../layout/scale";

const LEAST_THUMB = 32;

/** Time has no right-hand end, so the browser's own scrollbar will not do. Keys pan by moving the playhead. */
export function TimeScrollbar({
  scale: { zoom, origin, width },
  extent,
  panTo,
}: {
  scale: Scale;
  extent: number;
  panTo: (origin: number) => void;
}): ReactElement | null {
  const seen = width / zoom;
  const range = Math.max(origin, extent > seen ? extent - 0.8 * seen : 0);
  if (!range) return null;
  const thumb = Math.max(LEAST_THUMB, (width * seen) / (range + seen));
  const secondsPerPixel = range / (width - thumb);
  const press = (event: PointerEvent): void => {
    const from = event.clientX;
    followPress(event, "default", () => ({
      move: ({ clientX }) => panTo(origin + (clientX - from) * secondsPerPixel),
    }));
  };
  return (
    <div
      className="time-thumb"
      style={{ left: origin / secondsPerPixel, width: thumb }}
      onPointerDown={press}
      aria-hidden
    />
  );
}
