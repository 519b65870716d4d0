import type { Machine, Params, Project } from "@actionline/core";
import { clipOf, type Doc, patched, Refusal } from "../doc";
import { type Arrow, arrowName, arrowsOf, mapArrows, rerouted } from "./arrows";
import { clipOfState, machinesOf, mapMachines, mapStates } from "./machines";
import { mapInputs, mapTakes, withInputsRenamed } from "./takes";
import { waitsInVain } from "./transitions";

// What becomes of machines and takes when a clip, a marker or a parameter is renamed or deleted.
// Each function takes the document with that change made. An undefined `name` stands for a deletion.

function refuse(machine: Machine, arrow: Arrow, need: string): never {
  throw new Refusal(`In the machine "${machine.name}", ${arrowName(arrow)} ${need}; change that first`);
}

export function followClip(doc: Doc, old: string, name: string | undefined): Doc {
  const result = mapMachines(doc, (machine) =>
    mapStates(machine, (state) => {
      if (state.clip !== old) return state;
      if (name !== undefined) return { ...state, clip: name };
      throw new Refusal(`The state "${state.name}" of "${machine.name}" plays this clip; give it another one first`);
    }),
  );
  return withInputsRenamed(result, ["play", "queue"], old, name);
}

/** The marker is the current clip's. A transition from any state keeps its wait while another clip has that marker. */
export function followMarker(doc: Doc, old: string, name: string | undefined): Doc {
  return mapMachines(doc, (machine) =>
    mapArrows(machine, (arrow) => {
      if (arrow.route.wait !== old || !waitsInVain(doc.project, machine, arrow)) return arrow;
      if (name === undefined) refuse(machine, arrow, "waits for this marker");
      if (name === "end") refuse(machine, arrow, 'waits for this marker, and would take "end" for the end of the clip');
      return rerouted(arrow, { wait: name });
    }),
  );
}

/** What a condition can test: the parameters of every clip, this machine's first, with their defaults. */
export function paramsFor(project: Project, machine: Machine): Params {
  const clips = [...machine.states.map((state) => clipOfState(project, state)), ...project.clips];
  const entries = clips.flatMap((clip) => Object.entries(clip?.params ?? {}));
  return Object.fromEntries(
    entries.filter(([name], index) => entries.findIndex(([other]) => other === name) === index),
  );
}

/** The parameter is the current clip's. An animator has one value for each name, whichever clips have it. */
export function followParam(doc: Doc, old: string, name: string | undefined): Doc {
  const { project } = doc;
  const clip = clipOf(doc).name;
  function rekeyed<Owner extends { params?: Params }>(owner: Owner, keepsOld = false): Owner {
    if (!Object.hasOwn(owner.params ?? {}, old)) return owner;
    const entries = Object.entries(owner.params!).filter(([key]) => keepsOld || key !== old);
    if (name !== undefined) entries.push([name, owner.params![old]!]);
    return patched(owner, { params: entries.length ? Object.fromEntries(entries) : undefined });
  }
  const isElsewhere = project.clips.some(({ params = {} }) => Object.hasOwn(params, old));
  let result = mapMachines(doc, (machine) =>
    mapArrows(
      mapStates(machine, (state) => (state.clip === clip ? rekeyed(state) : state)),
      (arrow) => {
        const condition = arrow.route.if;
        if (condition?.param !== old || isElsewhere) return arrow;
        if (name === undefined) refuse(machine, arrow, "tests this parameter");
        return rerouted(arrow, { if: { ...condition, param: name } });
      },
    ),
  );
  result = mapInputs(result, (input) =>
    ("play" in input && input.play === clip) || ("queue" in input && input.queue === clip) ? rekeyed(input) : input,
  );
  result = mapTakes(result, (take) => rekeyed(take, isElsewhere));
  if (!isElsewhere) return withInputsRenamed(result, ["set"], old, name);
  // The take goes on driving both this clip and those that keep the old name.
  return mapTakes(result, (take) => {
    const inputs = take.inputs.flatMap((input) =>
      "set" in input && input.set === old && name !== undefined ? [input, { ...input, set: name }] : input,
    );
    return inputs.length === take.inputs.length ? take : { ...take, inputs };
  });
}

/** Whether a state sets a parameter of this clip, or a transition tests one of that name. */
export const isMachineParam = (project: Project, clip: string, name: string): boolean =>
  machinesOf(project).some(
    (machine) =>
      machine.states.some((state) => state.clip === clip && Object.hasOwn(state.params ?? {}, name)) ||
      arrowsOf(machine).some(({ route }) => route.if?.param === name),
  );
