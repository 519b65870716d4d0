import { bindAnimator, buildScene, loadExport } from "@actionline/core/pixi";
import { Application, type Container } from "pixi.js";
import { FILES, Game, SCREEN } from "./game";

const loaded = new Map(
  await Promise.all(FILES.map(async (file) => [file, await loadExport(`${file}.actionline`)] as const)),
);
const app = new Application();
await app.init({ ...SCREEN, resolution: devicePixelRatio });
document.querySelector("main")!.append(app.canvas);

const game = new Game({
  build: (file, options) => buildScene(app, loaded.get(file)!, { ...options, screen: SCREEN }),
  bind: (file, targets) => bindAnimator(app, loaded.get(file)!, { targets }),
  onPress(container: Container, listener) {
    container.eventMode = "static";
    container.cursor = "pointer";
    container.on("pointerdown", listener);
  },
});
app.ticker.add(({ deltaMS }) => game.update(deltaMS / 1000));

// To try things in the browser's console.
Object.assign(window, { game });
