import type { SceneNode } from "@actionline/core";
import type { NodeKind } from "@actionline/core/authoring";
import { addClip, deleteClip, duplicateClip, renameClip } from "../edits/clips";
import { newNode } from "../edits/create";
import { clipOf, type Doc, unusedName, withProject } from "../edits/doc";
import { nodeIndex } from "../edits/node-tree";
import { addNode } from "../edits/nodes";
import { chooseFiles } from "../host/browser";
import { IMAGE_TYPES, readImage } from "../host/images";
import { commit, currentDoc, switchClip } from "../state/document";
import { fitTime, revealNode } from "../state/navigation";
import { clearRange, goTo } from "../state/playback";
import { selectNode, useSelection } from "../state/selection";
import { toggleNode, useView } from "../state/view";
import type { Command } from "./command";
import { askName, hasNode } from "./context";
import { reportFailure } from "./files";

function commitNode(label: string, edit: (doc: Doc) => [Doc, string]): void {
  let added: string | undefined;
  const done = commit(label, (doc) => {
    const [result, id] = edit(doc);
    added = id;
    return result;
  });
  if (!done || added === undefined) return;
  selectNode(added);
  revealNode(added);
}

/** A new node goes inside the selected one if that is a group. */
function placed(doc: Doc, node: SceneNode, group: SceneNode | undefined): [Doc, string] {
  return group ? addNode(doc, { ...node, x: 0, y: 0 }, group.id) : addNode(doc, node);
}

function selectedGroup(): SceneNode | undefined {
  const node = nodeIndex(currentDoc().project.nodes).get(useSelection.getState().node ?? "")?.node;
  return node?.kind === "group" ? node : undefined;
}

/** Embeds each image in the project, and adds a sprite that shows the first. */
export async function addImages(files: File[]): Promise<void> {
  const images: { name: string; uri: string }[] = [];
  for (const file of files) {
    try {
      images.push({ name: file.name.replace(/\.\w+$/, "") || "image", uri: await readImage(file) });
    } catch (error) {
      await reportFailure(`Could not add ${file.name}`, error);
    }
  }
  if (!images.length) return;
  commitNode("Add image", (doc) => {
    const assets = [...(doc.project.assets ?? [])];
    for (const { name, uri } of images)
      assets.push({
        id: unusedName(
          name,
          assets.map(({ id }) => id),
        ),
        uri,
      });
    const frame = assets.at(-images.length)!.id;
    return placed(withProject(doc, { assets }), { ...newNode(doc.project, "sprite", frame), frame }, selectedGroup());
  });
}

const addShape = (kind: NodeKind, name: string): Command => ({
  id: `node-${kind}`,
  label: `Add ${name}`,
  run: () => commitNode(`Add ${name}`, (doc) => placed(doc, newNode(doc.project, kind), selectedGroup())),
});

const nodeSwitch = (key: "muted" | "soloed" | "folded", id: string, label: string, keys: string[]): Command => ({
  id,
  label,
  keys,
  enabled: hasNode,
  checked: () => useView.getState()[key].has(useSelection.getState().node ?? ""),
  run: () => toggleNode(key, useSelection.getState().node!),
});

export const NODE_COMMANDS: Command[] = [
  addShape("rect", "rectangle"),
  addShape("ellipse", "ellipse"),
  addShape("text", "text"),
  { id: "node-sprite", label: "Add image…", run: async () => addImages(await chooseFiles(IMAGE_TYPES.join(), true)) },
  addShape("group", "group"),
  nodeSwitch("muted", "mute", "Mute node", ["Shift+M"]),
  nodeSwitch("soloed", "solo", "Solo node", ["Shift+S"]),
  nodeSwitch("folded", "fold", "Hide child rows", ["Shift+H"]),
];

function startClip(): void {
  clearRange();
  goTo(0);
  fitTime();
}

export function showClip(clipIndex: number): void {
  if (clipIndex === currentDoc().clipIndex) return;
  switchClip(clipIndex);
  startClip();
}

const clipEdit = (id: string, label: string, edit: (doc: Doc) => Doc): Command => ({
  id,
  label,
  run: () => commit(label, edit) && startClip(),
});

const hasOtherClips = (): boolean => currentDoc().project.clips.length > 1;

const stepClip = (direction: number) => (): void => {
  const { clipIndex, project } = currentDoc();
  showClip((clipIndex + direction + project.clips.length) % project.clips.length);
};

export const CLIP_COMMANDS: Command[] = [
  clipEdit("clip-add", "New clip", addClip),
  {
    id: "clip-rename",
    label: "Rename clip…",
    run: () => askName("Rename clip", clipOf(currentDoc()).name, (name) => (doc) => renameClip(doc, name)),
  },
  clipEdit("clip-duplicate", "Duplicate clip", duplicateClip),
  { ...clipEdit("clip-delete", "Delete clip", deleteClip), enabled: hasOtherClips },
  { id: "clip-next", label: "Next clip", keys: ["PageDown"], enabled: hasOtherClips, run: stepClip(1) },
  { id: "clip-previous", label: "Previous clip", keys: ["PageUp"], enabled: hasOtherClips, run: stepClip(-1) },
];
