import type { Clip, Machine, Project } from "@actionline/core";
import { signalsOf } from "@actionline/core/authoring";
import { castOf } from "../clips/cast";
import { reachOf } from "../clips/reach";
import { type Doc, unusedName, withProject } from "../doc";
import { nodeIndex } from "../nodes/node-tree";
import { hasOnlyRestPose } from "../nodes/templates";
import { addMachine, clipsOfMachine, machinesOf, mapStates, namesIn } from "./machines";
import { followClip } from "./references";
import { deleteMachine, knownSignals, sentBy, withSentRenamed, withTakenRenamed } from "./signals";

// What becomes of machines when nodes are deleted, duplicated or pasted.

/** Templates do not count, since any number of machines may emit copies of one. */
export const castOfMachine = (project: Project, machine: Machine): string[] =>
  clipsOfMachine(machine)
    .flatMap((clip) => castOf(project, clip))
    .filter((id) => !hasOnlyRestPose(project, id));

/** The machines that move these nodes and no others. */
export const machinesOwnedBy = (project: Project, nodes: { has(id: string): boolean }): Machine[] =>
  machinesOf(project).filter((machine) => {
    const cast = castOfMachine(project, machine);
    return cast.length > 0 && cast.every((id) => nodes.has(id));
  });

/** The machine takes a signal that the pointer sends from one of these nodes. */
export function hearsFrom(project: Project, machine: Machine, ids: Iterable<string>): boolean {
  const sent = [...ids].flatMap((id) => sentBy(nodeIndex(project.nodes).get(id)!.node));
  return signalsOf([machine]).some((signal) => sent.includes(signal));
}

/** Deletes machines that have nothing left to move, with the clips that only they played. */
export function withoutMachines(doc: Doc, machines: Machine[]): Doc {
  if (!machines.length) return doc;
  const result = namesIn(machines).reduce(deleteMachine, doc);
  const { clips } = result.project;
  const played = new Set([
    ...machinesOf(result.project).flatMap(clipsOfMachine),
    ...clips.flatMap(({ tracks }) => tracks.flatMap(({ action }) => reachOf(action).clips)),
  ]);
  const theirs = new Set(machines.flatMap(clipsOfMachine));
  const kept = clips.filter(({ name, tracks }) => tracks.length || played.has(name) || !theirs.has(name));
  const current = clips[doc.clipIndex]!;
  if (!kept.length) kept.push(current);
  return namesIn(clips.filter((clip) => !kept.includes(clip))).reduce(
    (partial, name) => followClip(partial, name, undefined),
    { ...withProject(result, { clips: kept }), clipIndex: Math.max(0, kept.indexOf(current)) },
  );
}

/** Names for copies, where theirs are taken: with the node "play" copied as "play2", "play.over" becomes "play2.over". */
function copyNames(names: string[], taken: string[], newIds: ReadonlyMap<string, string>): ReadonlyMap<string, string> {
  const result = new Map<string, string>();
  for (const name of names) {
    const id = [...newIds.keys()].find((each) => name.startsWith(each) && /^($|[ ._:-])/.test(name.slice(each.length)));
    const wanted = id === undefined ? name : newIds.get(id) + name.slice(id.length);
    const others = names.filter((other) => other !== name);
    result.set(name, taken.includes(name) ? unusedName(wanted, [...taken, ...others, ...result.values()]) : name);
  }
  return result;
}

/** Names for copies of the clips that these machines play. */
export const copyClipNames = (clips: Clip[], machines: Machine[], newIds: ReadonlyMap<string, string>) =>
  copyNames([...new Set(machines.flatMap(clipsOfMachine))], namesIn(clips), newIds);

export const withClipsRenamed = (machine: Machine, names: ReadonlyMap<string, string>): Machine =>
  mapStates(machine, (state) => (names.has(state.clip!) ? { ...state, clip: names.get(state.clip!) } : state));

/**
 * Adds machines for copies of nodes, which `doc` has and `before` has not. They get signals of their own, so that one button
 * does not press the other. A signal that another kind of machine takes too, one of `shared`, stays as it is.
 */
export function withMachineCopies(
  before: Project,
  doc: Doc,
  machines: Machine[],
  newIds: ReadonlyMap<string, string>,
  shared: string[],
): Doc {
  const own = signalsOf(machines).filter((signal) => !shared.includes(signal));
  const signals = copyNames(own, knownSignals(before), newIds);
  const renamed = (signal: string): string => signals.get(signal) ?? signal;
  const names = copyNames(namesIn(machines), namesIn(machinesOf(before)), newIds);
  return machines.reduce(
    (result, machine) =>
      addMachine(result, { ...withTakenRenamed(machine, renamed), name: names.get(machine.name)! })[0],
    withSentRenamed(doc, newIds.values(), renamed),
  );
}
