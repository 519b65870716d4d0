import { Director, director, isValid, Node, RenderRoot2D, UITransform } from "cc";
import type { Blend } from "../../scene/index.js";
import type { Builder, Mask } from "../builder.js";
import { warnOnce } from "../driver.js";
import { reportFault } from "../followers.js";
import { zoomStep } from "../quads.js";
import type { Box } from "../region.js";
import { inputOf, pixelsAt, scaleOf } from "./input.js";
import { FLAT } from "./matrix.js";
import { newNode, QuadSprite } from "./quad-sprite.js";
import { shadeOfSprite } from "./shade.js";
import { lean } from "./skew.js";
import { Stencil } from "./stencil.js";
import { type CanvasTexture, textures } from "./textures.js";

const isOnCanvas = (node: Node | null): boolean =>
  !!node && (!!node.getComponent(RenderRoot2D) || isOnCanvas(node.parent));

/** Makes and draws the nodes of one scene, whose root goes in `home`. */
export class SceneBuilder implements Builder<Node, Node, CanvasTexture> {
  readonly textures = textures;
  private root!: Node;
  private readonly containers = new Set<Node>();
  private readonly sprites = new Map<Node, QuadSprite>();
  private readonly stencils = new Map<Node, Stencil>();
  private layer: number;
  /** Of the canvas, for each unit of the world. */
  private pixels = 1;
  private end: (() => void) | undefined = undefined;

  constructor(private readonly home: Node) {
    this.layer = home.layer;
  }

  newContainer(name: string, parent = this.home): Node {
    const container = newNode(name, parent);
    if (!this.root) {
      this.root = container;
      this.layer = container.layer;
      this.pixels = pixelsAt(this.root);
    }
    this.containers.add(container);
    return container;
  }

  setParent(container: Node, parent: Node | undefined): void {
    container.parent = parent ?? null;
  }

  newSprite(container: Node, index: number, _texture: CanvasTexture, blend: Blend = "normal"): Node {
    const sprite = new QuadSprite(container, this.multiplies(container) ? "multiply" : blend);
    sprite.node.setSiblingIndex(index);
    this.sprites.set(sprite.node, sprite);
    return sprite.node;
  }

  showQuad(sprite: Node, ...shown: Parameters<QuadSprite["show"]>): void {
    this.sprites.get(sprite)!.show(...shown);
  }

  /** The box is also where the game's own listeners on the node hear of touches. */
  setBox(container: Node, [x, y, width, height]: Box, clips: boolean): undefined {
    const box = container.getComponent(UITransform)!;
    box.setContentSize(width, height);
    box.setAnchorPoint(width ? -x / width : 0.5, height ? 1 + y / height : 0.5);
    if (clips) this.stencilOf(container).clip([x, y, width, height]);
  }

  unclip(container: Node): void {
    this.stencils.get(container)?.clip(undefined);
  }

  newMask(container: Node, isInverted: boolean, blend: Blend): Mask<CanvasTexture> {
    return this.stencilOf(container).newMask(isInverted, blend);
  }

  private stencilOf(container: Node): Stencil {
    if (!this.stencils.has(container)) this.stencils.set(container, new Stencil(container));
    return this.stencils.get(container)!;
  }

  /** A stencil draws nothing apart, so each sprite inside takes the blend that was meant for all of them at once. */
  private multiplies(node: Node | null): boolean {
    return !!node && (this.stencils.get(node)?.blend === "multiply" || this.multiplies(node.parent));
  }

  readonly zoomStepOf = (container: Node): number => zoomStep(scaleOf(container) * this.pixels);

  watch(root: Node, draw: () => void, end: () => void): void {
    const restores: (() => void)[] = [];
    const before = (): void => {
      // A node is destroyed only with the next update, and a paused director has none.
      if (!isValid(root, true)) return this.end?.();
      try {
        this.pixels = pixelsAt(this.root);
        draw();
        if (this.end) this.prepare(restores);
      } catch (error) {
        reportFault(error);
      }
    };
    const after = (): void => {
      while (restores.length) restores.pop()!();
    };
    this.end = () => {
      this.end = undefined;
      director.off(Director.EVENT_BEFORE_DRAW, before);
      director.off(Director.EVENT_AFTER_DRAW, after);
      end();
    };
    director.on(Director.EVENT_BEFORE_DRAW, before);
    director.on(Director.EVENT_AFTER_DRAW, after);
    root.once(Node.EventType.NODE_DESTROYED, () => this.end?.());
  }

  destroy(node: Node): void {
    this.containers.delete(node);
    this.stencils.delete(node);
    // Until the next update, a destroyed sprite would keep its place among its siblings.
    if (this.sprites.delete(node) && isValid(node)) node.removeFromParent();
    if (isValid(node, true)) node.destroy();
    if (node === this.root) this.end?.();
  }

  readonly input = () => inputOf(this.root);

  /** Does for the sprites what Creator does not carry down its tree: the layer, colours, and a skew without UISkew. */
  private prepare(restores: (() => void)[]): void {
    const { root, layer } = this;
    if (root.layer !== layer) root.walk((node) => node.layer === layer && (node.layer = root.layer));
    this.layer = root.layer;
    if (root.activeInHierarchy && !isOnCanvas(root)) warnOnce("a scene shows only inside a node that has a Canvas");
    for (const stencil of this.stencils.values()) stencil.update();
    // What leans must not reach the camera's near or far plane.
    root.setScale(root.scale.x, root.scale.y, FLAT);
    for (const container of this.containers) {
      const restore = container.activeInHierarchy && lean(container);
      if (restore) restores.push(restore);
    }
    const frame = director.getTotalFrames();
    for (const sprite of this.sprites.values())
      if (sprite.node.activeInHierarchy) sprite.shade(shadeOfSprite(sprite.node, frame));
  }
}
