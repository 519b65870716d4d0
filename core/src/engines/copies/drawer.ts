import { type Actor, findActor } from "../../model/actor.js";
import { type CopyBatch, templatesOf } from "../../model/copies.js";
import type { Project } from "../../model/project.js";
import type { CopyNode } from "../../scene/copy-node.js";
import { CopyTrees } from "../../scene/copy-tree.js";
import { stageOf } from "../../scene/figure.js";
import type { CopyDrawer, CopyEngine, CopyHost, Emitting } from "../bound-copies.js";
import { AT_PARENT, type Driver, knownMemory, perObject } from "../driver.js";
import { reportFault } from "../followers.js";
import { picturesOf, shapesOf } from "../load.js";
import { Layer } from "./layer.js";
import { Looks } from "./looks.js";
import type { CopyRenderer } from "./renderer.js";

/** By emitter: beside it and inside it, each in front and behind. All plays on an object share them. */
const layersOf = /* @__PURE__ */ perObject((_emitter: object): unknown[] => []);

const NO_PICTURES = /* @__PURE__ */ new Map<string, never>();

const isMasked = (actor: Actor | undefined): boolean =>
  !!actor && (actor.node?.mask !== undefined || isMasked(actor.parent));

/** Draws the copies of one play or one animator. */
class Drawer<Target extends object, Source> implements CopyDrawer {
  private readonly looks: Looks<Target, Source>;
  private readonly trees: CopyTrees;
  private readonly layers: Layer<Target, Source>[] = [];
  private readonly apart = new Set<CopyNode>();
  /** How many of the batches it has seen to. An animator gets more as it plays other clips. */
  private seen = 0;
  private hasFailed = false;

  constructor(
    private readonly driver: Driver<Target>,
    private readonly renderer: CopyRenderer<Target, Source>,
    source: object,
    private readonly host: CopyHost,
    private readonly project: Project,
    private readonly particles: Emitting,
  ) {
    this.trees = new CopyTrees({ pictures: picturesOf(source) ?? NO_PICTURES, wording: host.wording });
    this.looks = new Looks(driver, renderer, {
      find: (id) => host.find(id),
      shapes: shapesOf(source),
      smooth: !stageOf(project).pixelArt,
      keep(canvas, smooth) {
        const held = host.held?.();
        renderer.hold(canvas, smooth, held?.add(canvas) ?? source);
      },
      isApart: (node) => this.apart.has(node),
    });
  }

  update(): void {
    const { layers } = this;
    const { batches } = this.particles;
    while (this.seen < batches.length) this.add(batches[this.seen++]!);
    for (let at = 0; at < layers.length; at++) layers[at]!.attach();
  }

  /** Throwing in the middle of a render would stop the engine's loop. */
  private readonly read = (): boolean => {
    try {
      if (!this.hasFailed) this.particles.read();
    } catch (error) {
      this.hasFailed = true;
      reportFault(error);
    }
    return !this.hasFailed;
  };

  private add(batch: CopyBatch): void {
    const { driver, renderer, host, project, looks, read } = this;
    const tree = this.trees.of(batch);
    let top = batch;
    while (top.outer) top = top.outer;
    const emitter = host.find(top.node) as Target | undefined;
    if (!emitter || !driver.isObject(emitter) || driver.isDestroyed(emitter)) return;
    const actor = findActor(project.nodes, top.node);
    const isBuilt = !!knownMemory(emitter)?.built;
    if (isBuilt && isMasked(top.isWorld ? actor?.parent : actor)) for (const node of tree.nodes) this.apart.add(node);
    if (batch.outer) return;
    // A template of the game's is hidden, and would hide a layer inside it.
    const canHold = isBuilt || (renderer.canHoldChildren(emitter) && !templatesOf(project).has(batch.node));
    const isInside = !batch.isWorld && canHold;
    const slot = 2 * +isInside + +tree.isBehind;
    const known = layersOf(emitter) as Layer<Target, Source>[];
    const layer = (known[slot] ??= new Layer(driver, renderer, emitter, isInside, tree.isBehind));
    const origin = actor?.parent || !actor ? AT_PARENT : host.origin;
    layer.add({ tree, looks, read, origin, flashColor: actor?.node?.flashColor });
    if (!this.layers.includes(layer)) this.layers.push(layer);
  }

  release(): void {
    for (const layer of this.layers) layer.remove(this.looks);
    this.looks.release();
  }
}

/** What an adapter gives its plays. `source` is the loaded export, or else the bare project. */
export const copyEngine = <Target extends object, Source>(
  driver: Driver<Target>,
  renderer: CopyRenderer<Target, Source>,
  source: object,
): CopyEngine<Target> => ({
  hide: (object) => renderer.hide(object),
  newDrawer: (host, project, particles) => new Drawer(driver, renderer, source, host, project, particles),
});
