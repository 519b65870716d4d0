import { LIMITS } from "@actionline/core/authoring";
import { holdsOne, idOf, isEmptyGroup } from "../edits/blocks/blocks";
import { blocksAsJson, paste } from "../edits/blocks/clipboard";
import type { Place } from "../edits/blocks/insert";
import { removeBlocks } from "../edits/blocks/remove";
import { readCopiedNodes } from "../edits/clipboard/paste";
import { Refusal } from "../edits/doc";
import { megabytes } from "../edits/size";
import { withLinksEmbedded, withLinksRestored } from "../files/clipboard-art";
import { placeForWait } from "../layout/wait-place";
import { POSE_FORMAT } from "../preview/poses/pose-text";
import { clock } from "../state/clock";
import { commit, currentDoc } from "../state/document";
import { useFile } from "../state/file";
import { notify, reportFailure } from "../state/notices";
import { hasPoses } from "../state/poses";
import { useSelection } from "../state/selection";
import { offerCode } from "./code";
import type { Command } from "./command";
import {
  commitInSight,
  currentNode,
  hasBlocks,
  hasNode,
  hasPickedNodes,
  selectedActions,
  selectedBoxes,
  selectedIds,
} from "./context";
import { pasteNodesFrom, selectedNodesAsText } from "./node-clipboard";
import { deleteSelected } from "./nodes";
import { deleteSelectedPoses, pastePosesFrom, selectedPosesAsText } from "./poses";

/** For browsers that let a page write the clipboard but not read it. */
let lastCopied = "";

/** True if the text is on the system clipboard. */
async function write(text: string): Promise<boolean> {
  lastCopied = text;
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    notify("The clipboard could not be written. Edit › Paste still has what was copied", true);
    return false;
  }
}

async function copy(): Promise<boolean> {
  if (hasPoses()) return write(selectedPosesAsText());
  if (!hasBlocks()) return write(await selectedNodesAsText());
  const text = blocksAsJson(currentDoc(), selectedBoxes());
  const copied = JSON.parse(text);
  return write(copied.assets ? JSON.stringify(await withLinksEmbedded(copied), null, 2) : text);
}

async function cut(): Promise<void> {
  if (hasPoses()) {
    const copying = copy();
    deleteSelectedPoses("Cut");
    return void (await copying);
  }
  if (hasBlocks()) {
    const copying = copy();
    commit("Cut", (doc) => removeBlocks(doc, selectedIds(), "ripple"));
    return void (await copying);
  }
  // A cut that is refused or cancelled leaves the clipboard as it was.
  const [text, isCut] = await Promise.all([selectedNodesAsText(), deleteSelected("Cut")]);
  if (isCut) await write(text);
}

/** A selected empty container is waiting to be filled. */
export function emptyContainerPlace(): Place | undefined {
  const [only, ...others] = selectedActions();
  const isEmpty = only && !others.length && isEmptyGroup(holdsOne(only) ? only.child : only);
  return isEmpty ? { kind: "into", anchor: idOf(only) } : undefined;
}

/** Undefined if the text is not JSON. */
function parsed(text: string): { type?: unknown; format?: unknown; assets?: unknown } | null | undefined {
  try {
    return JSON.parse(text.replace(/^\uFEFF/, ""));
  } catch {
    return undefined;
  }
}

export function pasteText(text: string): void {
  const isHuge = text.length > LIMITS.fileCharacters;
  const data = isHuge ? undefined : parsed(text);
  if (data?.format === POSE_FORMAT) return pastePosesFrom(data);
  // A project that does not parse is told what is wrong with it. Only one with embedded art can be huge.
  if (data ? data.format === "actionline" : /^\s*\{/.test(text) && /"format"\s*:\s*"actionline"/.test(text))
    return void pasteNodesFrom(text).catch((error) => reportFailure("Pasting failed", error));
  if (isHuge) return notify(`Cannot paste: the text is past the limit of ${megabytes(LIMITS.fileCharacters)}`, true);
  // Any call has a bracket, and blocks are JSON.
  if (data === undefined && text.includes("(")) return void offerCode(text);
  if (data?.assets) return void pasteBlocksWithArt(data).catch((error) => reportFailure("Pasting failed", error));
  pasteBlocks(text, data?.type === "DelayTime");
}

/** Whether linked art can be read takes a moment to find out. */
async function pasteBlocksWithArt(data: { assets?: unknown }): Promise<void> {
  const { serial } = useFile.getState();
  try {
    const art = { format: "actionline", version: 2, assets: data.assets, nodes: [], clips: [] };
    const { assets } = await withLinksRestored(readCopiedNodes(JSON.stringify(art)), currentDoc().project.assets ?? []);
    if (useFile.getState().serial === serial) pasteBlocks(JSON.stringify({ ...data, assets }), false);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    notify(error.message, true);
  }
}

function pasteBlocks(text: string, isWait: boolean): void {
  const node = currentNode();
  if (node === undefined) return notify("Add a node to paste onto", true);
  commitInSight("Paste", (doc) => {
    const { active } = useSelection.getState();
    const asWait = isWait ? placeForWait(doc, node, clock.time, active) : undefined;
    return paste(doc, text, node, clock.time, emptyContainerPlace() ?? asWait);
  });
}

const canCopy = (): boolean => hasBlocks() || hasPickedNodes() || hasPoses();

export const CLIPBOARD_COMMANDS: Command[] = [
  { id: "cut", label: "Cut", keys: ["Ctrl+X"], enabled: canCopy, run: cut },
  { id: "copy", label: "Copy", keys: ["Ctrl+C"], enabled: canCopy, run: copy },
  {
    id: "copy-pose",
    label: "Copy the pose",
    about: "rig at the playhead",
    keys: ["Q"],
    enabled: hasNode,
    async run() {
      if (await write(selectedPosesAsText()))
        notify("The pose is copied. Paste it at another time, or onto other nodes");
    },
  },
  {
    id: "paste",
    label: "Paste",
    about: "blocks at the playhead nodes pose",
    keys: ["Ctrl+V"],
    run: async () => pasteText(await navigator.clipboard.readText().catch(() => lastCopied)),
  },
];
