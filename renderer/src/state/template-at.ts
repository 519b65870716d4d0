import { templatesAround } from "../edits/nodes/templates";
import { nodeAt } from "../scene/bounds";
import { stagePoint } from "./camera";
import { currentDoc } from "./document";
import { currentScene } from "./scene";
import { useSelection } from "./selection";

/** The template, or the part of one, that is under the pointer: on the stage, in the rows or in the inspector. */
export function templateAt(pointer: { clientX: number; clientY: number }): string | undefined {
  const { x, y, inside } = stagePoint(pointer);
  // During a drag the topmost element is the cover that holds the cursor.
  const marked = document
    .elementsFromPoint(pointer.clientX, pointer.clientY)
    .map((element) => element.closest<HTMLElement>("[data-node]"))
    .find(Boolean);
  const id = inside ? nodeAt(currentScene(), x, y)?.node.id : marked?.dataset.node;
  const [template] = templatesAround(currentDoc().project, id ?? "");
  // On the stage the pointer finds a template's topmost part, which is meant only if it is selected.
  return inside && id !== useSelection.getState().node ? template : template && id;
}
