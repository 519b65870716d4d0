import type { Action } from "@actionline/core";
import { idOf } from "../edits/blocks/blocks";
import { find, locate } from "../edits/blocks/locate";
import { paramsIn } from "../edits/blocks/values";
import { freeClipName } from "../edits/clips/clips";
import { addParam, freeParamName, paramsOnlyFor, withParamsMovedIn } from "../edits/clips/params";
import { inlineClip, makeClip } from "../edits/clips/subclips";
import { clipOf, type Doc, seedOf, withProject } from "../edits/doc";
import { quotedList } from "../edits/tell";
import { unfilledPlaceholder } from "../edits/texts/placeholders";
import { boxOf } from "../layout/rows";
import { attempt, commit, currentDoc, selectBlocks } from "../state/document";
import { revealBlock, revealNode } from "../state/navigation";
import { ask, notify } from "../state/notices";
import { restructure } from "../state/restructure";
import { useSelection } from "../state/selection";
import { setTrail, showShelf, useView } from "../state/view";
import { showClip } from "./clips";
import type { Command } from "./command";
import { askName, hasBlocks, refusalOf, selectedActions, selectedBoxes } from "./context";

function selectedClipBlock(): Action<"Clip"> | undefined {
  const [only, other] = selectedActions();
  return only?.type === "Clip" && !other ? only : undefined;
}

const indexOfClip = (name: string | undefined): number =>
  currentDoc().project.clips.findIndex((clip) => clip.name === name);

/** What becomes of the parameters that the blocks use. `moved` are used nowhere else, and `shared` are. */
function paramsNote(outer: string, moved: string[], shared: string[]): string {
  const they = (names: string[]): string => (names.length > 1 ? "them" : "it");
  const notes = [
    moved.length &&
      `Only these blocks use ${quotedList(moved)}, so the new clip takes ${they(moved)} over. If a game passes ${they(moved)} to “${outer}”, choose Keep in both: the value in “${outer}” then wins for these blocks.`,
    shared.length &&
      `“${outer}” still needs ${quotedList(shared)}, and passes ${they(shared)} on. For these blocks, change ${they(shared)} in “${outer}” and not in the new clip.`,
  ];
  return notes.filter(Boolean).join("\n\n");
}

async function clipFromSelection(): Promise<void> {
  const [boxes, title, text] = [selectedBoxes(), "Make clip from selection", freeClipName(currentDoc())];
  const tried = attempt((doc) => makeClip(doc, boxes, text));
  if (typeof tried === "string") return notify(tried, true);
  const block = tried.select![0]!;
  const moved = paramsOnlyFor(tried.doc, block);
  const shared = paramsIn(locate(tried.doc, block).action).filter((name) => !moved.includes(name));
  const answer = await ask({
    title,
    text,
    detail: paramsNote(clipOf(tried.doc).name, moved, shared),
    check: (typed) => refusalOf((doc) => makeClip(doc, boxes, typed.trim())),
    choices: ["Make clip", ...(moved.length ? ["Keep in both"] : []), "Cancel"],
  });
  if (!answer || answer.choice === "Cancel") return;
  await restructure(title, "Make clip", (doc) => {
    const [made, ids] = makeClip(doc, boxes, answer.text.trim());
    return [answer.choice === "Make clip" ? withParamsMovedIn(made, ids[0]!) : made, ids];
  });
}

async function inlineSelected(): Promise<void> {
  const { id, start } = boxOf(currentDoc(), idOf(selectedClipBlock()!))!;
  const otherwise = {
    choice: "Keep the motion",
    about: "To keep the motion, the blocks can stay in this track instead of going to their nodes’ rows.",
    edit: (doc: Doc) => inlineClip(doc, id, start, true),
  };
  if (!(await restructure("Inline the clip", "Inline", (doc) => inlineClip(doc, id, start), { otherwise }))) return;
  const { active } = useSelection.getState();
  if (active !== undefined) revealBlock(active);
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
    const wanted = unfilledPlaceholder(currentDoc().project) ?? type;
    if (await askName("New parameter", freeParamName(currentDoc(), wanted), editFor, "Add")) showShelf("params");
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
    run: inlineSelected,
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
