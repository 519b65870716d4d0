import type { SceneNode } from "../model/project.js";
import type { Art, Box, Shade } from "./art.js";
import { partsOf } from "./kinds/index.js";
import { identity, type Matrix, multiply } from "./matrix.js";
import type { Placed } from "./placed.js";

export type Blend = NonNullable<SceneNode["blend"]>;

/**
 * One step of drawing.
 * - `part` draws an art.
 * - `clip` cuts all up to its `end` to a square of side 1, from 0, 0.
 */
export class Draw implements Shade {
  op: "part" | "clip" | "end" = "end";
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
    if (!item.shown || item.alpha <= 0) return;
    const { children } = item;
    const isWanted = !this.isWanted || this.isWanted(item);
    const clips = isWanted && item.node.clipChildren;
    if (clips) this.addClip(item);
    let at = 0;
    for (; at < children.length && children[at]!.order < 0; at++) this.add(children[at]!);
    if (isWanted) this.addParts(item);
    for (; at < children.length; at++) this.add(children[at]!);
    if (clips) this.next("end");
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

  private addParts(item: Placed): void {
    const parts = partsOf(item);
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
      draw.effect = item.effect;
      draw.blend = item.node.blend ?? "normal";
    }
  }
}
