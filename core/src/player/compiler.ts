import type { Curve } from "../math/sample.js";
import { EPSILON } from "../math/time.js";
import { endOf, everyLeaf, type Item, LEAF, LOOP, MIRROR, WARP, warpClock } from "./item.js";
import { isWhole } from "./mix.js";
import { clusters, forgetting, isOffset, isSeries, peel, strands } from "./overlap.js";
import { CALL, CURVE, GROUP, LINE, OVERSHOOTS, type Table, UNDERSHOOTS, WRAPS } from "./table.js";
import { tangle } from "./tangle.js";
import { irregularLoop, irregularSeries, type Piece } from "./wrapping.js";

const NOTHING: Piece = { start: 0, length: 0, code: LINE, gain: 1, shift: 0, irregular: false };

const isIrregular = (item: Item): boolean => !everyLeaf(item, (motion) => !motion.wraps && !motion.follows);

/** Evaluates `group` at the time that `retime` turns the sample's into. */
function retimed(table: Table, group: number, retime: Curve): Curve {
  return (s) => {
    retime(s);
    table.evaluate(group);
  };
}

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

/** Writes one property's items into a table. `needsEnd`: something starts from the value that they end on. */
export class Compiler {
  constructor(
    private readonly table: Table,
    private readonly additive: boolean,
  ) {}

  /** The address at which `items` can be evaluated. */
  compile(items: Item[]): number {
    return this.addressOf(items.length ? this.group(this.pieces(items, false)) : NOTHING);
  }

  /** Gives everything that overlapping treats as one action an address of its own. */
  compileApart(items: Item[]): void {
    for (const item of items) {
      if (item.kind !== LEAF && !isWhole(item)) this.compileApart(item.items);
      else if (item.address < 0) item.address = this.addressOf({ ...this.piece(item, false), start: 0 });
    }
  }

  private addressOf(piece: Piece): number {
    return piece.code === GROUP && !piece.start ? (piece.runs as number) : this.table.add([piece]);
  }

  /** One piece that runs `pieces` in series, `laps` times. */
  private group(pieces: Piece[], laps = 1, period = 0): Piece {
    const { table } = this;
    if (laps === 1 && pieces.length === 1) return pieces[0]!;
    const last = pieces.at(-1);
    const length = laps > 1 ? laps * period : last ? last.start + last.length : 0;
    if (!pieces.some((piece) => piece.irregular)) {
      const piece = { ...NOTHING, length, code: GROUP, runs: table.add(pieces, laps, period) };
      if (laps < Infinity) table.sumUp(piece, laps);
      return piece;
    }
    const drift = pieces.reduce((sum, piece) => (piece.gain === 1 ? sum + piece.shift : Number.NaN), 0);
    const runs =
      laps > 1
        ? irregularLoop(table, this.addressOf(this.group(pieces)), laps, period, drift)
        : irregularSeries(table, pieces);
    return {
      start: 0,
      length,
      code: CALL,
      gain: Number.isNaN(drift) ? 0 : 1,
      shift: drift * laps || 0,
      runs,
      irregular: true,
    };
  }

  private pieces(items: Item[], needsEnd: boolean): Piece[] {
    if (isSeries(items)) return items.map((item, i) => this.piece(item, needsEnd || i < items.length - 1));
    return clusters(items).flatMap((set, i, sets) => {
      const followed = needsEnd || i < sets.length - 1;
      return set.length > 1 ? this.overlapping(set, followed) : this.piece(set[0]!, followed);
    });
  }

  private piece(item: Item, needsEnd: boolean): Piece {
    const { start, length, motion, ease, kind } = item;
    if (motion) {
      const { gain, shift, curve, wraps } = motion;
      // An ease of its own clamps the overshoot that it is fed.
      const flags = ease ? 0 : (item.undershoots ? UNDERSHOOTS : 0) | (item.overshoots ? OVERSHOOTS : 0);
      const code = (curve ? CURVE : LINE) | (wraps ? WRAPS : 0) | flags;
      return { start, length, code, gain, shift, ease, runs: curve, irregular: !!wraps };
    }
    const passesEnd = kind === LOOP || kind === WARP;
    const inside = this.pieces(item.items, passesEnd && (needsEnd || item.laps > 1));
    const inner = this.group(inside, item.laps, item.period);
    if (kind === LOOP) return { ...inner, start: start + inner.start, length: item.laps > 1 ? length : inner.length };
    const group = this.addressOf(inner);
    if (kind === WARP) {
      return {
        ...inner,
        start,
        length,
        code: CALL,
        ease: undefined,
        runs: retimed(this.table, group, warpClock(item)),
      };
    }
    return this.measured(
      [item],
      start,
      retimed(this.table, group, kind === MIRROR ? mirror(length) : cut(length)),
      needsEnd,
    );
  }

  private overlapping(set: Item[], needsEnd: boolean): Piece[] {
    const { table, additive } = this;
    const start = set.reduce((earliest, item) => Math.min(earliest, item.start), Infinity);
    const items = set.map((item) => ({ ...item, start: item.start - start }));
    const apart = (list: Item[]): number => this.compile(list);
    if (additive && items.every(isOffset)) {
      return [this.measured(set, start, sumOf(table, strands(items).map(apart)), needsEnd)];
    }
    const [knot, rest] = peel(items, additive);
    this.compileApart(knot);
    const runs = tangle(knot, additive, table, additive ? forgetting(knot) : undefined);
    const placed = knot.map((item) => ({ ...item, start: item.start + start }));
    const [only] = rest;
    if (!only) return [this.measured(set, start, runs, needsEnd)];
    if (rest.length === 1 && knot.every((item) => endOf(item) <= only.start + EPSILON)) {
      return [this.measured(placed, start, runs, true), this.piece({ ...only, start: only.start + start }, needsEnd)];
    }
    const groups = [this.addressOf(this.measured(knot, 0, runs, false)), ...rest.map((item) => apart([item]))];
    return [this.measured(set, start, sumOf(table, groups), needsEnd)];
  }

  /** A piece for a function. Where all of its leaves are regular, two trial runs give its gain and shift. */
  private measured(items: Item[], start: number, runs: Curve, needsEnd: boolean): Piece {
    const length = items.reduce((end, item) => Math.max(end, endOf(item)), 0) - start;
    const piece = {
      start,
      length,
      code: CALL,
      gain: 0,
      shift: 0,
      runs,
      irregular: needsEnd && items.some(isIrregular),
    };
    if (needsEnd && !piece.irregular) {
      const group = this.table.add([{ ...piece, start: 0 }]);
      piece.shift = this.table.valueAt(group, 0, length);
      const gain = this.table.valueAt(group, 1, length) - piece.shift;
      piece.gain = Math.abs(gain - Math.round(gain)) < 1e-9 ? Math.round(gain) : gain;
    }
    return piece;
  }
}

function mirror(length: number): Curve {
  return (s) => {
    s.time = length - s.time;
  };
}

function cut(length: number): Curve {
  return (s) => {
    s.time = Math.min(s.time, length);
  };
}
