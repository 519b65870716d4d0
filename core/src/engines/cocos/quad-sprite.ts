import { Color, Node, Rect, Size, Sprite, SpriteFrame, type Texture2D, UITransform } from "cc";
import { LUMA } from "../../scene/colour-effect.js";
import { apply, type Blend } from "../../scene/index.js";
import { multiplied, WHITE, warnOnce } from "../driver.js";
import type { Quad } from "../quads.js";
import type { Box } from "../region.js";
import { place } from "./matrix.js";
import type { Shade } from "./shade.js";
import { type CanvasTexture, materialFor, type Weights } from "./textures.js";

/** On its parent's layer, or the camera would not draw it. */
export function newNode(name: string, parent: Node): Node {
  const node = new Node(name);
  node.layer = parent.layer;
  node.addComponent(UITransform).setContentSize(0, 0);
  parent.addChild(node);
  return node;
}

export function newSprite(parent: Node, blend: Blend): Sprite {
  const node = newNode("", parent);
  node.getComponent(UITransform)!.setAnchorPoint(0, 1);
  return Object.assign(node.addComponent(Sprite), {
    sizeMode: Sprite.SizeMode.TRIMMED,
    customMaterial: materialFor(blend),
  });
}

/** It takes the size of the box. */
function showBox(sprite: Sprite, texture: Texture2D, [x, y, width, height]: Box): void {
  const old = sprite.spriteFrame;
  const rect = new Rect(x, y, width, height);
  if (old?.texture === texture && old.rect.equals(rect)) return;
  const frame = old ?? Object.assign(new SpriteFrame(), { packable: false });
  // A sprite notices only that it is given another frame.
  sprite.spriteFrame = null;
  frame.reset({ texture, rect, originalSize: new Size(width, height) }, true);
  sprite.spriteFrame = frame;
}

const colour = /* @__PURE__ */ new Color();

export function paint(sprite: Sprite, red: number, green: number, blue: number, alpha = 255): void {
  sprite.color = colour.set(Math.round(red), Math.round(green), Math.round(blue), alpha);
}

const OUTLINE: Weights = [0, 0, 0, 1];
const GREY: Weights = [LUMA[0], LUMA[1], LUMA[2], 0];
const CHANNELS: Weights[] = [
  [1, 0, 0, 0],
  [0, 1, 0, 0],
  [0, 0, 1, 0],
];

/**
 * One quad of a built scene. Creator's sprite shader only multiplies, and a shader of our own would need its editor to
 * compile it. So flash and saturation dim the sprite, and child sprites add the grey and the flash's colour.
 */
export class QuadSprite {
  readonly node: Node;
  private readonly sprite: Sprite;
  private readonly lights: Sprite[] = [];
  private lightsShown = 0;
  private shown: { texture: CanvasTexture; box: Box; alpha: number; tint: number } | undefined;

  constructor(
    container: Node,
    private blend: Blend,
  ) {
    this.sprite = newSprite(container, blend);
    this.node = this.sprite.node;
  }

  show(texture: CanvasTexture, { from: { box, trimLeft, trimTop }, matrix, alpha, tint }: Quad): void {
    const { a, b, c, d } = matrix;
    const [x, y] = apply(matrix, trimLeft, trimTop);
    this.setPicture(texture, box, alpha, tint);
    place(this.node, { a, b: -b, c: -c, d, e: x, f: -y });
  }

  /** Its node then has the box's size, with its origin at the top left. */
  setPicture(texture: CanvasTexture, box: Box, alpha: number, tint: number): void {
    if (texture !== this.shown?.texture || box !== this.shown.box) showBox(this.sprite, texture.texture, box);
    this.shown = { texture, box, alpha, tint };
  }

  setBlend(blend: Blend): void {
    if (blend === this.blend) return;
    this.blend = blend;
    for (const sprite of [this.sprite, ...this.lights]) sprite.customMaterial = materialFor(blend);
  }

  /** Creator multiplies only the alpha by the opacity above, so the colour is multiplied here. */
  shade(above: Shade): void {
    if (!this.shown) return;
    const alpha = Math.round(255 * Math.min(1, Math.max(0, this.shown.alpha)));
    const opacity = (above.alpha * alpha) / 255;
    const tint = above.tint === WHITE ? this.shown.tint : multiplied(this.shown.tint, above.tint);
    const [red, green, blue] = [(tint >> 16) * opacity, ((tint >> 8) & 255) * opacity, (tint & 255) * opacity];
    const adds = this.blend === "normal" || this.blend === "add";
    if (above.effect && !adds) warnOnce(`in Creator, flash and saturation do not show with the blend "${this.blend}"`);
    const effect = adds ? above.effect : undefined;
    const kept = effect ? (1 - effect.flash) * effect.saturation : 1;
    paint(this.sprite, red * kept, green * kept, blue * kept, alpha);
    const before = this.lightsShown;
    this.lightsShown = 0;
    if (effect) {
      const greyed = 1 - effect.flash - kept;
      const addGrey = (weights: Weights, level: number): void => this.addLight(weights, level, level, level);
      if (red === green && red === blue) addGrey(GREY, red * greyed);
      else for (const [at, level] of [red, green, blue].entries()) addGrey(CHANNELS[at]!, level * greyed * LUMA[at]!);
      this.addLight(OUTLINE, 255 * opacity * effect.red, 255 * opacity * effect.green, 255 * opacity * effect.blue);
    }
    for (let at = this.lightsShown; at < before; at++) this.lights[at]!.node.active = false;
  }

  private addLight(weights: Weights, red: number, green: number, blue: number): void {
    if (Math.max(red, green, blue) < 0.5) return;
    const light = (this.lights[this.lightsShown++] ??= newSprite(this.node, this.blend));
    showBox(light, this.shown!.texture.light(weights), this.shown!.box);
    paint(light, red, green, blue);
    light.node.active = true;
  }
}
