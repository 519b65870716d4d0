import type { Frame } from "@actionline/core";
import { MaxRectsPacker } from "maxrects-packer";
import type { Job } from "./job";
import { areSame, wordsOf } from "./pixels";

/** Each picture's edge pixels are repeated this far outwards, so that smoothing never reaches a neighbour. */
const BLEED = 1;
const MOST_PIXELS = 8 * 4096 * 4096;

interface Page {
  width: number;
  height: number;
  frames: Frame[];
  /** Put together only when asked for, since a page can take 64 MB. */
  pixels(): ImageData;
}

type Box = [left: number, top: number, width: number, height: number];

/** A picture's pixels, and all the frames that have just those. */
interface Piece {
  x: number;
  y: number;
  width: number;
  height: number;
  words: Uint32Array;
  frames: Omit<Frame, "x" | "y">[];
}

/** What is not clear, and one clear pixel around it, into which a smoothed edge fades as it does untrimmed. */
function inkOf(picture: ImageData): Box {
  const { width, height } = picture;
  const words = wordsOf(picture);
  let [left, top, right, bottom] = [width, height, -1, -1];
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at++) {
      if (!(words[at]! >>> 24)) continue;
      if (x < left) left = x;
      if (x > right) right = x;
      if (y < top) top = y;
      bottom = y;
    }
  }
  if (bottom < 0) return [0, 0, 1, 1];
  [left, top] = [Math.max(0, left - 1), Math.max(0, top - 1)];
  return [left, top, Math.min(width, right + 2) - left, Math.min(height, bottom + 2) - top];
}

function cutWithBleed(picture: ImageData, [left, top, width, height]: Box): Uint32Array {
  const source = wordsOf(picture);
  const across = width + 2 * BLEED;
  const words = new Uint32Array(across * (height + 2 * BLEED));
  for (let y = -BLEED, at = 0; y < height + BLEED; y++, at += across) {
    const start = (top + Math.min(height - 1, Math.max(0, y))) * picture.width + left;
    words.fill(source[start]!, at, at + BLEED);
    words.set(source.subarray(start, start + width), at + BLEED);
    words.fill(source[start + width - 1]!, at + BLEED + width, at + across);
  }
  return words;
}

function hashOf(words: Uint32Array): number {
  let hash = 0;
  for (let at = 0; at < words.length; at++) hash = Math.imul(hash ^ words[at]!, 0x01000193) ^ (hash >>> 15);
  return hash;
}

function pageOf(pieces: Piece[]): Page {
  const width = pieces.reduce((most, piece) => Math.max(most, piece.x + piece.width), 0);
  const height = pieces.reduce((most, piece) => Math.max(most, piece.y + piece.height), 0);
  return {
    width,
    height,
    frames: pieces.flatMap(({ x, y, frames }) => frames.map((frame) => ({ ...frame, x: x + BLEED, y: y + BLEED }))),
    pixels() {
      const page = new ImageData(width, height);
      const target = wordsOf(page);
      for (const { x, y, width: across, height: down, words } of pieces) {
        for (let row = 0; row < down; row++) {
          target.set(words.subarray(row * across, (row + 1) * across), (y + row) * width + x);
        }
      }
      return page;
    },
  };
}

/** Packs pictures into pages: trimmed, never turned, and those that are alike only once. */
export class Packer {
  private readonly byHash = new Map<number, Piece[]>();
  private pixelCount = 0;

  add(name: string, picture: ImageData, trims = true, more: Partial<Frame> = {}): void {
    const box: Box = trims ? inkOf(picture) : [0, 0, picture.width, picture.height];
    const [trimLeft, trimTop, w, h] = box;
    const frame = {
      ...more,
      name,
      w,
      h,
      rotated: false,
      sourceW: picture.width,
      sourceH: picture.height,
      trimLeft,
      trimTop,
    };
    const [words, width, height] = [cutWithBleed(picture, box), w + 2 * BLEED, h + 2 * BLEED];
    const hash = hashOf(words);
    const alike = this.byHash.get(hash) ?? [];
    const twin = alike.find((piece) => piece.width === width && areSame(piece.words, words));
    if (twin) return void twin.frames.push(frame);
    this.byHash.set(hash, [...alike, { x: 0, y: 0, width, height, words, frames: [frame] }]);
    this.pixelCount += words.length;
    if (this.pixelCount > MOST_PIXELS) {
      throw new Error("The pictures are past the limit of 8 pages of 4096 × 4096 pixels. Make them smaller, or fewer.");
    }
  }

  /** A picture larger than `side` gets a page to itself. */
  async pages(side: number, job: Job): Promise<Page[]> {
    const packer = new MaxRectsPacker<Piece>(side, side, 0, { smart: true, pot: false });
    const longest = ({ width, height }: Piece): number => Math.max(width, height);
    const pieces = [...this.byHash.values()].flat().sort((a, b) => longest(b) - longest(a));
    for (const [index, piece] of pieces.entries()) {
      await job.advance(index / pieces.length);
      packer.add(piece);
    }
    return packer.bins.map(({ rects }) => pageOf(rects));
  }
}
