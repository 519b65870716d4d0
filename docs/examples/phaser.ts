import { buildScene, preloadExport } from "@actionline/core/phaser";
import Phaser from "phaser";
import { ENEMIES, Fight } from "./fight";

class Forest extends Phaser.Scene {
  preload(): void {
    preloadExport(this, "battle", "enemy-hit.actionline");
    preloadExport(this, "card", "level-complete.actionline");
  }

  create(): void {
    const forest = buildScene(this, "battle");
    const fight = new Fight(forest, buildScene(this, "card"));
    for (const enemy of ENEMIES) {
      const body = forest.node(`${enemy}Body`);
      body.setInteractive({ useHandCursor: true });
      body.on("pointerdown", () => fight.hit(enemy));
    }
    this.input.on("pointerdown", () => fight.next());
  }
}

new Phaser.Game({ width: 960, height: 540, parent: document.querySelector("main"), scene: Forest });
