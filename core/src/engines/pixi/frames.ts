import { type Container, Rectangle, Sprite, Texture } from "pixi.js";
import { perObject } from "../driver.js";
import { exportedRegion } from "../load.js";
import { type Box, isTrimmed, type Region } from "../region.js";
import { textures } from "./builder.js";

const madeOf = perObject((_region: Region): { texture?: Texture } => ({}));

/** A frame of a loaded export, for an object of the game's own. */
export function exportedFrame(loaded: object, name: string, object: Container): Texture | undefined {
  const found = exportedRegion(loaded, name, textures, object instanceof Sprite);
  if (!found) return undefined;
  const [region, { source }, scale] = found;
  const { box, trimLeft, trimTop, width, height } = region;
  const onStage = (...lengths: Box): Rectangle => new Rectangle(...lengths.map((length) => length / scale));
  return (madeOf(region).texture ??= new Texture({
    source,
    frame: new Rectangle(...box),
    orig: onStage(0, 0, width, height),
    ...(isTrimmed(region) && { trim: onStage(trimLeft, trimTop, box[2], box[3]) }),
  }));
}
