import { foldAll, isFolded, keepingPlace, setFolded, unfoldAll } from "../state/folding";
import { useSelection } from "../state/selection";
import { toggleAnimatedOnly, useView } from "../state/view";
import type { Command } from "./command";
import { hasNode } from "./context";

function nodesToFold(): string[] {
  const { nodes, node } = useSelection.getState();
  return nodes.size || node === undefined ? [...nodes] : [node];
}

const areFolded = (): boolean => hasNode() && nodesToFold().every(isFolded);

export const ROW_COMMANDS: Command[] = [
  {
    id: "fold-node",
    label: "Fold to one line",
    about: "unfold node row",
    keys: ["\\"],
    enabled: hasNode,
    checked: areFolded,
    run: () => keepingPlace(() => setFolded(nodesToFold(), !areFolded())),
  },
  { id: "fold-all", label: "Fold all", about: "nodes rows", keys: [","], run: () => keepingPlace(foldAll) },
  { id: "unfold-all", label: "Unfold all", about: "nodes rows", keys: ["."], run: () => keepingPlace(unfoldAll) },
  {
    id: "animated-only",
    label: "Animated nodes only",
    about: "filter hide rows",
    keys: ["Shift+A"],
    checked: () => useView.getState().animatedOnly,
    run: () => keepingPlace(toggleAnimatedOnly),
  },
];
