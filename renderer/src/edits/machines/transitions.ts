import type { Machine, Project, Transition } from "@actionline/core";
import { type Doc, Refusal, unusedName } from "../doc";
import {
  type Arrow,
  type ArrowKey,
  areAlternatives,
  arrowsOf,
  isSameArrow,
  mapArrows,
  rerouted,
  withArrows,
} from "./arrows";
import { clipOfState, findMachine, findState, namesIn, type Part, updateMachine } from "./machines";
import { withPositions } from "./positions";

export const findArrow = (machine: Machine, key: ArrowKey): Arrow | undefined =>
  arrowsOf(machine).find((arrow) => isSameArrow(arrow, key));

/** The markers that a transition can wait for: those of its state's clip, or of any state's. */
export function markersFor(project: Project, machine: Machine, from: string | undefined): string[] {
  const states = machine.states.filter(({ name }) => from === undefined || name === from);
  return [...new Set(states.flatMap((state) => namesIn(clipOfState(project, state)?.markers ?? [])))];
}

export const waitsInVain = (project: Project, machine: Machine, { from, route: { wait } }: Arrow): boolean =>
  wait !== undefined && wait !== "end" && !markersFor(project, machine, from).includes(wait);

/** A transition whose marker has gone with a clip waits for the end instead. */
export const withWaitsKept = (doc: Doc, name: string): Doc =>
  updateMachine(doc, name, (machine) =>
    mapArrows(machine, (arrow) =>
      waitsInVain(doc.project, machine, arrow) ? rerouted(arrow, { wait: "end" }) : arrow,
    ),
  );

/** Makes it the last of its alternatives. */
function appended(doc: Doc, machine: Machine, others: Arrow[], arrow: Arrow): [Doc, Part] {
  const { from, signal } = arrow;
  const index = others.filter((other) => areAlternatives(other, arrow)).length;
  const result = updateMachine(doc, machine.name, () => withArrows(withPositions(machine), [...others, arrow]));
  return [result, { machine: machine.name, arrow: { from, signal, index } }];
}

/** A signal that is named after where it leads, and that this state does not take yet. */
export function freeSignal(machine: Machine, from: string | undefined, to: string): string {
  const own = arrowsOf(machine).filter((arrow) => arrow.from === from);
  return unusedName(
    to,
    own.flatMap(({ signal }) => signal ?? []),
  );
}

/** The first arrow from a state whose clip ends is taken at that end. Any other gets a signal. */
export function addTransition(doc: Doc, name: string, from: string | undefined, to: string): [Doc, Part] {
  const machine = findMachine(doc.project, name)!;
  const state = findState(machine, from);
  const clip = clipOfState(doc.project, state);
  const ends = !!clip?.tracks.length && !(state!.loop ?? clip.loop) && !state!.next && from !== to;
  const signal = ends ? undefined : freeSignal(machine, from, to);
  return appended(doc, machine, arrowsOf(machine), { from, signal, index: 0, route: { to } });
}

export const updateRoute = (doc: Doc, { machine, arrow: key }: Part, changes: Partial<Transition>): Doc =>
  updateMachine(doc, machine, (old) =>
    mapArrows(withPositions(old), (arrow) => (isSameArrow(arrow, key!) ? rerouted(arrow, changes) : arrow)),
  );

/** Gives it another state to leave, or another signal. */
export function moveTransition(doc: Doc, part: Part, changes: Partial<ArrowKey>): [Doc, Part] {
  const machine = findMachine(doc.project, part.machine)!;
  const old = findArrow(machine, part.arrow!)!;
  let arrow = { ...old, ...changes };
  if (arrow.signal === "") throw new Refusal("A signal needs a name");
  if (areAlternatives(arrow, old)) return [doc, part];
  if (arrow.from === undefined) arrow.signal ??= freeSignal(machine, undefined, arrow.route.to);
  if (arrow.signal === undefined) arrow = rerouted(arrow, { wait: undefined });
  const others = arrowsOf(machine).filter((each) => !isSameArrow(each, old));
  const [result, moved] = appended(doc, machine, others, arrow);
  return [withWaitsKept(result, part.machine), moved];
}

/** -1 has it tried before the alternative that it passes. */
export function reorderTransition(doc: Doc, { machine: name, arrow: key }: Part, step: 1 | -1): [Doc, Part] {
  const machine = findMachine(doc.project, name)!;
  const moved = { ...key!, index: key!.index + step };
  const [own, other] = [findArrow(machine, key!)!, findArrow(machine, moved)];
  if (!other) throw new Refusal(`It is already tried ${step > 0 ? "last" : "first"}`);
  const swapped = mapArrows(machine, (each) =>
    isSameArrow(each, own) ? other : isSameArrow(each, other) ? own : each,
  );
  return [updateMachine(doc, name, () => swapped), { machine: name, arrow: moved }];
}

export const deleteTransition = (doc: Doc, { machine, arrow: key }: Part): Doc =>
  updateMachine(doc, machine, (old) =>
    mapArrows(withPositions(old), (arrow) => (isSameArrow(arrow, key!) ? undefined : arrow)),
  );
