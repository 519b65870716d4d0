import { type Blend, blendOf } from "../model/blends.js";
import type { Art, Box, Part, Shade } from "./art.js";
import { effectOf } from "./colour-effect.js";
import type { CopyNode } from "./copy-node.js";
import { partsOf } from "./kinds/index.js";
import { identity, type Matrix, multiply } from "./matrix.js";
import { isInside, type Placed } from "./placed.js";
import { type Space, STAGE } from "./space.js";

/**
 * One step of drawing.
 * - `part` draws an art.
 * - `clip` cuts all up to its `end` to a square of side 1, from 0, 0.
 * - `masked` draws all before `maskAt` apart, and keeps of it what those from there to `endAt` cover.
 */
export class Draw implements Shade {
  op: "part" | "clip" | "end" | "masked" = "end";
  art: Art = undefined as never;
  crop: Box | undefined = undefined;
  /** From the art's space, or the square's, to the stage's. */
  readonly matrix: Matrix = identity();
  alpha = 1;
  red = 1;
  green = 1;
  blue = 1;
  effect: Shade["effect"] = undefined;
  blend: Blend = "normal";
  maskAt = 0;
  endAt = 0;
  isInverted = false;
}

const BOX = identity();

/**
 * All that a frame draws, from back to front. Its records are used again after `clear`, so a steady frame allocates
 * nothing. They are copies, so one tree can be posed and added any number of times.
 */
export class DrawList {
  /** Only the first `count` are in use. */
  readonly draws: Draw[] = [];
  count = 0;
  /** How many masked nodes are being added. */
  private depth = 0;

  /** `isWanted` picks the nodes to draw, for a list that is not of all. */
  constructor(private readonly isWanted?: (item: Placed) => boolean) {}

  clear(): this {
    this.count = 0;
    return this;
  }

  /** Adds some arranged siblings, and all inside them. */
  addAll(siblings: readonly Placed[]): this {
    for (let at = 0; at < siblings.length; at++) this.add(siblings[at]!);
    return this;
  }

  add(item: Placed): void {
    if (item.copies) this.addCopies(item, true, true);
    if (item.shown && item.alpha > 0) this.addNode(item, undefined, 1);
    if (item.copies) this.addCopies(item, true, false);
  }

  addCopy(node: CopyNode, at: number): void {
    this.addParts(node.partsAt(at), node, node.blend);
  }

  /** Adds the mask of a node, of which only the alpha counts. It may be hidden, and its ancestors may be faded. */
  addMaskOf(item: Placed): void {
    if (!item.mask!.pose.removed) this.addNode(item.mask!, item, 1);
  }

  /** Around the parts between two places, but for their masks: left, bottom, right, top. Infinite if there are none. */
  boundsOf(from: number, to: number, bounds: Box = [Infinity, Infinity, -Infinity, -Infinity]): Box {
    for (let at = from; at < to; at++) {
      const { op, art, matrix, maskAt, endAt } = this.draws[at]!;
      if (op === "masked") {
        this.boundsOf(at + 1, maskAt, bounds);
        at = endAt - 1;
      }
      if (op !== "part") continue;
      const margin = "margin" in art ? art.margin : 0;
      for (let corner = 0; corner < 4; corner++) {
        const u = corner & 1 ? art.width + margin : -margin;
        const v = corner & 2 ? art.height + margin : -margin;
        const x = matrix.a * u + matrix.c * v + matrix.e;
        const y = matrix.b * u + matrix.d * v + matrix.f;
        bounds[0] = Math.min(bounds[0], x);
        bounds[1] = Math.min(bounds[1], y);
        bounds[2] = Math.max(bounds[2], x);
        bounds[3] = Math.max(bounds[3], y);
      }
    }
    return bounds;
  }

  protected partsOf(item: Placed): readonly Part[] {
    return partsOf(item);
  }

