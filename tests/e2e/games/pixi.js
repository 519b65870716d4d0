// A PixiJS game whose frames the test turns by hand. phaser.js has the same members.
import * as adapter from "@actionline/core/pixi";
import {
  Application,
  Assets,
  Cache,
  Container,
  Graphics,
  NineSliceSprite,
  Rectangle,
  Sprite,
  Text,
  Texture,
} from "pixi.js";

export async function start() {
  const app = new Application();
  await app.init({ width: 64, height: 64, antialias: true, autoStart: false, preserveDrawingBuffer: true });
  const { ticker, renderer } = app;
  ticker.remove(app.render, app);
  ticker.lastTime = 0;
  return {
    adapter,
    host: app,
    setStage({ width, height, background }) {
      renderer.resize(width, height);
      renderer.background.color = background;
    },
    tick: (milliseconds) => ticker.update(ticker.lastTime + milliseconds),
    setTimeScale: (scale) => (ticker.speed = scale),
    render() {
      app.render();
      return app.canvas;
    },
    listeners: () => ticker.count,
    textures: () => renderer.texture.managedTextures.filter(Boolean).length,
    addTexture: async (name, uri) => Cache.set(name, await Assets.load(uri)),
    /** Frames that are plain parts of one texture. */
    async addAtlas(_name, uri, frames) {
      const { source } = await Assets.load(uri);
      for (const { name, x, y, w, h, anchor } of frames)
        Cache.set(name, new Texture({ source, frame: new Rectangle(x, y, w, h), defaultAnchor: anchor }));
    },
    setFrame: (sprite, _atlas, frame) => (sprite.texture = Texture.from(frame)),
    container: (parent = app.stage) => parent.addChild(new Container()),
    sprite(frame, [x, y], parent = app.stage) {
      return parent.addChild(new Sprite({ texture: Texture.from(frame), anchor: { x, y } }));
    },
    panel(frame, parent) {
      const borders = { leftWidth: 3, topHeight: 3, rightWidth: 3, bottomHeight: 3 };
      return parent.addChild(new NineSliceSprite({ texture: Texture.from(frame), width: 50, height: 40, ...borders }));
    },
    /** It has too many points for Pixi to batch it unasked. */
    button: (parent) =>
      parent.addChild(new Graphics().roundRect(0, 0, 100, 60, 28).fill(0xff0000).stroke({ width: 4, color: 0xffffff })),
    text: (text) => app.stage.addChild(new Text({ text })),
    detached: () => new Container(),
    destroy: () => app.destroy(),
    empty: (container) => container.removeChildren(),
  };
}
