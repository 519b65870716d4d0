import { clipOf } from "../edits/doc";
import { arrowsOf, isSameArrow } from "../edits/machines/arrows";
import {
  addMachine,
  clipsOfMachine,
  findState,
  machinesOf,
  namesIn,
  type Part,
  renameMachine,
  reorderMachine,
  updateMachine,
} from "../edits/machines/machines";
import { withPositions } from "../edits/machines/positions";
import { deleteMachine } from "../edits/machines/signals";
import { addState, deleteState, duplicateState, renameState } from "../edits/machines/states";
import { applyTemplate, BUTTON, INTRO_LOOP_OUTRO, type Template } from "../edits/machines/templates";
import { addTransition, deleteTransition, reorderTransition } from "../edits/machines/transitions";
import { commit, currentDoc } from "../state/document";
import { commitPart, shownMachine } from "../state/machines";
import { notify } from "../state/notices";
import { clearRange, goTo } from "../state/playback";
import { selectPart, useSelection } from "../state/selection";
import { showStatesView, useStatesView } from "../state/states-view";
import { newTake } from "../state/take-playback";
import { enterTry } from "../state/try-mode";
import { showClip } from "./clips";
import type { Command, MenuEntry } from "./command";
import { askName } from "./context";
import { withControl } from "./inspect";

const selectedPart = (): Part | undefined => useSelection.getState().part;

export const hasPart = (): boolean => !!selectedPart();
export const hasState = (): boolean => selectedPart()?.state !== undefined;
const hasArrow = (): boolean => !!selectedPart()?.arrow;
const hasMachine = (): boolean => !!shownMachine();

function deleteShownMachine(): void {
  const { name } = shownMachine()!;
  if (commit("Delete machine", (doc) => deleteMachine(doc, name)))
    notify(`Deleted the machine “${name}”. Its clips stay`);
}

export function deletePart(): void {
  const part = selectedPart()!;
  if (part.arrow) commit("Delete transition", (doc) => deleteTransition(doc, part));
  else if (hasState()) commit("Delete state", (doc) => deleteState(doc, part));
  else deleteShownMachine();
  // The next alternative would otherwise inherit the selection, with its index.
  if (part.arrow) selectPart(undefined);
}

export const duplicateSelectedState = (): boolean =>
  commitPart("Duplicate state", (doc) => duplicateState(doc, selectedPart()!));

export async function renamePart(): Promise<void> {
  const part = selectedPart()!;
  const { machine, state, arrow } = part;
  if (arrow) return withControl('[aria-label="Signal"]', "This transition has no signal to rename", () => {});
  if (state === undefined) {
    const name = await askName("Rename machine", machine, (typed) => (doc) => renameMachine(doc, machine, typed)[0]);
    if (name) selectPart({ machine: name });
  } else {
    const name = await askName("Rename state", state, (typed) => (doc) => renameState(doc, part, typed)[0]);
    if (name) selectPart({ machine, state: name });
  }
}

function newMachine(): void {
  const clip = clipOf(currentDoc()).name;
  const machine = withPositions({ name: "machine", start: clip, states: [{ name: clip, clip }] });
  commitPart("New machine", (doc) => addMachine(doc, machine));
}

/** It plays the clip on the timeline, unless a state already does. */
function newState(): void {
  const machine = shownMachine()!;
  const clip = clipOf(currentDoc()).name;
  const state = clipsOfMachine(machine).includes(clip) ? { name: "state" } : { name: clip, clip };
  commitPart("New state", (doc) => addState(doc, machine.name, state));
}

/** It leads to the next state, and the focus goes to where that can be changed. */
function newTransition(): void {
  const { name, states } = shownMachine()!;
  const from = selectedPart()?.state ?? selectedPart()?.arrow?.from;
  const to = states[(namesIn(states).indexOf(from!) + 1) % states.length]!.name;
  if (commitPart("New transition", (doc) => addTransition(doc, name, from, to)))
    setTimeout(() => withControl('[aria-label="To"]', "", () => {}));
}

function clipIndexOfState(): number {
  const clip = hasState() ? findState(shownMachine()!, selectedPart()!.state)?.clip : undefined;
  return namesIn(currentDoc().project.clips).indexOf(clip!);
}

function editClip(): void {
  const part = selectedPart();
  showClip(clipIndexOfState());
  selectPart(part);
}

