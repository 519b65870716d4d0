import { foldAll, isFolded, setFolded, unfoldAll } from "../state/folding";
import { revealNode } from "../state/navigation";
import { useSelection } from "../state/selection";
import { toggleAnimatedOnly, useView } from "../state/view";
import type { Command } from "./command";
import { hasNode } from "./context";

function nodesToFold(): string[] {
  const { nodes, node } = useSelection.getState();
  return nodes.size || node === undefined ? [...nodes] : [node];
}

const areFolded = (): boolean => hasNode() && nodesToFold().every(isFolded);

function unfoldAllInSight(): void {
  unfoldAll();
  const { node } = useSelection.getState();
  if (node !== undefined) revealNode(node);
}

export const ROW_COMMANDS: Command[] = [
  {
    id: "fold-node",
    label: "Fold to one line",
    about: "unfold node row",
    keys: ["\\"],
    enabled: hasNode,
    checked: areFolded,
    run: () => setFolded(nodesToFold(), !areFolded()),
  },
  { id: "fold-all", label: "Fold all", about: "nodes rows", keys: [","], run: foldAll },
  { id: "unfold-all", label: "Unfold all", about: "nodes rows", keys: ["."], run: unfoldAllInSight },
  {
    id: "animated-only",
    label: "Animated nodes only",
    about: "filter hide rows",
    keys: ["Shift+A"],
    checked: () => useView.getState().animatedOnly,
    run: toggleAnimatedOnly,
  },
];
