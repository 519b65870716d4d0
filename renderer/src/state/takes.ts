import type { Project, Take, TimedInput } from "@actionline/core";
import { create } from "zustand";
import { addMark, followRenames, replaceTake, takesOf } from "../edits/takes";
import { currentDoc, redo, tryCommit, undo, useDocument } from "./document";
import { enterRow, useSelection } from "./selection";

// Which take Try shows. What is recorded goes to a scratch take, which is no part of the project and has an undo history
// of its own. A kept take is in the project, so its edits are the document's.

interface ScratchStep {
  label: string;
  take: Take;
  /** The length of the document's history when it was made, which orders the steps of the two. */
  depth: number;
}

interface Takes {
  scratch: Take;
  /** The name of the project's take that shows in place of the scratch take. */
  kept: string | undefined;
  /** What a drag under way would make of the take. */
  draft: Take | undefined;
  /** The selected one. */
  mark: TimedInput | undefined;
  past: ScratchStep[];
  future: ScratchStep[];
}

const MOST_STEPS = 200;

export const EMPTY_TAKE: Take = { name: "", duration: 0, inputs: [] };

const FRESH: Takes = { scratch: EMPTY_TAKE, kept: undefined, draft: undefined, mark: undefined, past: [], future: [] };

export const useTakes = create<Takes>(() => FRESH);

export const resetTakes = (): void => useTakes.setState(FRESH);

export const keptTake = (project: Project = currentDoc().project): Take | undefined =>
  takesOf(project).find(({ name }) => name === useTakes.getState().kept);

/** The take without a drag's draft. */
export const currentTake = (): Take => keptTake() ?? useTakes.getState().scratch;

export const shownTake = (): Take => useTakes.getState().draft ?? currentTake();

export function useShownTake(): Take {
  useDocument(({ committed }) => takesOf(committed.project));
  useTakes();
  return shownTake();
}

/** Undefined is the scratch take. */
export const chooseTake = (kept: string | undefined): void => useTakes.setState({ kept, mark: undefined });

export function selectMark(mark: TimedInput | undefined): void {
  if (mark) enterRow(useSelection.getState().node);
  useTakes.setState({ mark });
}

export const draftTake = (draft: Take | undefined, mark: TimedInput | undefined): void =>
  useTakes.setState({ draft, mark });

const depthNow = (): number => useDocument.getState().past.length;

/** Replaces the scratch take as one undo step, and shows it. */
export function commitScratch(label: string, take: Take, mark?: TimedInput): void {
  useTakes.setState(({ scratch, past }) => ({
    ...FRESH,
    scratch: take,
    mark,
    past: [...past.slice(1 - MOST_STEPS), { label, take: scratch, depth: depthNow() }],
  }));
}

/** For what goes on as it is recorded, which is part of the step that began the recording. */
export const amendScratch = (change: (take: Take) => Take): void =>
  useTakes.setState(({ scratch }) => ({ scratch: change(scratch) }));

/** Replaces the take that shows, as one undo step, and selects `mark`. Gives the reason if it cannot. */
export function commitTake(label: string, take: Take, mark?: TimedInput): string | undefined {
  const kept = keptTake();
  if (!kept) return void commitScratch(label, take, mark);
  const refusal = tryCommit(label, (doc) => replaceTake(doc, kept.name, take));
  useTakes.setState({ draft: undefined, mark: currentTake().inputs.includes(mark!) ? mark : undefined });
  return refusal;
}

export const commitMark = (mark: TimedInput): string | undefined =>
  commitTake("Add mark", addMark(currentTake(), mark), mark);

/** The scratch take's step that is next to undo or redo, unless one of the document's comes first. */
export function nextScratchStep(from: "past" | "future"): ScratchStep | undefined {
  const step = useTakes.getState()[from].at(-1);
  if (!step || !useDocument.getState()[from].length) return step;
  return (from === "past" ? step.depth >= depthNow() : step.depth <= depthNow()) ? step : undefined;
}

/** Undoes or redoes the nearest step of the two histories. */
export function travelInTry(from: "past" | "future"): void {
  const step = nextScratchStep(from);
  if (!step) return (from === "past" ? undo : redo)();
  const to = from === "past" ? "future" : "past";
  useTakes.setState((old) => ({
    ...FRESH,
    scratch: step.take,
    [from]: old[from].slice(0, -1),
    [to]: [...old[to], { ...step, take: old.scratch }],
  }));
}

/** A kept take that is renamed, by an undo too, keeps its place in the list. */
function followKept(before: Project, after: Project): void {
  const [old, takes] = [takesOf(before), takesOf(after)];
  const was = keptTake(before);
  if (was && !keptTake(after))
    useTakes.setState({ kept: old.length === takes.length ? takes[old.indexOf(was)]!.name : undefined });
}

export function keepTakesCurrent(): void {
  useDocument.subscribe(({ committed: { project } }, { committed: { project: before } }) => {
    if (project === before) return;
    followKept(before, project);
    const { scratch, mark } = useTakes.getState();
    const mayRename = project.clips !== before.clips || project.machines !== before.machines;
    if (mayRename && (scratch.inputs.length || scratch.params))
      amendScratch((take) => followRenames(take, before, project));
    if (mark && !currentTake().inputs.includes(mark)) selectMark(undefined);
  });
  useSelection.subscribe(({ blocks, nodes, part }) => {
    if ((blocks.size || nodes.size || part) && useTakes.getState().mark) selectMark(undefined);
  });
}
