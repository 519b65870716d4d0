import type { Frame } from "@actionline/core";
import type { Film } from "./film";
import { checkSize, type Files, type Job, partOf } from "./job";
import { Packer } from "./pack";
import { pngOf } from "./pixels";
import { MOST_PIXELS_ACROSS } from "./shot";

const frameName = (stem: string, index: number): string => `${stem}-${`${index}`.padStart(4, "0")}`;

export async function sequenceOf(film: Film, job: Job, stem: string): Promise<Files> {
  const files: Files = new Map();
  let bytes = 0;
  for await (const [pixels, index] of film.frames(job)) {
    const png = await pngOf(pixels);
    checkSize((bytes += png.length));
    files.set(`${frameName(stem, index)}.png`, png);
  }
  return files;
}

/** TexturePacker's hash layout, with Aseprite's `duration`. */
const entryOf = ({ x, y, w, h, sourceW, sourceH, trimLeft, trimTop }: Frame, duration: number): object => ({
  frame: { x, y, w, h },
  rotated: false,
  trimmed: w !== sourceW || h !== sourceH,
  spriteSourceSize: { x: trimLeft, y: trimTop, w, h },
  sourceSize: { w: sourceW, h: sourceH },
  duration,
});

/** A PNG and a JSON file for each page. */
export async function sheetOf(film: Film, job: Job, stem: string): Promise<Files> {
  const { clip, frameRate } = film.shot;
  const packer = new Packer();
  for await (const [pixels, index] of film.frames(partOf(job, 0, 0.6))) packer.add(frameName(stem, index), pixels);
  const pages = await packer.pages(MOST_PIXELS_ACROSS, partOf(job, 0.6, 0.7));
  const stems = pages.map((_, index) => (pages.length > 1 ? `${stem}-page${index}` : stem));
  const files: Files = new Map();
  for (const [index, page] of pages.entries()) {
    await job.advance(0.7 + (0.3 * index) / pages.length);
    const frames = page.frames.toSorted((a, b) => (a.name < b.name ? -1 : 1));
    const image = `${stems[index]}.png`;
    const others = stems.toSpliced(index, 1).map((other) => `${other}.json`);
    const sheet = {
      frames: Object.fromEntries(
        frames.map((frame) => [frame.name, entryOf(frame, Number((1000 / frameRate).toFixed(3)))]),
      ),
      // PixiJS finds an animation's frames only on its own page.
      ...(!others.length && { animations: { [clip]: frames.map(({ name }) => name) } }),
      meta: {
        ...{ app: "Actionline", image, format: "RGBA8888", size: { w: page.width, h: page.height }, scale: "1" },
        ...(others.length && { related_multi_packs: others }),
      },
    };
    files.set(image, await pngOf(page.pixels()));
    files.set(`${stems[index]}.json`, `${JSON.stringify(sheet, null, 2)}\n`);
  }
  return files;
}
