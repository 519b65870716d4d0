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

/**
 * Fills the canvas's path with a gradient that spans a box at 0, 0. `shaded` gives each colour, 0xrrggbb, as it shows.
 * A canvas has only round gradients, so a radial one is stretched while it fills.
 */
export function fillWithGradient(
  context: Context,
  { type, angle = 180, stops }: Gradient,
  width: number,
  height: number,
  shaded: (colour: number) => number,
): void {
  const [x, y] = endOf(angle, width, height);
  const isRadial = type === "radial";
  const style = isRadial ? context.createRadialGradient(0, 0, 0, 0, 0, 1) : context.createLinearGradient(-x, -y, x, y);
  for (const { at, color, opacity = 255 } of stops) {
    const rgb = shaded(colourOf(color));
    style.addColorStop(at, `rgba(${rgb >> 16},${(rgb >> 8) & 255},${rgb & 255},${opacity / 255})`);
  }
  context.save();
  context.translate(width / 2, height / 2);
  if (isRadial) context.scale(width / 2, height / 2);
  context.fillStyle = style;
  context.fill();
  context.restore();
}