const fromTemplate = (id: string, label: string, about: string, template: Template): Command => ({
  id,
  label,
  about,
  run() {
    const { node } = useSelection.getState();
    if (!commitPart(label, (doc) => applyTemplate(doc, node, template))) return;
    clearRange();
    goTo(0);
    enterTry();
    newTake();
  },
});

/** Walks the machine as a list: itself, then each state with the transitions that leave it. */
export function walkParts(step: 1 | -1): void {
  const machine = shownMachine()!;
  const arrows = arrowsOf(machine);
  const stops = [undefined, ...namesIn(machine.states)].flatMap((state): Part[] => [
    { machine: machine.name, state },
    ...arrows.flatMap(({ route: _, ...arrow }) => (arrow.from === state ? { machine: machine.name, arrow } : [])),
  ]);
  const part = selectedPart();
  const here = stops.findIndex(({ state, arrow }) =>
    part?.arrow ? arrow && isSameArrow(arrow, part.arrow) : part && !arrow && state === part.state,
  );
  selectPart(stops.at((here + step) % stops.length));
}

function nextMachine(): void {
  const machines = machinesOf(currentDoc().project);
  const step = useStatesView.getState().open ? 1 : 0;
  selectPart({ machine: machines[(machines.indexOf(shownMachine()!) + step) % machines.length]!.name });
}

const layerCommand = (id: string, label: string, step: 1 | -1): Command => ({
  id,
  label,
  about: "order",
  enabled: () => !!machinesOf(currentDoc().project)[machinesOf(currentDoc().project).indexOf(shownMachine()!) + step],
  run: () => commit(label, (doc) => reorderMachine(doc, shownMachine()!.name, step)),
});

const orderCommand = (id: string, label: string, step: 1 | -1): Command => ({
  id,
  label,
  about: "order alternatives",
  enabled: hasArrow,
  run: () => commitPart(label, (doc) => reorderTransition(doc, selectedPart()!, step)),
});

export const MACHINE_COMMANDS: Command[] = [
  {
    id: "states",
    label: "States view",
    about: "machines transitions graph",
    keys: ["Y"],
    checked: () => useStatesView.getState().open,
    run: () => showStatesView(!useStatesView.getState().open),
  },
  fromTemplate("machine-button", "Add a button’s four states", "machine idle hover pressed disabled", BUTTON),
  fromTemplate("machine-intro", "Add intro → loop → outro", "machine states", INTRO_LOOP_OUTRO),
  { id: "machine-add", label: "New machine", about: "states layer", run: newMachine },
  { id: "state-add", label: "New state", enabled: hasMachine, run: newState },
  { id: "transition-add", label: "New transition", about: "arrow", enabled: hasMachine, run: newTransition },
  {
    id: "state-start",
    label: "Start in this state",
    enabled: hasState,
    run() {
      const { machine, state } = selectedPart()!;
      commit("Change the start", (doc) =>
        updateMachine(doc, machine, (old) => ({ ...withPositions(old), start: state! })),
      );
    },
  },
  { id: "state-clip", label: "Edit the state’s clip", enabled: () => clipIndexOfState() >= 0, run: editClip },
  orderCommand("transition-earlier", "Try this transition earlier", -1),
  orderCommand("transition-later", "Try this transition later", 1),
  { id: "machine-next", label: "Select the next machine", enabled: hasMachine, run: nextMachine },
  layerCommand("machine-up", "Move the machine a layer up", 1),
  layerCommand("machine-down", "Move the machine a layer down", -1),
  { id: "machine-delete", label: "Delete machine", enabled: hasMachine, run: deleteShownMachine },
];

export const NEW_MACHINE_MENU: MenuEntry[] = ["machine-button", "machine-intro", "machine-add"];

export const STATES_MENU: MenuEntry[] = [
  "states",
  "-",
  ...NEW_MACHINE_MENU,
  ..."- state-add transition-add state-start state-clip transition-earlier transition-later".split(" "),
  ..."- machine-next machine-up machine-down machine-delete".split(" "),
];

export function graphMenu(): MenuEntry[] {
  if (hasArrow()) return ["transition-earlier", "transition-later", "-", "delete"];
  if (hasState()) return ["transition-add", "state-start", "state-clip", "-", "rename", "duplicate", "delete"];
  return ["state-add", "transition-add", "-", "machine-up", "machine-down", "machine-delete"];
}
