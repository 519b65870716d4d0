import { type Node, UIOpacity, UIRenderer } from "cc";
import { type ColourEffect, effectOf } from "../../scene/colour-effect.js";
import { knownMemory, multiplied, perObject, WHITE, warnOnce } from "../driver.js";
import { effectFields, type OwnEffect } from "../effect-fields.js";
import { passedOn } from "./tint.js";

/** What a node and its ancestors do to the sprites of a built scene inside it. */
export interface Shade {
  alpha: number;
  tint: number;
  effect: ColourEffect | undefined;
}

const effects = new WeakMap<Node, Readonly<OwnEffect>>();

export const EFFECT_FIELDS = /* @__PURE__ */ effectFields<Node>((node, own) => {
  effects.set(node, own);
  const memory = knownMemory(node);
  if (!memory?.built && !memory?.isPart)
    warnOnce("in Creator, flash and saturation show on a built scene, and not on the game's own renderers");
  return undefined;
});

const PLAIN: Shade = { alpha: 1, tint: WHITE, effect: undefined };

const known = /* @__PURE__ */ perObject((_node: Node) => ({ ...PLAIN, frame: -1 }));

/** Each node is worked out once for each `frame`. */
export function shadeOf(node: Node | null, frame: number): Shade {
  if (!node) return PLAIN;
  const shade = known(node);
  if (shade.frame === frame) return shade;
  const { alpha, tint, effect } = shadeOf(node.parent, frame);
  const [fader, own, passed] = [node.getComponent(UIOpacity), effects.get(node), passedOn(node)];
  shade.frame = frame;
  shade.alpha =
    (alpha * (fader?.enabled ? fader.opacity : 255) * (node.getComponent(UIRenderer)?.color.a ?? 255)) / 255 ** 2;
  shade.tint = passed === WHITE ? tint : multiplied(tint, passed);
  shade.effect = own ? effectOf(effect, own, own.flashColor) : effect;
  return shade;
}

/** A letter's sprite may have a flash or a saturation of its own. */
export function shadeOfSprite(sprite: Node, frame: number): Shade {
  const [shade, own] = [shadeOf(sprite.parent, frame), effects.get(sprite)];
  return own ? { ...shade, effect: effectOf(shade.effect, own, own.flashColor) } : shade;
}
