// A PixiJS game with the built package, under a real Vite server.
import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { actionline } from "@actionline/core/vite";
import { createServer } from "vite";
import { statesProject } from "./states.js";

export const LEVEL = "public/关卡 1/level.json";

const GAME = `
import { buildScene, loadExport } from "@actionline/core/pixi";
import { Application } from "pixi.js";
import imported from "./imported.json?url&no-inline";
const app = new Application();
async function start() {
  await app.init({ width: 300, height: 200, preserveDrawingBuffer: true });
  document.body.append(app.canvas);
  window.other = buildScene(app, await loadExport(imported));
  window.scene = buildScene(app, await loadExport("关卡 1/level.json"));
}
window.colour = () => {
  const context = new OffscreenCanvas(1, 1).getContext("2d");
  context.drawImage(app.canvas, -250, -50);
  return context.getImageData(0, 0, 1, 1).data.slice(0, 3).join();
};
start();`;

export async function gameIn(root, page, files) {
  async function save(path, contents) {
    await mkdir(dirname(join(root, path)), { recursive: true });
    await writeFile(join(root, path), contents);
  }
  await save(
    "index.html",
    '<!doctype html><link rel="icon" href="data:,"><script type="module" src="/game.js"></script>',
  );
  await save("game.js", GAME);
  await save("imported.json", JSON.stringify(statesProject()));
  for (const [path, contents] of Object.entries(files)) await save(path, contents);
  const alias = {
    "@actionline/core/pixi": resolve("core/dist/pixi.js"),
    "pixi.js": resolve("node_modules/pixi.js/dist/pixi.min.mjs"),
  };
  const config = { configFile: false, root, base: "/play/", logLevel: "silent", resolve: { alias } };
  const server = await createServer({
    ...config,
    plugins: [actionline()],
    optimizeDeps: { noDiscovery: true },
    server: { host: "127.0.0.1", port: 0, fs: { allow: [root, resolve(".")] } },
  });
  const logged = [];
  server.config.logger.error = (message) => logged.push(message);
  await server.listen();
  /** Waits until the canvas has this colour at 250, 50, and gives the time of that frame. */
  const shows = async (colour) =>
    (
      await page.waitForFunction((wanted) => window.scene && window.colour() === wanted && Date.now(), colour)
    ).jsonValue();
  return { save, shows, config, server, logged };
}
