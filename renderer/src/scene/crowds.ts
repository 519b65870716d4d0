// A canvas cannot tint as it draws, and makes a gradient afresh for each fill. That is too slow for thousands of
// particles, so an art that a frame draws many times is tinted ahead, in all its colours at once, on pages that are kept.
import {
  type Art,
  type ColourEffect,
  type Draw,
  type DrawList,
  drawArt,
  isWhole,
  Pen,
  type ShapeArt,
} from "@actionline/core/scene";
import { applyEffect, drawn, type Picture, solidOf } from "./picture";

const LEAST_CROWD = 48;
/** A level is rounded to one of 32, and so is at most 4 of 255 off. */
const STEPS = 31;
const MOST_CELL_SIDE = 256;
const PAGE_SIDE = 2048;
const MOST_PIXELS = 48e6;

/** Where a page has an art in one colour. */
export interface Cell {
  pattern: CanvasPattern;
  x: number;
  y: number;
  width: number;
  height: number;
}

/** One art at one size, with its edge repeated a pixel outwards, and its cells by effect and by colour. */
interface Sample {
  image: ImageBitmap;
  solid: ImageBitmap;
  cells: Map<string, Map<number, Cell>>;
}

let samples = new WeakMap<Art, Map<number, Sample>>();
let pixels = 0;

const step = (share: number): number => Math.round(share * STEPS);

const colourOf = ({ red, green, blue }: Draw): number => (step(red) << 10) | (step(green) << 5) | step(blue);

const effectKey = ({ effect }: Draw): string => (effect ? Object.values(effect).map(step).join() : "");

const isSlow = ({ art, red, green, blue, effect, crop }: Draw): boolean =>
  !crop &&
  (art.type === "shape"
    ? !!art.gradient
    : art.type === "frame" && !!art.picture && (red * green * blue < 1 || !!effect) && isWhole(art));

function newSample(art: Art, width: number, height: number, plain: ImageBitmap | undefined): Sample {
  const bare = drawn(width, height, (context) => {
    if (plain) return context.drawImage(plain, 0, 0, width, height);
    context.scale(width / art.width, height / art.height);
    drawArt(new Pen(context), art as ShapeArt);
  });
  const image = drawn(width + 2, height + 2, (context) => {
    context.imageSmoothingEnabled = false;
    context.drawImage(bare, 0, 0, width + 2, height + 2);
    context.clearRect(1, 1, width, height);
    context.drawImage(bare, 1, 1);
  });
  return { image, solid: solidOf(image), cells: new Map() };
}

/** With pixels enough for the largest of some draws. Undefined if that is too many, or if its image has not loaded. */
function sampleFor(art: Art, draws: readonly Draw[], zoom: number, smooth: boolean): Sample | undefined {
  const plain = art.type === "frame" ? (art.picture as Picture).bitmap() : undefined;
  if (art.type === "frame" && !plain) return undefined;
  let largest = 0;
  for (const { matrix: m } of draws) largest = Math.max(largest, m.a * m.a + m.b * m.b, m.c * m.c + m.d * m.d);
  const level = plain && !smooth ? 99 : Math.max(-8, Math.ceil(Math.log2(largest * zoom * zoom)));
  const side = (length: number, most = Infinity): number => Math.min(most, Math.ceil(length * 2 ** (level / 2)) || 1);
  const [width, height] = [side(art.width, plain?.width), side(art.height, plain?.height)];
  if (!(Math.max(width, height) <= MOST_CELL_SIDE)) return undefined;
  if (!samples.has(art)) samples.set(art, new Map());
  const [sizes, key] = [samples.get(art)!, width * 1024 + height];
  if (!sizes.has(key)) sizes.set(key, newSample(art, width, height, plain));
  return sizes.get(key);
}

/** One multiplication tints a whole page, by a picture that has a pixel for each cell. */
function addPage(
  target: CanvasRenderingContext2D,
  { image, solid }: Sample,
  colours: number[],
  effect: ColourEffect | undefined,
  cells: Map<number, Cell>,
): void {
  const { width, height } = image;
  const columns = Math.min(colours.length, Math.floor(PAGE_SIDE / width));
  const rows = Math.ceil(colours.length / columns);
  const tints = new ImageData(columns, rows);
  tints.data.fill(255);
  for (const [index, colour] of colours.entries())
    for (let channel = 0; channel < 3; channel++)
      tints.data[4 * index + channel] = (((colour >> (10 - 5 * channel)) & STEPS) * 255) / STEPS;
  const page = drawn(columns * width, rows * height, (context) => {
    const cover = (bitmap: ImageBitmap): void => {
      context.fillStyle = context.createPattern(bitmap, "repeat")!;
      context.fillRect(0, 0, columns * width, rows * height);
    };
    context.imageSmoothingEnabled = false;
    cover(solid);
    context.globalCompositeOperation = "multiply";
    const small = drawn(columns, rows, (each) => each.putImageData(tints, 0, 0));
    context.drawImage(small, 0, 0, columns * width, rows * height);
    if (effect) applyEffect(context, effect);
    context.globalCompositeOperation = "destination-in";
    cover(image);
  });
  pixels += page.width * page.height;
  const pattern = target.createPattern(page, "repeat")!;
  for (const [index, colour] of colours.entries()) {
    const [x, y] = [(index % columns) * width + 1, Math.floor(index / columns) * height + 1];
    cells.set(colour, { pattern, x, y, width: width - 2, height: height - 2 });
  }
}

function groupBy<Key>(draws: readonly Draw[], keyOf: (draw: Draw) => Key): Map<Key, Draw[]> {
  const groups = new Map<Key, Draw[]>();
  for (const draw of draws) if (!groups.get(keyOf(draw))?.push(draw)) groups.set(keyOf(draw), [draw]);
  return groups;
}

/** The cells of those draws that are part of a crowd. */
export function crowdCells(context: CanvasRenderingContext2D, list: DrawList, zoom: number): Map<Draw, Cell> {
  const found = new Map<Draw, Cell>();
  if (pixels > MOST_PIXELS) [samples, pixels] = [new WeakMap(), 0];
  const slow = list.draws.filter((draw, index) => index < list.count && draw.op === "part" && isSlow(draw));
  for (const [art, crowd] of groupBy(slow, (draw) => draw.art)) {
    const sample = crowd.length >= LEAST_CROWD && sampleFor(art, crowd, zoom, context.imageSmoothingEnabled);
    if (!sample) continue;
    const perPage = Math.floor(PAGE_SIDE / sample.image.width) * Math.floor(PAGE_SIDE / sample.image.height);
    for (const [key, draws] of groupBy(crowd, effectKey)) {
      const cells = sample.cells.get(key) ?? new Map<number, Cell>();
      sample.cells.set(key, cells);
      const missing = [...new Set(draws.map(colourOf).filter((colour) => !cells.has(colour)))];
      while (missing.length) addPage(context, sample, missing.splice(0, perPage), draws[0]!.effect, cells);
      for (const draw of draws) found.set(draw, cells.get(colourOf(draw))!);
    }
  }
  return found;
}
