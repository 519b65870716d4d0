// One effect of 10,000 living particles that fly, shrink and fade, rendered with WebGL: as an Emit, and by Phaser's emitter.
export const LIVING = 10_000;
const [WIDTH, HEIGHT, LIFE, FRAME] = [800, 600, 2, 1000 / 60];
const DOT =
  "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' width='4' height='4'%3E%3Ccircle cx='2' cy='2' r='2' fill='gold'/%3E%3C/svg%3E";

const FLIGHT = { type: "Launch", duration: LIFE, angle: { random: [0, 360] }, speed: { random: [40, 160] } };
const CHILD = {
  type: "Spawn",
  children: [
    { ...FLIGHT, gravity: 60 },
    { type: "ScaleTo", duration: LIFE, x: 0, y: 0 },
    { type: "FadeOut", duration: LIFE },
  ],
};

const PROJECT = {
  ...{ format: "actionline", version: 2, stage: { width: WIDTH, height: HEIGHT }, assets: [{ id: "dot", uri: DOT }] },
  nodes: [
    { id: "source", kind: "group", x: WIDTH / 2, y: HEIGHT / 2 },
    { id: "dot", frame: "dot" },
  ],
  clips: [
    {
      name: "main",
      tracks: [{ target: "source", action: { type: "Emit", template: "dot", each: LIFE / LIVING, child: CHILD } }],
    },
  ],
};

const ENGINES = {
  async pixi() {
    const { Application } = await import("pixi.js");
    const app = new Application();
    await app.init({ width: WIDTH, height: HEIGHT, autoStart: false, preference: "webgl" });
    app.ticker.lastTime = 0;
    app.ticker.remove(app.render, app);
    const update = () => app.ticker.update(app.ticker.lastTime + FRAME);
    return { host: app, update, frame: () => update() ?? app.render() };
  },
  async phaser() {
    const { default: Phaser } = await import("phaser");
    const host = await new Promise((resolve) => {
      function create() {
        resolve(this);
      }
      const config = { type: Phaser.WEBGL, width: WIDTH, height: HEIGHT, banner: false, audio: { noAudio: true } };
      new Phaser.Game({ ...config, scene: { create } });
    });
    host.game.loop.stop();
    return { host, update: () => host.game.headlessStep(0, FRAME), frame: () => host.game.step(0, FRAME) };
  },
};

/** Each starts the effect, and gives a function that counts the living. */
const LIBRARIES = {
  async ours(host, engine) {
    const { buildScene, loadExport } = await import(`@actionline/core/${engine}`);
    const playback = buildScene(host, await loadExport(PROJECT)).play();
    return () => playback.copyBatches()[0].count;
  },
  async emitter(host) {
    await new Promise((resolve) => host.textures.addBase64("dot", DOT).once("addtexture", resolve));
    const fading = { start: 1, end: 0 };
    const emitter = host.add.particles(WIDTH / 2, HEIGHT / 2, "dot", {
      ...{ lifespan: 1000 * LIFE, speed: { min: 40, max: 160 }, gravityY: 60, scale: fading, alpha: fading },
      ...{ frequency: 0, quantity: Math.round((LIVING * FRAME) / (1000 * LIFE)) },
    });
    return () => emitter.getAliveParticleCount();
  },
};

export async function open(engine, library) {
  const { host, update, frame } = await ENGINES[engine]();
  const living = await LIBRARIES[library](host, engine);
  const { gl } = host.renderer;
  const pixel = new Uint8Array(4);
  const run = (frames) => {
    for (let count = 0; count < frames; count++) frame();
  };
  /** Waits for the graphics card, so that its backlog does not spill into another page's turn. */
  const finish = () => gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
  // Without a graphics card, the triangles take many times as long as the script. Only the first is drawn.
  let draws = 0;
  const { drawElements } = gl;
  gl.drawElements = (mode, _count, type, offset) => {
    draws++;
    drawElements.call(gl, mode, 3, type, offset);
  };
  for (let count = 0; count < 125; count++) update();
  return {
    frames(count) {
      run(count);
      finish();
    },
    census() {
      draws = 0;
      frame();
      return { draws, living: living() };
    },
    allocation(count) {
      gc();
      const before = performance.memory.usedJSHeapSize;
      run(count);
      return performance.memory.usedJSHeapSize - before;
    },
  };
}
