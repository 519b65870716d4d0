import { saveProject } from "@actionline/core/authoring";
import { copyNodes } from "../edits/clipboard/copy";
import { type Pasted, pasteNodes, readCopiedNodes } from "../edits/clipboard/paste";
import { Refusal } from "../edits/doc";
import { withLinksEmbedded, withLinksRestored } from "../files/clipboard-art";
import { currentDoc } from "../state/document";
import { useFile } from "../state/file";
import { revealNode } from "../state/navigation";
import { notify } from "../state/notices";
import { type Restructure, restructure } from "../state/restructure";
import { pickNodes, useSelection } from "../state/selection";
import { outerIds } from "./nodes";

/** The selected nodes as they are at the call. */
export async function selectedNodesAsText(): Promise<string> {
  return saveProject(await withLinksEmbedded(copyNodes(currentDoc(), outerIds(currentDoc()))));
}

/** `text` is a project, though it may be damaged. */
export async function pasteNodesFrom(text: string): Promise<void> {
  const { serial } = useFile.getState();
  try {
    const copied = await withLinksRestored(readCopiedNodes(text), currentDoc().project.assets ?? []);
    if (useFile.getState().serial !== serial) return;
    let pasted: Pasted | undefined;
    const edit: Restructure = (doc, tell) =>
      (pasted = pasteNodes(doc, copied, [...useSelection.getState().nodes], tell)).doc;
    if (!(await restructure("Paste nodes", "Paste", edit))) return;
    const { ids, notes } = pasted!;
    pickNodes(ids);
    revealNode(ids[0]!);
    if (notes.length) notify(notes.join(" "));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    notify(error.message, true);
  }
}
