import type { FullPose } from "@actionline/core";
import { PINNED_FIELDS } from "@actionline/core/scene";
import { valuesAt } from "../preview/poses/values";
import { pinShift } from "../preview/screens";
import { clock, preview } from "./clock";
import { useDocument } from "./document";
import { currentScreen } from "./screen";

// The stage shows a screen, but every number that the animator reads or types is the file's.

/** An animated node's pose at the playhead. */
export function filePose(id: string): FullPose | undefined {
  const shown = preview.poses.get(id);
  if (!shown || !currentScreen() || !preview.groupOf(id)?.screen) return shown;
  if (preview.failures().length) return shown;
  const values = valuesAt(useDocument.getState().doc, id, clock.time);
  const pose = { ...shown };
  for (const name of PINNED_FIELDS) {
    if (name in values) pose[name] = values[name] as number;
    else delete pose[name];
  }
  return pose;
}

/** What a node's pin adds to its x, y, width and height on the screen that shows. */
export const shownShift = (id: string): ReturnType<typeof pinShift> =>
  pinShift(useDocument.getState().doc.project, currentScreen(), id);
