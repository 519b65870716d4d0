import { GameObjects, type Scene, type Textures } from "phaser";
import type { Blend } from "../../scene/index.js";
import type { CopyRenderer } from "../copies/renderer.js";
import { uvsOf } from "../copies/stamps.js";
import { BLENDS, texturesOf } from "./builder.js";
import { newLayer } from "./copy-layer.js";
import { isPicture, type Part } from "./driver.js";

const NEVER = (): boolean => false;

function attach(layer: GameObjects.Extern, object: GameObjects.Container, isInside: boolean): void {
  const parent = isInside ? object : object.parentContainer;
  const list = parent ? undefined : object.displayList;
  if (parent ? layer.parentContainer !== parent : list && (layer.parentContainer || layer.displayList !== list)) {
    layer.parentContainer?.remove(layer);
    if (parent) parent.add(layer);
    else layer.addToDisplayList(list!);
  }
  if (isInside) return;
  layer.scrollFactorX = object.scrollFactorX;
  layer.scrollFactorY = object.scrollFactorY;
  layer.cameraFilter = object.cameraFilter;
}

export const copyRendererFor = (scene: Scene): CopyRenderer<Part, Textures.TextureSource> => ({
  hold: (canvas, smooth, user) => texturesOf(scene.sys.game).hold(canvas, smooth, user).source[0]!,

  drop: (canvas, user) => texturesOf(scene.sys.game).drop(canvas, user),

  newLayer: (content) => newLayer(scene, content) as never,

  attach: attach as never,

  setDepth(layer, depth) {
    layer.depth = depth;
  },

  destroy: (layer) => layer.destroy(),

  canHoldChildren: (object) => object instanceof GameObjects.Container,

  hide(object) {
    object.willRender = NEVER;
  },

  cutOf(object: object | undefined, name) {
    const { textures } = scene.sys;
    const picture = object && (isPicture(object) || object instanceof GameObjects.Text) ? object : undefined;
    const named = (wanted: string): Textures.Frame | undefined =>
      picture?.texture.has(wanted)
        ? picture.texture.get(wanted)
        : textures.exists(wanted)
          ? textures.getFrame(wanted)
          : undefined;
    const frame = name === null ? picture?.frame : named(name);
    if (!frame) return undefined;
    const { source, u0, v0, u1, v1, x, y, cutWidth, cutHeight } = frame;
    const { resolution } = source;
    const { width, height } = name === null ? picture! : { width: frame.realWidth, height: frame.realHeight };
    const blend = Object.entries(BLENDS).find(([, mode]) => mode && mode === picture?.blendMode)?.[0];
    return {
      source,
      uvs: uvsOf(u0, 1 - v0, u1, 1 - v1),
      width,
      height,
      box: [x, y, cutWidth / resolution, cutHeight / resolution],
      anchorX: picture?.originX ?? 0.5,
      anchorY: picture?.originY ?? 0.5,
      blend: blend as Blend | undefined,
    };
  },
});
