// A PixiJS game whose frames the test turns by hand. phaser.js has the same members.
import * as adapter from "@actionline/core/pixi";
import { Application, Assets, Cache, Container, Sprite, Text, Texture } from "pixi.js";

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
    container: (parent = app.stage) => parent.addChild(new Container()),
    sprite(frame, [x, y], parent = app.stage) {
      return parent.addChild(new Sprite({ texture: Texture.from(frame), anchor: { x, y } }));
    },
    text: (text) => app.stage.addChild(new Text({ text })),
    empty: (container) => container.removeChildren(),
  };
}
