import { OPERATIONS } from "../../scene/painter.js";
import { WHITE, warnOnce } from "../driver.js";
import type { Quads } from "./renderer.js";

type Image = CanvasImageSource & { width: number; height: number };

/** For an engine that has fallen back to a 2D canvas. The quads are in the canvas's present space. */
export function paintQuads<Source>(
  context: CanvasState & CanvasTransform & CanvasCompositing & CanvasDrawImage,
  { count, stamps, places, colours, effects }: Quads<Source>,
  imageOf: (source: Source) => Image,
): void {
  let isColoured = effects.length > 0;
  for (let quad = 0; quad < count; quad++) {
    const { source, blend, uvs } = stamps[quad]!;
    const image = imageOf(source);
    const [at, left, top] = [6 * quad, uvs[0]! * image.width, uvs[1]! * image.height];
    isColoured ||= (colours[quad]! & WHITE) !== WHITE;
    context.save();
    context.globalAlpha = (colours[quad]! >>> 24) / 255;
    context.globalCompositeOperation = OPERATIONS[blend];
    context.transform(places[at + 2]!, places[at + 3]!, places[at + 4]!, places[at + 5]!, places[at]!, places[at + 1]!);
    context.drawImage(image, left, top, uvs[4]! * image.width - left, uvs[5]! * image.height - top, 0, 0, 1, 1);
    context.restore();
  }
  if (isColoured) warnOnce("tints, flashes and saturations do not show on copies in an engine's canvas renderer");
}
