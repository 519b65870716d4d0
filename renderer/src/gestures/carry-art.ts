import type { Action } from "@actionline/core";
import { withNewIds } from "../edits/blocks";
import { addSprite } from "../edits/create";
import { stagePoint } from "../state/camera";
import { commitNode } from "../state/document";
import { showFeedback } from "../state/feedback";
import { carryBlock } from "./carry";
import type { Gesture } from "./drag";

/** Drags frames from the asset browser. On the stage they become a sprite that shows `frame`; on the timeline, `animate`. */
export function carryArt(frame: string, animate: Action): Gesture {
  const onTimeline = carryBlock(
    "Animate",
    () => withNewIds(animate),
    "Drop it on the stage for a sprite, or on the timeline for an Animate",
  );
  let spot: { x: number; y: number } | undefined;
  return {
    ...onTimeline,
    move(pointer) {
      const point = stagePoint(pointer);
      spot = point.inside ? point : undefined;
      if (spot) showFeedback({ hint: { text: `Drop: a sprite of ${frame}`, x: pointer.clientX, y: pointer.clientY } });
      else onTimeline.move(pointer);
    },
    release: () => (spot ? commitNode("Add sprite", (doc) => addSprite(doc, frame, spot)) : onTimeline.release?.()),
  };
}
