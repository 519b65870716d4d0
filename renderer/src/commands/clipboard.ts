import { holdsOne, idOf, isEmptyGroup } from "../edits/blocks/blocks";
import { blocksAsJson, paste } from "../edits/blocks/clipboard";
import type { Place } from "../edits/blocks/insert";
import { removeBlocks } from "../edits/blocks/remove";
import { placeForWait } from "../layout/wait-place";
import { clock } from "../state/clock";
import { commit, currentDoc } from "../state/document";
import { notify } from "../state/notices";
import { useSelection } from "../state/selection";
import { offerCode } from "./code";
import type { Command } from "./command";
import { commitInSight, currentNode, hasBlocks, selectedActions, selectedBoxes, selectedIds } from "./context";

/** For browsers that let a page write the clipboard but not read it. */
let lastCopied = "";

/** True if the blocks are on the system clipboard. */
async function copy(): Promise<boolean> {
  lastCopied = blocksAsJson(currentDoc(), selectedBoxes());
  try {
    await navigator.clipboard.writeText(lastCopied);
    return true;
  } catch {
    notify("The clipboard could not be written. Edit › Paste still has the blocks", true);
    return false;
  }
}

/** A selected empty container is waiting to be filled. */
export function emptyContainerPlace(): Place | undefined {
  const [only, ...others] = selectedActions();
  const isEmpty = only && !others.length && isEmptyGroup(holdsOne(only) ? only.child : only);
  return isEmpty ? { kind: "into", anchor: idOf(only) } : undefined;
}

/** Undefined if the text is not JSON. */
function parsed(text: string): { type?: unknown } | null | undefined {
  try {
    return JSON.parse(text.replace(/^\uFEFF/, ""));
  } catch {
    return undefined;
  }
}

export function pasteText(text: string): void {
  const data = parsed(text);
  // Any call has a bracket, and blocks are JSON.
  if (data === undefined && text.includes("(")) return void offerCode(text);
  const node = currentNode();
  if (node === undefined) return notify("Add a node to paste onto", true);
  commitInSight("Paste", (doc) => {
    const { active } = useSelection.getState();
    const asWait = data?.type === "DelayTime" ? placeForWait(doc, node, clock.time, active) : undefined;
    return paste(doc, text, node, clock.time, emptyContainerPlace() ?? asWait);
  });
}

export const CLIPBOARD_COMMANDS: Command[] = [
  {
    id: "cut",
    label: "Cut",
    keys: ["Ctrl+X"],
    enabled: hasBlocks,
    run() {
      const copying = copy();
      commit("Cut", (doc) => removeBlocks(doc, selectedIds(), "ripple"));
      return copying;
    },
  },
  { id: "copy", label: "Copy", keys: ["Ctrl+C"], enabled: hasBlocks, run: copy },
  {
    id: "paste",
    label: "Paste at the playhead",
    keys: ["Ctrl+V"],
    run: async () => pasteText(await navigator.clipboard.readText().catch(() => lastCopied)),
  },
];
