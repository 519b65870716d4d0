import type { BlockId } from "../edits/blocks/blocks";
import { addMarker, markersOf } from "../edits/clips/clips";
import { clipOf } from "../edits/doc";
import { frameLength, onFrameGrid } from "../gestures/lanes";
import { allBoxes } from "../gestures/select";
import { boxOf } from "../layout/rows";
import { xOf } from "../layout/scale";
import { clock } from "../state/clock";
import { commit, currentDoc } from "../state/document";
import { fitTime, revealBlock, revealTime, zoomAt } from "../state/navigation";
import { notify, showOverlay } from "../state/notices";
import { clearRange, finish, goTo, pause, play, playRange, setRangeEnd, usePlayback } from "../state/playback";
import { currentRows } from "../state/rows";
import { selectMarker } from "../state/selection";
import { toggleRulerUnit, useSettings } from "../state/settings";
import { enterMode, useView, useViewport } from "../state/view";
import { playheadTime } from "./add";
import type { Command } from "./command";
import { settingSwitch } from "./context";
import { ROW_COMMANDS } from "./rows";

export function jumpTo(time: number): void {
  goTo(time);
  revealTime(clock.time);
}

/** Shows a block, and takes the playhead to its start unless it is running already. */
export function goToBlock(id: BlockId): void {
  const box = boxOf(currentDoc(), id);
  if (box && !box.never && (clock.time < box.start || clock.time > box.end)) goTo(box.start);
  revealBlock(id);
}

const stepFrames = (frames: number) => (): void => jumpTo(onFrameGrid(clock.time + frames * frameLength()));

const toEdge = (direction: 1 | -1) => (): void => {
  const edges = allBoxes().flatMap(({ start, end, never }) => (never ? [] : [start, end]));
  const distance = [0, ...edges, ...markersOf(currentDoc()).map(({ time }) => time)]
    .map((time) => (time - clock.time) * direction)
    .reduce((least, each) => (each > 1e-6 ? Math.min(least, each) : least), Infinity);
  if (distance < Infinity) jumpTo(clock.time + distance * direction);
};

function markPlayhead(): void {
  const time = playheadTime();
  const there = markersOf(currentDoc()).find((marker) => Math.abs(marker.time - time) < 1e-6);
  if (there) return selectMarker(there.name);
  const [, name] = addMarker(currentDoc(), time);
  if (commit("Add marker", (doc) => addMarker(doc, time)[0])) selectMarker(name);
}

const zoom = (factor: number) => (): void => {
  const viewport = useViewport.getState();
  const x = xOf(viewport, clock.time);
  zoomAt(x >= 0 && x <= viewport.width ? x : viewport.width / 2, factor);
};

export const PLAY_COMMANDS: Command[] = [
  {
    id: "play",
    label: "Play or pause",
    keys: ["Space"],
    run() {
      // On a frame, so that what is added there is on one too.
      if (usePlayback.getState().playing) goTo(Math.min(onFrameGrid(clock.time), playRange()[1]));
      else if (clipOf(currentDoc()).tracks.length) play();
      else notify("There is nothing to play yet. Drag a block from the palette to a row");
    },
  },
  settingSwitch("loop", "Loop the preview", ["L"]),
  settingSwitch("sound", "Play sounds"),
  { id: "start", label: "Go to the start", keys: ["Home"], run: () => jumpTo(playRange()[0]) },
  {
    id: "end",
    label: "Go to the end",
    keys: ["End"],
    run: () => jumpTo(playRange()[1] < Infinity ? playRange()[1] : currentRows().extent),
  },
  {
    id: "finish",
    label: "Skip to the end, firing events",
    about: "finish",
    keys: ["Shift+End"],
    run() {
      finish();
      revealTime(clock.time);
    },
  },
  { id: "back", label: "Back a frame", keys: ["ArrowLeft"], run: stepFrames(-1) },
  { id: "forward", label: "Forward a frame", keys: ["ArrowRight"], run: stepFrames(1) },
  { id: "back-ten", label: "Back ten frames", keys: ["Shift+ArrowLeft"], run: stepFrames(-10) },
  { id: "forward-ten", label: "Forward ten frames", keys: ["Shift+ArrowRight"], run: stepFrames(10) },
  { id: "previous-edge", label: "Previous block edge", keys: ["J"], run: toEdge(-1) },
  { id: "next-edge", label: "Next block edge", keys: ["K"], run: toEdge(1) },
  {
    id: "range-start",
    label: "Start the play range here",
    keys: ["B"],
    run: () => setRangeEnd("from", playheadTime()),
  },
  { id: "range-end", label: "End the play range here", keys: ["N"], run: () => setRangeEnd("to", playheadTime()) },
  {
    id: "range-clear",
    label: "Clear the play range",
    keys: ["Shift+B"],
    enabled: () => (usePlayback.getState().from ?? usePlayback.getState().to) !== undefined,
    run: clearRange,
  },
  { id: "marker", label: "Add a marker", keys: ["M"], run: markPlayhead },
];

export function setMode(mode: "setup" | "animate"): void {
  if (mode === "setup") pause();
  enterMode(mode);
}

export const VIEW_COMMANDS: Command[] = [
  { id: "zoom-in", label: "Zoom in", keys: ["=", "+"], run: zoom(1.5) },
  { id: "zoom-out", label: "Zoom out", keys: ["-"], run: zoom(1 / 1.5) },
  { id: "fit", label: "Fit the clip", keys: ["F"], run: fitTime },
  ...ROW_COMMANDS,
  settingSwitch("snap", "Snap", ["S"]),
  {
    id: "frames",
    label: "Ruler in frames",
    checked: () => useSettings.getState().ruler === "frames",
    run: toggleRulerUnit,
  },
  {
    id: "setup",
    label: "Setup mode",
    checked: () => useView.getState().mode === "setup",
    run: () => setMode(useView.getState().mode === "setup" ? "animate" : "setup"),
  },
  { id: "search", label: "Search commands and blocks…", keys: ["Ctrl+K"], run: () => showOverlay("search") },
  { id: "keys", label: "List the keys…", keys: ["?"], run: () => showOverlay("keys") },
];
