import { type FrameArt, type TextArt, textImage } from "@actionline/core/scene";
import { Picture } from "./picture";

/** Of all the texts that are kept. A rolling score makes a new one for each frame. */
const MOST_PIXELS = 32e6;

/** The least recently shown first. */
const kept = new Map<string, FrameArt>();
let pixels = 0;

const pixelsOf = ({ picture }: FrameArt): number => picture!.width * picture!.height;

function made(art: TextArt, wanted: number): FrameArt {
  const { canvas, detail } = textImage(art, wanted);
  const picture = new Picture({ image: canvas, isVector: false, fault: undefined }, "");
  const [width, height] = [canvas.width / detail, canvas.height / detail];
  const bands = {
    across: [[0, canvas.width, 0, width]],
    down: [[0, canvas.height, 0, height]],
  } satisfies Partial<FrameArt>;
  return { type: "frame", name: null, picture, width, height, ...bands };
}

/** A text with its margin as a picture, which can be tinted like any other. It has enough pixels for `zoom`. */
export function textPicture(art: TextArt, zoom: number): FrameArt {
  const detail = 2 ** Math.max(0, Math.ceil(Math.log2(zoom * 1.25 || 1)));
  const key = `${detail} ${art.key}`;
  const frame = kept.get(key) ?? made(art, detail);
  if (!kept.delete(key)) pixels += pixelsOf(frame);
  for (const [oldKey, old] of kept) {
    if (pixels <= MOST_PIXELS) break;
    kept.delete(oldKey);
    pixels -= pixelsOf(old);
  }
  kept.set(key, frame);
  return frame;
}
