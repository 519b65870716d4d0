import { FormatError, type Project } from "@actionline/core";
import { lintMachines, lintNodes, lintTexts } from "@actionline/core/lint";
import { DEFAULT_FONT } from "@actionline/core/scene";
import { create } from "zustand";
import type { BlockId } from "../edits/blocks/blocks";
import { machinesOf, type Part } from "../edits/machines/machines";
import { messageOf } from "../edits/message";
import { Linter } from "../preview/analysis/linter";
import { faultOf, useArt } from "./art";
import { preview } from "./clock";
import { useDocument } from "./document";
import { useMotionPath } from "./motion-path";
import { currentScreen, useScreen } from "./screen";
import { useView } from "./view";

export interface Problem {
  message: string;
  /** Undefined if it is about an asset or a machine. */
  node: string | undefined;
  block: BlockId | undefined;
  part?: Part | undefined;
}

export const useWarnings = create<{ problems: Problem[]; flagged: ReadonlySet<BlockId | undefined> }>(() => ({
  problems: [],
  flagged: new Set(),
}));

function missingArt(): Problem[] {
  const { faults } = useArt.getState();
  return (useDocument.getState().doc.project.assets ?? [])
    .filter(({ id }) => faults.has(id))
    .map((asset) => ({
      node: undefined,
      block: undefined,
      message: faultOf(asset, faults.get(asset.id)!),
    }));
}

const linter = new Linter(preview, publishSoon);

/** One limit often stops a node's preview, its lint and its path alike, and is then listed once. */
function refusals(): Problem[] {
  const { path } = useMotionPath.getState();
  const problems = new Map<string, Problem>();
  const add = (lead: string, node: string, reason: string, block?: BlockId): void => {
    const key = `${node} ${reason}`;
    if (!problems.has(key)) problems.set(key, { node, block, message: `${lead}: ${reason}` });
  };
  for (const { node, message } of preview.failures()) add("Cannot be played", node, message);
  for (const { node, message } of linter.refusals()) add("Cannot be checked", node, message);
  if (path?.refusal) add("No motion path", path.node, path.refusal, path.block);
  return [...problems.values()];
}

const ofMachines = new WeakMap<Project, Problem[]>();

/** A project is published once for each answer of the linter, so this is worked out only the first time. */
function machineProblems(project: Project): Problem[] {
  if (!ofMachines.has(project)) {
    try {
      const found = lintMachines(project).map(({ message, machine, state, node }) => ({
        message,
        node,
        block: undefined,
        part: machine === undefined ? undefined : { machine, state },
      }));
      ofMachines.set(project, found);
    } catch (error) {
      if (!(error instanceof FormatError || error instanceof RangeError)) throw error;
      const message = `The machines cannot be checked: ${messageOf(error)}`;
      const part = { machine: machinesOf(project)[0]!.name };
      ofMachines.set(project, [{ message, node: undefined, block: undefined, part }]);
    }
  }
  return ofMachines.get(project)!;
}

let ofTexts: { project: Project; fonts: object; problems: Problem[] } | undefined;

function textProblems(project: Project): Problem[] {
  const { fonts } = useArt.getState();
  if (ofTexts?.project !== project || ofTexts.fonts !== fonts) {
    const found = lintTexts(project, { builtIn: DEFAULT_FONT, own: fonts });
    ofTexts = { project, fonts, problems: found.map(({ message, node }) => ({ message, node, block: undefined })) };
  }
  return ofTexts.problems;
}

function publish(): void {
  const { project } = useDocument.getState().doc;
  const ofNodes = lintNodes(project, { isResized: !!currentScreen() });
  const problems = [
    ...missingArt(),
    ...refusals(),
    ...linter.findings(),
    ...ofNodes.map(({ message, node }) => ({ message, node, block: undefined })),
    ...textProblems(project),
    ...machineProblems(project),
  ];
  if (JSON.stringify(problems) === JSON.stringify(useWarnings.getState().problems)) return;
  useWarnings.setState({ problems, flagged: new Set(problems.map(({ block }) => block)) });
}

let isPublishDue = false;

/** A large clip's answers come by the hundred, and share a render. */
function publishSoon(): void {
  if (isPublishDue) return;
  isPublishDue = true;
  setTimeout(() => {
    isPublishDue = false;
    publish();
  }, 30);
}

let checking: ReturnType<typeof setTimeout> | undefined;

/** Waits for a pause, since during a drag each answer would be out of date as it came. */
function checkSoon(): void {
  clearTimeout(checking);
  checking = setTimeout(() => {
    linter.check();
    publishSoon();
  }, 120);
}

/** Keeps `useWarnings` up with the document, its art and what the runtime refuses. */
export function followWarnings(): void {
  for (const store of [useDocument, useView, useArt, useScreen]) store.subscribe(checkSoon);
  useMotionPath.subscribe(({ path }, before) => (path?.refusal || before.path?.refusal) && publishSoon());
  preview.onFailure = publishSoon;
}
