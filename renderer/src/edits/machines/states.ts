import type { Machine, State } from "@actionline/core";
import { type Doc, patched, Refusal, unusedName } from "../doc";
import { arrowsOf, mapArrows, rerouted, withArrows } from "./arrows";
import { clipOfState, findMachine, findState, mapStates, namesIn, type Part, updateMachine } from "./machines";
import { freePosition, type Position, positionsOf, snapped, withPositions } from "./positions";
import { withWaitsKept } from "./transitions";

export const updateState = (doc: Doc, { machine, state: name }: Part, change: (state: State) => State): Doc =>
  updateMachine(doc, machine, (old) => mapStates(old, (state) => (state.name === name ? change(state) : state)));

/** Without a position, it goes below the start. */
export function addState(doc: Doc, machine: string, wanted: State, at?: Position): [Doc, Part] {
  const old = withPositions(findMachine(doc.project, machine)!);
  const positions = positionsOf(old);
  const position = at ?? freePosition(positions, positions.get(old.start)!);
  const name = unusedName(wanted.name, namesIn(old.states));
  const state = { ...wanted, name, editor: snapped(position) };
  return [updateMachine(doc, machine, () => ({ ...old, states: [...old.states, state] })), { machine, state: name }];
}

/** The copy has the transitions that leave the original. */
export const duplicateState = (doc: Doc, { machine, state }: Part): [Doc, Part] =>
  addState(doc, machine, findState(findMachine(doc.project, machine)!, state)!);

export function renameState(doc: Doc, part: Part, name: string): [Doc, Part] {
  const renamed = <Name>(each: Name): Name | string => (each === part.state ? name : each);
  function rename(machine: Machine): Machine {
    if (!name) throw new Refusal("A state needs a name");
    if (name === part.state) return machine;
    if (findState(machine, name)) throw new Refusal(`There is already a state "${name}"`);
    const redirected = mapArrows(machine, (arrow) => rerouted(arrow, { to: renamed(arrow.route.to) }));
    const states = redirected.states.map((state) => ({ ...state, name: renamed(state.name) }));
    return patched(redirected, { start: renamed(machine.start), states });
  }
  return [updateMachine(doc, part.machine, rename), { machine: part.machine, state: name }];
}

/** With the transitions that lead to it. */
export function deleteState(doc: Doc, { machine, state }: Part): Doc {
  return updateMachine(doc, machine, (unplaced) => {
    const old = withPositions(unplaced);
    const states = old.states.filter(({ name }) => name !== state);
    if (!states.length) throw new Refusal("A machine needs one state. To be rid of it, delete the machine");
    return withArrows(
      patched(old, { states, start: old.start === state ? states[0]!.name : old.start }),
      arrowsOf(old).filter(({ route }) => route.to !== state),
    );
  });
}

/** It keeps the values that the new clip has parameters for. A state that was never named takes the clip's name. */
export function setStateClip(doc: Doc, part: Part, clip: string | undefined): [Doc, Part] {
  const changed = updateState(doc, part, (old) => {
    const own = new Map(Object.entries(clipOfState(doc.project, { ...old, clip })?.params ?? {}));
    const kept = Object.entries(old.params ?? {}).filter(([name, value]) => typeof own.get(name) === typeof value);
    const params = kept.length ? Object.fromEntries(kept) : undefined;
    return patched(old, { clip, params, ...(clip === undefined && { loop: undefined, from: undefined }) });
  });
  const result = withWaitsKept(changed, part.machine);
  const takesName = clip && /^state\d*$/.test(part.state!) && !findState(findMachine(doc.project, part.machine)!, clip);
  return takesName ? renameState(result, part, clip) : [result, part];
}
