import { buildScene, loadExport } from "@actionline/core/pixi";
import { Application } from "pixi.js";
import { ENEMIES, Fight } from "./fight";

const [battle, card] = await Promise.all([loadExport("enemy-hit.actionline"), loadExport("level-complete.actionline")]);
const app = new Application();
await app.init({ ...battle.stage, antialias: true, resolution: devicePixelRatio });
document.querySelector("main")!.append(app.canvas);

const forest = buildScene(app, battle);
const fight = new Fight(forest, buildScene(app, card));
for (const enemy of ENEMIES) {
  const body = forest.node(`${enemy}Body`);
  body.eventMode = "static";
  body.cursor = "pointer";
  body.on("pointerdown", () => fight.hit(enemy));
}
app.canvas.addEventListener("pointerdown", () => fight.next());
