import { drawText, fillBox, fontOf, showsFrame } from "@actionline/core/scene";
import type { Matrix } from "../edits/nodes/matrix";
import { ownBounds } from "./bounds";
import { type Brush, brushOf } from "./brush";
import { nineSliced } from "./nine-slice";
import { cssColour } from "./picture";
import { isInside, type Placed } from "./scene";

const BLENDS: Record<string, GlobalCompositeOperation> = {
  normal: "source-over",
  add: "lighter",
  multiply: "multiply",
  screen: "screen",
};
const PLACEHOLDER = 0x7a3b78;

function shaded(colour: number, { red, green, blue }: Placed): number {
  if (red === 1 && green === 1 && blue === 1) return colour;
  return (
    (Math.round((colour >> 16) * red) << 16) |
    (Math.round(((colour >> 8) & 255) * green) << 8) |
    Math.round((colour & 255) * blue)
  );
}

/** Draws nodes on one canvas, changing the canvas's state only where it must. */
class Painter {
  private fill: number | Brush = -1;
  private alpha = -1;
  private blend = "";
  private art: ImageBitmap | undefined;
  private brush: Brush | undefined;
  /** The innermost of the nodes whose boxes the canvas is clipped to. */
  private clipper: Placed | undefined;

  constructor(
    private readonly context: CanvasRenderingContext2D,
    private readonly view: Matrix,
  ) {}

  paint(items: readonly Placed[]): void {
    const { context } = this;
    for (const item of items) {
      if (!item.shown || item.alpha <= 0) continue;
      const { node, kind } = item;
      const hasFrame = showsFrame(item);
      if (hasFrame || kind !== "group") {
        if (item.clipper !== this.clipper) this.clipTo(item.clipper);
        if (node.fillBy) this.clipToFill(item);
        const blend = node.blend ?? "normal";
        if (item.alpha !== this.alpha) context.globalAlpha = this.alpha = item.alpha;
        if (blend !== this.blend) context.globalCompositeOperation = BLENDS[(this.blend = blend)]!;
        if (hasFrame) this.frame(item);
        else if (kind === "text") this.text(item);
        else this.shape(item);
        if (node.fillBy) this.endClip();
      }
    }
    this.clipTo(undefined);
  }

  /** Leaves the canvas clipped to a node's box and to those that clip that node, and to no others. */
  private clipTo(clipper: Placed | undefined): void {
    for (; this.clipper && !isInside(clipper, this.clipper); this.clipper = this.clipper.clipper) this.endClip();
    if (!clipper || clipper === this.clipper) return;
    this.clipTo(clipper.clipper);
    const [left, bottom] = ownBounds(clipper);
    this.enter(clipper, 1, 1, 0, 0);
    this.beginClip(left, bottom, clipper.width, clipper.height);
    this.clipper = clipper;
  }

  /** Goes into a node's own space, scaled by `across` and `down`, with the origin at x, y. */
  private enter({ matrix: { a, b, c, d, e, f } }: Placed, across: number, down: number, x: number, y: number): void {
    const { a: zoomX, d: zoomY, e: left, f: top } = this.view;
    this.context.setTransform(
      a * across * zoomX,
      b * across * zoomY,
      c * down * zoomX,
      d * down * zoomY,
      (a * x + c * y + e) * zoomX + left,
      (b * x + d * y + f) * zoomY + top,
    );
  }

  /** Puts the origin at the top left of a node's art, with y down. A flip mirrors the art within its own box. */
  private enterArt(item: Placed, across = 1, down = 1): void {
    const {
      anchorX,
      anchorY,
      pose: { flipX, flipY },
      width,
      height,
    } = item;
    const x = ((flipX ? 1 : 0) - anchorX) * width;
    const y = ((flipY ? 0 : 1) - anchorY) * height;
    this.enter(item, flipX ? -across : across, flipY ? down : -down, x, y);
  }

  private beginClip(x: number, y: number, width: number, height: number): void {
    const { context } = this;
    context.save();
    context.beginPath();
    context.rect(x, y, width, height);
    context.clip();
  }

  private endClip(): void {
    this.context.restore();
    [this.fill, this.alpha, this.blend] = [-1, -1, ""];
  }

  private clipToFill(item: Placed): void {
    this.enterArt(item);
    this.beginClip(...fillBox(item));
  }

  private setFill(colour: number): void {
    if (colour !== this.fill) this.context.fillStyle = cssColour((this.fill = colour));
  }

  private shape(item: Placed): void {
    const { context } = this;
    const { width, height, kind, node } = item;
    this.enterArt(item);
    this.setFill(shaded(item.colour, item));
    if (kind !== "ellipse" && !node.cornerRadius) return context.fillRect(0, 0, width, height);
    context.beginPath();
    if (kind === "ellipse") context.ellipse(width / 2, height / 2, width / 2, height / 2, 0, 0, 2 * Math.PI);
    else context.roundRect(0, 0, width, height, node.cornerRadius);
    context.fill();
  }

  private text(item: Placed): void {
    this.enterArt(item);
    this.setFill(shaded(item.colour, item));
    drawText(this.context, item);
  }

  private bitmapOf(item: Placed): ImageBitmap | undefined {
    const { picture, matrix, width, height, kind } = item;
    const tint = shaded(0xffffff, item);
    // A panel's borders and pixel art need every pixel.
    if (tint === 0xffffff || kind === "panel" || !this.context.imageSmoothingEnabled) return picture?.bitmap(tint);
    const { a, b, c, d } = matrix;
    const zoom = this.view.a;
    return picture?.bitmap(tint, width * zoom * Math.hypot(a, b), height * zoom * Math.hypot(c, d));
  }

  private frame(item: Placed): void {
    const { picture, width, height, kind, slice } = item;
    const bitmap = this.bitmapOf(item);
    if (!bitmap) return picture && !picture.source.fault ? undefined : this.placeholder(item);
    const { context } = this;
    const art =
      kind === "panel" && slice ? nineSliced(bitmap, picture!, slice, item, context.imageSmoothingEnabled) : bitmap;
    if (art !== this.art) this.brush = brushOf(context, (this.art = art));
    const { brush } = this;
    this.enterArt(item, brush ? width / brush.width : 1, brush ? height / brush.height : 1);
    if (!brush) return context.drawImage(art, 0, 0, width, height);
    if (brush !== this.fill) context.fillStyle = (this.fill = brush).pattern;

    context.fillRect(0, 0, brush.width, brush.height);
  }

  private placeholder(item: Placed): void {
    const { context } = this;
    const { width, height, picture, pose } = item;
    this.enterArt(item);
    this.setFill(shaded(PLACEHOLDER, item));
    context.fillRect(0, 0, width, height);
    this.setFill(0xffffff);
    context.font = fontOf(12);
    context.textAlign = "center";
    context.textBaseline = "top";
    context.fillText(picture?.fileName ?? pose.frame ?? "no frame", width / 2, 4, Math.max(1, width - 6));
  }
}

/** `view` takes the stage's pixels to the canvas's, by a zoom and a shift. */
export function paint(context: CanvasRenderingContext2D, items: readonly Placed[], view: Matrix): void {
  context.save();
  new Painter(context, view).paint(items);
  context.restore();
}
