// A Phaser game whose frames the test turns by hand. pixi.js has the same members.
import * as adapter from "@actionline/core/phaser";
import Phaser from "phaser";

export async function start() {
  const scene = await new Promise((resolve) => {
    const config = { type: Phaser.WEBGL, width: 64, height: 64, banner: false, preserveDrawingBuffer: true };
    new Phaser.Game({
      ...config,
      audio: { noAudio: true },
      scene: {
        create: function () {
          resolve(this);
        },
      },
    });
  });
  const { game } = scene;
  game.loop.stop();
  const added = (object, parent) => {
    parent?.add(object);
    return object;
  };
  return {
    adapter,
    host: scene,
    setStage({ width, height, background }) {
      game.scale.resize(width, height);
      scene.cameras.main.setBackgroundColor(background);
    },
    tick: (milliseconds) => game.headlessStep(0, milliseconds),
    setTimeScale: (scale) => (scene.time.timeScale = scale),
    render() {
      game.renderer.preRender();
      game.scene.render(game.renderer);
      game.renderer.postRender();
      return game.canvas;
    },
    listeners: () =>
      ["update", "prerender", "shutdown"].reduce((sum, name) => sum + scene.events.listenerCount(name), 0),
    textures: () => game.renderer.glTextureWrappers.length,
    addTexture: (name, uri) =>
      new Promise((resolve) => scene.textures.addBase64(name, uri).once("addtexture", resolve)),
    /** Frames that are plain parts of one texture. */
    async addAtlas(name, uri, frames) {
      const image = Object.assign(new Image(), { src: uri });
      await image.decode();
      const entries = frames.map(({ name, x, y, w, h, anchor }) => [name, { frame: { x, y, w, h }, anchor }]);
      scene.textures.addAtlas(name, image, { frames: Object.fromEntries(entries) });
    },
    setFrame: (sprite, atlas, frame) => sprite.setTexture(atlas, frame),
    container: (parent) => added(scene.add.container(), parent),
    sprite: (frame, origin, parent) => added(scene.add.sprite(0, 0, frame).setOrigin(...origin), parent),
    panel: (frame, parent) =>
      added(scene.add.nineslice(0, 0, frame, undefined, 50, 40, 3, 3, 3, 3).setOrigin(0), parent),
    button: (parent) => added(scene.add.graphics().fillStyle(0xff0000).fillRoundedRect(0, 0, 100, 60, 28), parent),
    text: (text) => scene.add.text(0, 0, text),
    detached: () => new Phaser.GameObjects.Container(scene),
    destroy() {
      game.destroy(true);
      game.headlessStep(0, 0);
    },
    empty: (container) => container.removeAll(true),
  };
}
