import { find } from "../edits/blocks/locate";
import { currentDoc, selectBlocks } from "../state/document";
import { revealNode } from "../state/navigation";
import { notify } from "../state/notices";
import { selectNode, selectPart } from "../state/selection";
import { toggleSetting, useSettings } from "../state/settings";
import { toggleValueGraph, useValueGraph } from "../state/value-graph";
import { showShelf } from "../state/view";
import { type Problem, useWarnings } from "../state/warnings";
import type { Command } from "./command";
import { goToBlock } from "./time";

export function goToProblem({ block, node, part }: Problem): void {
  if (part) return selectPart(part);
  if (node === undefined) return showShelf("assets");
  // A warning from inside another clip has no block here, and leads to its node.
  const isHere = block !== undefined && !!find(currentDoc(), block);
  if (isHere) selectBlocks([block]);
  else selectNode(node);
  if (isHere) goToBlock(block);
  else revealNode(node);
}

let lastProblem: Problem | undefined;

function nextWarning(): void {
  const { problems } = useWarnings.getState();
  if (!problems.length) return notify("There are no warnings");
  const index = (problems.indexOf(lastProblem!) + 1) % problems.length;
  lastProblem = problems[index]!;
  goToProblem(lastProblem);
  notify(`Warning ${index + 1} of ${problems.length}: ${lastProblem.message}`);
}

/** Acts on a control of the inspector once the search or menu that ran the command has let go of the focus. */
export function withControl(selector: string, otherwise: string, use: (control: HTMLElement) => void): void {
  const control = document.querySelector<HTMLElement>(`[aria-label="Inspector"] ${selector}`);
  if (!control) return notify(otherwise);
  setTimeout(() => {
    control.focus();
    use(control);
  });
}

const showWhy = (): void =>
  withControl(
    '[aria-label="Property to explain"]',
    "Select one node or block, and the inspector says why it is where it is",
    () => useSettings.getState().why || toggleSetting("why"),
  );

const chooseEase = (): void =>
  withControl('button[aria-label^="Ease"]', "Select a block that takes time, to choose its ease", (picker) =>
    picker.click(),
  );

export const INSPECT_COMMANDS: Command[] = [
  {
    id: "value-graph",
    label: "Value graph",
    about: "curves editor ease",
    keys: ["V"],
    checked: () => useValueGraph.getState().open,
    run: toggleValueGraph,
  },
  { id: "why", label: "Why is it here?", run: showWhy },
  { id: "next-warning", label: "Go to the next warning", run: nextWarning },
  { id: "choose-ease", label: "Choose an ease…", run: chooseEase },
];
