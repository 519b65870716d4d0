import type { Machine, NodeSignals, Project, SceneNode } from "@actionline/core";
import { POINTER_EVENTS, signalsOf } from "@actionline/core/authoring";
import { type Doc, patched, Refusal } from "../doc";
import { nodeIndex } from "../nodes/node-tree";
import { updateNode } from "../nodes/nodes";
import { arrowsOf, mapArrows } from "./arrows";
import { machinesOf, mapMachines, type Part, withMachines } from "./machines";
import { LAYER_KEYS, withInputsRenamed } from "./takes";
import { moveTransition } from "./transitions";

/** Undefined deletes the signal. */
type Renaming = (signal: string) => string | undefined;

export const sentBy = ({ signals }: SceneNode): string[] => POINTER_EVENTS.flatMap((event) => signals?.[event] ?? []);

/** Those that a machine takes or a node sends. */
export const knownSignals = (project: Project): string[] => [
  ...new Set([
    ...signalsOf(machinesOf(project)),
    ...[...nodeIndex(project.nodes).values()].flatMap(({ node }) => sentBy(node)),
  ]),
];

export function withSignals(doc: Doc, node: SceneNode, changes: NodeSignals): Doc {
  const signals = patched(node.signals ?? {}, changes);
  return updateNode(doc, node.id, { signals: Object.keys(signals).length ? signals : undefined });
}

export function withSentRenamed(doc: Doc, ids: Iterable<string>, renamed: Renaming): Doc {
  const index = nodeIndex(doc.project.nodes);
  return [...ids].reduce((result, id) => {
    const { node } = index.get(id)!;
    const changes = POINTER_EVENTS.flatMap((event) => {
      const old = node.signals?.[event];
      return old === undefined || renamed(old) === old ? [] : [[event, renamed(old)]];
    });
    return changes.length ? withSignals(result, node, Object.fromEntries(changes)) : result;
  }, doc);
}

export const withTakenRenamed = (machine: Machine, renamed: Renaming): Machine =>
  mapArrows(machine, (arrow) => {
    const signal = arrow.signal === undefined ? undefined : renamed(arrow.signal);
    return signal === arrow.signal ? arrow : signal === undefined ? undefined : { ...arrow, signal };
  });

function replaceSignal(doc: Doc, old: string, name: string | undefined): Doc {
  const renamed: Renaming = (signal) => (signal === old ? name : signal);
  const taken = mapMachines(doc, (machine) => withTakenRenamed(machine, renamed));
  return withInputsRenamed(withSentRenamed(taken, nodeIndex(doc.project.nodes).keys(), renamed), ["send"], old, name);
}

/** In every machine, node and take. */
export function renameSignal(doc: Doc, old: string, name: string): Doc {
  if (name === old) return doc;
  if (!name) throw new Refusal("A signal needs a name");
  if (signalsOf(machinesOf(doc.project)).includes(name)) throw new Refusal(`There is already a signal "${name}"`);
  return replaceSignal(doc, old, name);
}

/** With the transitions that take it, and from every node and take. */
export const deleteSignal = (doc: Doc, name: string): Doc => replaceSignal(doc, name, undefined);

/** If no other transition takes its signal, a new name is that signal's, and the nodes and takes that send it follow. */
export function setTransitionSignal(doc: Doc, part: Part, signal: string): [Doc, Part] {
  const old = part.arrow!.signal;
  const takers = machinesOf(doc.project).flatMap((machine) => arrowsOf(machine).filter((each) => each.signal === old));
  if (old === undefined || takers.length > 1 || knownSignals(doc.project).includes(signal))
    return moveTransition(doc, part, { signal });
  return [renameSignal(doc, old, signal), { ...part, arrow: { ...part.arrow!, signal } }];
}

/** The signals that only this machine took go with it. Its clips stay. */
export function deleteMachine(doc: Doc, name: string): Doc {
  const machines = machinesOf(doc.project);
  const others = machines.filter((machine) => machine.name !== name);
  const kept = new Set(signalsOf(others));
  return signalsOf(machines)
    .filter((signal) => !kept.has(signal))
    .reduce(deleteSignal, withInputsRenamed(withMachines(doc, others), LAYER_KEYS, name, undefined));
}
