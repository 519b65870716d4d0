import { create } from "zustand";
import { type BlockId, idOf } from "../edits/blocks";
import { faultOf, useArt } from "./art";
import { preview } from "./clock";
import { useDocument } from "./document";
import { useView } from "./view";

export interface Problem {
  message: string;
  /** Undefined if it is about an asset. */
  node: string | undefined;
  block: BlockId | undefined;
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

function check(): void {
  const warnings = preview.warnings(useDocument.getState().doc);
  const problems = [
    ...missingArt(),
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
useArt.subscribe(checkSoon);
preview.onFailure = checkSoon;
