import type { Action } from "@actionline/core";
import { idOf } from "../edits/blocks/blocks";
import { find } from "../edits/blocks/locate";
import { freeClipName } from "../edits/clips/clips";
import { addParam, freeParamName } from "../edits/clips/params";
import { inlineClip, makeClip } from "../edits/clips/subclips";
import { clipOf, type Doc, seedOf, withProject } from "../edits/doc";
import type { Box } from "../layout/boxes";
import { commit, currentDoc, selectBlocks } from "../state/document";
import { revealBlock, revealNode } from "../state/navigation";
import { notify } from "../state/notices";
import { setTrail, showShelf, useView } from "../state/view";
import { showClip } from "./clips";
import type { Command } from "./command";
import { askName, commitInSight, hasBlocks, refusalOf, reusableBoxes, selectedActions, selectedBoxes } from "./context";

function selectedClipBlock(): Action<"Clip"> | undefined {
  const [only, other] = selectedActions();
  return only?.type === "Clip" && !other ? only : undefined;
}

const indexOfClip = (name: string | undefined): number =>
  currentDoc().project.clips.findIndex((clip) => clip.name === name);

async function clipFromSelection(): Promise<void> {
  const [boxes, name] = [reusableBoxes(), freeClipName(currentDoc())];
  const editFor = (typed: string) => (doc: Doc) => makeClip(doc, boxes, typed);
  const refusal = refusalOf(editFor(name));
  if (refusal) notify(refusal, true);
  else await askName("Make clip from selection", name, editFor, "Make clip");
}

function enterClip(): void {
  const block = selectedClipBlock()!;
  const trail = [...useView.getState().trail, { clip: clipOf(currentDoc()).name, block: idOf(block) }];
  showClip(indexOfClip(block.clip));
  setTrail(trail);
  const [track] = clipOf(currentDoc()).tracks;
  if (track) revealNode(track.target);
}

/** The clip that the current one was opened from. Undefined if an undo has since gone back to it, or it is gone. */
export function outerClip(): string | undefined {
  const name = useView.getState().trail.at(-1)?.clip;
  return [-1, currentDoc().clipIndex].includes(indexOfClip(name)) ? undefined : name;
}

function leaveClip(): void {
  const { trail } = useView.getState();
  const { clip, block } = trail.at(-1)!;
  showClip(indexOfClip(clip));
  setTrail(trail.slice(0, -1));
  if (!find(currentDoc(), block)) return;
  selectBlocks([block]);
  revealBlock(block);
}

const addingParam = (type: string, value: number | string): Command => ({
  id: `param-${type}`,
  label: `Add a ${type} parameter…`,
  async run() {
    const editFor = (name: string) => (doc: Doc) => addParam(doc, name, value);
    if (await askName("New parameter", freeParamName(currentDoc(), type), editFor, "Add")) showShelf("params");
  },
});

/** Short, so that a programmer can copy it into a game. */
const SEEDS = 9999;

function rolled(doc: Doc): Doc {
  const seed = (seedOf(doc.project) + 1 + Math.floor(Math.random() * (SEEDS - 1))) % SEEDS;
  return withProject(doc, { editor: { ...doc.project.editor, seed } });
}

export const REUSE_COMMANDS: Command[] = [
  {
    id: "make-clip",
    label: "Make clip from selection…",
    about: "sub-clip",
    keys: ["Shift+C"],
    enabled: hasBlocks,
    run: clipFromSelection,
  },
  {
    id: "inline-clip",
    label: "Inline the clip",
    enabled: () => !!selectedClipBlock(),
    run() {
      const [{ id, start }] = selectedBoxes() as [Box];
      commitInSight("Inline the clip", (doc) => inlineClip(doc, id, start));
    },
  },
  {
    id: "enter-clip",
    label: "Edit inside the clip",
    keys: ["E"],
    enabled: () => !!selectedClipBlock(),
    run: enterClip,
  },
  {
    id: "leave-clip",
    label: "Back to the outer clip",
    keys: ["Shift+E"],
    enabled: () => outerClip() !== undefined,
    run: leaveClip,
  },
  addingParam("number", 0),
  addingParam("text", "Text"),
  { id: "roll-seed", label: "Roll the random seed", keys: ["Shift+R"], run: () => commit("Roll the seed", rolled) },
];
