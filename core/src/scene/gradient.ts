import type { Gradient } from "../model/paint.js";
import { colourOf } from "./art.js";
import { RADIANS } from "./matrix.js";

type Context = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

/** From the middle of a box, y down, to where a linear gradient ends. The far corner just reaches its last colour. */
function endOf(angle: number, width: number, height: number): [x: number, y: number] {
  const [x, y] = [Math.sin(angle * RADIANS), -Math.cos(angle * RADIANS)];
  const reach = (Math.abs(width * x) + Math.abs(height * y)) / 2;
  return [x * reach, y * reach];
}

/** Whether a gradient changes from left to right, and from top to bottom. */
export const changesAlong = ({ type, angle = 180 }: Gradient): [across: boolean, down: boolean] => [
  type === "radial" || angle % 180 !== 0,
  type === "radial" || (angle + 90) % 180 !== 0,
];

/** A gradient across a box at 0, 0. A radial one is round, and as wide as the box. `shaded` gives a colour as it shows. */
export function canvasGradient(
  context: Context,
  { type, angle = 180, stops }: Gradient,
  width: number,
  height: number,
  shaded = (colour: number): number => colour,
): CanvasGradient {
  const [x, y] = [width / 2, height / 2];
  const [across, down] = endOf(angle, width, height);
  const style =
    type === "radial"
      ? context.createRadialGradient(x, y, 0, x, y, x)
      : context.createLinearGradient(x - across, y - down, x + across, y + down);
  for (const { at, color, opacity = 255 } of stops) {
    const rgb = shaded(colourOf(color));
    style.addColorStop(at, `rgba(${rgb >> 16},${(rgb >> 8) & 255},${rgb & 255},${opacity / 255})`);
  }
  return style;
}

/** Fills the canvas's path. A radial gradient is stretched to the box. */
export function fillWithGradient(
  context: Context,
  gradient: Gradient,
  width: number,
  height: number,
  shaded: (colour: number) => number,
): void {
  const isRadial = gradient.type === "radial";
  context.save();
  if (isRadial) context.scale(1, height / width);
  context.fillStyle = canvasGradient(context, gradient, width, isRadial ? width : height, shaded);
  context.fill();
  context.restore();
}
