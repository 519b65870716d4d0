import { frameNamesOf } from "@actionline/core/authoring";
import { assetsOf } from "../edits/assets/assets";
import { isCuttable } from "../edits/assets/cut";
import { nodeIndex } from "../edits/nodes/node-tree";
import { showCutDialog, useCutting } from "../state/cutting";
import { currentDoc } from "../state/document";
import { useSelection } from "../state/selection";
import type { Command } from "./command";

/** The image that is picked, or else the selected node's, or else the newest. */
function imageToCut(): string | undefined {
  const doc = currentDoc();
  const images = assetsOf(doc).filter(isCuttable);
  const shown = nodeIndex(doc.project.nodes).get(useSelection.getState().node ?? "")?.node.frame ?? "";
  const picked = images.find(({ id }) => id === useCutting.getState().picked);
  return (picked ?? images.find((image) => frameNamesOf(image).includes(shown)) ?? images.at(-1))?.id;
}

export const ART_COMMANDS: Command[] = [
  {
    id: "cut-frames",
    label: "Cut an image into frames…",
    about: "grid sprite sheet strip slice split cells tiles columns rows",
    enabled: () => assetsOf(currentDoc()).some(isCuttable),
    run: () => showCutDialog(imageToCut()),
  },
];
