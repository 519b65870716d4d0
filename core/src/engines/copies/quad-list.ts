import type { CopyNode } from "../../scene/copy-node.js";
import type { CopySink } from "../../scene/copy-tree.js";
import type { Space } from "../../scene/space.js";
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

  private grow(more: number): void {
    const { places, colours } = this;
    const room = Math.ceil(1.5 * (this.count + more)) + 32;
    (this.places = new Float32Array(6 * room)).set(places);
    (this.colours = new Int32Array(room)).set(colours);
  }
}
