import type { SceneNode } from "../model/project.js";
import { type Figure, measure, newFigure, showsFrame } from "../scene/index.js";
import { Changes } from "./changes.js";
import { placePart } from "./draw-order.js";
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
  zoomAt,
} from "./quads.js";
import type { Box } from "./region.js";
import type { Input } from "./scene-pointer.js";
import type { Textures } from "./textures.js";

/** How one engine makes and draws the objects of a scene. */
export interface Builder<Target extends object, Container extends Target, Texture> {
  textures: Textures<Texture>;
  /** Without a parent, it goes on the engine's stage. */
  newContainer(name: string, parent: Container | undefined): Container;
  /** Without a parent, it leaves the stage. */
  setParent(container: Container, parent: Container | undefined): void;
  /** The list that holds this container was rewritten. */
  markReordered?(container: Container): void;
  newSprite(container: Container, index: number, texture: Texture, blend: SceneNode["blend"]): Target;
  showQuad(sprite: Target, texture: Texture, quad: Quad): void;
  /** Gives a container its box. Returns the object that clips to it, if that takes one. */
  setBox(container: Container, box: Box, clips: boolean): Target | undefined;
  /** Undoes the clipping of `setBox`. */
  unclip(container: Container): void;
  /** The `zoomStep` of how many of the canvas's pixels one of the container's covers. */
  zoomStepOf(container: Container): number;
  /** Calls `draw` before each frame is rendered, and `end` when the root is destroyed. */
  watch(root: Container, draw: () => void, end: () => void): void;
  destroy(object: Target): void;
  input(): Input<Target>;
}

/** What the views of one scene share. */
export interface SceneContext<Target extends object, Container extends Target, Texture> {
  driver: Driver<Target>;
  builder: Builder<Target, Container, Texture>;
  pictures: ReadonlyMap<string, Picture>;
  shapes: Map<string, HTMLCanvasElement>;
  smooth: boolean;
  /** The canvases whose textures the scene holds. */
  held: Set<HTMLCanvasElement>;
}

/** Draws one node of a built scene as sprites, which come first among its container's children. */
export class View<Target extends object, Container extends Target, Texture> {
  readonly state: { node: SceneNode; isStale: boolean };
  readonly figure: Figure<Picture>;
  private readonly changes: Changes;
  private sprites: Target[] = [];
  private mask: Target | undefined;
  private zoomStep = 0;
  private isCleared = false;
  private text: { of: string; drawing: Drawing } | undefined;

  constructor(
    private readonly context: SceneContext<Target, Container, Texture>,
    readonly container: Container,
    node: SceneNode,
  ) {
    const memory = memoryOf(container);
    this.state = memory.built = { node, isStale: true };
    this.figure = newFigure(node, memory.pose);
    this.changes = new Changes(this.figure);
  }

  /** Runs for every node in every frame, so it allocates nothing unless there is something new to draw. */
  refresh(): void {
    const { container, state } = this;
    const { driver, builder } = this.context;
    if (this.isCleared || driver.isDestroyed(container)) return;
    const hasChanged = state.isStale && this.changes.update();
    state.isStale = false;
    const zoomStep = isOutline(this.figure) ? builder.zoomStepOf(container) : 0;
    if (!hasChanged && zoomStep === this.zoomStep && this.isWhole()) return;
    this.zoomStep = zoomStep;
    this.draw();
  }

  /** Takes all that it has drawn out of the container, and draws no more. */
  clear(): void {
    const { builder } = this.context;
    if (this.figure.node.clipChildren) builder.unclip(this.container);
    for (const part of [...this.sprites.splice(0), ...(this.mask ? [this.mask] : [])]) builder.destroy(part);
    this.isCleared = true;
  }

  private isAttached(part: Target): boolean {
    return this.context.driver.parentOf(part) === this.container;
  }

  /** The game may empty a container before it adds children of its own. */
  private isWhole(): boolean {
    const { sprites, mask } = this;
    for (let index = 0; index < sprites.length; index++) if (!this.isAttached(sprites[index]!)) return false;
    return !mask || this.isAttached(mask);
  }

  private draw(): void {
    const { container, figure } = this;
    const { builder, pictures, smooth, held } = this.context;
    measure(figure, pictures);
    const oldText = this.text?.drawing.region.canvas;
    const drawing = this.drawing(zoomAt(this.zoomStep));
    const quads = drawing ? quadsOf(figure, drawing) : [];
    const old = this.sprites;
    const kept = old.filter((sprite) => this.isAttached(sprite));
    this.sprites = quads.map((quad, index) => {
      const { canvas } = quad.from;
      held.add(canvas);
      const texture = builder.textures.hold(canvas, smooth || !showsFrame(figure), held);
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
    const memory = memoryOf(object);
    if (!memory.isPart) placePart(this.context.driver.placement.drawOrder, object);
    memory.isPart = true;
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

  private drop(canvas: HTMLCanvasElement): void {
    const { held, builder } = this.context;
    held.delete(canvas);
    builder.textures.drop(canvas, held);
  }
}
