import {
  type Draw,
  type DrawList,
  drawGrid,
  type FrameArt,
  identity,
  isWhole,
  type Matrix,
  Painter,
  pageCanvas,
  type TextArt,
  textImage,
} from "../scene/index.js";
import { perObject } from "./driver.js";
import type { Picture } from "./picture.js";
import { pixelsFor } from "./quads.js";

/** It is uploaded whenever it changes. */
const MOST_ACROSS = 2048;
/** A canvas's sides are a multiple of this, so that one whose content moves about is seldom replaced. */
const SIZE_STEP = 64;
/** Clear pixels around the content, which an engine repeats beyond the edge. */
const MARGIN = 2;

const gridOf = perObject((_art: FrameArt): { canvas?: HTMLCanvasElement } => ({}));

class MaskPainter extends Painter {
  protected frame(draw: Draw, art: FrameArt): void {
    const { context } = this;
    const whole = (art.picture as Picture | undefined)?.alone(true).canvas;
    if (!whole) return;
    const image = isWhole(art)
      ? whole
      : (gridOf(art).canvas ??= drawGrid(whole, art, context.imageSmoothingEnabled, pageCanvas));
    this.enter(draw);
    context.drawImage(image, 0, 0, art.width, art.height);
  }

  protected text(draw: Draw, art: TextArt): void {
    const { a, b, c, d } = draw.matrix;
    const { canvas, detail } = textImage(art, this.view.a * Math.max(Math.hypot(a, b), Math.hypot(c, d)));
    this.enter(draw, 1 / detail, 1 / detail);
    this.context.drawImage(canvas, -art.margin * detail, -art.margin * detail);
  }
}

/** A mask's draws as one picture. It is in the mask's own space, so moving or turning the mask does not change it. */
export class MaskPicture {
  canvas = pageCanvas(1, 1, () => {});
  /** From the canvas's pixels to the space of the draws. */
  readonly matrix: Matrix = identity();
  private readonly seen: unknown[] = [];
  private at = 0;
  private hasChanged = false;

  constructor(private readonly smooth: boolean) {}

  /** True if it was drawn again, perhaps on a new canvas. `zoom` is how large it shows. */
  update(list: DrawList, zoom: number): boolean {
    const wanted = pixelsFor(1, zoom);
    if (!this.differs(list, wanted)) return false;
    const bounds = list.boundsOf(0, list.count);
    const [left, bottom, right, top] = bounds[0] < bounds[2] ? bounds : [0, 0, 0, 0];
    const [x, y] = [Math.floor(left), Math.ceil(top)];
    const detail = Math.min(wanted, (MOST_ACROSS - 2 * MARGIN) / Math.max(right - x, y - bottom));
    const side = (length: number): number =>
      Math.min(MOST_ACROSS, SIZE_STEP * Math.ceil((length * detail + 2 * MARGIN) / SIZE_STEP));
    const [width, height] = [side(right - x), side(y - bottom)];
    const fits = (has: number, needs: number): boolean => has >= needs && has <= 2 * needs;
    if (!fits(this.canvas.width, width) || !fits(this.canvas.height, height))
      this.canvas = pageCanvas(width, height, () => {});
    const context = this.canvas.getContext("2d")!;
    context.clearRect(0, 0, this.canvas.width, this.canvas.height);
    context.imageSmoothingEnabled = this.smooth;
    const view = { a: detail, b: 0, c: 0, d: -detail, e: MARGIN - x * detail, f: MARGIN + y * detail };
    new MaskPainter(context, view).paint(list);
    Object.assign(this.matrix, { a: 1 / detail, d: -1 / detail, e: -view.e / detail, f: view.f / detail });
    return true;
  }

  private differs({ draws, count }: DrawList, detail: number): boolean {
    this.at = 0;
    this.hasChanged = false;
    this.see(detail);
    this.see(count);
    for (let index = 0; index < count; index++) {
      const { op, art, crop, alpha, matrix, maskAt } = draws[index]!;
      this.see(op);
      if (op === "masked") this.see(maskAt);
      if (op === "masked" || op === "end") continue;
      this.see(matrix.a);
      this.see(matrix.b);
      this.see(matrix.c);
      this.see(matrix.d);
      this.see(matrix.e);
      this.see(matrix.f);
      if (op === "clip") continue;
      this.see(art);
      this.see(crop);
      this.see(alpha);
    }
    return this.hasChanged;
  }

  /** Going to the stage's space and back leaves a little noise in the numbers. */
  private see(value: unknown): void {
    const old = this.seen[this.at++];
    if (old === value || (typeof value === "number" && Math.abs(value - (old as number)) < 1e-6)) return;
    this.seen[this.at - 1] = value;
    this.hasChanged = true;
  }
}
