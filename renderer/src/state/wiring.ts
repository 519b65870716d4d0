import { loadArtOfProject } from "./art";
import { keepPreviewCurrent, noteTimeOfSelection } from "./clock";
import { resetExportsWithProject } from "./exporting";
import { followWithTimeline } from "./following";
import { showSelectedMachine } from "./machines";
import { followMotionPath } from "./motion-path";
import { keepSoundsInStep } from "./playback";
import { sharePresetsBetweenWindows } from "./presets";
import { arrangeSceneEachFrame } from "./scene";
import { wireTryMode } from "./try-mode";
import { followWarnings } from "./warnings";

/** Joins the stores to each other. Listeners are called in this order, so the preview is current before others read it. */
export function wireStores(): void {
  loadArtOfProject();
  keepPreviewCurrent();
  noteTimeOfSelection();
  arrangeSceneEachFrame();
  keepSoundsInStep();
  wireTryMode();
  followWithTimeline();
  resetExportsWithProject();
  sharePresetsBetweenWindows();
  followWarnings();
  followMotionPath();
  showSelectedMachine();
}
