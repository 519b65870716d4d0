import type { SceneNode } from "@actionline/core";
import { type Figure, measure, newFigure, showsFrame } from "../scene/index.js";
import { type Driver, memoryOf, warnOfFrame } from "./driver.js";
import type { Picture } from "./picture.js";
import {
  boxOf,
  type Drawing,
  frameDrawing,
  isOutline,
  pixelsFor,
  type Quad,
  quadsOf,
  shapeDrawing,
  textDrawing,
} from "./quads.js";
import type { Box } from "./region.js";
import type { Textures } from "./textures.js";

/** How one engine makes and draws the objects of a scene. */
export interface Builder<Target extends object, Container extends Target, Texture> {
  textures: Textures<Texture>;
  /** Without a parent, it goes on the engine's stage. */
  newContainer(name: string, parent: Container | undefined): Container;
  newSprite(container: Container, index: number, texture: Texture, blend: SceneNode["blend"]): Target;
  showQuad(sprite: Target, texture: Texture, quad: Quad): void;
  /** Gives a container its box. Returns the object that clips to it, if that takes one. */
  setBox(container: Container, box: Box, clips: boolean): Target | undefined;
  /** How many of the canvas's pixels one of the container's covers. */
  zoomOf(container: Container): number;
  /** Calls `draw` before each frame is rendered, and `end` when the root is destroyed. */
  watch(root: Container, draw: () => void, end: () => void): void;
  destroy(object: Target): void;
}

/** What the views of one scene share. */
export interface SceneContext<Target extends object, Container extends Target, Texture> {
  driver: Driver<Target>;
  builder: Builder<Target, Container, Texture>;
  pictures: ReadonlyMap<string, Picture>;
  shapes: Map<string, OffscreenCanvas>;
  smooth: boolean;
  /** The canvases whose textures the scene holds. */
  held: Set<OffscreenCanvas>;
}

/** Draws one node of a built scene as sprites, which come first among its container's children. */
export class View<Target extends object, Container extends Target, Texture> {
  readonly state: { node: SceneNode; isStale: boolean };
  private readonly figure: Figure<Picture>;
  private sprites: Target[] = [];
  private mask: Target | undefined;
  /** The zoom that it was drawn for, in half octaves. */
  private detail = 0;
  private text: { of: string; drawing: Drawing } | undefined;

  constructor(
    private readonly context: SceneContext<Target, Container, Texture>,
    readonly container: Container,
    node: SceneNode,
  ) {
    const memory = memoryOf(container);
    this.state = memory.built = { node, isStale: true };
    this.figure = newFigure(node, memory.pose);
  }

  /** The game may empty a container before it adds children of its own. */
  private readonly isAttached = (part: Target): boolean => this.context.driver.parentOf(part) === this.container;

  refresh(): void {
    const { container, figure, state, mask } = this;
    const { driver, builder, pictures, smooth, held } = this.context;
    if (driver.isDestroyed(container)) return;
    const zoom = isOutline(figure) ? builder.zoomOf(container) : 1;
    const detail = Math.round(2 * Math.log2(zoom || 1));
    const isWhole = this.sprites.every(this.isAttached) && (!mask || this.isAttached(mask));
    if (!state.isStale && detail === this.detail && isWhole) return;
    state.isStale = false;
    this.detail = detail;
    measure(figure, pictures);

    const oldText = this.text?.drawing.region.canvas;
    const drawing = this.drawing(zoom);
    const quads = drawing ? quadsOf(figure, drawing) : [];
    const old = this.sprites;
    const kept = old.filter(this.isAttached);
    this.sprites = quads.map((quad, index) => {
      held.add(drawing!.region.canvas);
      const texture = builder.textures.hold(drawing!.region.canvas, smooth || !showsFrame(figure), held);
      const sprite = kept[index] ?? this.part(builder.newSprite(container, index, texture, figure.node.blend));
      builder.showQuad(sprite, texture, quad);
      return sprite;
    });
    for (const sprite of old) if (!this.sprites.includes(sprite)) builder.destroy(sprite);
    if (oldText && oldText !== this.text?.drawing.region.canvas) this.drop(oldText);
    this.mask = builder.setBox(container, boxOf(figure), !!figure.node.clipChildren);
    if (this.mask) this.part(this.mask);
  }

  private part(object: Target): Target {
    memoryOf(object).isPart = true;
    return object;
  }

  private drawing(zoom: number): Drawing | undefined {
    const { figure, context } = this;
    const { picture, pose, kind } = figure;
    if (showsFrame(figure)) {
      if (!picture && pose.frame !== null) warnOfFrame(pose.frame);
      return picture && frameDrawing(figure, picture);
    }
    if (kind === "group") return undefined;
    if (kind !== "text") return shapeDrawing(figure, zoom, context.shapes);
    const of = `${pixelsFor(1, zoom)} ${figure.content}`;
    if (this.text?.of !== of) this.text = { of, drawing: textDrawing(figure, zoom) };
    return this.text.drawing;
  }

  private drop(canvas: OffscreenCanvas): void {
    const { held, builder } = this.context;
    held.delete(canvas);
    builder.textures.drop(canvas, held);
  }
}
