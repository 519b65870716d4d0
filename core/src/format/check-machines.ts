import { withParams } from "../actions/flow.js";
import { newWorld, planTrack } from "../actions/plan.js";
import { Cast } from "../model/actor.js";
import { fail, isNested, quote } from "../model/fault.js";
import { type Machine, type State, type Transition, transitionsOf } from "../model/machine.js";
import { type Clip, isLooping, type Project } from "../model/project.js";
import { unknownName } from "../model/suggest.js";
import {
  type Check,
  checkCondition,
  checkFields,
  expect,
  isObject,
  listOf,
  mapOf,
  maybe,
  named,
  recordOf,
} from "./check.js";
import { GRAPH_PLACE_FIELDS, MACHINE_FIELDS, STATE_FIELDS, TRANSITION_FIELDS } from "./machine-fields.js";

const checkTransition: Check = (value, owner, key) => {
  if (isObject(value)) checkFields(value, { ...TRANSITION_FIELDS, if: maybe(checkCondition) });
  else expect(typeof value === "string", "a state's name or an object", owner, key);
};

const checkTransitions: Check = (value, ...place) =>
  (Array.isArray(value) ? listOf({ kind: checkTransition }) : checkTransition)(value, ...place);

const SHARED = { on: maybe(mapOf(checkTransitions)), editor: maybe(recordOf(GRAPH_PLACE_FIELDS)) };

/** The shape of `machines`. */
export const checkMachineFields = named(
  {
    ...MACHINE_FIELDS,
    ...SHARED,
    states: { kind: named({ ...STATE_FIELDS, ...SHARED, next: maybe(checkTransitions) }, "name") },
  },
  "name",
);

/** What a machine of the right shape names, once the clips are known to be sound. */
export function checkMachine(project: Project, machine: Machine): void {
  const states = new Map(machine.states.map((state) => [state.name, state]));
  const clips = new Map<unknown, Clip>(project.clips.map((clip) => [clip.name, clip]));

  function checkNames(owner: object, key: string | number, waits: string[]): void {
    const value: unknown = owner[key as never];
    if (Array.isArray(value)) for (const index of value.keys()) checkNames(value, index, waits);
    else if (isNested(value)) {
      const { wait = "end" } = value as Transition;
      checkNames(value, "to", waits);
      if (!waits.includes(wait)) fail(unknownName("marker", wait, new Set(waits)), value, "wait");
    } else if (value !== undefined && !states.has(value as string))
      fail(unknownName("state", value, states.keys()), owner, key);
  }

  checkNames(machine, "start", []);
  for (const owner of [machine, ...machine.states]) {
    const markers = (owner === machine ? machine.states : [owner as State]).flatMap(
      ({ clip }) => clips.get(clip)?.markers ?? [],
    );
    const waits = ["end", ...markers.map(({ name }) => name)];
    for (const signal in owner.on) checkNames(owner.on, signal, waits);
    if (owner !== machine) checkNames(owner, "next", waits);
  }

  const instant = new Map<State, State[]>();
  for (const state of machine.states) {
    const clip = clips.get(state.clip);
    const params = withParams(clip?.params, clip && state.params, (reason) => fail(reason, state, "params"));
    const world = clip && (state.next || state.params) && newWorld(project, new Cast(project.nodes));
    const lengths = world ? clip.tracks.map((track) => planTrack(world, track, params).length) : [];
    if (!lengths.some(Boolean) && !(clip && (state.loop ?? isLooping(project, clip))))
      instant.set(
        state,
        transitionsOf(state.next).map(({ to }) => states.get(to)!),
      );
  }
  refuseRing(instant);
}

/** `leadsTo` has the states of no length. A search in depth, with its own stack since a chain may be long. */
function refuseRing(leadsTo: Map<State, State[]>): void {
  for (const first of leadsTo.keys()) {
    const path = [first];
    const onPath = new Set(path);
    while (path.length) {
      const state = path[path.length - 1]!;
      const next = leadsTo.get(state)?.pop();
      if (!next) onPath.delete(path.pop()!);
      else if (onPath.has(next)) {
        const ring = [...path.slice(path.indexOf(next)).slice(0, 10), next].map(({ name }) => quote(name));
        fail(`a ring of "next" transitions with no length would never end: ${ring.join(" → ")}`, state, "next");
      } else onPath.add((path[path.length] = next));
    }
  }
}
