import { commit, draft, dropDraft, type Edit } from "../state/document";
import { showFeedback } from "../state/feedback";
import type { Gesture, Pointer } from "./drag";

export interface Step {
  edit: Edit;
  /** A hint for beside the pointer. It is asked for once the draft is shown. */
  text?: () => string;
  guide?: number | undefined;
  stageGuides?: (number | undefined)[];
}

/** A gesture that shows its edit live, and makes it as one undo step on release. */
export function drafting(label: string, stepAt: (pointer: Pointer) => Step, scroll?: Gesture["scroll"]): Gesture {
  let last: Edit | undefined;
  return {
    scroll,
    move(pointer) {
      const { edit, text, guide, stageGuides } = stepAt(pointer);
      last = edit;
      const hint = draft(edit) ?? text?.();
      showFeedback({
        guide,
        stageGuides,
        hint: hint ? { text: hint, x: pointer.clientX, y: pointer.clientY } : undefined,
      });
    },
    release: () => last && commit(label, last),
    end() {
      dropDraft();
      showFeedback();
    },
  };
}
