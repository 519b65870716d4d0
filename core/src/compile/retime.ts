import type { CopyPlan, Plan } from "../actions/definition.js";
import { mayOvershoot } from "../math/ease.js";
import { ADD, MAX, MIN, MULTIPLY } from "../math/formulas.js";
import { EPSILON } from "../math/time.js";
import { lastOf } from "../model/builtins.js";
import type { CompiledClip } from "./compiled-clip.js";
import { composite, easeIndex, emitLane, leaf } from "./emit.js";
import { CUT, type Item, LEAF, LOOP, WARP } from "./item.js";
import type { Lane } from "./lanes.js";
import { clusters, isOffset } from "./overlap.js";
import { DETAIL, EASED, LENGTH, RESTORES_AT_START, REVERSED, SERIES, STARTS, SUM } from "./table.js";

/** An entry of the table, with the cells of its start and its end. */
interface Piece {
  address: number;
  start: number;
  end: number;
}

/** Writes the lanes of an Emit's sample copy into a table, and notes which cells hold each time that differs between copies. */
export class Retimer {
  /** Pairs: an address of the table, and the cell that goes there. */
  readonly patches: number[] = [];
  /** Cells that must not be below 0 for a copy to use the table: each is the gap between two actions. */
  readonly guards: number[] = [];
  /** False if the table would not be right for other times. */
  isSound = true;
  private readonly starts = new Map<Plan, number>();
  private readonly zero: number;
  private clip!: CompiledClip;

  constructor(private readonly copy: CopyPlan) {
    this.zero = copy.formulas.constant(0);
  }

  patch(address: number, cell: number): void {
    if (!this.copy.formulas.isFixed(cell)) this.patches.push(address, cell);
  }

  /** The cell of an item's start within the item around it. */
  startOf({ plan }: Item, around: Item | undefined): number {
    return this.startWithin(plan, around?.plan);
  }

  private startWithin(plan: Plan | undefined, around: Plan | undefined): number {
    if (!plan || plan === around) return this.zero;
    const { formulas, cells } = this.copy;
    const { start, parent } = cells.get(plan)!;
    if (!this.starts.has(plan)) this.starts.set(plan, formulas.apply(ADD, this.startWithin(parent, around), start));
    return this.starts.get(plan)!;
  }

  private isFixed(items: Item[], around?: Item): boolean {
    const { formulas, cells } = this.copy;
    // What a RemoveSelf has cut is only sound where no time varies.
    return items.every(
      (item) =>
        item.kind === CUT ||
        (formulas.isFixed(this.startOf(item, around)) &&
          formulas.isFixed(cells.get(item.plan!)!.length) &&
          this.isFixed(item.items, item)),
    );
  }

  writeLane(clip: CompiledClip, lane: Lane): number {
    const { items, shakes, property } = lane;
    // A From's hold has the plan of the From, wherever that lies.
    const own = items.filter(({ order }) => order >= 0);
    if (this.isFixed(own) && this.isFixed(shakes ?? [])) return emitLane(clip, lane);
    this.clip = clip;
    const main = this.series(items, !!property.additive, undefined);
    return (shakes ? this.sum([main, this.series(shakes, true, undefined)]) : main).address;
  }

  private minus(a: number, b: number): number {
    const { formulas } = this.copy;
    return formulas.apply(ADD, a, formulas.apply(MULTIPLY, b, formulas.constant(-1)));
  }

  private guard(gap: number, least: number): void {
    const { formulas } = this.copy;
    if (!formulas.isFixed(gap)) this.guards.push(least ? this.minus(gap, formulas.constant(least)) : gap);
  }

  private join(kind: number, length: number, detail: number, pieces: Piece[]): number {
    const { sample } = this.copy.formulas;
    const children = pieces.map(({ start, address }): [number, number] => [sample[start]!, address]);
    const address = composite(this.clip, kind, sample[length]!, sample[detail]!, children);
    this.patch(address + LENGTH, length);
    this.patch(address + DETAIL, detail);
    for (const [index, { start }] of pieces.entries()) this.patch(address + STARTS + index, start);
    return address;
  }

  /** One piece that starts at 0, and runs `pieces` one after another. */
  private inTurn(pieces: Piece[]): Piece {
    const { formulas } = this.copy;
    const last = lastOf(pieces);
    if (last && pieces.length === 1 && formulas.isFixed(last.start) && !formulas.sample[last.start]) return last;
    const end = last?.end ?? this.zero;
    return { address: this.join(SERIES, end, formulas.constant(1), pieces), start: this.zero, end };
  }

  private sum(pieces: Piece[]): Piece {
    const { formulas } = this.copy;
    const start = pieces.map((piece) => piece.start).reduce((a, b) => formulas.apply(MIN, a, b));
    const end = pieces.map((piece) => piece.end).reduce((a, b) => formulas.apply(MAX, a, b));
    const added = pieces.map((piece) =>
      this.inTurn([
        { address: piece.address, start: this.minus(piece.start, start), end: this.minus(piece.end, start) },
      ]),
    );
    return { address: this.join(SUM, this.minus(end, start), this.zero, added), start, end };
  }

  private series(items: Item[], additive: boolean, around: Item | undefined): Piece {
    const sets = clusters(items);
    const pieces = sets.map((set) => {
      if (set[1] && !(additive && set.every(isOffset))) this.isSound = false;
      const own = set.map((item) => (item.order < 0 ? this.hold(item, items) : this.piece(item, additive, around)));
      return set[1] ? this.sum(own) : own[0]!;
    });
    for (let at = 1; at < pieces.length; at++) {
      // At one time things happen in graph order, so one that is earlier in the graph must start later.
      const isInOrder = sets[at]![0]!.order >= lastOf(sets[at - 1]!)!.order;
      this.guard(this.minus(pieces[at]!.start, pieces[at - 1]!.end), isInOrder ? 0 : 3 * EPSILON);
    }
    return this.inTurn(pieces);
  }

  private hold(item: Item, items: Item[]): Piece {
    const address = leaf(this.clip, item);
    const isAtTop = items.some(({ plan, order }) => plan === item.plan && order >= 0);
    const end = isAtTop ? this.startOf(item, undefined) : this.zero;
    this.isSound &&= isAtTop;
    this.patch(address + LENGTH, end);
    return { address, start: this.zero, end };
  }

  private piece(item: Item, additive: boolean, around: Item | undefined): Piece {
    const { formulas, cells } = this.copy;
    const { kind, ease } = item;
    const { length, period, laps } = cells.get(item.plan!)!;
    const start = this.startOf(item, around);
    const end = formulas.apply(ADD, start, length);
    // With no length, a From holds nothing and a container eases nothing.
    if (kind !== LEAF || item.motion!.holds) this.guard(kind === LOOP ? period : length, 3 * EPSILON);
    if (kind === LEAF) {
      // No ease here overshoots, and a leaf that is the last to end in the sample need not be in another copy.
      const address = leaf(this.clip, { ...item, flags: item.flags & RESTORES_AT_START });
      this.patch(address + LENGTH, length);
      return { address, start, end };
    }
    // Which actions an overshoot reaches depends on their lengths.
    if (kind === CUT || (kind === WARP && mayOvershoot(ease!))) this.isSound = false;
    if (kind === LOOP) this.guard(laps, 1);
    const inner = [this.series(item.items, additive, item)];
    const address =
      kind === LOOP
        ? this.join(SERIES, period, laps, inner)
        : this.join(kind === WARP ? EASED : REVERSED, length, formulas.constant(easeIndex(this.clip, item)), inner);
    return { address, start, end };
  }
}
