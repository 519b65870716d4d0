import type { Condition } from "./condition.js";

type Params = Record<string, number | string>;

/** In seconds. */
export const DEFAULT_MIX = 0.1;

/** The layer of a `play` that names none. */
export const DEFAULT_LAYER = "main";

/** What a clip is evaluated from: the rest pose, or the pose of the moment at which it starts. */
export const START_POSES = ["rest", "current"] as const;

export type StartPose = (typeof START_POSES)[number];

export interface Transition {
  /** A state's name. */
  to: string;
  /** In seconds. The machine's if left out. */
  mix?: number;
  if?: Condition;
  /** `"end"`, of the clip or its lap, or the name of one of its markers. */
  wait?: string;
}

/** As a file has them. Of a list, the first whose `if` holds is taken. */
export type Transitions = string | Transition | (string | Transition)[];

export interface State {
  name: string;
  /** Without one it shows the rest pose, and has no length. */
  clip?: string;
  /** The clip's own if left out. */
  loop?: boolean;
  params?: Params;
  from?: StartPose;
  /** The machine is meant to end here, so no warning says that it cannot be left. */
  final?: boolean;
  /** By signal. */
  on?: Record<string, Transitions>;
  /** Taken when the clip ends. */
  next?: Transitions;
  /** Its place in the editor's graph. An export leaves it out. */
  editor?: { x?: number; y?: number };
}

/** A layer of the animator that signals move from state to state. */
export interface Machine {
  name: string;
  start: string;
  mix?: number;
  additive?: boolean;
  /** By signal, from any state. A state's own are tried first. */
  on?: Record<string, Transitions>;
  states: State[];
  /** The place of "any state" in the editor's graph. An export leaves it out. */
  editor?: { x?: number; y?: number };
}

export const POINTER_EVENTS = ["over", "out", "down", "up", "click"] as const;

/** The signal that the pointer sends for each thing that it does to a node. */
export type NodeSignals = { [Event in (typeof POINTER_EVENTS)[number]]?: string };

export interface LayerOptions {
  /** `"main"` if left out. */
  layer?: string;
  /** In seconds. 0.1 if left out, but 0 on an empty layer. */
  mix?: number;
  /** The clip's own if left out. */
  loop?: boolean;
  /** It adds its difference from rest to the layers below; for scale it multiplies. */
  additive?: boolean;
  params?: Params;
  from?: StartPose;
}

/** One call of an animator, at a time in seconds. */
export type TimedInput = { time: number } & (
  | { send: string }
  | { set: string; value: number | string }
  | ({ play: string } & LayerOptions)
  | ({ queue: string } & LayerOptions)
  | { clear: string; mix?: number }
);

/** A recording of inputs, which the editor can replay and scrub. Those of one time apply in the list's order. */
export interface Take {
  name: string;
  /** In seconds. */
  duration?: number;
  /** The parameters that it starts with. */
  params?: Params;
  inputs: TimedInput[];
}

export const transitionsOf = (written: Transitions = []): Transition[] =>
  [written].flat().map((each) => (typeof each === "string" ? { to: each } : each));

/** In version 1, `machines` is an unknown field like any other. */
export const machinesOf = ({ version, machines }: { version: number; machines?: Machine[] }): Machine[] =>
  (version > 1 && machines) || [];

/** The signals that the machines take, in the file's order. */
export const signalsOf = (machines: readonly Machine[]): string[] => [
  ...new Set(machines.flatMap((machine) => [...machine.states, machine].flatMap(({ on = {} }) => Object.keys(on)))),
];

/** Every transition of a state, or those that a machine has from any state. */
export const transitionsFrom = ({ on = {}, next }: Pick<State, "on" | "next">): Transition[] =>
  [...Object.values(on), next].flatMap((written) => transitionsOf(written));
