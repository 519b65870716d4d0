import { Cache, type Container, Sprite, Texture, type TextureSource } from "pixi.js";
import type { Blend } from "../../scene/index.js";
import type { CopyRenderer } from "../copies/renderer.js";
import { markReordered, textures } from "./builder.js";
import { newLayer } from "./copy-layer.js";
import { driver } from "./driver.js";

const BLENDS: readonly string[] = ["add", "multiply", "screen"] satisfies Blend[];

export const copyRenderer: CopyRenderer<Container, TextureSource> = {
  hold: (canvas, smooth, user) => textures.hold(canvas, smooth, user).source,

  drop: (canvas, user) => textures.drop(canvas, user),

  newLayer,

  attach(layer, object, isInside) {
    const parent = isInside ? object : object.parent;
    if (parent && layer.parent !== parent) parent.addChild(layer);
  },

  markReordered,

  setDepth(layer, depth) {
    layer.zIndex = depth;
  },

  destroy: (layer) => layer.destroy(),

  canHoldChildren: ({ renderPipeId }) => !renderPipeId,

  hide(object) {
    object.renderable = false;
  },

  cutOf(object, frame) {
    const sprite = object instanceof Sprite ? object : undefined;
    const texture: unknown = frame === null ? sprite?.texture : Cache.has(frame) && Cache.get(frame);
    if (!(texture instanceof Texture)) return undefined;
    const { source, uvs, orig, trim } = texture;
    const { x = 0.5, y = 0.5 } = sprite?.anchor ?? {};
    return {
      source,
      uvs: Float32Array.of(uvs.x0, uvs.y0, uvs.x1, uvs.y1, uvs.x2, uvs.y2, uvs.x3, uvs.y3),
      width: orig.width,
      height: orig.height,
      box: trim ? [trim.x, trim.y, trim.width, trim.height] : [0, 0, orig.width, orig.height],
      // A flip has mirrored the sprite's anchor.
      anchorX: sprite && driver.look.flipX.get(sprite) ? 1 - x : x,
      anchorY: sprite && driver.look.flipY.get(sprite) ? 1 - y : y,
      blend: sprite && BLENDS.includes(sprite.blendMode) ? (sprite.blendMode as Blend) : undefined,
    };
  },
};
