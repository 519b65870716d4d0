import type { Game, Textures } from "phaser";
import { exportedRegion } from "../load.js";
import { isTrimmed } from "../region.js";
import { texturesOf } from "./builder.js";
import { isPicture } from "./driver.js";

/** A frame of a loaded export, for an object of the game's own. */
export function exportedFrame(loaded: object, name: string, object: object, game: Game): Textures.Frame | undefined {
  const found = exportedRegion(loaded, name, texturesOf(game), isPicture(object));
  if (!found) return undefined;
  const [region, texture, scale] = found;
  const { box, trimLeft, trimTop, width, height } = region;
  // Not `name`, which may be one that Phaser keeps for itself.
  const key = `${box}`;
  if (texture.has(key)) return texture.get(key);
  const frame = texture.add(key, 0, ...box)!;
  if (scale === 1 && !isTrimmed(region)) return frame;
  // Phaser keeps the resolution with the source, which built scenes and frames of other scales share.
  if (scale !== 1) frame.source = Object.create(frame.source, { resolution: { value: scale } });
  return frame.setTrim(
    width / scale,
    height / scale,
    trimLeft / scale,
    trimTop / scale,
    box[2] / scale,
    box[3] / scale,
  );
}
