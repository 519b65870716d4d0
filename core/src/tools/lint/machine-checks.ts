import { MACHINE_FIELDS, SIGNAL_FIELDS, STATE_FIELDS, TRANSITION_FIELDS } from "../../format/machine-fields.js";
import { isNested, quote } from "../../model/fault.js";
import {
  type Machine,
  machinesOf,
  POINTER_EVENTS,
  type State,
  signalsOf,
  type Transition,
  type Transitions,
  transitionsOf,
} from "../../model/machine.js";
import { isLooping, type Project } from "../../model/project.js";
import { nearest } from "../../model/suggest.js";
import { trackTimer } from "../authoring/timing.js";
import { nodesIn } from "../authoring/walk.js";
import { inspect } from "./inspection.js";
import { loopFaults } from "./loop-checks.js";

export interface MachineWarning {
  code:
    | "unreachable-state"
    | "dead-end"
    | "never-taken"
    | "open-loop"
    | "endless-lap"
    | "unused-signal"
    | "unknown-field";
  message: string;
  machine?: string;
  state?: string;
  /** The id of the node concerned. */
  node?: string;
}

type Finding = Pick<MachineWarning, "code" | "message" | "node">;

/** Those up to the first with no condition, which is always taken. */
function takenOf(written: Transitions | undefined): Transition[] {
  const all = transitionsOf(written);
  return all.slice(0, all.findIndex((each) => !each.if) + 1 || undefined);
}

/** The transitions that a signal can take from a state: its own, and the machine's unless one of those always holds. */
function takenOnSignals({ on: shared = {} }: Machine, { on: own = {} }: State): Transition[] {
  const listed = (on: Record<string, Transitions>, signal: string): Transition[] =>
    Object.hasOwn(on, signal) ? transitionsOf(on[signal]) : [];
  return Object.keys({ ...own, ...shared }).flatMap((signal) =>
    takenOf([...listed(own, signal), ...listed(shared, signal)]),
  );
}

function neverEnds(project: Project, { clip: name, loop, params }: State): boolean {
  const clip = project.clips.find((each) => each.name === name);
  if (!clip) return false;
  if (loop ?? isLooping(project, clip)) return true;
  const timeOf = trackTimer(project, { ...clip, params: { ...clip.params, ...params } });
  return clip.tracks.some((track) => timeOf(track).length === Infinity);
}

function misspelt(record: object | undefined, known: string[]): Finding[] {
  return Object.keys(record ?? {}).flatMap((key) => {
    const unused = known.filter((name) => !(name in record!));
    const meant = !known.includes(key) && nearest(key, unused);
    return meant ? { code: "unknown-field", message: `${quote(key)} is not a field; did you mean "${meant}"?` } : [];
  });
}

/** Of a state's or a machine's transitions. */
function transitionFaults({ on = {}, next }: Pick<State, "on" | "next">): Finding[] {
  const lists = [
    ...Object.entries(on).map(([signal, each]) => [`on ${quote(signal)}`, each] as const),
    ["at the end", next] as const,
  ];
  return lists.flatMap(([when, written]): Finding[] => {
    const all = transitionsOf(written);
    const skipped = all[takenOf(written).length];
    const slips = all.flatMap((each) => misspelt(each, [...Object.keys(TRANSITION_FIELDS), "if"]));
    if (!skipped) return slips;
    const message = `The transition to ${quote(skipped.to)} ${when} is never taken: one before it has no condition`;
    return [...slips, { code: "never-taken", message }];
  });
}

/** A clip that loops by itself has had these warnings already. */
function lapFaults(project: Project, { clip: name, loop, params }: State): Finding[] {
  const clip = project.clips.find((each) => each.name === name);
  if (!clip || !loop || isLooping(project, clip)) return [];
  const played = { ...clip, params: { ...clip.params, ...params } };
  const clips = project.clips.map((each) => (each === clip ? played : each));
  return loopFaults(inspect({ ...project, clips }, clip.name)).map(({ code, message, node }) => ({
    code: code === "open-loop" ? code : "endless-lap",
    message: `${message}, on ${quote(node)}`,
    node,
  }));
}

function machineWarnings(project: Project, machine: Machine): MachineWarning[] {
  const endless = new Set(machine.states.filter((state) => state.next !== undefined && neverEnds(project, state)));
  const exits = new Map(
    machine.states.map((state) => {
      const taken = [...takenOnSignals(machine, state), ...(endless.has(state) ? [] : takenOf(state.next))];
      return [state.name, taken.map(({ to }) => to)];
    }),
  );
  const reached = new Set([machine.start]);
  // A set's loop also visits what is added on the way.
  for (const name of reached) for (const to of exits.get(name) ?? []) reached.add(to);

  function stateFaults(state: State): Finding[] {
    const title = `The state ${quote(state.name)}`;
    const found: Finding[] = [];
    if (!reached.has(state.name))
      found.push({ code: "unreachable-state", message: `${title} cannot be reached from ${quote(machine.start)}` });
    // A machine of one state is a clip that starts by itself.
    if (machine.states.length > 1 && !state.final && exits.get(state.name)!.every((to) => to === state.name))
      found.push({ code: "dead-end", message: `${title} cannot be left. If the machine ends there, mark it as final` });
    if (endless.has(state))
      found.push({ code: "never-taken", message: `${title} never ends, so it never takes its "next"` });
    const slips = misspelt(state, [...Object.keys(STATE_FIELDS), "on", "next"]);
    return [...found, ...slips, ...transitionFaults(state), ...lapFaults(project, state)];
  }

  return [
    ...[...misspelt(machine, [...Object.keys(MACHINE_FIELDS), "on"]), ...transitionFaults({ on: machine.on ?? {} })],
    ...machine.states.flatMap((state) => stateFaults(state).map((finding) => ({ ...finding, state: state.name }))),
  ].map((finding) => ({ ...finding, machine: machine.name }));
}

function signalWarnings(project: Project): MachineWarning[] {
  const taken = signalsOf(machinesOf(project));
  return nodesIn(project.version > 1 ? project.nodes : []).flatMap(({ id: node, signals }) => {
    if (!isNested(signals)) return [];
    const unknown = Object.keys(signals).filter((key) => !Object.hasOwn(SIGNAL_FIELDS, key));
    const unused = POINTER_EVENTS.filter((event) => signals[event] !== undefined && !taken.includes(signals[event]));
    return [
      ...unknown.map((key): MachineWarning => {
        const message = `The pointer has no ${quote(key)}; it has ${POINTER_EVENTS.join(", ")}`;
        return { code: "unknown-field", message, node };
      }),
      ...unused.map((event): MachineWarning => {
        const meant = nearest(signals[event]!, taken);
        const hint = meant ? `; did you mean ${quote(meant)}?` : "";
        const message = `No machine takes the signal ${quote(signals[event])}, which ${quote(node)} sends on "${event}"${hint}`;
        return { code: "unused-signal", message, node };
      }),
    ];
  });
}

/** What is valid but probably not meant in a loaded project's machines, and in the signals of its nodes. */
export function lintMachines(project: Project): MachineWarning[] {
  return [...machinesOf(project).flatMap((machine) => machineWarnings(project, machine)), ...signalWarnings(project)];
}
