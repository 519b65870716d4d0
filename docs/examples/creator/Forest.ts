// A small game: tap the three enemies until they are gone. Put this on a Canvas, and give it two exports of the samples.
import { type BuiltScene, bindAnimator, buildScene, type LoadedExport, loadExport } from "@actionline/core/cocos";
import { _decorator, Component, JsonAsset, Node, view } from "cc";

const { ccclass, property } = _decorator;

const ENEMIES = ["blob", "shroom", "golem"];

/** The clip "hit" is made for the blob and these parts of it. Every enemy has the same parts. */
const PARTS = ["", "Body", "Slash", "Damage"];

@ccclass("Forest")
export class Forest extends Component {
  @property(JsonAsset) enemyHit: JsonAsset | null = null;
  @property(JsonAsset) levelComplete: JsonAsset | null = null;

  forest: BuiltScene | undefined = undefined;
  card: BuiltScene | undefined = undefined;
  private score = 0;

  override start(): void {
    Promise.all([loadExport(this.enemyHit!), loadExport(this.levelComplete!)])
      .then(([forest, card]) => this.isValid && this.play(forest, card))
      .catch(console.error);
  }

  private play(forestFile: LoadedExport, cardFile: LoadedExport): void {
    // Destroying a scene also stops the animators that were bound to its nodes.
    this.forest?.destroy();
    this.card?.destroy();
    this.score = 0;
    const screen = view.getVisibleSize();
    const forest = (this.forest = buildScene(this.node, forestFile, { screen }));
    let left = ENEMIES.length;
    for (const name of ENEMIES)
      this.addEnemy(forest, forestFile, name, () => {
        if (--left) return;
        // The card's button answers the pointer by itself. The game only listens.
        this.card = buildScene(this.node, cardFile, {
          screen,
          params: { stars: 3, score: this.score },
          onEvent: ({ event }) => event === "closed" && this.play(forestFile, cardFile),
        });
      });
  }

  private addEnemy(forest: BuiltScene, file: LoadedExport, name: string, onGone: () => void): void {
    const parts: Record<string, Node> = { forest: forest.node("forest") };
    for (const part of PARTS) parts[`blob${part}`] = forest.node(name + part);
    const body = bindAnimator(file, { targets: parts });
    const bar = bindAnimator(file, { targets: { blobHealth: forest.node(`${name}Health`) } });
    let health = 100;
    forest.node(`${name}Body`).on(Node.EventType.TOUCH_START, () => {
      if (!health) return;
      const damage = 25 + Math.floor(Math.random() * 15);
      health = Math.max(0, health - damage);
      this.score += damage * 100;
      const params = { damage, health: health / 100 };
      bar.play("hit", { params, from: "current" });
      const blow = body.play("hit", { params, mix: 0.05 });
      if (health) return;
      void blow.finished.then((isComplete) => {
        if (!isComplete) return;
        forest.node(name).active = false;
        onGone();
      });
    });
  }
}