  /** With a `user`, it is a part of that node's mask, and `outerAlpha` is what the mask's nodes above it leave. */
  private addNode(item: Placed, user: Placed | undefined, outerAlpha: number): void {
    const { children } = item;
    const isWanted = !!user || !this.isWanted || this.isWanted(item);
    // An ancestor of the user fades and masks it already, and must not do so twice.
    const isAbove = !!user && isInside(user.parent, item);
    const alpha = !user || isAbove ? outerAlpha : (outerAlpha * item.pose.opacity) / 255;
    const masked = item.mask && isWanted && !isAbove ? this.beginMasked(item, user) : undefined;
    const clips = isWanted && item.node.clipChildren;
    if (clips) this.addClip(item);
    if (item.copies && !user) this.addCopies(item, false, true);
    let at = 0;
    for (; at < children.length && children[at]!.order < 0; at++) this.addChild(children[at]!, user, alpha);
    const first = this.count;
    if (isWanted && (user || !item.isTemplate)) this.addParts(this.partsOf(item), item, item.node.blend);
    if (user) this.keepAlpha(item, first, alpha);
    for (; at < children.length; at++) this.addChild(children[at]!, user, alpha);
    if (item.copies && !user) this.addCopies(item, false, false);
    if (clips) this.next("end");
    if (!masked) return;
    this.depth--;
    masked.maskAt = this.count;
    this.addMaskOf(item);
    masked.endAt = this.count;
  }

  private addCopies(item: Placed, isWorld: boolean, isBehind: boolean): void {
    if (item.node.editor?.hidden) return;
    for (const tree of item.copies!)
      if (tree.batch.isWorld === isWorld && tree.isBehind === isBehind)
        tree.draw(isWorld ? (item.parent ?? STAGE) : item, this);
  }

  /** What a mask masks is no part of it, or a shine inside a button would let itself show. */
  private addChild(child: Placed, user: Placed | undefined, alpha: number): void {
    if (!user) this.add(child);
    else if (child.pose.visible && !child.pose.removed && child.mask !== user.mask) this.addNode(child, user, alpha);
  }

  private beginMasked({ node, sharedBlend }: Placed, user: Placed | undefined): Draw {
    const draw = this.next("masked");
    draw.blend = user ? "normal" : blendOf(sharedBlend, this.depth > 0);
    draw.isInverted = !!node.maskInverted;
    this.depth++;
    return draw;
  }

  /** Makes a node's draws, which start at `first`, those of a mask. */
  private keepAlpha(item: Placed, first: number, alpha: number): void {
    const parts = this.partsOf(item);
    for (let at = first; at < this.count; at++) {
      const draw = this.draws[at]!;
      draw.alpha = alpha * parts[at - first]!.alpha;
      draw.red = draw.green = draw.blue = 1;
      draw.effect = undefined;
      draw.blend = "normal";
    }
  }

  private next(op: Draw["op"]): Draw {
    const draw = (this.draws[this.count++] ??= new Draw());
    draw.op = op;
    return draw;
  }

  private addClip({ matrix, width, height, anchorX, anchorY }: Placed): void {
    BOX.a = width;
    BOX.d = height;
    BOX.e = -anchorX * width;
    BOX.f = -anchorY * height;
    multiply(this.next("clip").matrix, matrix, BOX);
  }

  private addParts(parts: readonly Part[], item: Space, blend: Blend | undefined): void {
    for (let at = 0; at < parts.length; at++) {
      const part = parts[at]!;
      const draw = this.next("part");
      draw.art = part.art;
      draw.crop = part.crop;
      multiply(draw.matrix, item.matrix, part.matrix);
      draw.alpha = item.alpha * part.alpha;
      draw.red = item.red * part.red;
      draw.green = item.green * part.green;
      draw.blue = item.blue * part.blue;
      draw.effect = part.own ? effectOf(item.effect, part.own, part.own.flashColor) : item.effect;
      draw.blend = blendOf(blend, this.depth > 0);
    }
  }
}
