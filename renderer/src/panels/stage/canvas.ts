import type { Context } from "konva/lib/Context";
import Konva from "konva/lib/Core";
import { Shape } from "konva/lib/Shape";
import { DEFAULT_BACKGROUND, stageOf } from "../../edits/create";
import { onFrame, preview } from "../../state/clock";
import { useDocument } from "../../state/document";
import { useSelection } from "../../state/selection";
import { useView } from "../../state/view";
import { apply, identity, type Matrix } from "./matrix";
import { motionPath } from "./motion-path";
import { Painter } from "./paint";
import { arrange, boundsOf, contains, type Placed, type Scene, sceneOf } from "./scene";

const PADDING = 14;
const ACCENT = "#8ab9ff";

/** The stage's canvas. The whole scene is one Konva shape: a Konva node for each sprite costs ten times the script. */
export class StageCanvas {
  /** From the stage's y-up pixels to the canvas. */
  readonly view: Matrix = identity();
  scene: Scene = { placed: [], byId: new Map(), assets: new Map() };
  private readonly stage: InstanceType<typeof Konva.Stage>;
  private readonly layer = new Konva.Layer({ listening: false });
  private readonly painter = new Painter(() => this.layer.batchDraw());
  private shownPoses: unknown;
  private path: ReturnType<typeof motionPath> | "stale" = "stale";
  private readonly stops: (() => void)[];

  constructor(
    private readonly container: HTMLDivElement,
    private readonly onZoom: (zoom: number) => void,
  ) {
    this.stage = new Konva.Stage({ container, width: container.clientWidth, height: container.clientHeight });
    this.layer.add(new Shape({ sceneFunc: (context) => this.draw(context) }));
    this.stage.add(this.layer);
    const observer = new ResizeObserver(() => {
      this.stage.size({ width: container.clientWidth, height: container.clientHeight });
    });
    observer.observe(container);
    const redraw = (): void => void this.layer.batchDraw();
    const onSelection = (): void => {
      this.path = "stale";
      redraw();
    };
    this.stops = [() => observer.disconnect(), onFrame(redraw), useSelection.subscribe(onSelection)];
    document.fonts.ready.then(redraw, redraw);
  }

  destroy(): void {
    for (const stop of this.stops) stop();
    this.stage.destroy();
  }

  /** The topmost node at a point of the page. The selected one, or a selected group around it, keeps the pointer. */
  pick(clientX: number, clientY: number): Placed | undefined {
    const { left, top } = this.container.getBoundingClientRect();
    const hits = this.scene.placed.filter(
      (item) => item.shown && item.alpha > 0 && contains(item, clientX - left, clientY - top),
    );
    const selected = this.scene.byId.get(useSelection.getState().node ?? "");
    const isInside = (item: Placed | undefined): boolean => !!item && (item === selected || isInside(item.parent));
    return isInside(hits.at(-1)) ? selected : hits.at(-1);
  }

  private draw(konva: Context): void {
    const { doc } = useDocument.getState();
    const { width, height, background = DEFAULT_BACKGROUND } = stageOf(doc.project);
    const [across, down] = [this.stage.width(), this.stage.height()];
    const zoom = Math.max(1e-6, Math.min((across - 2 * PADDING) / width, (down - 2 * PADDING) / height));
    const [left, top] = [Math.round((across - width * zoom) / 2), Math.round((down - height * zoom) / 2)];
    if (zoom !== this.view.a) this.onZoom(zoom);
    Object.assign(this.view, { a: zoom, d: -zoom, e: left, f: top + height * zoom });
    const isSetup = useView.getState().mode === "setup";
    if (this.shownPoses !== preview.poses) {
      this.shownPoses = preview.poses;
      this.scene = sceneOf(doc.project, isSetup ? undefined : preview.poses);
      this.path = "stale";
    }
    arrange(this.scene, this.view);

    const context = konva._context;
    context.fillStyle = background;
    context.fillRect(left, top, width * zoom, height * zoom);
    context.save();
    this.painter.paint(context, this.scene, this.layer.getCanvas().getPixelRatio());
    context.restore();
    // What lies off the stage stays faintly visible, so that it can still be picked.
    context.beginPath();
    context.rect(0, 0, across, down);
    context.rect(left, top, width * zoom, height * zoom);
    context.fillStyle = "#131419e6";
    context.fill("evenodd");
    if (this.path === "stale") this.path = isSetup ? undefined : motionPath(doc, useSelection.getState());
    this.drawPath(context);
    this.drawSelection(context);
  }

  private drawPath(context: CanvasRenderingContext2D): void {
    if (typeof this.path !== "object") return;
    const space = this.scene.byId.get(this.path.node)?.parent?.matrix ?? this.view;
    context.beginPath();
    for (const dot of this.path.dots) {
      const [x, y] = apply(space, ...dot);
      context.moveTo(x + 1.6, y);
      context.arc(x, y, 1.6, 0, 2 * Math.PI);
    }
    context.fillStyle = "#ffffff";
    context.fill();
  }

  private drawSelection(context: CanvasRenderingContext2D): void {
    const item = this.scene.byId.get(useSelection.getState().node ?? "");
    if (!item) return;
    const [left, bottom, right, top] = boundsOf(item);
    const { e: x, f: y } = item.matrix;
    context.beginPath();
    for (const corner of [
      [left, bottom],
      [right, bottom],
      [right, top],
      [left, top],
    ] as const)
      context.lineTo(...apply(item.matrix, ...corner));
    context.closePath();
    // A group has no box, so its origin is marked instead.
    if (!item.width) context.rect(x - 4, y - 4, 8, 8);
    context.strokeStyle = ACCENT;
    context.lineWidth = 1.5;
    context.stroke();
  }
}
