import { COPY_OWNER, type CopyBatch } from "../model/copies.js";
import {
  BLUE,
  GREEN,
  OPACITY,
  propertyOf,
  RED,
  ROTATION,
  SCALE_X,
  SCALE_Y,
  SKEW_X,
  SKEW_Y,
  VISIBLE,
  X,
  Y,
} from "../model/properties.js";
import { effectOf } from "./colour-effect.js";
import { CopyNode, type CopyStyle } from "./copy-node.js";
import { RADIANS } from "./matrix.js";
import { newSpace, type Space } from "./space.js";

const [REMOVED, ORDER, FLASH, SATURATION] = ["removed", "drawOrder", "flash", "saturation"].map(
  (name) => propertyOf(name).index,
) as [number, number, number, number];

/** Takes each node of each copy that shows, from back to front. Its pose begins at `at` in its batch's cells. */
export interface CopySink {
  addCopy(node: CopyNode, at: number): void;
  /** A faster way for copies of one node that differ only in position, rotation, scale, opacity and tint. False if it did not take them. */
  addPlainCopies?(node: CopyNode, batch: CopyBatch, space: Space): boolean;
}

const PLAIN = [X, Y, ROTATION, SCALE_X, SCALE_Y, OPACITY, RED, GREEN, BLUE, REMOVED].reduce(
  (bits, index) => bits | (1 << index),
  0,
);

export const share = (level: number): number => (level >= 255 ? 1 : level > 0 ? level * (1 / 255) : 0);

/** As `carry` does, straight from a batch's cells. */
function place(out: CopyNode, parent: Space, cells: Float64Array, at: number): void {
  out.alpha = share(cells[at + OPACITY]!) * parent.alpha;
  out.shown = parent.shown && out.alpha > 0 && cells[at + VISIBLE] !== 0 && cells[at + REMOVED] === 0 && !out.isHidden;
  if (!out.shown) return;
  out.red = share(cells[at + RED]!) * parent.red;
  out.green = share(cells[at + GREEN]!) * parent.green;
  out.blue = share(cells[at + BLUE]!) * parent.blue;
  out.effect = parent.effect;
  if (cells[at + FLASH]! > 0 || cells[at + SATURATION]! < 1) addEffect(out, cells, at);
  const turn = cells[at + ROTATION]! * RADIANS;
  const cos = turn === 0 ? 1 : Math.cos(turn);
  const sin = turn === 0 ? 0 : -Math.sin(turn);
  let a = cos * cells[at + SCALE_X]!;
  let b = sin * cells[at + SCALE_X]!;
  let c = -sin * cells[at + SCALE_Y]!;
  let d = cos * cells[at + SCALE_Y]!;
  if (cells[at + SKEW_X] !== 0 || cells[at + SKEW_Y] !== 0) {
    const slantX = Math.tan(cells[at + SKEW_X]! * RADIANS);
    const slantY = Math.tan(cells[at + SKEW_Y]! * RADIANS);
    const upright = a;
    const across = b;
    a += c * slantY;
    b += d * slantY;
    c += upright * slantX;
    d += across * slantX;
  }
  const { matrix } = out;
  const outer = parent.matrix;
  matrix.a = outer.a * a + outer.c * b;
  matrix.b = outer.b * a + outer.d * b;
  matrix.c = outer.a * c + outer.c * d;
  matrix.d = outer.b * c + outer.d * d;
  matrix.e = outer.a * cells[at + X]! + outer.c * cells[at + Y]! + outer.e;
  matrix.f = outer.b * cells[at + X]! + outer.d * cells[at + Y]! + outer.f;
}

function addEffect(out: CopyNode, cells: Float64Array, at: number): void {
  out.effect = effectOf(out.effect, { flash: cells[at + FLASH]!, saturation: cells[at + SATURATION]! }, out.flashColor);
}

const HIDDEN: Space = /* @__PURE__ */ Object.assign(/* @__PURE__ */ newSpace(), { shown: false });

/** The nodes of one batch's template, which stand for each of its copies in turn. */
export class CopyTree {
  /** In the order of the batch's `actors`. */
  readonly nodes: CopyNode[] = [];
  /** Those of the Emits inside its copies. */
  readonly inner: CopyTree[] = [];
  /** Its template's `drawOrder` is below 0, so its copies go behind what emits them. */
  readonly isBehind: boolean;
  /** With an `outer`: the node of the emitting copy in whose space they lie. Undefined for the space around that copy. */
  private readonly anchor: CopyNode | undefined;
  private readonly root: CopyNode;

