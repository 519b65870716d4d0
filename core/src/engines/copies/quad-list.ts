import type { CopyBatch } from "../../model/copies.js";
import { BLUE, GREEN, OPACITY, RED, ROTATION, SCALE_X, SCALE_Y, X, Y } from "../../model/properties.js";
import type { CopyNode } from "../../scene/copy-node.js";
import { type CopySink, share } from "../../scene/copy-tree.js";
import { RADIANS } from "../../scene/matrix.js";
import type { Space } from "../../scene/space.js";
import { TINT } from "../driver.js";
import type { Look, Looks } from "./looks.js";
import type { Quads, Stamp } from "./renderer.js";

/** Turns copies into quads. Its arrays only grow, so a steady frame allocates nothing. */
export class QuadList<Source> implements Quads<Source>, CopySink {
  count = 0;
  readonly stamps: Stamp<Source>[] = [];
  places = new Float32Array(0);
  colours = new Int32Array(0);
  readonly effects: Space["effect"][] = [];
  /** Those of the copies that are being added. */
  looks: Pick<Looks<object, Source>, "lookOf" | "epoch"> = undefined as never;
  private zoom = 0.5;
  /** The largest scale that `addPlain` met. */
  private largest = 0.5;

  clear(zoom: number): this {
    this.count = 0;
    this.zoom = zoom;
    if (this.effects.length) this.effects.length = 0;
    return this;
  }

  addCopy(node: CopyNode, at: number): void {
    const parts = node.partsAt(at);
    const { a, b, c, d, e, f } = node.matrix;
    let look = node.kept as Look<Source> | undefined;
    const zoomSquared = Math.max(a * a + b * b, c * c + d * d) * this.zoom * this.zoom;
    if (look === undefined || look.parts !== parts || zoomSquared > look.sharpUpTo || look.epoch !== this.looks.epoch)
      node.kept = look = this.looks.lookOf(node, at, parts, Math.ceil(Math.log2(zoomSquared)) | 0);
    const { stamps } = look;
    if (this.count + stamps.length > this.colours.length) this.grow(stamps.length);
    const { places, colours } = this;
    for (let index = 0; index < stamps.length; index++) {
      const stamp = stamps[index]!;
      const { place } = stamp;
      const quad = this.count++;
      const to = 6 * quad;
      places[to] = a * place[0]! + c * place[1]! + e;
      places[to + 1] = b * place[0]! + d * place[1]! + f;
      places[to + 2] = a * place[2]! + c * place[3]!;
      places[to + 3] = b * place[2]! + d * place[3]!;
      places[to + 4] = a * place[4]! + c * place[5]!;
      places[to + 5] = b * place[4]! + d * place[5]!;
      colours[quad] =
        ((255 * node.alpha * stamp.alpha + 0.5) << 24) |
        ((255 * node.red * stamp.red + 0.5) << 16) |
        ((255 * node.green * stamp.green + 0.5) << 8) |
        (255 * node.blue * stamp.blue + 0.5);
      if (quad >= this.stamps.length || this.stamps[quad] !== stamp) this.stamps[quad] = stamp;
      if (node.effect !== undefined) this.effects[quad] = node.effect;
    }
  }

  addPlainCopies(node: CopyNode, batch: CopyBatch, space: Space): boolean {
    const at = batch.offsets[0]!;
    const parts = node.partsAt(at);
    let look = node.kept as Look<Source> | undefined;
    if (look === undefined || look.parts !== parts || look.epoch !== this.looks.epoch)
      node.kept = look = this.looks.lookOf(node, at, parts, 0);
    if (look.stamps.length !== 1) return false;
    const first = this.count;
    if (first + batch.count > this.colours.length) this.grow(batch.count);
    this.addPlain(look.stamps[0]!, batch, space);
    const { a, b, c, d } = space.matrix;
    const zoomSquared = (this.largest * this.zoom) ** 2 * Math.max(a * a + b * b, c * c + d * d);
    if (!(zoomSquared > look.sharpUpTo)) return true;
    this.count = first;
    node.kept = this.looks.lookOf(node, at, parts, Math.min(Math.ceil(Math.log2(zoomSquared)), 64));
    return false;
  }

  /** What `CopyTree` and `addCopy` do together, in one loop that reads only the cells that can differ. */
  private addPlain(stamp: Stamp<Source>, { count, cells, offsets, driven }: CopyBatch, space: Space): void {
    const { places, colours, stamps } = this;
    const { a, b, c, d, e, f } = space.matrix;
    const { place } = stamp;
    const left = place[0]!;
    const top = place[1]!;
    const acrossX = place[2]!;
    const acrossY = place[3]!;
    const downX = place[4]!;
    const downY = place[5]!;
    const alpha = 255 * space.alpha * stamp.alpha;
    const red = 255 * space.red * stamp.red;
    const green = 255 * space.green * stamp.green;
    const blue = 255 * space.blue * stamp.blue;
    const isTinted = (driven[0]! & TINT) !== 0;
    let tint = 0;
    let largest = 0;
    let quad = this.count;
    for (let turn = 0; turn < count; turn++, quad++) {
      const at = offsets[turn]!;
      const scaleX = cells[at + SCALE_X]!;
      const scaleY = cells[at + SCALE_Y]!;
      const angle = cells[at + ROTATION]! * RADIANS;
      const cos = angle === 0 ? 1 : Math.cos(angle);
      const sin = angle === 0 ? 0 : -Math.sin(angle);
      const p = (a * cos + c * sin) * scaleX;
      const q = (b * cos + d * sin) * scaleX;
      const r = (c * cos - a * sin) * scaleY;
      const s = (d * cos - b * sin) * scaleY;
      const x = cells[at + X]!;
      const y = cells[at + Y]!;
      if (Math.abs(scaleX) > largest) largest = Math.abs(scaleX);
      if (Math.abs(scaleY) > largest) largest = Math.abs(scaleY);
      if (isTinted || turn === 0)
        tint =
          ((red * share(cells[at + RED]!) + 0.5) << 16) |
          ((green * share(cells[at + GREEN]!) + 0.5) << 8) |
          (blue * share(cells[at + BLUE]!) + 0.5);
      colours[quad] = ((alpha * share(cells[at + OPACITY]!) + 0.5) << 24) | tint;
      const to = 6 * quad;
      places[to] = p * left + r * top + a * x + c * y + e;
      places[to + 1] = q * left + s * top + b * x + d * y + f;
      places[to + 2] = p * acrossX + r * acrossY;
      places[to + 3] = q * acrossX + s * acrossY;
      places[to + 4] = p * downX + r * downY;
      places[to + 5] = q * downX + s * downY;
      if (quad >= stamps.length || stamps[quad] !== stamp) stamps[quad] = stamp;
    }
    this.count = quad;
    this.largest = largest;
  }

  private grow(more: number): void {
    const { places, colours } = this;
    const room = Math.ceil(1.5 * (this.count + more)) + 32;
    (this.places = new Float32Array(6 * room)).set(places);
    (this.colours = new Int32Array(room)).set(colours);
  }
}
