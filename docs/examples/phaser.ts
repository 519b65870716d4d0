import { bindAnimator, buildScene, preloadExport } from "@actionline/core/phaser";
import Phaser from "phaser";
import { FILES, Game, SCREEN } from "./game";

class Forest extends Phaser.Scene {
  preload(): void {
    for (const file of FILES) preloadExport(this, file, `${file}.actionline`);
  }

  create(): void {
    const game = new Game({
      build: (file, options) => buildScene(this, file, { ...options, screen: SCREEN }),
      bind: (file, targets) => bindAnimator(this, file, { targets }),
      onPress(container: Phaser.GameObjects.Container, listener) {
        container.setInteractive({ useHandCursor: true }).on("pointerdown", listener);
      },
    });
    this.events.on("update", (_time: number, delta: number) => game.update(delta / 1000));

    // To try things in the browser's console.
    Object.assign(window, { game });
  }
}

new Phaser.Game({ ...SCREEN, parent: document.querySelector("main"), scene: Forest });
