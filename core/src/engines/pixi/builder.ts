import { type Application, Container, Graphics, ImageSource, Matrix, Rectangle, Sprite, Texture } from "pixi.js";
import { perObject } from "../driver.js";
import { decompose, zoomStep } from "../quads.js";
import { Textures } from "../textures.js";
import type { Builder } from "../view.js";
import { inputOf } from "./input.js";
import { newMask } from "./mask.js";

/** A Pixi texture belongs to no one renderer, so all applications share these. */
export const textures = new Textures(
  (resource, smooth) =>
    new Texture({
      source: new ImageSource({ resource, scaleMode: smooth ? "linear" : "nearest", autoGarbageCollect: true }),
    }),
  (texture) => texture.destroy(true),
);

const matrix = new Matrix();

const masksOf = perObject((_container: Container): { mask?: Graphics } => ({}));

export function markReordered({ parent }: Container): void {
  const group = parent?.renderGroup ?? parent?.parentRenderGroup;
  if (group) group.structureDidChange = true;
}

export const builderFor = (app: Pick<Application, "stage" | "renderer">): Builder<Container, Container, Texture> => ({
  textures,

  newContainer: (label, parent = app.stage) => parent.addChild(new Container({ label })),

  setParent: (container, parent) => (parent ? parent.addChild(container) : container.removeFromParent()),

  markReordered,

  newSprite(container, index, { source }, blendMode = "normal") {
    const unit = (): Rectangle => new Rectangle(0, 0, 1, 1);
    const texture = new Texture({ source, frame: unit(), orig: unit(), trim: unit(), dynamic: true });
    const sprite = new Sprite({ texture, blendMode });
    sprite.once("destroyed", () => texture.destroy());
    return container.addChildAt(sprite, index);
  },

  showQuad(sprite: Sprite, { source }, { from, matrix, alpha, tint }) {
    const { texture } = sprite;
    if (texture.source !== source) texture.source = source;
    texture.frame.copyFrom(new Rectangle(...from.box));
    texture.orig.copyFrom(new Rectangle(0, 0, from.width, from.height));
    texture.trim.copyFrom(new Rectangle(from.trimLeft, from.trimTop, from.box[2], from.box[3]));
    texture.update();
    const { x, y, rotation, scaleX, scaleY, shear } = decompose(matrix);
    // Pixi's skew turns the y axis, and keeps its length.
    const skewX = shear && Math.atan((shear * scaleX) / scaleY);
    sprite.position.set(x, y);
    sprite.scale.set(scaleX, scaleY / Math.cos(skewX));
    sprite.skew.x = skewX;
    sprite.rotation = rotation;
    sprite.alpha = alpha;
    if (sprite.tint !== tint) sprite.tint = tint;
  },

  setBox(container, [x, y, width, height], clips) {
    if (!clips) return undefined;
    const kept = masksOf(container);
    if (!kept.mask || kept.mask.destroyed) container.mask = kept.mask = new Graphics().rect(0, 0, 1, 1).fill();
    const { mask } = kept;
    if (mask.parent !== container) container.addChild(mask);
    mask.position.set(x, y);
    mask.scale.set(width, height);
    return mask;
  },

  unclip(container) {
    if (container.mask === masksOf(container).mask) container.mask = null;
  },

  newMask,

  zoomStepOf(container) {
    const { a, b, c, d } = container.getGlobalTransform(matrix, false);
    // Math.hypot allocates.
    return zoomStep(Math.sqrt(Math.max(a * a + b * b, c * c + d * d)) * app.renderer.resolution);
  },

  watch(root, draw, end) {
    root.onRender = draw;
    root.once("destroyed", end);
  },

  destroy: (object) => object.destroyed || object.destroy({ children: true }),

  input: () => inputOf(app),
});
