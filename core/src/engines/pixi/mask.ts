import { type Container, FilterEffect, MaskFilter, Matrix, Sprite, type Texture } from "pixi.js";
import type { Blend } from "../../scene/index.js";
import type { Mask } from "../builder.js";

/** It is an effect of its own, so the container's `mask` and `filters` stay the game's. */
export function newMask(container: Container, inverse: boolean, blendMode: Blend): Mask<Texture> {
  const [sprite, local, effect] = [new Sprite(), new Matrix(), new FilterEffect()];
  const options = {
    sprite,
    inverse,
    blendMode,
    channel: "alpha",
    resolution: "inherit",
    antialias: "inherit",
  } as const;
  const filter = new MaskFilter(options);
  filter.clipToViewport = true;
  const { apply } = filter;
  // The sprite has no parent, where the game could remove it, and where it would count toward the bounds.
  filter.apply = (...pass) => {
    sprite.worldTransform.appendFrom(local, container.worldTransform);
    apply.apply(filter, pass);
  };
  effect.filters = [filter];
  container.addEffect(effect);
  return {
    show(texture, { a, b, c, d, e, f }, isRedrawn) {
      if (isRedrawn) texture.source.update();
      if (sprite.texture !== texture) {
        sprite.texture = texture;
        filter.setSprite(sprite);
      }
      local.set(a, b, c, d, e, f);
    },
    destroy() {
      if (!container.destroyed) container.removeEffect(effect);
      filter.destroy();
      sprite.destroy();
    },
  };
}
