import { addClip, deleteClip, duplicateClip, renameClip } from "../edits/clips/clips";
import { clipOf, type Doc } from "../edits/doc";
import { idleBranches } from "../layout/rows";
import { commit, currentDoc, switchClip } from "../state/document";
import { fitTime } from "../state/navigation";
import { clearRange, goTo } from "../state/playback";
import { setFolded, setTrail, useView } from "../state/view";
import type { Command } from "./command";
import { askName } from "./context";

function startClip(): void {
  clearRange();
  goTo(0);
  fitTime();
}

export function showClip(clipIndex: number): void {
  if (clipIndex === currentDoc().clipIndex) return;
  switchClip(clipIndex);
  // A fold that was made for another clip must not hide this one's blocks.
  const idle = idleBranches(currentDoc());
  setTrail([]);
  setFolded(new Set([...useView.getState().folded].filter((id) => idle.has(id))));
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
