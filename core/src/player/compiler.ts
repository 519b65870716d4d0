import type { Curve } from "../math/sample.js";
import { EPSILON } from "../math/time.js";
import { everyLeaf, type Item, LEAF, LOOP, latestEnd, MIRROR, WARP, warpTime } from "./item.js";
import { isWhole } from "./mix.js";
import { clusters, forgetting, isOffset, isSeries, peel, strands } from "./overlap.js";
import { CALL, CURVE, GROUP, LINE, newPiece, OVERSHOOTS, type Piece, type Table, UNDERSHOOTS, WRAPS } from "./table.js";
import { tangle } from "./tangle.js";
import { irregularLoop, irregularSeries } from "./wrapping.js";

const isIrregular = (item: Item): boolean => !everyLeaf(item, (motion) => !motion.wraps && !motion.follows);

/** Evaluates the first group, and adds what each of the others does to the same start value. */
export function sumOf(table: Table, groups: number[]): Curve {
  return (s) => {
    const { time, value } = s;
    let total = value;
    for (let i = 0; i < groups.length; i++) {
      s.time = time;
      s.value = value;
      table.evaluate(groups[i]!);
      total = i ? total + (s.value - value) : s.value;
    }
    s.value = total;
  };
}

// `additive`: overlapping items add their offsets. `needsEnd`: something starts from the value that they end on.

/** Writes one property's items into a table, and returns the address at which they can be evaluated. */
export function compile(table: Table, items: Item[], additive: boolean): number {
  return addressOf(table, join(table, piecesOf(table, items, additive, false), 1, 0));
}

/** Gives everything that overlapping treats as one action an address of its own. */
export function compileApart(table: Table, items: Item[], additive: boolean): void {
  for (const item of items) {
    if (item.kind !== LEAF && !isWhole(item)) compileApart(table, item.items, additive);
    else if (item.address < 0) item.address = addressOf(table, pieceOf(table, item, additive, false, 0));
  }
}

function addressOf(table: Table, piece: Piece): number {
  return piece.code === GROUP && !piece.start ? (piece.runs as number) : table.add([piece]);
}

const isIrregularPiece = (piece: Piece): boolean => piece.irregular;

/** One piece that runs `pieces` in series, `laps` times. */
function join(table: Table, pieces: Piece[], laps: number, period: number): Piece {
  if (laps === 1 && pieces.length === 1) return pieces[0]!;
  const last = pieces.at(-1);
  const length = laps > 1 ? laps * period : last ? last.start + last.length : 0;
  if (!pieces.some(isIrregularPiece)) return table.loop(pieces, length, laps, period);
  const drift = pieces.reduce((sum, piece) => (piece.gain === 1 ? sum + piece.shift : Number.NaN), 0);
  const runs =
    laps > 1
      ? irregularLoop(table, addressOf(table, join(table, pieces, 1, 0)), laps, period, drift)
      : irregularSeries(table, pieces);
  return newPiece(0, length, CALL, runs, Number.isNaN(drift) ? 0 : 1, drift * laps || 0, true);
}

function piecesOf(table: Table, items: Item[], additive: boolean, needsEnd: boolean): Piece[] {
  if (isSeries(items)) return items.map((item, i) => pieceOf(table, item, additive, needsEnd || i < items.length - 1));
  return clusters(items).flatMap((set, i, sets) => {
    const followed = needsEnd || i < sets.length - 1;
    return set[1] ? overlapping(table, set, additive, followed) : pieceOf(table, set[0]!, additive, followed);
  });
}

function pieceOf(table: Table, item: Item, additive: boolean, needsEnd: boolean, start = item.start): Piece {
  const { length, motion, kind, laps } = item;
  if (motion) {
    const { gain, shift, curve, wraps } = motion;
    const { ease } = item.plan;
    // An ease of its own clamps the overshoot that it is fed.
    const flags = ease ? 0 : (item.undershoots ? UNDERSHOOTS : 0) | (item.overshoots ? OVERSHOOTS : 0);
    const code = (curve ? CURVE : LINE) | (wraps ? WRAPS : 0) | flags;
    return newPiece(start, length, code, curve, gain, shift, wraps, ease);
  }
  const passesEnd = (kind === LOOP || kind === WARP) && (needsEnd || laps > 1);
  const inner = join(table, piecesOf(table, item.items, additive, passesEnd), laps, item.period);
  if (kind === LOOP) {
    inner.start += start;
    return inner;
  }
  const runs = retimed(table, addressOf(table, inner), item);
  if (kind === WARP) return newPiece(start, length, CALL, runs, inner.gain, inner.shift, inner.irregular);
  return measured(table, [item], start, length, runs, needsEnd);
}

/** Evaluates `group`, the inside of a WARP, a MIRROR or a CUT, on the time that it sees. */
function retimed(table: Table, group: number, item: Item): Curve {
  const { kind, length } = item;
  return (s) => {
    if (kind === WARP) warpTime(item);
    else s.time = kind === MIRROR ? length - s.time : Math.min(s.time, length);
    table.evaluate(group);
  };
}

function overlapping(table: Table, set: Item[], additive: boolean, needsEnd: boolean): Piece[] {
  const start = set.reduce((earliest, item) => Math.min(earliest, item.start), Infinity);
  const items = set.map((item) => ({ ...item, start: item.start - start }));
  const apart = (list: Item[]): number => compile(table, list, additive);
  const whole = (runs: Curve): Piece[] => [measured(table, items, start, latestEnd(items), runs, needsEnd)];
  if (additive && items.every(isOffset)) return whole(sumOf(table, strands(items).map(apart)));
  const [knot, rest] = peel(items, additive);
  compileApart(table, knot, additive);
  const runs = tangle(knot, additive, table, additive ? forgetting(knot) : undefined);
  const [only] = rest;
  if (!only) return whole(runs);
  if (rest.length === 1 && latestEnd(knot) <= only.start + EPSILON) {
    return [
      measured(table, knot, start, latestEnd(knot), runs, true),
      pieceOf(table, only, additive, needsEnd, only.start + start),
    ];
  }
  return whole(sumOf(table, [table.addCall(runs), ...rest.map((item) => apart([item]))]));
}

/** A piece for a function. Where all of its leaves are regular, two trial runs give its gain and shift. */
function measured(table: Table, items: Item[], start: number, length: number, runs: Curve, needsEnd: boolean): Piece {
  const piece = newPiece(start, length, CALL, runs, 0, 0, needsEnd && items.some(isIrregular));
  if (needsEnd && !piece.irregular) {
    const group = table.addCall(runs);
    piece.shift = table.valueAt(group, 0, length);
    const gain = table.valueAt(group, 1, length) - piece.shift;
    piece.gain = Math.abs(gain - Math.round(gain)) < 1e-9 ? Math.round(gain) : gain;
  }
  return piece;
}
