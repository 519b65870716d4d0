import { BlendModes, type Game, GameObjects, type Scene, Scenes, Textures as Stock, Utils } from "phaser";
import { perObject, RADIANS } from "../driver.js";
import { decompose, zoomStep } from "../quads.js";
import { Textures } from "../textures.js";
import type { Builder } from "../view.js";
import type { Part } from "./driver.js";
import { setExtra } from "./extras.js";
import { inputOf } from "./input.js";
import { newMask } from "./mask.js";

export const texturesOf = perObject(
  (game: Game) =>
    new Textures(
      (canvas, smooth) => {
        const texture = game.textures.create(`actionline-${Utils.String.UUID()}`, canvas as never)!;
        texture.add("__BASE", 0, 0, 0, canvas.width, canvas.height);
        texture.setFilter(smooth ? Stock.FilterMode.LINEAR : Stock.FilterMode.NEAREST);
        // Phaser repeats a texture whose sides are powers of two, which would bleed the opposite edge in.
        texture.setWrap(Stock.WrapMode.CLAMP_TO_EDGE, Stock.WrapMode.CLAMP_TO_EDGE);
        return texture;
      },
      // A game that is being destroyed may have freed it already.
      (texture) => texture.manager && texture.destroy(),
    ),
);

export const BLENDS = {
  normal: BlendModes.NORMAL,
  add: BlendModes.ADD,
  multiply: BlendModes.MULTIPLY,
  screen: BlendModes.SCREEN,
};

export const builderFor = (scene: Scene): Builder<Part, GameObjects.Container & Part, Stock.Texture> => ({
  textures: texturesOf(scene.sys.game),

  newContainer(name, parent) {
    const container = new GameObjects.Container(scene).setName(name);
    if (parent) parent.add(container);
    else container.addToDisplayList();
    return container as GameObjects.Container & Part;
  },

  setParent(container, parent) {
    container.parentContainer?.remove(container);
    if (parent) parent.add(container);
    else container.removeFromDisplayList();
  },

  newSprite(container, index, texture, blend = "normal") {
    const image = new GameObjects.Image(scene, 0, 0, texture).setOrigin(0).setBlendMode(BLENDS[blend]);
    // A frame of its own and not a crop, which the bounds of the container would ignore.
    image.frame = new Stock.Frame(texture, "", 0, 0, 0, 1, 1);
    container.addAt(image, index);
    return image;
  },

  showQuad(image: GameObjects.Image, texture, { from, matrix, alpha, tint }) {
    const { frame } = image;
    const [u, v, across, down] = from.box;
    image.texture = frame.texture = texture;
    frame.source = texture.source[0]!;
    frame.setSize(across, down, u, v).setTrim(from.width, from.height, from.trimLeft, from.trimTop, across, down);
    image.setSizeToFrame();
    const { x, y, rotation, scaleX, scaleY, shear } = decompose(matrix);
    image.setPosition(x, y).setScale(scaleX, scaleY).setRotation(rotation).setAlpha(alpha).setTint(tint);
    setExtra(image, "skewX", -Math.atan(shear) / RADIANS);
  },

  setBox(container, box, clips) {
    // `setInteractive` takes its hit area from these.
    container.setSize(box[2], box[3]);
    Object.defineProperties(container, {
      displayOriginX: { value: -box[0], configurable: true },
      displayOriginY: { value: -box[1], configurable: true },
    });
    if (clips) setExtra(container, "clip", box);
    return undefined;
  },

  unclip: (container) => setExtra(container, "clip", undefined),

  newMask: (container, isInverted, blend) => newMask(container, isInverted, BLENDS[blend]),

  zoomStepOf(container) {
    let zoom = scene.sys.cameras.main?.zoom ?? 1;
    for (let each: GameObjects.Container | null = container; each; each = each.parentContainer)
      zoom *= Math.max(Math.abs(each.scaleX), Math.abs(each.scaleY));
    return zoomStep(zoom);
  },

  watch(root, draw, end) {
    const { events } = scene.sys;
    events.on(Scenes.Events.PRE_RENDER, draw);
    root.once(GameObjects.Events.DESTROY, () => {
      events.off(Scenes.Events.PRE_RENDER, draw);
      end();
    });
  },

  destroy: (object) => object.destroy(),

  input: () => inputOf(scene),
});
