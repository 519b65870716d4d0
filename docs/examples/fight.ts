// The rules of a small game, made of two of the editor's samples. Both adapters give scenes with the same members.
import type { BuiltScene as PhaserScene } from "@actionline/core/phaser";
import type { BuiltScene as PixiScene, Playback } from "@actionline/core/pixi";

type Scene = PixiScene | PhaserScene;

export const ENEMIES = ["blob", "shroom", "golem"];

/** The clip "hit" is made for the blob and these parts of it. Every enemy has the same parts. */
const PARTS = ["", "Body", "Flash", "Health", "Slash", "Damage"];

const say = (words: string): void => {
  document.querySelector("output")!.value = words;
};

export class Fight {
  private readonly blows = new Map<string, Playback>();
  private readonly health = new Map<string, number>();
  private score = 0;
  private win: Playback | undefined;

  constructor(
    private readonly forest: Scene,
    private readonly card: Scene,
  ) {
    this.start();
  }

  private start(): void {
    this.card.root.visible = false;
    this.forest.reset();
    this.score = 0;
    for (const enemy of ENEMIES) this.health.set(enemy, 100);
    say("Click the enemies.");
  }

  hit(enemy: string): void {
    const { forest, health, blows } = this;
    if (!health.has(enemy)) return;
    const damage = 34 + Math.floor(Math.random() * 30);
    const left = Math.max(0, health.get(enemy)! - damage);
    this.score += damage * 100;
    if (left) health.set(enemy, left);
    else health.delete(enemy);
    say(`The ${enemy} has ${left} left.`);

    // A clip starts from where things are, so the last blow must end first.
    blows.get(enemy)?.finish();
    const blow = forest.play("hit", {
      targets: Object.fromEntries(PARTS.map((part) => [`blob${part}`, forest.node(enemy + part) as never])),
      params: { damage, health: left / 100 },
      seed: this.score,
    });
    blows.set(enemy, blow);
    if (!left) void blow.finished.then(() => this.bury(enemy));
  }

  private bury(enemy: string): void {
    this.forest.pose(enemy).visible = false;
    if (ENEMIES.some((each) => this.forest.pose(each).visible)) return;
    const params = { score: this.score };
    this.card.root.visible = true;
    // One playback serves every win.
    this.win?.restart({ params });
    this.win ??= this.card.play("win", {
      params,
      onEvent: ({ event }) => event === "reward" && say("You have your reward. Click to play again."),
    });
    say("You won. Click to skip.");
  }

  /** A click anywhere skips the card's animation, or else starts again. */
  next(): void {
    if (!this.card.root.visible) return;
    if (this.win?.done) this.start();
    else this.win?.finish();
  }
}
