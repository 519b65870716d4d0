import { create } from "zustand";
import { stageOf } from "../edits/create";
import { type Matrix, unapply } from "../edits/nodes/matrix";
import { frameSize } from "../preview/screens";
import { useDocument } from "./document";
import { currentScreen } from "./screen";

const PADDING = 14;
/** Pinned nodes sit in a screen's corners, so its frame and its grips stay clear of the stage's buttons. */
const BESIDE_SCREEN = 52;
const [LEAST_ZOOM, MOST_ZOOM] = [0.02, 64];

/** How the stage is looked at. */
interface Camera {
  /** The canvas's size. */
  width: number;
  height: number;
  /** The zoom, and the point of the stage in the middle. Undefined keeps the whole screen in view. */
  aim: { zoom: number; x: number; y: number } | undefined;
}

export const useCamera = create<Camera>(() => ({ width: 800, height: 400, aim: undefined }));

/** The element that gestures measure against, which the stage sets. */
export const stageSurface: { element: HTMLElement | null } = { element: null };

export function currentAim(): NonNullable<Camera["aim"]> {
  const { width, height, aim } = useCamera.getState();
  const { project } = useDocument.getState().doc;
  const stage = stageOf(project);
  const screen = currentScreen();
  const [across, up] = frameSize(project, screen);
  const beside = screen ? BESIDE_SCREEN : PADDING;
  const zoom = Math.max(1e-6, Math.min((width - 2 * beside) / across, (height - 2 * PADDING) / up));
  return aim ?? { zoom, x: stage.width / 2, y: stage.height / 2 };
}

/** From the stage's y-up pixels to the canvas. Its origin is on a whole pixel, which keeps pixel art crisp. */
export function stageView(): Matrix {
  const { width, height } = useCamera.getState();
  const { zoom, x, y } = currentAim();
  return { a: zoom, b: 0, c: 0, d: -zoom, e: Math.round(width / 2 - x * zoom), f: Math.round(height / 2 + y * zoom) };
}

/** The point of the stage under a point of the page, and whether that is on the canvas. */
export function stagePoint({ clientX, clientY }: { clientX: number; clientY: number }): {
  x: number;
  y: number;
  inside: boolean;
} {
  const { left, top, right, bottom } = stageSurface.element!.getBoundingClientRect();
  const [x, y] = unapply(stageView(), clientX - left, clientY - top);
  return { x, y, inside: clientX >= left && clientX <= right && clientY >= top && clientY <= bottom };
}

export const resizeCanvas = (width: number, height: number): void => useCamera.setState({ width, height });

export const aimAt = (aim: Camera["aim"]): void => useCamera.setState({ aim });

export const fitStage = (): void => useCamera.setState({ aim: undefined });

export function panStage(dx: number, dy: number): void {
  const { zoom, x, y } = currentAim();
  useCamera.setState({ aim: { zoom, x: x - dx / zoom, y: y + dy / zoom } });
}

/** Zooms while a point of the stage stays where it is: the middle, if none is given. */
export function zoomStage(factor: number, around?: { x: number; y: number }): void {
  const old = currentAim();
  const zoom = Math.min(Math.max(old.zoom * factor, LEAST_ZOOM), MOST_ZOOM);
  const { x, y } = around ?? old;
  const kept = old.zoom / zoom;
  useCamera.setState({ aim: { zoom, x: x + (old.x - x) * kept, y: y + (old.y - y) * kept } });
}
