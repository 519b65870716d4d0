import { holdsOne, idOf, isEmptyGroup } from "../edits/blocks/blocks";
import { blocksAsJson, paste } from "../edits/blocks/clipboard";
import type { Place } from "../edits/blocks/insert";
import { removeBlocks } from "../edits/blocks/remove";
import { clock } from "../state/clock";
import { commit, currentDoc } from "../state/document";
import { notify } from "../state/notices";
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

/** Any call has a bracket, and blocks are JSON. */
function mayBeCode(text: string): boolean {
  try {
    JSON.parse(text.replace(/^\uFEFF/, ""));
    return false;
  } catch {
    return text.includes("(");
  }
}

export function pasteText(text: string): void {
  if (mayBeCode(text)) return void offerCode(text);
  const node = currentNode();
  if (node === undefined) return notify("Add a node to paste onto", true);
  commitInSight("Paste", (doc) => paste(doc, text, node, clock.time, emptyContainerPlace()));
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
