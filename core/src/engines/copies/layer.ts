import type { CopyTree } from "../../scene/copy-tree.js";
import { newSpace, type Space } from "../../scene/space.js";
import { AT_PARENT, type Driver, knownMemory, memoryOf, type Position } from "../driver.js";
import type { Looks } from "./looks.js";
import { QuadList } from "./quad-list.js";
import type { CopyRenderer, LayerContent, Quads } from "./renderer.js";
import { carryObject } from "./stamps.js";

/** The copies of one batch of one play. */
export interface Entry<Target extends object, Source> {
  tree: CopyTree;
  looks: Looks<Target, Source>;
  /** Works out the poses. False if that failed. */
  read(): boolean;
  /** Where the emitter's position counts from, unless its parent is of a built scene. */
  origin: Position;
  flashColor: string | undefined;
}

const [around, own] = [/* @__PURE__ */ newSpace(), /* @__PURE__ */ newSpace()];

/** Keeps one object of the engine next to an emitter, or at one end of its children, and gives it copies to draw. */
export class Layer<Target extends object, Source> implements LayerContent<Source> {
  private entries: Entry<Target, Source>[] = [];
  private object: Target | undefined = undefined;
  private readonly quads = new QuadList<Source>();
  /** Where it was last found in its list. */
  private index = 0;

  constructor(
    private readonly driver: Driver<Target>,
    private readonly renderer: CopyRenderer<Target, Source>,
    private readonly emitter: Target,
    private readonly isInside: boolean,
    private readonly isBehind: boolean,
  ) {}

  /** Copies that go along with the emitter lie nearer to it than those that it has left behind. */
  add(entry: Entry<Target, Source>): void {
    const rank = ({ tree }: Entry<Target, Source>): number => +(tree.batch.isWorld !== this.isBehind);
    this.entries = [...this.entries, entry].sort((one, other) => rank(one) - rank(other));
  }

  remove(looks: Looks<Target, Source>): void {
    const { object, quads } = this;
    this.entries = this.entries.filter((entry) => entry.looks !== looks);
    if (this.entries.length || !object) return;
    this.object = undefined;
    quads.stamps.length = 0;
    if (!this.driver.isDestroyed(object)) this.renderer.destroy(object);
  }

  /** The game may have moved the emitter to another parent, or emptied a container. */
  attach(): void {
    const { driver, renderer, emitter } = this;
    if (driver.isDestroyed(emitter)) return;
    if (!this.object || driver.isDestroyed(this.object)) {
      this.object = renderer.newLayer(this);
      memoryOf(this.object).isPart = true;
    }
    renderer.attach(this.object, emitter, this.isInside);
  }

  prepare(): boolean {
    const { entries } = this;
    let isEmpty = true;
    for (let at = 0; at < entries.length; at++) {
      const entry = entries[at]!;
      entry.looks.tidy();
      if (entry.read() && !entry.tree.isEmpty) isEmpty = false;
    }
    if (isEmpty) return false;
    this.attach();
    if (this.object && !this.driver.isDestroyed(this.emitter)) this.keepPlace(this.object);
    return true;
  }

  private keepPlace(object: Target): void {
    const { emitter, isInside, isBehind } = this;
    const ordering = this.driver.placement.drawOrder;
    const list = ordering.listOf(object);
    if (!list || list.length < 2 || (!isInside && list !== ordering.listOf(emitter))) return;
    const step = isBehind ? 1 : -1;
    if (isInside) this.index = isBehind ? 0 : list.length - 1;
    else if (list[this.index] !== object) this.index = list.indexOf(object);
    if (list[this.index] !== object || (!isInside && list[this.index + step] !== emitter)) {
      const others = list.filter((each) => each !== object);
      if (!isInside) this.index = others.indexOf(emitter) + (isBehind ? 0 : 1);
      others.splice(this.index, 0, object);
      ordering.rearrange(list, others);
      this.renderer.markReordered?.(object);
    }
    // With its neighbour's depth, the engine's own sort leaves it where it is.
    const order = ordering.get(list[this.index + step]!);
    if (order !== ordering.get(object)) this.renderer.setDepth(object, order);
  }

  quadsIn(space: Space, zoom: number): Quads<Source> {
    const { entries, driver, emitter, isInside } = this;
    const quads = this.quads.clear(zoom);
    const parent = this.object && driver.parentOf(this.object);
    const { a, b, c, d, e, f } = space.matrix;
    const { matrix } = around;
    around.alpha = space.alpha;
    around.red = space.red;
    around.green = space.green;
    around.blue = space.blue;
    around.effect = space.effect;
    matrix.a = a;
    matrix.b = b;
    matrix.c = c * driver.up;
    matrix.d = d * driver.up;
    for (let at = 0; at < entries.length; at++) {
      const entry = entries[at]!;
      const origin = (parent ? knownMemory(parent)?.origin : undefined) ?? (isInside ? AT_PARENT : entry.origin);
      matrix.e = a * origin.x + c * origin.y + e;
      matrix.f = b * origin.x + d * origin.y + f;
      const follows = !isInside && !entry.tree.batch.isWorld;
      if ((follows && driver.isDestroyed(emitter)) || !entry.read()) continue;
      quads.looks = entry.looks;
      entry.tree.draw(follows ? carryObject(own, around, driver, emitter, origin, entry.flashColor) : around, quads);
    }
    return quads;
  }
}
