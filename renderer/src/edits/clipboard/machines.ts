import type { Clip, Machine, Project } from "@actionline/core";
import { signalsOf } from "@actionline/core/authoring";
import { renameClip } from "../clips/clips";
import { type Doc, patched, withProject } from "../doc";
import { clipsOfMachine, findMachine, machinesOf, namesIn } from "../machines/machines";
import { copyClipNames, hearsFrom, machinesOwnedBy, withMachineCopies } from "../machines/owned";

/**
 * The clipboard with only the machines that a paste adds, and their clips under names that are free. As with Duplicate,
 * a machine that the project has, and that the pointer does not drive, moves the pasted nodes too.
 */
export function withMachinesChosen(project: Project, source: Project, newIds: ReadonlyMap<string, string>): Project {
  const machines = machinesOwnedBy(source, newIds).filter((machine) => {
    const twin = findMachine(project, machine.name);
    const isHere = !!twin && JSON.stringify(clipsOfMachine(twin)) === JSON.stringify(clipsOfMachine(machine));
    return !isHere || hearsFrom(source, machine, newIds.keys());
  });
  const inUse = new Set(machinesOf(project).flatMap(clipsOfMachine));
  const taken = project.clips.filter(({ name, tracks }) => tracks.length || inUse.has(name));
  const theirs = new Set(machines.flatMap(clipsOfMachine));
  const names = copyClipNames([...taken, ...source.clips.filter(({ name }) => !theirs.has(name))], machines, newIds);
  return [...names].reduce(
    (result, [old, name]) =>
      renameClip({ project: result, clipIndex: namesIn(result.clips).indexOf(old) }, name).project,
    patched(source, { machines }),
  );
}

/** `doc` has the pasted nodes and tracks. A state also needs a clip that has no tracks, and what no track uses. */
export function withMachinesPasted(
  before: Project,
  doc: Doc,
  source: Project,
  newIds: ReadonlyMap<string, string>,
): Doc {
  const machines = [...machinesOf(source)];
  if (!machines.length) return doc;
  const clips = new Map(doc.project.clips.map((clip) => [clip.name, clip]));
  for (const name of machines.flatMap(clipsOfMachine)) {
    const from = source.clips.find((clip) => clip.name === name)!;
    const here: Clip = clips.get(name) ?? { name, tracks: [] };
    const params = (from.params || here.params) && { ...from.params, ...here.params };
    clips.set(name, patched(here, { loop: from.loop, markers: from.markers, params }));
  }
  // The originals, if they are here, are the machines that take all of a pasted one's signals.
  const isOriginal = (machine: Machine): boolean =>
    machines.some((pasted) => signalsOf([pasted]).every((signal) => signalsOf([machine]).includes(signal)));
  const shared = signalsOf(machinesOf(before).filter((machine) => !isOriginal(machine)));
  return withMachineCopies(before, withProject(doc, { clips: [...clips.values()] }), machines, newIds, shared);
}
