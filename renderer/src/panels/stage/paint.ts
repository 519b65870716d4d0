import { artOf, cssColour, tinted } from "./art";
import type { Placed, Scene } from "./scene";

const BLENDS: Record<string, GlobalCompositeOperation> = {
  normal: "source-over",
  add: "lighter",
  multiply: "multiply",
  screen: "screen",
};
const DEFAULT_SIZE = 64;

function shaded(colour: number, { red, green, blue }: Placed): number {
  return (
    (Math.round((colour >> 16) * red) << 16) |
    (Math.round(((colour >> 8) & 255) * green) << 8) |
    Math.round((colour & 255) * blue)
  );
}

/** Draws a scene on one canvas, changing the canvas's state only where it must. */
export class Painter {
  private context!: CanvasRenderingContext2D;
  private fill = -1;

  constructor(private readonly onArtLoaded: () => void) {}

  /** `density` is the canvas's pixels to one of the page's. */
  paint(context: CanvasRenderingContext2D, scene: Scene, density: number): void {
    this.context = context;
    this.fill = -1;
    let blend = "normal";
    let alpha = -1;
    for (const item of scene.placed) {
      const { node, pose, kind } = item;
      if (!item.shown || item.alpha <= 0 || (kind === "group" && !pose.frame)) continue;
      const { a, b, c, d, e, f } = item.matrix;
      // Art is drawn with y down. A flip mirrors it within its own box, and leaves the children alone.
      const across = pose.flipX ? -density : density;
      const down = pose.flipY ? density : -density;
      context.setTransform(a * across, b * across, c * down, d * down, e * density, f * density);
      if (item.alpha !== alpha) context.globalAlpha = alpha = item.alpha;
      if ((node.blend ?? "normal") !== blend)
        context.globalCompositeOperation = BLENDS[(blend = node.blend ?? "normal")]!;
      if (kind === "sprite" || pose.frame) this.sprite(item, scene);
      else if (kind === "text") this.text(item);
      else this.shape(item);
    }
  }

  private setFill(colour: number): void {
    if (colour !== this.fill) this.context.fillStyle = cssColour((this.fill = colour));
  }

  private shape(item: Placed): void {
    const { context } = this;
    const { width = DEFAULT_SIZE, height = DEFAULT_SIZE, cornerRadius } = item.node;
    item.width = width;
    item.height = height;
    this.setFill(shaded(item.colour, item));
    if (item.kind !== "ellipse" && !cornerRadius) return context.fillRect(leftOf(item), topOf(item), width, height);
    context.beginPath();
    if (item.kind === "ellipse")
      context.ellipse(leftOf(item) + width / 2, topOf(item) + height / 2, width / 2, height / 2, 0, 0, 2 * Math.PI);
    else context.roundRect(leftOf(item), topOf(item), width, height, cornerRadius);
    context.fill();
  }

  private text(item: Placed): void {
    const { context } = this;
    const { text = "", fontSize = 32 } = item.node;
    const lines = text.split(/\r?\n/);
    const lineHeight = fontSize * 1.2;
    context.font = `700 ${fontSize}px "Inter Variable", sans-serif`;
    context.textAlign = "center";
    context.textBaseline = "middle";
    item.width = lines.reduce((widest, line) => Math.max(widest, context.measureText(line).width), 0);
    item.height = lines.length * lineHeight;
    this.setFill(shaded(item.colour, item));
    for (const [index, line] of lines.entries())
      context.fillText(line, leftOf(item) + item.width / 2, topOf(item) + (index + 0.5) * lineHeight);
  }

  private sprite(item: Placed, { assets }: Scene): void {
    const { context } = this;
    const { node, pose } = item;
    const asset = pose.frame === null ? undefined : assets.get(pose.frame);
    const art = asset && artOf(asset, this.onArtLoaded);
    item.width = node.width ?? (art?.width || DEFAULT_SIZE);
    item.height = node.height ?? (art?.height || DEFAULT_SIZE);
    if (art?.bitmap)
      return context.drawImage(tinted(art, shaded(0xffffff, item)), leftOf(item), topOf(item), item.width, item.height);
    if (art && !art.failed) return;
    this.setFill(shaded(0x7a3b78, item));
    context.fillRect(leftOf(item), topOf(item), item.width, item.height);
    this.setFill(0xffffff);
    context.font = '11px "Inter Variable", sans-serif';
    context.textAlign = "center";
    context.textBaseline = "middle";
    context.fillText(
      pose.frame ?? "no frame",
      leftOf(item) + item.width / 2,
      topOf(item) + item.height / 2,
      item.width,
    );
  }
}

function leftOf({ node: { anchorX = 0.5 }, pose, width }: Placed): number {
  return -(pose.flipX ? 1 - anchorX : anchorX) * width;
}

function topOf({ node: { anchorY = 0.5 }, pose, height }: Placed): number {
  return -(pose.flipY ? anchorY : 1 - anchorY) * height;
}
