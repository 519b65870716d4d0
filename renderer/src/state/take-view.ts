import { create } from "zustand";
import { LONGEST_TAKE } from "../edits/takes";
import { MARGIN, type Scale, timeAt, xOf } from "../layout/scale";
import { takeEnd } from "./take-clock";

// Scrolling and zooming a take's ruler.

/** Seconds. */
const FIRST_SPAN = 8;
/** As a recording grows, the view zooms out until it shows this many seconds, and then turns the page. */
const LONGEST_LIVE_SPAN = 30;
const CLOSEST_ZOOM = 14_400;
const ROOM_AFTER = 90;

export const useTakeView = create<Scale>(() => ({ zoom: 150, origin: 0, width: 1200 }));

/** The element that gestures measure against, which the panel sets. */
export const takeSurface: { ruler: HTMLElement | null } = { ruler: null };

const limited = (zoom: number): number =>
  Math.min(Math.max(zoom, useTakeView.getState().width / (LONGEST_TAKE * 1.2)), CLOSEST_ZOOM);

export const resizeTakeView = (width: number): void =>
  useTakeView.setState((old) => (width ? { width, zoom: (old.zoom * width) / old.width } : old));

export const panTakeTo = (origin: number): void =>
  useTakeView.setState({ origin: Math.min(Math.max(0, origin), LONGEST_TAKE) });

export const panTakeBy = (pixels: number): void =>
  panTakeTo(useTakeView.getState().origin + pixels / useTakeView.getState().zoom);

/** Zooms while the time at `x` stays there. */
export function zoomTakeAt(x: number, factor: number): void {
  const scale = useTakeView.getState();
  const zoom = limited(scale.zoom * factor);
  useTakeView.setState({ zoom, origin: Math.max(0, timeAt(scale, x) - (x - MARGIN) / zoom) });
}

export function fitTake(): void {
  const room = Math.max(useTakeView.getState().width - MARGIN - ROOM_AFTER, 60);
  useTakeView.setState({ origin: 0, zoom: limited(room / (takeEnd() || FIRST_SPAN)) });
}

export function isTakeTimeInSight(time: number): boolean {
  const scale = useTakeView.getState();
  return xOf(scale, time) >= 0 && xOf(scale, time) <= scale.width - MARGIN;
}

export function revealTakeTime(time: number, isRecording = false): void {
  if (isTakeTimeInSight(time)) return;
  const { zoom, origin, width } = useTakeView.getState();
  const span = width / zoom;
  if (isRecording && !origin && time * 2 < LONGEST_LIVE_SPAN * 1.1) useTakeView.setState({ zoom: width / (time * 2) });
  else panTakeTo(time - span * (isRecording ? 0.5 : 0.1));
}
