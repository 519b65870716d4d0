import type { PlayerEvent } from "@actionline/core";
import { create } from "zustand";
import { clipOf } from "../edits/doc";
import { naturalEnd } from "../export/shot";
import { useArt } from "./art";
import { announceFrame, clock, preview, seek } from "./clock";
import { useDocument } from "./document";
import { notify } from "./notices";
import { currentRows } from "./rows";
import { useSettings } from "./settings";
import { longestSound, playSounds, silence } from "./speaker";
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
export const LONGEST_FRAME = 0.25;
let serial = 0;
let request = 0;
/** What is sounding no longer fits the clip, and starts afresh on the next frame. */
let isOutOfStep = false;

export function playRange(): [from: number, to: number] {
  const { from = 0, to } = usePlayback.getState();
  return [from, to ?? Math.max(from, currentRows().duration)];
}

/** A range that starts at or after the clip's end, which an edit can bring about, has nothing to play. */
export function dropEmptyRange(): boolean {
  const { from } = usePlayback.getState();
  // A drag may shorten the clip only for a moment.
  const { doc, committed } = useDocument.getState();
  if (!from || doc !== committed || from < currentRows().duration - 1e-6) return false;
  clearRange();
  notify("The play range lay past the clip’s end, so it was cleared and the whole clip plays");
  return true;
}

/** Stops just short of `time`, so that the next step fires the events that are due at it. */
function cue(time: number): void {
  clock.time = Math.max(0, time - 1e-6);
  preview.seek(clock.time);
}

function stepAloud(seconds: number): PlayerEvent[] {
  const events = preview.step(seconds);
  clock.time += seconds;
  playSounds(events, clock.time, usePlayback.getState().speed);
  return events;
}

/** Starts the sounds that are under way at the playhead, from where they have got to. */
function catchUpSounds(): void {
  silence();
  playSounds(preview.recall(longestSound()), clock.time, usePlayback.getState().speed);
}

/** Plays `seconds` forward, looping or stopping at the end of the range. */
export function advance(seconds: number): void {
  if (dropEmptyRange()) cue(0);
  const [from, to] = playRange();
  const step = Math.max(0, Math.min(seconds, to - clock.time));
  let events = stepAloud(step);
  if (step < seconds) {
    // At the clip's own end its last sounds ring out, as they would in a game.
    if (to < currentRows().duration) silence();
    if ((useSettings.getState().loop || clipOf(useDocument.getState().doc).loop) && to > from) {
      cue(from);
      if (from) catchUpSounds();
      events = events.concat(stepAloud((seconds - step) % (to - from)));
    } else halt();
  }
  report(events);
}

/** Jumps to the end as a game's `finish()` does, with the events on the way and without their sounds. */
export function finish(): void {
  goTo(clock.time);
  const { doc } = useDocument.getState();
  const end = naturalEnd(doc.project, clipOf(doc).name, clock.time);
  const events = preview.step(Math.max(0, end - clock.time));
  clock.time = end;
  report(events);
}

export const clearLog = (): void => usePlayback.setState({ log: [] });

export function report(events: PlayerEvent[]): void {
  announceFrame();
  if (!events.length) return;
  const logged = events.slice(-LOG_LENGTH).map((event) => ({ ...event, serial: serial++ }));
  usePlayback.setState(({ log }) => ({ log: [...log, ...logged].slice(-LOG_LENGTH), fresh: events }));
}

export function play(): void {
  if (usePlayback.getState().playing) return;
  if (dropEmptyRange()) cue(0);
  const [from, to] = playRange();
  if (clock.time >= to - 1e-6 || clock.time <= from + 1e-6) cue(from);
  useView.setState({ mode: "animate" });
  usePlayback.setState({ playing: true, log: [] });
  let before: number | undefined;
  isOutOfStep = true;
  const tick = (now: number): void => {
    request = requestAnimationFrame(tick);
    const seconds = (now - (before ?? now)) / 1000;
    if (isOutOfStep || seconds > LONGEST_FRAME) catchUpSounds();
    isOutOfStep = false;
    advance(Math.min(seconds, LONGEST_FRAME) * usePlayback.getState().speed);
    before = now;
  };
  request = requestAnimationFrame(tick);
}

export function pause(): void {
  silence();
  halt();
}

function halt(): void {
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

export type Range = Pick<Playback, "from" | "to">;

/** The other end gives way if they would cross. */
export const withRangeEnd = ({ from, to }: Range, end: "from" | "to", time: number): Range =>
  end === "from"
    ? { from: time, to: to !== undefined && to > time ? to : undefined }
    : { to: time > 0 ? time : undefined, from: from !== undefined && from < time ? from : undefined };

export const setRangeEnd = (end: "from" | "to", time: number): void =>
  usePlayback.setState((range) => withRangeEnd(range, end, time));

export const setRange = (from: number | undefined, to: number | undefined): void => usePlayback.setState({ from, to });

export const clearRange = (): void => setRange(undefined, undefined);

export const setScrubbing = (scrubbing: boolean): void => usePlayback.setState({ scrubbing });

export const setSpeed = (speed: number): void => usePlayback.setState({ speed });

const fallOutOfStep = (): void => {
  isOutOfStep = true;
};

export function keepSoundsInStep(): void {
  useArt.subscribe(fallOutOfStep);
  useDocument.subscribe(({ committed }, before) => committed !== before.committed && fallOutOfStep());
  useSettings.subscribe(({ sound }, before) => sound !== before.sound && fallOutOfStep());
  usePlayback.subscribe(({ speed }, before) => speed !== before.speed && fallOutOfStep());
  useView.subscribe(
    ({ muted, soloed }, before) => (muted !== before.muted || soloed !== before.soloed) && fallOutOfStep(),
  );
}
