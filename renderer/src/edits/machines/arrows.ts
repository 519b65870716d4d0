import type { Machine, State, Transition, Transitions } from "@actionline/core";
import { transitionsOf } from "@actionline/core/authoring";
import { patched } from "../doc";

// A file may write a transition as a name, an object or a list. Edits see one flat list of arrows instead.

/** Which of a machine's transitions is meant. */
export interface ArrowKey {
  /** Undefined for one that any state takes. */
  from: string | undefined;
  /** Undefined for one that is taken when the clip ends. */
  signal: string | undefined;
  /** Its place among the alternatives, which have the same `from` and `signal`. */
  index: number;
}

export interface Arrow extends ArrowKey {
  route: Transition;
}

export const areAlternatives = (a: ArrowKey, b: ArrowKey): boolean => a.from === b.from && a.signal === b.signal;

export const isSameArrow = (a: ArrowKey, b: ArrowKey): boolean => areAlternatives(a, b) && a.index === b.index;

function arrowsFrom(from: string | undefined, { on = {}, next }: Pick<State, "on" | "next">): Arrow[] {
  return [[undefined, next] as const, ...Object.entries(on)].flatMap(([signal, transition]) =>
    transitionsOf(transition).map((route, index) => ({ from, signal, index, route })),
  );
}

export const arrowsOf = ({ states, on }: Machine): Arrow[] => [
  ...states.flatMap((state) => arrowsFrom(state.name, state)),
  ...arrowsFrom(undefined, { on }),
];

function shortest(arrows: Arrow[]): Transitions | undefined {
  const routes = arrows.map(({ route }) => (Object.keys(route).length === 1 ? route.to : route));
  return routes.length > 1 ? routes : routes[0];
}

/** The machine with just these transitions. Alternatives take the list's order, whatever their `index`. */
export function withArrows(machine: Machine, arrows: Arrow[]): Machine {
  function leaving(name: string | undefined): Pick<State, "on" | "next"> {
    const own = arrows.filter(({ from }) => from === name);
    const taken = (signal: string | undefined) => shortest(own.filter((arrow) => arrow.signal === signal));
    const signals = [...new Set(own.flatMap(({ signal }) => signal ?? []))];
    const on = signals.length ? Object.fromEntries(signals.map((signal) => [signal, taken(signal)!])) : undefined;
    return { on, next: taken(undefined) };
  }
  const states = machine.states.map((state) => patched(state, leaving(state.name)));
  return patched(machine, { on: leaving(undefined).on, states });
}

/** The same machine if `change` returns every arrow as it was. Undefined deletes one. */
export function mapArrows(machine: Machine, change: (arrow: Arrow) => Arrow | undefined): Machine {
  const arrows = arrowsOf(machine);
  const changed = arrows.map(change);
  if (changed.every((arrow, index) => arrow === arrows[index])) return machine;
  return withArrows(
    machine,
    changed.filter((arrow) => !!arrow),
  );
}

export const rerouted = (arrow: Arrow, changes: Partial<Transition>): Arrow => ({
  ...arrow,
  route: patched(arrow.route, changes),
});

export const arrowName = ({ from, route }: Arrow): string =>
  `the transition from ${from === undefined ? "any state" : `"${from}"`} to "${route.to}"`;
