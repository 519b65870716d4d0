import type { Take, TimedInput } from "@actionline/core";
import { tidyNumber, unusedName } from "../edits/doc";
import {
  deleteMark,
  deleteTake,
  endTakeAt,
  inTimeOrder,
  keepTake,
  LONGEST_TAKE,
  replaceMark,
  replaceTake,
  takesOf,
} from "../edits/takes";
import { commit, currentDoc } from "../state/document";
import { notify } from "../state/notices";
import { isLive, takeClock, takeEnd } from "../state/take-clock";
import { goLive, newTake, pauseTake, seekTake, showTake } from "../state/take-playback";
import { revealTakeTime } from "../state/take-view";
import { commitTake, currentTake, keptTake, selectMark, useTakes } from "../state/takes";
import { enterTry } from "../state/try-mode";
import { enterMode, isTrying } from "../state/view";
import type { Command, MenuEntry } from "./command";
import { askName } from "./context";

export const selectedMark = (): TimedInput | undefined => useTakes.getState().mark;

/** Recording stops first, which gives the take its length. Gives the reason if the edit cannot be made. */
function editTake(label: string, edit: (take: Take) => Take, mark?: TimedInput): string | undefined {
  if (isLive()) pauseTake();
  return commitTake(label, edit(currentTake()), mark);
}

export function sayRefusal(refusal: string | undefined): void {
  if (refusal) notify(refusal, true);
}

/** Replaces the selected mark. */
export function changeMark(label: string, mark: TimedInput): string | undefined {
  const old = selectedMark()!;
  if (!(mark.time >= 0 && mark.time <= LONGEST_TAKE)) return `A mark’s time is from 0 to ${LONGEST_TAKE} s`;
  const refusal = editTake(label, (take) => replaceMark(take, old, mark), mark);
  if (!refusal) revealTakeTime(mark.time);
  return refusal;
}

export const moveMarkTo = (time: number): void =>
  sayRefusal(changeMark("Move mark", { ...selectedMark()!, time: tidyNumber(Math.max(0, time)) }));

export function deleteSelectedMark(): void {
  const mark = selectedMark()!;
  sayRefusal(editTake("Delete mark", (take) => deleteMark(take, mark)));
}

export function jumpInTake(time: number): void {
  seekTake(time);
  revealTakeTime(takeClock.time);
}

export function goToMark(mark: TimedInput): void {
  selectMark(mark);
  jumpInTake(mark.time);
}

/** With none selected, it starts from the playhead. */
export function walkMarks(step: 1 | -1): void {
  const marks = inTimeOrder(currentTake().inputs);
  const [here, { time }] = [marks.indexOf(selectedMark()!), takeClock];
  const nearest = step > 0 ? marks.find((mark) => mark.time >= time) : marks.findLast((mark) => mark.time <= time);
  const next = here < 0 ? (nearest ?? marks.at(step > 0 ? -1 : 0)) : marks[here + step];
  if (next) goToMark(next);
}

async function keep(): Promise<void> {
  pauseTake();
  const take = currentTake();
  const suggested = unusedName(
    take.name || "take 1",
    takesOf(currentDoc().project).map(({ name }) => name),
  );
  const { time } = takeClock;
  // Showing the kept take rewinds, but it is the same take.
  if (await askName("Keep the take", suggested, (name) => (doc) => keepTake(doc, { ...take, name }), "Keep"))
    seekTake(time);
}

export function renameTake(): Promise<unknown> {
  const take = keptTake()!;
  return askName("Rename take", take.name, (name) => (doc) => replaceTake(doc, take.name, { ...take, name }));
}

function showNextTake(): void {
  const takes = takesOf(currentDoc().project);
  showTake(takes[takes.indexOf(keptTake()!) + 1]?.name);
}

const isKept = (): boolean => isTrying() && !!keptTake();

export const TAKE_COMMANDS: Command[] = [
  {
    id: "try",
    label: "Try mode",
    about: "live stage test states signals interrupt",
    keys: ["Shift+T"],
    checked: isTrying,
    run: () => (isTrying() ? enterMode("animate") : enterTry()),
  },
  {
    id: "take-live",
    label: "Go live",
    about: "record",
    keys: ["Shift+P"],
    enabled: () => isTrying() && !isLive(),
    run: goLive,
  },
  {
    id: "take-new",
    label: "New take",
    about: "start over restart",
    keys: ["Shift+N"],
    enabled: isTrying,
    run: newTake,
  },
  {
    id: "take-end",
    label: "End the take at the playhead",
    about: "trim cut",
    enabled: () => isTrying() && takeClock.time < takeEnd(),
    run() {
      pauseTake();
      sayRefusal(editTake("End the take", (take) => endTakeAt(take, tidyNumber(takeClock.time))));
    },
  },
  {
    id: "take-keep",
    label: "Keep the take…",
    about: "save in the project, duplicate",
    keys: ["Shift+K"],
    enabled: isTrying,
    run: keep,
  },
  { id: "take-rename", label: "Rename take…", enabled: isKept, run: renameTake },
  {
    id: "take-delete",
    label: "Delete take",
    enabled: isKept,
    run: () => commit("Delete take", (doc) => deleteTake(doc, keptTake()!.name)) && showTake(undefined),
  },
  {
    id: "take-next",
    label: "Show the next take",
    enabled: () => isTrying() && takesOf(currentDoc().project).length > 0,
    run: showNextTake,
  },
  {
    id: "take-inputs",
    label: "Go to the signals, parameters and clips",
    about: "send inputs",
    keys: ["Shift+I"],
    enabled: isTrying,
    // The search or the menu that ran the command has yet to let go of the focus.
    run: () =>
      setTimeout(() =>
        document.querySelector<HTMLElement>('[aria-label="Inputs"] :is(button, input):enabled')?.focus(),
      ),
  },
];

export const TAKE_MENU: MenuEntry[] = "take-live take-new take-end - take-keep take-rename take-delete take-next".split(
  " ",
);