  constructor(
    readonly batch: CopyBatch,
    style: CopyStyle,
    private readonly outer?: CopyTree,
  ) {
    const byId = new Map<string | undefined, CopyNode>();
    for (const [index, { id, parent }] of batch.actors.entries()) {
      const node = new CopyNode(batch, index, index ? byId.get(parent?.id) : undefined, style);
      byId.set(id, node);
      this.nodes.push(node);
    }
    this.root = this.nodes[0]!;
    this.isBehind = (this.root.figure.node.drawOrder ?? 0) < 0;
    const emitter = outer?.nodes.find(({ figure }) => figure.node.id === batch.node);
    this.anchor = batch.isWorld ? emitter?.parent : emitter;
    outer?.inner.push(this);
  }

  get isEmpty(): boolean {
    const { inner } = this;
    for (let at = 0; at < inner.length; at++) if (!inner[at]!.isEmpty) return false;
    return this.batch.count === 0;
  }

  /** Oldest first. `space` is that of the node that emits the outermost copies, or for "world" that of its parent. */
  draw(space: Space, sink: CopySink): void {
    const { inner, batch, root, outer } = this;
    for (let at = 0; at < inner.length; at++) if (inner[at]!.isBehind) inner[at]!.draw(space, sink);
    const { cells } = batch;
    const count = this.isPlainIn(space) && sink.addPlainCopies?.(root, batch, space) ? 0 : batch.count;
    const offsets = batch.driven[0]! & (1 << ORDER) ? this.inOrder() : batch.offsets;
    let owner = -1;
    let around = space;
    for (let turn = 0; turn < count; turn++) {
      const at = offsets[turn]!;
      if (outer && (cells[at + COPY_OWNER]! | 0) !== owner) {
        owner = cells[at + COPY_OWNER]! | 0;
        around = outer.spaceIn(this.anchor, owner, space);
      }
      place(root, around, cells, at);
      if (!root.shown) continue;
      if (root.children.length) this.drawFamily(root, at, sink);
      else sink.addCopy(root, at);
    }
    for (let at = 0; at < inner.length; at++) if (!inner[at]!.isBehind) inner[at]!.draw(space, sink);
  }

  /** What no block drives is the same in every copy, so the first stands for all. */
  private isPlainIn({ shown, effect }: Space): boolean {
    const { count, cells, offsets, driven } = this.batch;
    if (!count || !shown || effect || this.outer || this.nodes.length > 1 || driven[0]! & ~PLAIN) return false;
    const at = offsets[0]!;
    return (
      cells[at + SKEW_X] === 0 && cells[at + SKEW_Y] === 0 && cells[at + FLASH]! <= 0 && cells[at + SATURATION]! >= 1
    );
  }

  private inOrder(): number[] {
    const { offsets, count, cells } = this.batch;
    return [...offsets.subarray(0, count)].sort((one, other) => cells[one + ORDER]! - cells[other + ORDER]!);
  }

  /** The space of a node of the copy at `at`, or without a node the one that this copy lies in. */
  private spaceIn(node: CopyNode | undefined, at: number, space: Space): Space {
    const { cells } = this.batch;
    if (!node) return this.outer ? this.outer.spaceIn(this.anchor, cells[at + COPY_OWNER]! | 0, space) : space;
    place(node, this.spaceIn(node.parent, at, space), cells, at + node.offset);
    return node.shown ? node : HIDDEN;
  }

  private drawFamily(node: CopyNode, at: number, sink: CopySink): void {
    const { cells } = this.batch;
    const { children } = node;
    let isUnsorted = false;
    for (let index = 0; index < children.length; index++) {
      const child = children[index]!;
      isUnsorted ||= child.order !== cells[at + child.offset + ORDER];
      child.order = cells[at + child.offset + ORDER]!;
    }
    if (isUnsorted) children.sort(byOrder);
    let isDrawn = false;
    for (let index = 0; index < children.length; index++) {
      const child = children[index]!;
      if (!isDrawn && child.order >= 0) {
        sink.addCopy(node, at + node.offset);
        isDrawn = true;
      }
      place(child, node, cells, at + child.offset);
      if (child.shown) this.drawFamily(child, at, sink);
    }
    if (!isDrawn) sink.addCopy(node, at + node.offset);
  }
}

const byOrder = (one: CopyNode, other: CopyNode): number => one.order - other.order || one.offset - other.offset;

/** Makes a tree for each batch once, and keeps it as long as the batch lives. */
export class CopyTrees {
  private readonly trees = new WeakMap<CopyBatch, CopyTree>();

  constructor(private readonly style: CopyStyle) {}

  of(batch: CopyBatch): CopyTree {
    let tree = this.trees.get(batch);
    if (!tree) this.trees.set(batch, (tree = new CopyTree(batch, this.style, batch.outer && this.of(batch.outer))));
    return tree;
  }
}
