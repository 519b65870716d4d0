import type { PlayerEvent } from "@actionline/core";
import { create } from "zustand";
import { announceFrame, clock, preview, seek } from "./clock";
import { currentRows } from "./rows";
import { useSettings } from "./settings";
import { useView } from "./view";

export interface LoggedEvent extends PlayerEvent {
  serial: number;
}

interface Playback {
  playing: boolean;
  /** The playhead is being dragged. */
  scrubbing: boolean;
  speed: number;
  /** The play range. An end that is left out is the clip's. */
  from: number | undefined;
  to: number | undefined;
  /** The latest events, oldest first. */
  log: LoggedEvent[];
  /** Those of the last frame that had any. */
  fresh: PlayerEvent[];
}

export const usePlayback = create<Playback>(() => ({
  playing: false,
  scrubbing: false,
  speed: 1,
  from: undefined,
  to: undefined,
  log: [],
  fresh: [],
}));

const LOG_LENGTH = 5;
/** After a stall, or in a hidden window, play carries on instead of jumping. */
const LONGEST_FRAME = 0.25;
let serial = 0;
let request = 0;

export function playRange(): [from: number, to: number] {
  const { from = 0, to } = usePlayback.getState();
  return [from, to ?? Math.max(from, currentRows().duration)];
}

/** Stops just short of `time`, so that the next step fires the events that are due at it. */
function cue(time: number): void {
  clock.time = Math.max(0, time - 1e-6);
  preview.seek(clock.time);
}

/** Plays `seconds` forward, looping or stopping at the end of the range. */
export function advance(seconds: number): void {
  const [from, to] = playRange();
  const step = Math.max(0, Math.min(seconds, to - clock.time));
  let events = preview.step(step);
  clock.time += step;
  if (step < seconds) {
    if (useSettings.getState().loop && to > from) {
      cue(from);
      const rest = (seconds - step) % (to - from);
      events = events.concat(preview.step(rest));
      clock.time += rest;
    } else pause();
  }
  announceFrame();
  if (!events.length) return;
  const logged = events.slice(-LOG_LENGTH).map((event) => ({ ...event, serial: serial++ }));
  usePlayback.setState(({ log }) => ({ log: [...log, ...logged].slice(-LOG_LENGTH), fresh: events }));
}

export function play(): void {
  if (usePlayback.getState().playing) return;
  const [from, to] = playRange();
  if (clock.time >= to - 1e-6 || clock.time <= from + 1e-6) cue(from);
  useView.setState({ mode: "animate" });
  usePlayback.setState({ playing: true, log: [] });
  let before: number | undefined;
  const tick = (now: number): void => {
    request = requestAnimationFrame(tick);
    advance(Math.min((now - (before ?? now)) / 1000, LONGEST_FRAME) * usePlayback.getState().speed);
    before = now;
  };
  request = requestAnimationFrame(tick);
}

export function pause(): void {
  cancelAnimationFrame(request);
  if (usePlayback.getState().playing) usePlayback.setState({ playing: false });
}

/** Pauses and shows a time. */
export function goTo(time: number): void {
  pause();
  if (useView.getState().mode !== "animate") useView.setState({ mode: "animate" });
  if (time <= 0 && usePlayback.getState().log.length) usePlayback.setState({ log: [] });
  seek(time);
}

/** Sets one end of the play range. The other end gives way if they would cross. */
export function setRangeEnd(end: "from" | "to", time: number): void {
  usePlayback.setState(({ from, to }) =>
    end === "from"
      ? { from: time, to: to !== undefined && to > time ? to : undefined }
      : { to: time > 0 ? time : undefined, from: from !== undefined && from < time ? from : undefined },
  );
}

export const clearRange = (): void => usePlayback.setState({ from: undefined, to: undefined });
