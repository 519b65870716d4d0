import { fontOf } from "@actionline/core/scene";
import Konva from "konva/lib/Core";
import { Shape } from "konva/lib/Shape";
import { Rect } from "konva/lib/shapes/Rect";
import { apply, identity, type Matrix } from "../../edits/nodes/matrix";
import { sameItems } from "../../edits/same";
import { cornersOf, handleBounds, stageBounds } from "../../scene/bounds";
import type { Handle } from "../../scene/handles";
import { isLocked, spaceOf } from "../../scene/scene";
import { stageView, useCamera } from "../../state/camera";
import { useFeedback } from "../../state/feedback";
import { useMotionPath } from "../../state/motion-path";
import { particleGuides } from "../../state/particle-guides";
import { usePlayback } from "../../state/playback";
import { currentScene, revealedTemplates, selectedNodes } from "../../state/scene";
import { currentHandles, destinationHandles } from "../../state/stage-guides";

const ACCENT = "#8ab9ff";
const POINT = "#f5d35e";
const PARTICLE = "#ff8a7a";
const INK = "#10121a";

type Spot = readonly [number, number];

function trace(context: CanvasRenderingContext2D, view: Matrix, points: readonly Spot[]): void {
  for (const [index, point] of points.entries()) context[index ? "lineTo" : "moveTo"](...apply(view, ...point));
}

function stroke(context: CanvasRenderingContext2D, colour: string, draw: () => void): void {
  context.beginPath();
  draw();
  context.strokeStyle = colour;
  context.lineWidth = 1.25;
  context.stroke();
}

let traced: { inputs: unknown[]; rims: Path2D; dots: Path2D } | undefined;

function drawPath(context: CanvasRenderingContext2D, view: Matrix): void {
  const { path } = useMotionPath.getState();
  const item = path && currentScene().byId.get(path.node);
  if (!item) return;
  const space = spaceOf(item);
  const inputs = [path, ...Object.values(space), ...Object.values(view)];
  if (!traced || !sameItems(inputs, traced.inputs)) {
    traced = { inputs, rims: new Path2D(), dots: new Path2D() };
    for (const dot of path.dots) {
      const [x, y] = apply(view, ...apply(space, ...dot));
      traced.rims.rect(x - 2, y - 2, 4, 4);
      traced.dots.rect(x - 1.25, y - 1.25, 2.5, 2.5);
    }
  }
  // A dark rim keeps the dots visible on light art.
  context.fillStyle = `${INK}80`;
  context.fill(traced.rims);
  context.fillStyle = "#ffffff";
  context.fill(traced.dots);
}

function drawTag(context: CanvasRenderingContext2D, text: string, x: number, top: number, colour: string): void {
  const width = context.measureText(text).width + 10;
  context.beginPath();
  context.roundRect(x - width / 2, top, width, 16, 4);
  context.fillStyle = `${INK}d0`;
  context.fill();
  context.fillStyle = colour;
  context.fillText(text, x, top + 8.5);
}

function drawLabels(context: CanvasRenderingContext2D, view: Matrix, handles: Handle[]): void {
  context.font = fontOf(10);
  context.textAlign = "center";
  context.textBaseline = "middle";
  for (const handle of handles) {
    if (!("label" in handle) || !handle.label) continue;
    const [x, y] = apply(view, ...handle.at);
    stroke(context, INK, () => context.arc(x, y, 10.25, 0, 2 * Math.PI));
    stroke(context, "#ffffff", () => context.arc(x, y, 9, 0, 2 * Math.PI));
    drawTag(context, handle.label, x, y + 24, POINT);
  }
  for (const id of revealedTemplates()) {
    const item = currentScene().byId.get(id);
    if (!item?.shown) continue;
    const [left, bottom, right] = stageBounds(currentScene(), item);
    const [x, y] = apply(view, (left + right) / 2, bottom);
    drawTag(context, "template", x, y + 6, PARTICLE);
  }
}

function drawParticleGuides(context: CanvasRenderingContext2D, view: Matrix): void {
  const { paths = [], lines = [] } = particleGuides() ?? {};
  context.setLineDash([2, 3]);
  stroke(context, "#ffffff70", () => {
    for (const path of paths) trace(context, view, path);
  });
  context.setLineDash([]);
  stroke(context, `${PARTICLE}b0`, () => {
    for (const line of lines) trace(context, view, line);
  });
}

function drawLines(context: CanvasRenderingContext2D, handles: Handle[]): void {
  const view = stageView();
  drawPath(context, view);
  drawParticleGuides(context, view);
  for (const item of selectedNodes()) {
    const [x, y] = apply(view, item.matrix.e, item.matrix.f);
    stroke(context, isLocked(item) ? "#9ba1b2" : ACCENT, () => {
      trace(context, view, cornersOf(handleBounds(currentScene(), item), item.matrix));
      context.closePath();
    });
    stroke(context, INK, () => context.arc(x, y, 5.5, 0, 2 * Math.PI));
    stroke(context, "#ffffff", () => context.arc(x, y, 4.25, 0, 2 * Math.PI));
  }
  const { stageBox, stageGuides = [] } = useFeedback.getState();
  stroke(context, ACCENT, () => {
    for (const { from, at } of handles) if (from) trace(context, view, [from, at]);
    if (stageBox) trace(context, view, [...cornersOf(stageBox, identity()), [stageBox[0], stageBox[1]]]);
  });
  drawLabels(context, view, handles);
  const [guideX, guideY] = stageGuides;
  const [x, y] = apply(view, guideX ?? 0, guideY ?? 0);
  const { width, height } = useCamera.getState();
  stroke(context, "#ff6bd0", () => {
    if (guideX !== undefined)
      trace(context, identity(), [
        [x, 0],
        [x, height],
      ]);
    if (guideY !== undefined)
      trace(context, identity(), [
        [0, y],
        [width, y],
      ]);
  });
}

/** What the stage draws over the scene: the motion path, outlines and guides, and a Konva node for each handle. */
export class Overlay {
  readonly group = new Konva.Group();
  private handles: Handle[] = [];
  private readonly knobs: Rect[] = [];

  /** `context` is that of the layer that `group` goes on. */
  constructor(context: CanvasRenderingContext2D) {
    this.group.add(new Shape({ sceneFunc: () => drawLines(context, this.handles) }));
  }

  /** Call before each draw. */
  update(): void {
    const view = stageView();
    const { playing, scrubbing } = usePlayback.getState();
    this.handles =
      playing || scrubbing ? [...destinationHandles(), ...(particleGuides()?.handles ?? [])] : currentHandles();
    while (this.knobs.length < this.handles.length) {
      this.knobs.push(new Rect({ stroke: INK, strokeWidth: 1, perfectDrawEnabled: false }));
      this.group.add(this.knobs.at(-1)!);
    }
    for (const [index, knob] of this.knobs.entries()) {
      const handle = this.handles[index];
      knob.visible(!!handle);
      if (!handle) continue;
      const [x, y] = apply(view, ...handle.at);
      const size = handle.kind === "scale" ? 7 : 10;
      const fill =
        handle.kind === "point"
          ? POINT
          : handle.kind === "particle" && handle.name !== "Direction"
            ? PARTICLE
            : "#ffffff";
      knob.setAttrs({
        x: x - size / 2,
        y: y - size / 2,
        width: size,
        height: size,
        fill,
        cornerRadius: handle.kind === "scale" || ("name" in handle && /Area|Spread/.test(handle.name)) ? 0 : size,
      });
    }
  }
}
