import type { Blend } from "../model/blends.js";
import type { Box, FrameArt, TextArt } from "./art.js";
import type { Draw, DrawList } from "./draw-list.js";
import type { Matrix } from "./matrix.js";
import { drawArt, Pen } from "./raster.js";

export const OPERATIONS: Record<Blend, GlobalCompositeOperation> = {
  normal: "source-over",
  add: "lighter",
  multiply: "multiply",
  screen: "screen",
};

/** Canvases for what is drawn apart. They only grow, so a steady frame makes none. */
const spare: CanvasRenderingContext2D[] = [];

/** Draws a list on a 2D canvas, changing the canvas's state only where it must. */
export abstract class Painter {
  protected pen: Pen;
  private alpha = -1;
  private blend = "";

  /** `view` takes the list's space to the canvas's pixels, by a zoom and a shift. */
  constructor(
    protected context: CanvasRenderingContext2D,
    protected view: Matrix,
  ) {
    this.pen = new Pen(context);
  }

  protected abstract frame(draw: Draw, art: FrameArt): void;

  /** A text that is more than one fill. */
  protected abstract text(draw: Draw, art: TextArt): void;

  paint(list: DrawList, from = 0, to = list.count): void {
    this.context.save();
    for (let at = from; at < to; at++) {
      const draw = list.draws[at]!;
      if (draw.op === "part") this.part(draw);
      else if (draw.op === "clip") this.beginClip(draw, 0, 0, 1, 1);
      else if (draw.op === "end") this.restore();
      else {
        this.masked(list, at);
        at = draw.endAt - 1;
      }
    }
    this.restore();
  }

  protected part(draw: Draw): void {
    const { pen } = this;
    const { art, crop } = draw;
    if (crop) this.beginClip(draw, ...crop);
    this.mix(draw.alpha, draw.blend);
    pen.shade = draw;
    if (art.type === "frame") this.frame(draw, art);
    // An emoji ignores the fill's colour, so an effect needs the pixels.
    else if (art.type === "text" && (!art.isPlain || draw.effect)) this.text(draw, art);
    else {
      this.enter(draw);
      drawArt(pen, art);
    }
    if (crop) this.restore();
  }

  protected mix(alpha: number, blend: Blend): void {
    if (alpha !== this.alpha) this.context.globalAlpha = this.alpha = alpha;
    if (blend !== this.blend) this.context.globalCompositeOperation = OPERATIONS[(this.blend = blend)];
  }

  /** Goes into a draw's own space, scaled by `across` and `down`, and with its origin at x, y. */
  protected enter({ matrix: { a, b, c, d, e, f } }: Draw, across = 1, down = 1, x = 0, y = 0): void {
    const { a: zoomX, d: zoomY, e: left, f: top } = this.view;
    this.context.setTransform(
      a * across * zoomX,
      b * across * zoomY,
      c * down * zoomX,
      d * down * zoomY,
      (e - a * across * x - c * down * y) * zoomX + left,
      (f - b * across * x - d * down * y) * zoomY + top,
    );
  }

  private beginClip(draw: Draw, x: number, y: number, width: number, height: number): void {
    const { context } = this;
    context.save();
    this.enter(draw);
    context.beginPath();
    context.rect(x, y, width, height);
    context.clip();
  }

  private restore(): void {
    this.context.restore();
    this.forget();
  }

  private forget(): void {
    this.pen.forget();
    this.alpha = -1;
    this.blend = "";
  }

  /** The whole pixels of the canvas that some draws can reach. */
  private pixelsOf(list: DrawList, from: number, to: number, [x, y, width, height]: Box): Box {
    const [left, bottom, right, top] = list.boundsOf(from, to);
    const { a, d, e, f } = this.view;
    const span = (one: number, other: number, start: number, length: number): [number, number] => {
      const first = Math.max(start, Math.floor(Math.min(one, other)) - 1);
      return [first, Math.min(start + length, Math.ceil(Math.max(one, other)) + 1) - first];
    };
    const [across, down] = [span(left * a + e, right * a + e, x, width), span(top * d + f, bottom * d + f, y, height)];
    return left < right ? [across[0], down[0], across[1], down[1]] : [0, 0, 0, 0];
  }

  private masked(list: DrawList, at: number): void {
    const { context } = this;
    const { maskAt, endAt, isInverted, blend } = list.draws[at]!;
    let box = this.pixelsOf(list, at + 1, maskAt, [0, 0, context.canvas.width, context.canvas.height]);
    if (!isInverted) box = this.pixelsOf(list, maskAt, endAt, box);
    const [x, y, width, height] = box;
    if (!(width > 0 && height > 0)) return;
    const content = this.apart(list, at + 1, maskAt, box);
    const mask = this.apart(list, maskAt, endAt, box);
    content.globalCompositeOperation = isInverted ? "destination-out" : "destination-in";
    content.drawImage(mask.canvas, 0, 0, width, height, 0, 0, width, height);
    this.mix(1, blend);
    context.resetTransform();
    context.drawImage(content.canvas, 0, 0, width, height, x, y, width, height);
    for (const each of [mask, content]) {
      each.restore();
      spare.push(each);
    }
  }

  /** Draws what falls in a box on a spare canvas, which is left saved and clipped to that size. */
  private apart(list: DrawList, from: number, to: number, [x, y, width, height]: Box): CanvasRenderingContext2D {
    const { context, view, pen } = this;
    const other = spare.pop() ?? document.createElement("canvas").getContext("2d")!;
    const { canvas } = other;
    if (canvas.width < width) canvas.width = width;
    if (canvas.height < height) canvas.height = height;
    other.clearRect(0, 0, width, height);
    other.imageSmoothingEnabled = context.imageSmoothingEnabled;
    other.save();
    other.beginPath();
    other.rect(0, 0, width, height);
    other.clip();
    [this.context, this.view, this.pen] = [other, { ...view, e: view.e - x, f: view.f - y }, new Pen(other)];
    this.forget();
    this.paint(list, from, to);
    [this.context, this.view, this.pen] = [context, view, pen];
    return other;
  }
}
