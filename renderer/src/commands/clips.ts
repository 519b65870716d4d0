import { addClip, deleteClip, duplicateClip, renameClip, setClipLoop } from "../edits/clips/clips";
import { clipOf, type Doc } from "../edits/doc";
import { poseBlocksByNode } from "../preview/poses/marks";
import { withLayoutAtRest } from "../preview/poses/to-rest";
import { commit, currentDoc, switchClip } from "../state/document";
import { ask, notify } from "../state/notices";
import { clearRange, goTo } from "../state/playback";
import { currentRows } from "../state/rows";
import { setTrail } from "../state/view";
import type { Command } from "./command";
import { askName } from "./context";
import { laidOutNodes } from "./poses";

function startClip(): void {
  clearRange();
  goTo(0);
}

export function showClip(clipIndex: number): void {
  if (clipIndex === currentDoc().clipIndex) return;
  switchClip(clipIndex);
  setTrail([]);
  startClip();
}

const clipEdit = (id: string, label: string, edit: (doc: Doc) => Doc): Command => ({
  id,
  label,
  run: () => commit(label, edit) && startClip(),
});

/** A second clip is when a layout that only the first has would seem to fall apart. */
async function addNewClip(): Promise<void> {
  const doc = currentDoc();
  const nodes = doc.project.clips.length > 1 ? [] : laidOutNodes([...poseBlocksByNode(doc).keys()]);
  const [share, keep] = ["Use it in all clips", "Only in this clip"];
  const which = nodes.length > 1 ? `${nodes.length} nodes are` : `“${nodes[0]}” is`;
  const detail = `${which} laid out by the starting pose of “${clipOf(doc).name}”. A new clip starts from the rest pose.`;
  const choice = nodes.length
    ? (await ask({ title: "Keep this layout in the new clip?", detail, choices: [share, keep, "Cancel"] }))?.choice
    : keep;
  if (choice !== share && choice !== keep) return;
  if (commit("New clip", (old) => addClip(choice === share ? withLayoutAtRest(old, nodes) : old))) startClip();
}

const hasOtherClips = (): boolean => currentDoc().project.clips.length > 1;

const stepClip = (direction: number) => (): void => {
  const { clipIndex, project } = currentDoc();
  showClip((clipIndex + direction + project.clips.length) % project.clips.length);
};

function toggleLoop(): void {
  const loops = !clipOf(currentDoc()).loop;
  commit(loops ? "Loop the clip" : "Stop the clip looping", (doc) => setClipLoop(doc, loops));
  if (loops && currentRows().duration === Infinity)
    notify("This clip has an endless block, so its first lap never ends and it does not start again");
}

export const CLIP_COMMANDS: Command[] = [
  { id: "clip-add", label: "New clip", run: addNewClip },
  {
    id: "clip-rename",
    label: "Rename clip…",
    run: () => askName("Rename clip", clipOf(currentDoc()).name, (name) => (doc) => renameClip(doc, name)),
  },
  clipEdit("clip-duplicate", "Duplicate clip", duplicateClip),
  { ...clipEdit("clip-delete", "Delete clip", deleteClip), enabled: hasOtherClips },
  {
    id: "clip-loop",
    label: "Loop the clip",
    about: "cycle",
    checked: () => !!clipOf(currentDoc()).loop,
    run: toggleLoop,
  },
  { id: "clip-next", label: "Next clip", keys: ["PageDown"], enabled: hasOtherClips, run: stepClip(1) },
  { id: "clip-previous", label: "Previous clip", keys: ["PageUp"], enabled: hasOtherClips, run: stepClip(-1) },
];
