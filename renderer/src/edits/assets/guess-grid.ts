import { type Grid, gridFault, type Ink, withCellsFitted, withCountsFitted } from "./grid";

const LEAST_CELL = 4;
const MOST_GAP = 16;
/** A large image is judged by about this many of its rows, and of its columns. */
const SAMPLES = 512;

/** An image's columns, or its rows. */
interface Lines {
  /** How many lines before each have any ink. */
  inkedBefore: number[];
  /** For each line, in how many places the picture runs on into it from the line before. */
  joins: number[];
  usualJoins: number;
}

const channelGap = (one: number, other: number, shift: number): number =>
  Math.abs(((one >> shift) & 255) - ((other >> shift) & 255));

const areAlike = (one: number, other: number): boolean =>
  channelGap(one, other, 0) + channelGap(one, other, 8) + channelGap(one, other, 16) < 48;

/** `step` leads from one line to the next in the image's pixels, and `along` leads along a line. */
function linesOf(ink: Ink, count: number, step: number, length: number, along: number): Lines {
  const inkedBefore = [0];
  const joins: number[] = [];
  const stride = Math.ceil(length / SAMPLES);
  for (let line = 0; line < count; line++) {
    let [isInked, joined] = [false, 0];
    for (let place = 0; place < length; place += stride) {
      const at = line * step + place * along;
      const word = ink.words[at]!;
      if (!ink.covers(word)) continue;
      isInked = true;
      if (line && ink.covers(ink.words[at - step]!) && areAlike(word, ink.words[at - step]!)) joined++;
    }
    inkedBefore.push(inkedBefore[line]! + +isInked);
    joins.push(joined);
  }
  const usualJoins = joins.reduce((sum, each) => sum + each, 0) / (inkedBefore[count] || 1);
  return { inkedBefore, joins, usualJoins };
}

interface Division {
  count: number;
  /** The cells that have ink. Only the last ones may have none. */
  inked: number;
}

/** Of the even divisions that cut through no picture, the one that sets the most pictures apart. */
function bestDivision({ inkedBefore, joins, usualJoins }: Lines, margin: number, spacing: number): Division {
  const { length } = joins;
  const hasInk = (from: number, to: number): boolean => inkedBefore[to]! > inkedBefore[from]!;
  let best = { count: 1, inked: 0 };
  if (2 * margin >= length || hasInk(0, margin) || hasInk(length - margin, length)) return best;
  const span = length - 2 * margin + spacing;
  for (let count = 1; count === 1 || span / count - spacing >= LEAST_CELL; count++) {
    if (span % count) continue;
    const starts = Array.from({ length: count }, (_, index) => margin + (index * span) / count);
    const filled = starts.map((start) => hasInk(start, start + span / count - spacing));
    const inked = filled.lastIndexOf(true) + 1;
    const cuts = starts.slice(1);
    const isClean = spacing
      ? cuts.every((cut) => !hasInk(cut - spacing, cut))
      : cuts.every((cut) => joins[cut]! <= 0.5 * usualJoins) &&
        cuts.reduce((sum, cut) => sum + joins[cut]!, 0) <= 0.15 * usualJoins * Math.max(0, inked - 1);
    if (isClean && inked > best.inked && !filled.slice(0, inked).includes(false)) best = { count, inked };
  }
  return best;
}

/** Artists put the cell's size in the name, as `run (32x32)`. GameMaker puts the count there, as `run_strip8`. */
function gridInName(name: string, whole: Grid): Grid | undefined {
  const [, width, height] = name.match(/(\d+)\s*[x×]\s*(\d+)/i)?.map(Number) ?? [];
  const [, columns] = name.match(/strip(\d+)/i)?.map(Number) ?? [];
  if (columns) return whole.width % columns ? undefined : withCellsFitted({ ...whole, columns }, whole);
  if (!width || !height || whole.width % width || whole.height % height) return undefined;
  const grid = withCountsFitted({ ...whole, width, height }, whole);
  // Small numbers, as in `boom_4x4`, count the cells.
  return Math.min(width, height) > 8 && grid.columns * grid.rows > 1 ? grid : undefined;
}

/** The grid that an image seems to have. */
export function guessGrid(ink: Ink, name: string): Grid {
  const { width, height } = ink.image;
  const whole: Grid = { columns: 1, rows: 1, width, height, margin: 0, spacing: 0, skipsEmpty: true };
  const named = gridInName(name, whole);
  if (named && !gridFault(named, whole)) return named;
  const [across, down] = [linesOf(ink, width, 1, height, width), linesOf(ink, height, width, width, 1)];
  let [best, most] = [whole, 1];
  for (let spacing = 0; spacing <= MOST_GAP; spacing++) {
    for (let margin = 0; margin <= MOST_GAP; margin++) {
      const [columns, rows] = [bestDivision(across, margin, spacing), bestDivision(down, margin, spacing)];
      const count = columns.inked * rows.inked;
      // The least gaps win a tie. But tiles are cut along their own edges, unless they sit amid even cells.
      const isTile = count > 1 && spacing !== 2 * margin && ink.covers(ink.words[margin * (width + 1)]!);
      if (count < most || (count === most && !isTile)) continue;
      const grid = withCellsFitted({ ...whole, columns: columns.count, rows: rows.count, margin, spacing }, whole);
      if (!gridFault(grid, whole)) [best, most] = [grid, count];
    }
  }
  // Where the pictures run into each other, a strip of squares is the likeliest.
  const side = Math.min(width, height);
  const squares = withCountsFitted({ ...whole, width: side, height: side }, whole);
  return most > 1 || Math.max(width, height) % side ? best : squares;
}
