import { stageOf } from "../edits/create";
import { frameSize } from "../preview/screens";
import { aimAt, currentAim, useCamera } from "../state/camera";
import { currentDoc } from "../state/document";
import { currentScreen, showScreen } from "../state/screen";
import type { Gesture, Pointer } from "./drag";

/** In the canvas's pixels. */
const LEAST_SIDE = 48;
/** What a safe area must leave of a side, in the screen's. */
const LEAST_SAFE = 16;

/**
 * Drags the screen's right side, its bottom, or both. The frame follows the pointer and the stage shrinks to fit it,
 * as a game does in a window that is resized.
 */
export function dragScreen(press: Pointer, [across, down]: readonly [boolean, boolean]): Gesture {
  const { project } = currentDoc();
  const stage = stageOf(project);
  const [before, { aim }, start] = [currentScreen(), useCamera.getState(), currentAim()];
  const { width, height, safeArea } = before ?? { ...stage, safeArea: undefined };
  const { left = 0, right = 0, top = 0, bottom = 0 } = safeArea ?? {};
  const pixels = (frameSize(project, before)[0] * start.zoom) / width;
  const side = (size: number, moved: number, insets: number): number =>
    Math.max(1, Math.round(Math.max(size + (2 * moved) / pixels, LEAST_SIDE / pixels, insets && insets + LEAST_SAFE)));
  return {
    move({ clientX, clientY }) {
      const screen = {
        width: across ? side(width, clientX - press.clientX, left + right) : width,
        height: down ? side(height, clientY - press.clientY, top + bottom) : height,
        safeArea,
      };
      const zoom = pixels * Math.min(screen.width / stage.width, screen.height / stage.height);
      // The frame's middle stays where it is on the canvas, which may have been panned.
      const around = (at: number, middle: number): number => middle + ((at - middle) * start.zoom) / zoom;
      aimAt({ zoom, x: around(start.x, stage.width / 2), y: around(start.y, stage.height / 2) });
      showScreen(screen);
    },
    release: () => aim ?? aimAt(undefined),
    cancel() {
      showScreen(before);
      aimAt(aim);
    },
  };
}
