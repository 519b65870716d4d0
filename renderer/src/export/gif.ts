import { type Colour, GIFEncoder } from "gifenc";
import type { Film } from "./film";
import { checkSize, type Job, partOf } from "./job";
import { Census, CLEAR, Ditherer } from "./palette";
import { areSame, wordsOf } from "./pixels";

/** A delay is 16 bits of hundredths, so a longer standstill takes several frames. */
const LONGEST_DELAY_MS = 600_000;

function changesFrom(shown: Uint8Array, indexes: Uint8Array): Uint8Array {
  const changes = indexes.slice();
  for (let at = 0; at < changes.length; at++) if (changes[at] === shown[at]) changes[at] = CLEAR;
  return changes;
}

export async function gifOf(film: Film, job: Job): Promise<Uint8Array> {
  const { width, height, count, shot } = film;
  const census = new Census();
  for await (const [pixels] of film.frames(partOf(job, 0, 0.35))) census.add(wordsOf(pixels));
  const colours = census.palette();
  const palette = Array.from({ length: CLEAR + 1 }, (_, index): Colour => colours[index] ?? [0, 0, 0]);
  const ditherer = new Ditherer(colours);
  const encoder = GIFEncoder();
  // Rounding each frame's time, and not its length, keeps the whole in step: 30 a second is 30, 40, 30 ms.
  const millisecondsAt = (index: number): number => Math.round((index * 100) / shot.frameRate) * 10;
  let shown: Uint8Array | undefined;
  /** A frame waits until another differs from it, since only then is its delay known. */
  let waiting: { indexes: Uint8Array; since: number } | undefined;

  function write({ indexes, since }: NonNullable<typeof waiting>, until: number): void {
    // Over an opaque frame, only what changed is drawn. A clear background has to be wiped instead.
    encoder.writeFrame(shown && !shot.transparent ? changesFrom(shown, indexes) : indexes, width, height, {
      palette: shown ? undefined : palette,
      delay: until - since,
      transparent: shot.transparent || !!shown,
      transparentIndex: CLEAR,
      dispose: shot.transparent ? 2 : 1,
    });
    shown = indexes;
    checkSize(encoder.bytesView().length);
  }

  for await (const [pixels, index] of film.frames(partOf(job, 0.35, 1))) {
    const [indexes, now] = [ditherer.indexes(wordsOf(pixels), width), millisecondsAt(index)];
    if (waiting && now - waiting.since < LONGEST_DELAY_MS && areSame(waiting.indexes, indexes)) continue;
    if (waiting) write(waiting, now);
    waiting = { indexes, since: now };
  }
  write(waiting!, millisecondsAt(count));
  encoder.finish();
  return encoder.bytesView().slice();
}
