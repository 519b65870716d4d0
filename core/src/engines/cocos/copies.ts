import { type Node, Sprite, type SpriteFrame, UIRenderer, UITransform } from "cc";
import type { CopyRenderer, Cut } from "../copies/renderer.js";
import { uvsOf } from "../copies/stamps.js";
import type { Box } from "../region.js";
import { newLayer, type Source } from "./copy-layer.js";
import { driver, orders } from "./driver.js";
import { textures } from "./textures.js";

/** A frame as a sprite would show it, or without one at its untrimmed size. */
function cutFrom(frame: SpriteFrame, sprite: Sprite | null | undefined): Cut<Source> {
  const { rect, originalSize, offset } = frame;
  const transform = sprite?.node.getComponent(UITransform);
  const { CUSTOM, TRIMMED } = Sprite.SizeMode;
  const keepsSize = frame === sprite?.spriteFrame || sprite?.sizeMode === CUSTOM;
  const { width, height } = transform && keepsSize ? transform : sprite?.sizeMode === TRIMMED ? rect : originalSize;
  const [across, down] = [width / originalSize.width, height / originalSize.height];
  const trimmed: Box = [
    ((originalSize.width - rect.width) / 2 + offset.x) * across,
    ((originalSize.height - rect.height) / 2 - offset.y) * down,
    rect.width * across,
    rect.height * down,
  ];
  const { anchorX = 0.5, anchorY = 0.5 } = transform ?? {};
  return {
    source: frame,
    uvs: uvsOf(0, 0, 1, 1),
    width,
    height,
    box: sprite?.trim ? [0, 0, width, height] : trimmed,
    // A flip has mirrored the node's anchor.
    anchorX: sprite && driver.look.flipX.get(sprite.node) ? 1 - anchorX : anchorX,
    anchorY: sprite && driver.look.flipY.get(sprite.node) ? anchorY : 1 - anchorY,
    blend: undefined,
  };
}

export const copyRenderer = (
  findFrame: (name: string, node: Node | undefined) => SpriteFrame | undefined,
): CopyRenderer<Node, Source> => ({
  hold: (canvas, smooth, user) => textures.hold(canvas, smooth, user),

  drop: (canvas, user) => textures.drop(canvas, user),

  newLayer,

  attach(layer, node, isInside) {
    const parent = isInside ? node : node.parent;
    if (layer.layer !== node.layer) layer.walk((each) => (each.layer = node.layer));
    if (parent && layer.parent !== parent) parent.addChild(layer);
  },

  setDepth: (layer, depth) => orders.set(layer, depth),

  destroy(layer) {
    layer.removeFromParent();
    layer.destroy();
  },

  canHoldChildren: (node) => !node.getComponent(UIRenderer),

  hide(node) {
    for (const renderer of node.getComponentsInChildren(UIRenderer)) renderer.enabled = false;
  },

  cutOf(node, name) {
    const sprite = node?.getComponent(Sprite);
    const frame = name === null ? sprite?.spriteFrame : findFrame(name, node);
    return frame && (!sprite || sprite.type === Sprite.Type.SIMPLE) ? cutFrom(frame, sprite) : undefined;
  },
});
