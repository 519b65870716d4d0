import { create } from "zustand";
import { type BlockId, idOf } from "../edits/blocks";
import { preview } from "./clock";
import { useDocument } from "./document";
import { useView } from "./view";

export interface Problem {
  message: string;
  node: string;
  block: BlockId | undefined;
}

export const useWarnings = create<{ problems: Problem[]; flagged: ReadonlySet<BlockId | undefined> }>(() => ({
  problems: [],
  flagged: new Set(),
}));

function check(): void {
  const warnings = preview.warnings(useDocument.getState().doc);
  const problems = [
    ...preview
      .failures()
      .map(({ node, message }) => ({ node, message: `Cannot be played: ${message}`, block: undefined })),
    ...warnings.map(({ message, node, action }) => ({ message, node, block: action && idOf(action) })),
  ];
  if (JSON.stringify(problems) === JSON.stringify(useWarnings.getState().problems)) return;
  useWarnings.setState({ problems, flagged: new Set(problems.map(({ block }) => block)) });
}

let timer: ReturnType<typeof setTimeout> | undefined;

/** Checks after the edit is on screen, so that warnings never delay the preview. */
function checkSoon(): void {
  clearTimeout(timer);
  timer = setTimeout(check, 120);
}

useDocument.subscribe(checkSoon);
useView.subscribe(checkSoon);
preview.onFailure = checkSoon;
