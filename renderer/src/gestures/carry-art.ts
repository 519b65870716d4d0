import type { Action, SceneNode } from "@actionline/core";
import { fieldOf, withNewIds } from "../edits/blocks/blocks";
import { insert } from "../edits/blocks/insert";
import { addSprite, addText } from "../edits/create";
import type { Doc } from "../edits/doc";
import { withTemplateArt } from "../edits/nodes/templates";
import { stagePoint } from "../state/camera";
import { commit, commitNode } from "../state/document";
import { showFeedback } from "../state/feedback";
import { templateAt } from "../state/template-at";
import { carryBlock } from "./carry";
import type { Gesture } from "./drag";

/** Drags frames from the asset browser. On the stage they become a sprite, which plays them if there are several; on the timeline, `animate`. */
export function carryArt(frame: string, animate: Action): Gesture {
  const onTimeline = carryBlock("Animate", () => withNewIds(animate), {
    idle: "Drop it on the stage for a sprite, or on the timeline for an Animate",
  });
  const count = (fieldOf(animate, "frames") as unknown[]).length;
  const text = count > 1 ? `Drop: a sprite that plays ${count} frames` : `Drop: a sprite of ${frame}`;
  const add = (doc: Doc): [Doc, string] => {
    const [added, node] = addSprite(doc, frame, spot);
    return [count > 1 ? insert(added, { kind: "track", node, offset: 0 }, [withNewIds(animate)]) : added, node];
  };
  let spot: { x: number; y: number } | undefined;
  let template: string | undefined;
  return {
    ...onTimeline,
    move(pointer) {
      const point = stagePoint(pointer);
      spot = point.inside ? point : undefined;
      template = templateAt(pointer);
      const hint = { text: `Drop: the copies of “${template}” show ${frame}`, x: pointer.clientX, y: pointer.clientY };
      if (template !== undefined) showFeedback({ hint });
      else if (spot) showFeedback({ hint: { text, x: pointer.clientX, y: pointer.clientY } });
      else onTimeline.move(pointer);
    },
    release() {
      if (template !== undefined) commit("Change the template’s art", (doc) => withTemplateArt(doc, template!, frame));
      else if (spot) commitNode("Add sprite", add);
      else onTimeline.release?.();
    },
  };
}

/** Drags a font from the asset browser. On the stage it becomes a text with that look. */
export function carryFont(look: Partial<SceneNode>): Gesture {
  let spot: { x: number; y: number } | undefined;
  return {
    move(pointer) {
      const { x, y, inside } = stagePoint(pointer);
      spot = inside ? { x: Math.round(x), y: Math.round(y) } : undefined;
      const text = spot ? `Drop: a text in ${look.font}` : "Drop it on the stage for a text";
      showFeedback({ hint: { text, x: pointer.clientX, y: pointer.clientY } });
    },
    release: () => void (spot && commitNode("Add text", (doc) => addText(doc, { ...look, ...spot }))),
    end: () => showFeedback(),
  };
}
