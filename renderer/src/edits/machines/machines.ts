import type { Clip, Machine, Project, State } from "@actionline/core";
import { type Doc, patched, Refusal, unusedName, withProject } from "../doc";
import { sameItems } from "../same";
import { type ArrowKey, arrowsOf, isSameArrow } from "./arrows";
import { LAYER_KEYS, withInputsRenamed } from "./takes";

/** A machine, or a state or a transition of it. */
export interface Part {
  machine: string;
  state?: string | undefined;
  arrow?: ArrowKey | undefined;
}

const NONE: readonly Machine[] = [];

export const machinesOf = ({ machines }: Project): readonly Machine[] => machines ?? NONE;

export const findMachine = (project: Project, name: string | undefined): Machine | undefined =>
  machinesOf(project).find((machine) => machine.name === name);

export const findState = ({ states }: Machine, name: string | undefined): State | undefined =>
  states.find((state) => state.name === name);

export const clipOfState = ({ clips }: Project, state: State | undefined): Clip | undefined =>
  clips.find(({ name }) => name === state?.clip);

export const clipsOfMachine = ({ states }: Machine): string[] => [...new Set(states.flatMap(({ clip }) => clip ?? []))];

export const namesIn = (list: readonly { name: string }[]): string[] => list.map(({ name }) => name);

export function hasPart(project: Project, { machine: name, state, arrow }: Part): boolean {
  const machine = findMachine(project, name);
  if (!machine) return false;
  if (arrow) return arrowsOf(machine).some((each) => isSameArrow(each, arrow));
  return state === undefined || !!findState(machine, state);
}

export const withMachines = (doc: Doc, machines: readonly Machine[]): Doc =>
  sameItems(machines, machinesOf(doc.project))
    ? doc
    : withProject(doc, { machines: machines.length ? [...machines] : undefined });

export const mapMachines = (doc: Doc, change: (machine: Machine) => Machine): Doc =>
  withMachines(doc, machinesOf(doc.project).map(change));

export const updateMachine = (doc: Doc, name: string, change: (machine: Machine) => Machine): Doc =>
  mapMachines(doc, (machine) => (machine.name === name ? change(machine) : machine));

export function mapStates(machine: Machine, change: (state: State) => State): Machine {
  const states = machine.states.map(change);
  return sameItems(states, machine.states) ? machine : { ...machine, states };
}

/** Adds it as the top layer, under a name that is free. */
export function addMachine(doc: Doc, wanted: Machine): [Doc, Part] {
  const machines = machinesOf(doc.project);
  const name = unusedName(wanted.name, namesIn(machines));
  return [withMachines(doc, [...machines, { ...wanted, name }]), { machine: name }];
}

export function renameMachine(doc: Doc, old: string, name: string): [Doc, Part] {
  if (!name) throw new Refusal("A machine needs a name");
  if (name !== old && findMachine(doc.project, name)) throw new Refusal(`There is already a machine "${name}"`);
  const renamed = updateMachine(doc, old, (machine) => patched(machine, { name }));
  return [withInputsRenamed(renamed, LAYER_KEYS, old, name), { machine: name }];
}

/** 1 makes it a later layer, which overrides the one that it passes. */
export function reorderMachine(doc: Doc, name: string, step: 1 | -1): Doc {
  const machines = machinesOf(doc.project);
  const index = machines.findIndex((machine) => machine.name === name);
  const other = machines[index + step];
  if (!other) throw new Refusal(`It is already the ${step > 0 ? "top" : "bottom"} layer`);
  return withMachines(doc, machines.with(index, other).with(index + step, machines[index]!));
}
