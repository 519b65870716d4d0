import { FOLLOW, TURN } from "../math/curves.js";
import { EPSILON } from "../math/time.js";
import { lastOf } from "../model/builtins.js";
import { type CompiledClip, SHARED_EASES } from "./compiled-clip.js";
import { everyLeaf, type Item, isWhole, LEAF, LOOP, latestEnd, MIRROR, WARP } from "./item.js";
import type { Lane } from "./lanes.js";
import { clusters, isOffset, isSeries, lookbackOf, nonOverlappingRuns, splitOffLaps } from "./overlap.js";
import {
  compose,
  EASED,
  IRREGULAR,
  KIND,
  lengthOf,
  OVERLAP,
  RESTORES_AT_START,
  REVERSED,
  SERIES,
  STOPPED,
  SUM,
  UNMEASURED,
  WRAPS,
  writeMotion,
} from "./table.js";
import { timetableOf } from "./timetable.js";

// Writes a property's items into the table.

/** An entry of the table, and when it starts. */
type Piece = [start: number, address: number];

/** The cells in which a play remembers an irregular loop's lap; see play/irregular.ts. */
const LOOP_MEMORY = 3;

const wrapsFlag = ({ curve }: { curve: number }): number => (curve === TURN || curve === FOLLOW ? WRAPS : 0);

export function easeIndex(clip: CompiledClip, { ease }: Item): number {
  const index = SHARED_EASES.indexOf(ease);
  if (index >= 0) return index;
  if (clip.eases === SHARED_EASES) clip.eases = [...SHARED_EASES];
  return lastOf(clip.eases) === ease ? clip.eases.length - 1 : clip.eases.push(ease) - 1;
}

export function leaf(clip: CompiledClip, item: Item): number {
  const { table } = clip;
  const motion = item.motion!;
  const address = table.length;
  // An ease of its own clamps the overshoot that it is fed.
  const flags = item.ease ? item.flags & RESTORES_AT_START : item.flags;
  table.push(motion.curve | flags | wrapsFlag(motion), item.length, easeIndex(clip, item));
  writeMotion(table, address, motion);
  motion.addresses?.push(address);
  return address;
}

export function composite(clip: CompiledClip, kind: number, length: number, detail: number, children: Piece[]): number {
  const { table } = clip;
  const address = table.length;
  let flags = kind === SERIES || kind === EASED ? 0 : UNMEASURED;
  table.push(0, length, detail, 0, 0, children.length);
  for (const [start] of children) table.push(start);
  for (const [, child] of children) {
    table.push(child, 0, 0);
    flags |= table[child + KIND]! & IRREGULAR;
  }
  table[address + KIND] = kind | flags;
  if (kind > EASED) return address;
  compose(table, address);
  if (clip.variables.length || clip.isCopy) clip.composites.push(address);
  if (kind === SERIES && flags) {
    table.push(clip.size);
    clip.size += detail > 1 ? LOOP_MEMORY : 1 + children.length;
  }
  return address;
}

/** One piece that runs `pieces` one after another, `laps` times. */
function series(clip: CompiledClip, pieces: Piece[], laps = 1, period = 0): Piece {
  const { table } = clip;
  if (laps > 1) {
    // An irregular loop may have to run whole laps, so it keeps its lap as one child.
    const isIrregular = pieces.some(([, child]) => table[child + KIND]! & IRREGULAR);
    return [0, composite(clip, SERIES, period, laps, isIrregular ? [[0, alone(clip, series(clip, pieces))]] : pieces)];
  }
  if (pieces.length === 1) return pieces[0]!;
  const [start, last] = lastOf(pieces) ?? [0, -1];
  return [0, composite(clip, SERIES, last < 0 ? 0 : start + lengthOf(table, last), 1, pieces)];
}

/** The address of a piece, with its start taken in. */
const alone = (clip: CompiledClip, piece: Piece): number =>
  piece[0] ? composite(clip, SERIES, piece[0] + lengthOf(clip.table, piece[1]), 1, [piece]) : piece[1];

/** Returns the address at which `items` can be evaluated. With `additive`, those that overlap add their offsets. */
export const emit = (clip: CompiledClip, items: Item[], additive: boolean): number =>
  alone(clip, series(clip, piecesOf(clip, items, additive)));

const sum = (clip: CompiledClip, length: number, addresses: number[]): number =>
  composite(
    clip,
    SUM,
    length,
    0,
    addresses.map((address) => [0, address]),
  );

export function emitLane(clip: CompiledClip, { items, shakes, property }: Lane): number {
  const address = emit(clip, items, !!property.additive);
  return shakes ? sum(clip, latestEnd([...items, ...shakes]), [address, emit(clip, shakes, true)]) : address;
}

/** Gives everything that a sweep treats as one action an address of its own. */
export function emitApart(clip: CompiledClip, items: Item[], additive: boolean): void {
  for (const item of items) {
    if (item.kind !== LEAF && !isWhole(item)) emitApart(clip, item.items, additive);
    else if (item.address < 0) item.address = alone(clip, pieceOf(clip, item, additive, 0));
  }
}

function piecesOf(clip: CompiledClip, items: Item[], additive: boolean): Piece[] {
  if (isSeries(items)) return items.map((item) => pieceOf(clip, item, additive));
  return clusters(items).flatMap((set) =>
    set[1] ? overlapping(clip, set, additive) : [pieceOf(clip, set[0]!, additive)],
  );
}

function pieceOf(clip: CompiledClip, item: Item, additive: boolean, start = item.start): Piece {
  const { kind, length } = item;
  if (kind === LEAF) return [start, item.address < 0 ? (item.address = leaf(clip, item)) : item.address];
  const inner = series(clip, piecesOf(clip, item.items, additive), item.laps, item.period);
  if (kind === LOOP) return [start + inner[0], inner[1]];
  const retimed = kind === WARP ? EASED : kind === MIRROR ? REVERSED : STOPPED;
  return [start, composite(clip, retimed, length, easeIndex(clip, item), [[0, alone(clip, inner)]])];
}

function overlapping(clip: CompiledClip, set: Item[], additive: boolean): Piece[] {
  const start = set.reduce((earliest, item) => Math.min(earliest, item.start), Infinity);
  const items = set.map((item) => ({ ...item, start: item.start - start }));
  const apart = (list: Item[]): number => emit(clip, list, additive);
  const added = (addresses: number[]): Piece[] => [[start, sum(clip, latestEnd(items), addresses)]];
  if (additive && items.every(isOffset)) return added(nonOverlappingRuns(items).map(apart));

  const [swept, rest] = splitOffLaps(items, additive);
  const length = latestEnd(swept);
  emitApart(clip, swept, additive);
  const timetable = timetableOf(swept, isWhole);
  const index = clip.overlaps.push({
    timetable,
    length,
    additive,
    lookback: additive ? lookbackOf(swept) : undefined,
    momentsKept: 64 + 4 * swept.length,
  });
  const address = composite(clip, OVERLAP, length, index - 1, []);
  if (!swept.every((item) => everyLeaf(item, (motion) => !wrapsFlag(motion)))) clip.table[address + KIND]! |= WRAPS;
  const [only] = rest;
  if (!only) return [[start, address]];
  if (rest.length === 1 && length <= only.start + EPSILON)
    return [[start, address], pieceOf(clip, only, additive, only.start + start)];
  return added([address, ...rest.map((item) => apart([item]))]);
}
