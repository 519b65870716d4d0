import type { Machine, Project } from "@actionline/core";
import type { Doc } from "../edits/doc";
import { findMachine, machinesOf, type Part } from "../edits/machines/machines";
import { currentDoc, tryCommit } from "./document";
import { notify } from "./notices";
import { selectPart, useSelection } from "./selection";
import { showMachine, useStatesView } from "./states-view";

export const shownMachine = (
  project: Project = currentDoc().project,
  name = useStatesView.getState().machine,
): Machine | undefined => findMachine(project, name) ?? machinesOf(project)[0];

/** `tryCommit` for an edit that gives a machine, a state or a transition to select. */
export function tryCommitPart(label: string, edit: (doc: Doc) => [Doc, Part]): string | undefined {
  let part: Part | undefined;
  const refusal = tryCommit(label, (doc) => {
    const [result, made] = edit(doc);
    part = made;
    return result;
  });
  if (!refusal) selectPart(part);
  return refusal;
}

/** `tryCommitPart` that shows the reason. True if there was none. */
export function commitPart(label: string, edit: (doc: Doc) => [Doc, Part]): boolean {
  const refusal = tryCommitPart(label, edit);
  if (refusal) notify(refusal, true);
  return !refusal;
}

/** Whatever selects a part of a machine, an undo or a warning too, brings that machine into sight. */
export function showSelectedMachine(): void {
  useSelection.subscribe(({ part }, before) => part && part !== before.part && showMachine(part.machine));
}
