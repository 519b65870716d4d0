import { fontOf } from "@actionline/core/scene";
import Konva from "konva/lib/Core";
import { Shape } from "konva/lib/Shape";
import { DEFAULT_BACKGROUND, gridSizeOf, stageOf } from "../../edits/create";
import { apply, type Matrix } from "../../edits/nodes/matrix";
import { type Frame, framesOf } from "../../preview/screens";
import { paint } from "../../scene/paint";
import { drawListOf } from "../../scene/scene";
import { useArt } from "../../state/art";
import { resizeCanvas, stageSurface, stageView, useCamera } from "../../state/camera";
import { onFrame } from "../../state/clock";
import { useDocument } from "../../state/document";
import { useFeedback } from "../../state/feedback";
import { useMotionPath } from "../../state/motion-path";
import { usePlayback } from "../../state/playback";
import { currentCopies, currentScene, forgetScene } from "../../state/scene";
import { currentScreen, useScreen } from "../../state/screen";
import { useSelection } from "../../state/selection";
import { useSettings } from "../../state/settings";
import { useView } from "../../state/view";
import { OnionSkin } from "./onion";
import { Overlay } from "./overlay";

const LEAST_GRID_GAP = 5;

function drawGrid(context: CanvasRenderingContext2D, view: Matrix, size: number): void {
  const { width, height } = useCamera.getState();
  // Zoomed far out, only every second or fourth line is drawn.
  const gap = size * view.a * 2 ** Math.max(0, Math.ceil(Math.log2(LEAST_GRID_GAP / (size * view.a))));
  context.beginPath();
  for (let x = view.e % gap; x < width; x += gap) context.rect(Math.round(x), 0, 1, height);
  for (let y = view.f % gap; y < height; y += gap) context.rect(0, Math.round(y), width, 1);
  context.fillStyle = "#8892b030";
  context.fill();
}

type Rect = [x: number, y: number, width: number, height: number];

const rectOf = ([left, bottom, right, top]: Frame, view: Matrix): Rect => [
  ...apply(view, left, top),
  (right - left) * view.a,
  (top - bottom) * view.a,
];

/** Tints what lies outside the safe area, and outlines the stage within the screen. */
function drawScreenGuides(context: CanvasRenderingContext2D, whole: Rect, safe: Rect, stage: Rect): void {
  context.save();
  context.beginPath();
  context.rect(...whole);
  context.rect(...safe);
  context.fillStyle = "#ff6b7840";
  context.fill("evenodd");
  context.setLineDash([4, 4]);
  context.lineWidth = 1;
  context.strokeStyle = "#ffffff60";
  context.strokeRect(...stage);
  context.restore();
}

function drawScene(context: CanvasRenderingContext2D, density: number, onion: OnionSkin): void {
  const { project } = useDocument.getState().doc;
  const { background = DEFAULT_BACKGROUND, pixelArt } = stageOf(project);
  const view = stageView();
  const frames = framesOf(project, currentScreen());
  const frame = rectOf(frames.whole, view);
  const dense = { ...view, a: view.a * density, d: view.d * density, e: view.e * density, f: view.f * density };
  context.fillStyle = background;
  context.fillRect(...frame);
  context.imageSmoothingEnabled = !pixelArt;
  paint(context, drawListOf(currentScene(), currentCopies()), dense);
  const settings = useSettings.getState();
  if (settings.onion && useView.getState().mode === "animate" && !usePlayback.getState().playing)
    onion.draw(context, dense);
  if (settings.grid) drawGrid(context, view, gridSizeOf(project));
  if (currentScreen() && settings.screenGuides)
    drawScreenGuides(context, frame, rectOf(frames.safe, view), rectOf(framesOf(project, undefined).whole, view));
  // What lies off the screen stays faintly visible, so that it can still be picked.
  const camera = useCamera.getState();
  context.beginPath();
  context.rect(0, 0, camera.width, camera.height);
  context.rect(...frame);
  context.fillStyle = "#131419d0";
  context.fill("evenodd");
}

/** Draws the stage in `container` for as long as is wanted, and returns what stops that. */
export function showStage(container: HTMLDivElement): () => void {
  // Drawing is asked for below, once a frame. Konva would ask again for every handle that is moved.
  Konva.autoDrawEnabled = false;
  stageSurface.element = container;
  const stage = new Konva.Stage({ container });
  const layer = new Konva.Layer({ listening: false });
  const canvas = layer.getCanvas();
  const context = layer.getNativeCanvasElement().getContext("2d")!;
  const [onion, overlay] = [new OnionSkin(() => redraw()), new Overlay(context)];
  // The whole scene is one shape: a Konva node for each sprite costs ten times the script.
  layer.add(new Shape({ sceneFunc: () => drawScene(context, canvas.getPixelRatio(), onion) }), overlay.group);
  stage.add(layer);

  let request = 0;
  function draw(): void {
    request = 0;
    const { width, height } = useCamera.getState();
    if (canvas.getPixelRatio() !== devicePixelRatio) canvas.setPixelRatio(devicePixelRatio);
    overlay.update();
    // Resizing draws too.
    if (width !== stage.width() || height !== stage.height()) stage.size({ width, height });
    else layer.drawScene();
  }
  const redraw = (): void => {
    request ||= requestAnimationFrame(draw);
  };
  const observer = new ResizeObserver(() => resizeCanvas(container.clientWidth, container.clientHeight));
  // Watching device pixels also catches a move to a screen of another density.
  observer.observe(
    container,
    "devicePixelContentBoxSize" in ResizeObserverEntry.prototype ? { box: "device-pixel-content-box" } : {},
  );
  const stores = [
    useScreen,
    useSelection,
    useCamera,
    useArt,
    useSettings,
    useView,
    usePlayback,
    useFeedback,
    useMotionPath,
  ];
  const stops = [onFrame(redraw), ...stores.map((store) => store.subscribe(redraw))];
  const remeasure = (): void => {
    forgetScene();
    redraw();
  };
  document.fonts.load(fontOf(16)).then(remeasure, remeasure);

  return () => {
    for (const stop of stops) stop();
    observer.disconnect();
    cancelAnimationFrame(request);
    stage.destroy();
  };
}
