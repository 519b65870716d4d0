import { frameLength, onFrameGrid } from "../gestures/lanes";
import { xOf } from "../layout/scale";
import { useDocument } from "../state/document";
import { showExportDialog } from "../state/exporting";
import { withRangeEnd } from "../state/playback";
import { selectNode } from "../state/selection";
import {
  currentTakePlayer,
  isLive,
  setTakeRange,
  takeClock,
  takeEnd,
  takeRange,
  useTakeRun,
} from "../state/take-clock";
import { pauseTake, playTake } from "../state/take-playback";
import { fitTake, useTakeView, zoomTakeAt } from "../state/take-view";
import { currentTake, keptTake, nextScratchStep, selectMark, travelInTry } from "../state/takes";
import { isTrying } from "../state/view";
import type { Command } from "./command";
import { deletePart, duplicateSelectedState, hasPart, hasState, renamePart, walkParts } from "./machines";
import { deleteSelectedMark, jumpInTake, moveMarkTo, renameTake, selectedMark, walkMarks } from "./takes";

// What the editor's commands do in Try. One that is not named here is off, so a new command cannot edit an unseen clip.

const UNCHANGED_SECTIONS = ["File", "Export", "States", "Try", "Screen"];

const UNCHANGED = new Set(
  `setup search keys inspect why next-warning choose-ease loop sound snap frames roll-seed
  grid stage-fit stage-actual stage-in stage-out`.split(/\s+/),
);

const hasMark = (): boolean => !!selectedMark();

const stepFrames = (frames: number) => (): void => jumpInTake(onFrameGrid(takeClock.time + frames * frameLength()));

const nudgeMark = (frames: number) => (): void => moveMarkTo(selectedMark()!.time + frames * frameLength());

const toEdge = (step: 1 | -1) => (): void => {
  const switches = currentTakePlayer().switches(takeEnd());
  const edges = [0, takeEnd(), ...currentTake().inputs.map(({ time }) => time)]
    .concat(switches.flatMap(({ time, mix }) => [time, time + mix]))
    .filter((time) => (time - takeClock.time) * step > 1e-6);
  if (edges.length) jumpInTake(edges.reduce((a, b) => ((b - a) * step < 0 ? b : a)));
};

function endRangeHere(end: "from" | "to"): void {
  const { from, to } = withRangeEnd(useTakeRun.getState(), end, onFrameGrid(takeClock.time));
  setTakeRange(from, to);
}

const zoom = (factor: number) => (): void => {
  const scale = useTakeView.getState();
  const x = xOf(scale, takeClock.time);
  zoomTakeAt(x >= 0 && x <= scale.width ? x : scale.width / 2, factor);
};

const travel = (from: "past" | "future"): Partial<Command> => ({
  enabled: () => !!nextScratchStep(from) || useDocument.getState()[from].length > 0,
  run() {
    if (isLive() && nextScratchStep(from)) pauseTake();
    travelInTry(from);
  },
});

const walk = (step: 1 | -1) => (): void => (hasPart() ? walkParts(step) : walkMarks(step));

const CHANGED: Record<string, Partial<Command>> = {
  play: { run: () => (useTakeRun.getState().run === "paused" ? playTake() : pauseTake()) },
  start: { run: () => jumpInTake(takeRange()[0]) },
  end: { run: () => jumpInTake(takeRange()[1]) },
  back: { run: stepFrames(-1) },
  forward: { run: stepFrames(1) },
  "back-ten": { run: stepFrames(-10) },
  "forward-ten": { run: stepFrames(10) },
  "previous-edge": { label: "Previous mark or switch", run: toEdge(-1) },
  "next-edge": { label: "Next mark or switch", run: toEdge(1) },
  "range-start": { run: () => endRangeHere("from") },
  "range-end": { run: () => endRangeHere("to") },
  "range-clear": {
    enabled: () => (useTakeRun.getState().from ?? useTakeRun.getState().to) !== undefined,
    run: () => setTakeRange(undefined, undefined),
  },
  "zoom-in": { run: zoom(1.5) },
  "zoom-out": { run: zoom(1 / 1.5) },
  fit: { label: "Fit the take", run: fitTake },
  undo: travel("past"),
  redo: travel("future"),
  delete: { enabled: () => hasMark() || hasPart(), run: () => (hasMark() ? deleteSelectedMark() : deletePart()) },
  rename: { enabled: () => hasPart() || !!keptTake(), run: () => (hasPart() ? renamePart() : renameTake()) },
  duplicate: { enabled: hasState, run: duplicateSelectedState },
  earlier: { enabled: hasMark, run: nudgeMark(-1) },
  later: { enabled: hasMark, run: nudgeMark(1) },
  "to-playhead": { enabled: hasMark, run: () => moveMarkTo(takeClock.time) },
  "select-next": { label: "Select the next mark", run: walk(1) },
  "select-previous": { label: "Select the previous mark", run: walk(-1) },
  "select-none": {
    run() {
      selectMark(undefined);
      selectNode(undefined);
    },
  },
  "export-preview": {
    label: "Export the take as a GIF, video or frames…",
    run() {
      pauseTake();
      showExportDialog("preview");
    },
  },
};

/** The command as it acts in whichever mode is on. */
export function withTry(section: string, command: Command): Command {
  const given = CHANGED[command.id];
  if (!given) {
    if (UNCHANGED.has(command.id) || UNCHANGED_SECTIONS.includes(section)) return command;
    return { ...command, isOffInTry: true, enabled: () => !isTrying() && (command.enabled?.() ?? true) };
  }
  const tried = { ...command, ...given };
  const current = (): Command => (isTrying() ? tried : command);
  return {
    ...command,
    get label() {
      return current().label;
    },
    enabled: () => current().enabled?.() ?? true,
    run: () => current().run(),
  };
}
