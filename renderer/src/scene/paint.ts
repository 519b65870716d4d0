import {
  type Draw,
  type DrawList,
  type FrameArt,
  fontOf,
  isWhole,
  Painter,
  shaded,
  type TextArt,
  WHITE,
} from "@actionline/core/scene";
import type { Matrix } from "../edits/nodes/matrix";
import { type Brush, brushOf } from "./brush";
import { type Cell, crowdCells } from "./crowds";
import { gridBitmap } from "./grid-bitmap";
import type { Picture } from "./picture";
import { textPicture } from "./text-picture";

const PLACEHOLDER = 0x7a3b78;

/** Draws frames from the editor's pictures. */
class StagePainter extends Painter {
  private bitmap: ImageBitmap | undefined;
  private brush: Brush | undefined;

  private cells = new Map<Draw, Cell>();

  paintAll(list: DrawList): void {
    this.cells = crowdCells(this.context, list, this.view.a);
    this.paint(list);
  }

  protected override part(draw: Draw): void {
    const cell = this.cells.size ? this.cells.get(draw) : undefined;
    if (!cell) return super.part(draw);
    const { pattern, x, y, width, height } = cell;
    this.mix(draw.alpha, draw.blend);
    this.enter(draw, draw.art.width / width, draw.art.height / height, x, y);
    this.pen.fill(pattern);
    this.context.fillRect(x, y, width, height);
  }

  private bitmapOf(draw: Draw, art: FrameArt): ImageBitmap | undefined {
    const picture = art.picture as Picture | undefined;
    const { matrix, effect } = draw;
    const tint = shaded(WHITE, draw);
    // A panel's borders and pixel art need every pixel.
    if (!picture || (tint === WHITE && !effect) || !isWhole(art) || !this.context.imageSmoothingEnabled)
      return picture?.bitmap(tint, effect);
    const { a, b, c, d } = matrix;
    const zoom = this.view.a;
    return picture.bitmap(tint, effect, art.width * zoom * Math.hypot(a, b), art.height * zoom * Math.hypot(c, d));
  }

  protected frame(draw: Draw, art: FrameArt): void {
    const { context } = this;
    const { width, height } = art;
    const picture = art.picture as Picture | undefined;
    const whole = this.bitmapOf(draw, art);
    if (!whole) return picture && !picture.source.fault ? undefined : this.placeholder(draw, art, picture);
    if (art.across.length === 1 && art.down.length === 1 && !isWhole(art)) return this.region(draw, art, whole);
    const bitmap = isWhole(art) ? whole : gridBitmap(whole, art, context.imageSmoothingEnabled);
    if (bitmap !== this.bitmap) this.brush = brushOf(context, (this.bitmap = bitmap));
    const { brush } = this;
    this.enter(draw, brush ? width / brush.width : 1, brush ? height / brush.height : 1);
    if (!brush) return context.drawImage(bitmap, 0, 0, width, height);
    this.pen.fill(brush.pattern);
    context.fillRect(0, 0, brush.width, brush.height);
  }

  /** As one image, as in a game: drawn layer by layer, a fading text would show its outline through its letters. */
  protected text(draw: Draw, art: TextArt): void {
    const { a, b, c, d } = draw.matrix;
    const whole = textPicture(art, this.view.a * Math.max(Math.hypot(a, b), Math.hypot(c, d)));
    this.enter(draw);
    this.context.drawImage(this.bitmapOf(draw, whole)!, -art.margin, -art.margin, whole.width, whole.height);
  }

  private region(draw: Draw, { across, down, picture }: FrameArt, bitmap: ImageBitmap): void {
    const [[u0, u1, x0, x1], [v0, v1, y0, y1]] = [across[0]!, down[0]!];
    const detail = bitmap.width / picture!.width;
    this.enter(draw);
    const from = [u0 * detail, v0 * detail, (u1 - u0) * detail, (v1 - v0) * detail] as const;
    this.context.drawImage(bitmap, ...from, x0, y0, x1 - x0, y1 - y0);
  }

  private placeholder(draw: Draw, { width, height, name }: FrameArt, picture: Picture | undefined): void {
    const { context, pen } = this;
    this.enter(draw);
    pen.fill(PLACEHOLDER);
    context.fillRect(0, 0, width, height);
    pen.shade = undefined;
    pen.fill(WHITE);
    context.font = fontOf(12);
    context.textAlign = "center";
    context.textBaseline = "top";
    context.fillText(picture?.fileName ?? name ?? "no frame", width / 2, 4, Math.max(1, width - 6));
  }
}

/** `view` takes the stage's pixels to the canvas's, by a zoom and a shift. */
export function paint(context: CanvasRenderingContext2D, list: DrawList, view: Matrix): void {
  new StagePainter(context, view).paintAll(list);
}
