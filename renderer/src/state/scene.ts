import type { CopyBatch } from "@actionline/core";
import { templatesOf } from "@actionline/core/scene";
import type { ExtentOf } from "../edits/blocks/off-screen";
import { clipOf } from "../edits/doc";
import { templatesAround } from "../edits/nodes/templates";
import { sameItems } from "../edits/same";
import { wordingOf } from "../preview/wording";
import { boundsAround, cornersOf, ownBounds } from "../scene/bounds";
import { arrange, isInside, isLocked, type Placed, type Scene, sceneOf } from "../scene/scene";
import { useArt } from "./art";
import { onFrame, preview } from "./clock";
import { useDocument } from "./document";
import { currentScreen } from "./screen";
import { useSelection } from "./selection";
import { currentTakePlayer } from "./take-clock";
import { useView } from "./view";

let shown: { poses: unknown; revealed: string[]; scene: Scene } | undefined;
let isArranged = false;

export function arrangeSceneEachFrame(): void {
  onFrame(() => {
    isArranged = false;
  });
}

/** Text has to be measured again once its font has loaded. */
export function forgetScene(): void {
  shown = undefined;
}

/** A template shows in Setup, and while it or a part of it is selected. */
export function revealedTemplates(): string[] {
  const { project } = useDocument.getState().doc;
  const { mode } = useView.getState();
  if (mode === "setup") return [...templatesOf(project)];
  const { nodes, node } = useSelection.getState();
  if (mode === "try" || !templatesOf(project).size) return [];
  return [...new Set([...nodes, node ?? ""].flatMap((id) => templatesAround(project, id)))];
}

/** The scene as the stage shows it now. */
export function currentScene(): Scene {
  const { pictures } = useArt.getState();
  // The preview makes a new map of poses for every change of the document or the mode.
  const { mode } = useView.getState();
  const { poses } = mode === "try" ? currentTakePlayer() : preview;
  const revealed = revealedTemplates();
  if (shown?.poses !== poses || shown.scene.pictures !== pictures || !sameItems(revealed, shown.revealed)) {
    const { doc } = useDocument.getState();
    const wording = mode === "try" ? currentTakePlayer().wording : wordingOf(doc.project, clipOf(doc));
    shown = {
      poses,
      revealed,
      scene: sceneOf(doc.project, mode === "setup" ? undefined : poses, pictures, currentScreen(), wording, revealed),
    };
    isArranged = false;
  }
  if (!isArranged) arrange(shown.scene);
  isArranged = true;
  return shown.scene;
}

/** The particles that the stage shows now. */
export function currentCopies(): readonly CopyBatch[] {
  const { mode } = useView.getState();
  return mode === "setup" ? [] : (mode === "try" ? currentTakePlayer() : preview).copyBatches();
}

/** The nodes that were picked, or else the one whose blocks are being edited. */
export function selectedNodes(): Placed[] {
  const { nodes, node } = useSelection.getState();
  const { byId } = currentScene();
  return [...(nodes.size ? nodes : node === undefined ? [] : [node])].flatMap((id) => byId.get(id) ?? []);
}

/** Those of them that can be moved, and that do not already go along with another. */
export function movableNodes(): Placed[] {
  const all = selectedNodes().filter((item) => !isLocked(item));
  const parents = all.filter(({ node }) => node.children);
  return all.filter((item) => !parents.some((other) => other !== item && isInside(item, other)));
}

/** Of the node and all inside it, as the file has them. */
export const restingExtent: ExtentOf = ({ project }, id) => {
  const scene = sceneOf(project, undefined, useArt.getState().pictures);
  arrange(scene);
  const item = scene.byId.get(id)!;
  const inside = scene.inTree.filter((each) => isInside(each, item));
  const [left, bottom, right, top] = boundsAround(inside.flatMap((each) => cornersOf(ownBounds(each), each.matrix)));
  const { e, f } = item.matrix;
  return [left - e, bottom - f, right - e, top - f];
};
