import type { Art, Blend, Part, ShapeArt } from "../scene/index.js";
import type { SceneContext } from "./builder.js";
import { placePart } from "./draw-order.js";
import { memoryOf, warnOfFrame } from "./driver.js";
import { isPainted, paintedShape } from "./painted-shapes.js";
import type { Picture } from "./picture.js";
import { type Drawing, frameDrawing, pixelsFor, quadsOf, shapeDrawing, textDrawing } from "./quads.js";
import { wholeOf } from "./region.js";

/** Shows parts as sprites, which come first among a container's children. */
export class Sprites<Target extends object, Container extends Target, Texture> {
  private sprites: Target[] = [];
  /** The canvases of its texts and of painted shapes that change their size, which are its alone. */
  private texts: Map<string, Drawing> | undefined = undefined;
  /** Some sprite has had a flash or a grey of its own, which it must lose when it shows another part. */
  private hasEffects = false;

  constructor(
    private readonly context: SceneContext<Target, Container, Texture>,
    private readonly container: Container,
  ) {}

  /** `zoom` is how many of the canvas's pixels one of an art's covers. */
  show(parts: readonly Part[], zoom: number, blend?: Blend): void {
    const { builder, smooth, held } = this.context;
    const { sprites: old, texts: oldTexts } = this;
    const kept = old.filter((sprite) => this.isAttached(sprite));
    const sprites: Target[] = (this.sprites = []);
    this.texts = undefined;
    for (const part of parts) {
      const drawing = this.drawingOf(part.art, zoom, oldTexts);
      if (!drawing) continue;
      const { canvas } = drawing.region;
      for (const quad of quadsOf(part, drawing)) {
        held.add(canvas);
        const texture = builder.textures.hold(canvas, smooth || part.art.type !== "frame", held);
        const index = sprites.length;
        const sprite = kept[index] ?? this.adopt(builder.newSprite(this.container, index, texture, blend));
        builder.showQuad(sprite, texture, quad);
        if (part.own || this.hasEffects) this.showEffect(sprite, part.own);
        sprites.push(sprite);
      }
    }
    for (const sprite of old) if (!this.isAttached(sprite)) builder.destroy(sprite);
    for (const sprite of kept.slice(sprites.length)) builder.destroy(sprite);
    if (oldTexts) this.dropUnused(oldTexts);
  }

  private showEffect(sprite: Target, own: Part["own"]): void {
    const { flash, saturation } = this.context.driver.placement;
    const node = { id: "", ...(own?.flashColor && { flashColor: own.flashColor }) };
    this.hasEffects = true;
    flash.set(sprite, own?.flash ?? 0, node);
    saturation.set(sprite, own?.saturation ?? 1, node);
  }

  clear(): void {
    this.show([], 1);
  }

  /** Marks an object as one that draws the node, and so is no child of it. */
  adopt(object: Target): Target {
    const memory = memoryOf(object);
    if (!memory.isPart) placePart(this.context.driver.placement.drawOrder, object);
    memory.isPart = true;
    return object;
  }

  isAttached(object: Target): boolean {
    return this.context.driver.parentOf(object) === this.container;
  }

  /** The game may empty a container before it adds children of its own. */
  isWhole(): boolean {
    const { sprites } = this;
    for (let index = 0; index < sprites.length; index++) if (!this.isAttached(sprites[index]!)) return false;
    return true;
  }

  private drawingOf(art: Art, zoom: number, oldTexts: Map<string, Drawing> | undefined): Drawing | undefined {
    if (art.type === "shape")
      return isPainted(art) ? this.painted(art, zoom, oldTexts) : shapeDrawing(art, zoom, this.context.shapes);
    if (art.type === "frame") {
      if (!art.picture && art.name !== null) warnOfFrame(art.name);
      return art.picture && frameDrawing(art, art.picture as Picture);
    }
    const texts = (this.texts ??= new Map());
    const key = `${pixelsFor(1, zoom)} ${art.key}`;
    const drawing = texts.get(key) ?? oldTexts?.get(key) ?? textDrawing(art, zoom);
    texts.set(key, drawing);
    return drawing;
  }

  private painted(art: ShapeArt, zoom: number, old: Map<string, Drawing> | undefined): Drawing {
    const { shapes } = this.context;
    const { key, draw, across, down } = paintedShape(art, zoom);
    const canvas = (art.isResized ? old?.get(key)?.region.canvas : shapes.get(key)) ?? draw();
    const drawing = { region: wholeOf(canvas), across, down };
    if (art.isResized) (this.texts ??= new Map()).set(key, drawing);
    else shapes.set(key, canvas);
    return drawing;
  }

  private dropUnused(texts: Map<string, Drawing>): void {
    const { held, builder } = this.context;
    for (const [key, { region }] of texts) {
      if (this.texts?.has(key)) continue;
      held.delete(region.canvas);
      builder.textures.drop(region.canvas, held);
    }
  }
}
