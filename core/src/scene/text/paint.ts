// A text's letters on a 2D canvas, with their gradient, outline and shadow.
import { graphemesOf } from "../../model/letters.js";
import { SHADOW_DEFAULTS } from "../../model/text.js";
import type { TextArt } from "../art.js";
import { MOST_PIXELS_ACROSS, pageCanvas } from "../frames.js";
import { canvasGradient } from "../gradient.js";
import { shrinkOf } from "./art.js";
import type { Context } from "./fonts.js";
import { spacingIn, type TextLine } from "./layout.js";
import { offsetsOf } from "./spans.js";

type Span = TextArt["spans"][number];

const lineOf = ({ layout }: TextArt, span: Span): TextLine => ("line" in span ? layout.lines[span.line]! : span);

/** `left` and `top` are where the context's origin is in the text's box. */
function drawSpan(context: Context, art: TextArt, span: Span, spread = 0, left = art.x, top = art.y): void {
  const { layout } = art;
  const spacing = spacingIn(lineOf(art, span).text, layout);
  // Safari has no `letterSpacing` on a canvas.
  const pieces = spacing ? graphemesOf(span.text) : [span.text];
  const y = span.y + span.height / 2 - top;
  for (const [at, offset] of offsetsOf(pieces, layout, spacing).entries()) {
    const run = { text: pieces[at]!, x: span.x + offset - left, y, isRightToLeft: span.isRightToLeft };
    layout.font.draw(context, run, layout, spread);
  }
}

/** Draws the letters in the context's fill, in the art's space. For a plain text that is all there is to draw. */
export function drawLetters(context: Context, art: TextArt, spread = 0): void {
  for (const span of art.spans) drawSpan(context, art, span, spread);
}

/** Sets the fill for each span in turn, with the origin at the top left of the box that its gradient covers. */
function eachFilled(context: Context, art: TextArt, draw: (span: Span, left: number, top: number) => void): void {
  const { color = "#ffffff", gradient } = art.node;
  const { fontSize } = art.layout;
  for (const span of art.spans) {
    const line = lineOf(art, span);
    const top = line.y + (line.height - fontSize) / 2;
    context.save();
    context.translate(line.x - art.x, top - art.y);
    context.fillStyle = gradient ? canvasGradient(context, gradient, line.width, fontSize) : color;
    draw(span, line.x, top);
    context.restore();
  }
}

/** An art's pixels, `detail` to one of the stage's. The canvas covers the art's box and its margin. */
class TextImage {
  constructor(
    private readonly art: TextArt,
    private readonly detail: number,
  ) {}

  /** A canvas, on which `draw` works in the art's space. */
  private canvas(draw: (context: Context) => void): HTMLCanvasElement {
    const { width, height, margin } = this.art;
    const { detail } = this;
    return pageCanvas((width + 2 * margin) * detail, (height + 2 * margin) * detail, (context) => {
      context.setTransform(detail, 0, 0, detail, margin * detail, margin * detail);
      draw(context);
    });
  }

  /** The letters, grown by `spread`, as a flat shape. */
  private silhouette(spread: number, color: string): HTMLCanvasElement {
    return this.canvas((context) => {
      drawLetters(context, this.art, spread);
      context.resetTransform();
      context.globalCompositeOperation = "source-in";
      context.fillStyle = color;
      context.fillRect(0, 0, context.canvas.width, context.canvas.height);
    });
  }

  private drawBack(context: Context): void {
    const { node, layout } = this.art;
    const { outline, shadow } = node;
    const shrink = shrinkOf(node, layout);
    if (!outline?.width && !shadow) return;
    const shape = this.silhouette(shrink * (outline?.width ?? 0), outline?.color ?? "#000000");
    context.save();
    context.resetTransform();
    if (shadow) {
      const { color, opacity, x, y, blur } = { ...SHADOW_DEFAULTS, ...shadow };
      const scale = shrink * this.detail;
      context.save();
      context.globalAlpha = opacity / 255;
      // The shape itself is drawn off the canvas, so that only its shadow lands on it.
      Object.assign(context, { shadowOffsetX: shape.width + x * scale, shadowOffsetY: -y * scale });
      Object.assign(context, { shadowColor: color, shadowBlur: blur * scale });
      context.drawImage(shape, -shape.width, 0);
      context.restore();
    }
    context.globalAlpha = (outline?.opacity ?? 255) / 255;
    if (outline?.width) context.drawImage(shape, 0, 0);
    context.restore();
  }

  /** A bitmap font's glyphs, multiplied by the text's colour or gradient. */
  private tintedGlyphs(): HTMLCanvasElement {
    const { art } = this;
    const glyphs = this.canvas((context) => {
      context.fillStyle = "#ffffff";
      drawLetters(context, art);
    });
    if (art.color === 0xffffff && !art.node.gradient) return glyphs;
    const { margin, spans } = art;
    const colours = this.canvas((context) =>
      eachFilled(context, art, (span, left, top) => {
        const from = span.y - top - (span === spans[0] ? margin : 0);
        const band = [art.x - left - margin, from, art.width + 2 * margin + 1, span.height + 2 * margin + 1] as const;
        context.clearRect(...band);
        context.fillRect(...band);
      }),
    );
    return this.canvas((context) => {
      context.resetTransform();
      context.drawImage(glyphs, 0, 0);
      // Multiplying lightens translucent pixels. Drawing the glyphs over themselves makes them opaque first.
      for (let doubling = 0; doubling < 5; doubling++) context.drawImage(context.canvas, 0, 0);
      context.globalCompositeOperation = "multiply";
      context.drawImage(colours, 0, 0);
      context.globalCompositeOperation = "destination-in";
      context.drawImage(colours, 0, 0);
      context.drawImage(glyphs, 0, 0);
    });
  }

  whole(): HTMLCanvasElement {
    const { art } = this;
    return this.canvas((context) => {
      if (art.layer !== "front") this.drawBack(context);
      if (art.layer === "back") return;
      if (art.layout.font.isBitmap) {
        context.resetTransform();
        context.drawImage(this.tintedGlyphs(), 0, 0);
      } else eachFilled(context, art, (span, left, top) => drawSpan(context, art, span, 0, left, top));
    });
  }
}

/** The canvas begins `margin` before the art's box, and has `detail` pixels to one: `wanted`, unless it would be huge. */
export function textImage(art: TextArt, wanted: number): { canvas: HTMLCanvasElement; detail: number } {
  const detail = Math.min(wanted, MOST_PIXELS_ACROSS / (Math.max(art.width, art.height) + 2 * art.margin));
  return { canvas: new TextImage(art, detail).whole(), detail };
}
