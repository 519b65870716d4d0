import { Director, director, isValid, Node, Sprite, type SpriteFrame, UITransform } from "cc";
import { identity } from "../../scene/matrix.js";
import { newSpace } from "../../scene/space.js";
import type { LayerContent, Quads, Stamp } from "../copies/renderer.js";
import { perObject, WHITE, warnOnce } from "../driver.js";
import { reportFault } from "../followers.js";
import type { Box } from "../region.js";
import { pixelsAt, scaleOf } from "./input.js";
import { FLAT, place } from "./matrix.js";
import { newSprite, paint, QuadSprite } from "./quad-sprite.js";
import { type Shade, shadeOf } from "./shade.js";
import { CanvasTexture, materialFor } from "./textures.js";

/** The export's art, or a frame of the game's own. */
export type Source = CanvasTexture | SpriteFrame;

const boxOf = /* @__PURE__ */ perObject(({ source, uvs }: Stamp<Source>): Box => {
  const { width, height } = (source as CanvasTexture).canvas;
  // The product may pass the texture's edge by a rounding error, which Creator refuses.
  const [left, top] = [uvs[0]! * width, uvs[1]! * height];
  return [left, top, Math.min(uvs[4]! * width, width) - left, Math.min(uvs[5]! * height, height) - top];
});

const space = /* @__PURE__ */ newSpace();
const matrix = /* @__PURE__ */ identity();
const above: Shade = { alpha: 1, tint: WHITE, effect: undefined };

/** Pooled sprites, one for each quad. Creator draws neighbours with one texture and one blend together. */
class SpritePool {
  private readonly sprites: (QuadSprite | Sprite)[] = [];
  private used = 0;

  constructor(private readonly layer: Node) {}

  /** `alpha` is the opacity above, which Creator applies itself. */
  show(quads: Quads<Source>, alpha: number): void {
    const { count, stamps, places, colours, effects } = quads;
    for (let quad = 0; quad < count; quad++) {
      const stamp = stamps[quad]!;
      const { source, blend } = stamp;
      const colour = colours[quad]!;
      const sprite = this.spriteAt(quad, source instanceof CanvasTexture);
      let [width, height] = [1, 1];
      if (sprite instanceof QuadSprite) {
        const box = boxOf(stamp);
        [, , width, height] = box;
        sprite.setBlend(blend);
        sprite.setPicture(source as CanvasTexture, box, (colour >>> 24) / 255, colour & WHITE);
        above.alpha = alpha;
        above.effect = effects[quad];
        sprite.shade(above);
      } else {
        const isPlain = blend === "normal" || blend === "add";
        if (!isPlain || effects[quad])
          warnOnce("in Creator, copies of the game's own sprites take no flash or saturation, and no blend but add");
        const material = blend === "add" ? materialFor(blend, false) : null;
        if (sprite.customMaterial !== material) sprite.customMaterial = material;
        sprite.spriteFrame = source as SpriteFrame;
        paint(sprite, (colour >> 16) & 255, (colour >> 8) & 255, colour & 255, colour >>> 24);
      }
      const at = 6 * quad;
      matrix.e = places[at]!;
      matrix.f = places[at + 1]!;
      matrix.a = places[at + 2]! / width;
      matrix.b = places[at + 3]! / width;
      matrix.c = -places[at + 4]! / height;
      matrix.d = -places[at + 5]! / height;
      place(sprite.node, matrix);
      sprite.node.active = true;
    }
    this.keep(count);
  }

  keep(count: number): void {
    for (let at = count; at < this.used; at++) this.sprites[at]!.node.active = false;
    this.used = count;
  }

  private spriteAt(index: number, isOfExport: boolean): QuadSprite | Sprite {
    const { layer, sprites } = this;
    const old = sprites[index];
    if (old && old instanceof QuadSprite === isOfExport) return old;
    old?.node.removeFromParent();
    old?.node.destroy();
    const sprite = (sprites[index] = isOfExport ? new QuadSprite(layer, "normal") : newSprite(layer, "normal"));
    if (old) sprite.node.setSiblingIndex(index);
    if (sprite instanceof Sprite) {
      sprite.sizeMode = Sprite.SizeMode.CUSTOM;
      sprite.node.getComponent(UITransform)!.setContentSize(1, 1);
    }
    return sprite;
  }
}

/** It has no UITransform, so a Layout around the emitter leaves it alone. */
export function newLayer(content: LayerContent<Source>): Node {
  const layer = new Node("copies");
  const pool = new SpritePool(layer);
  layer.setScale(1, 1, FLAT);
  const stop = (): void => director.off(Director.EVENT_BEFORE_DRAW, draw);
  function draw(): void {
    if (!isValid(layer, true)) return stop();
    try {
      if (!content.prepare() || !layer.activeInHierarchy) return pool.keep(0);
      const { alpha, tint, effect } = shadeOf(layer, director.getTotalFrames());
      space.red = (tint >> 16) / 255;
      space.green = ((tint >> 8) & 255) / 255;
      space.blue = (tint & 255) / 255;
      space.effect = effect;
      pool.show(content.quadsIn(space, scaleOf(layer) * pixelsAt(layer)), alpha);
    } catch (error) {
      // As in a native build, whose canvas cannot draw a template that is a shape or a text.
      stop();
      layer.active = false;
      warnOnce("some copies cannot be drawn here; give their template a Sprite of the game's own in targets");
      reportFault(error);
    }
  }
  director.on(Director.EVENT_BEFORE_DRAW, draw);
  return layer;
}
