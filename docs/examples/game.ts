// The rules of a small game, made of four of the editor's samples. Both adapters give scenes with the same members.
import type { BuiltScene as PhaserScene } from "@actionline/core/phaser";
import type { buildScene, EngineAnimator, BuiltScene as PixiScene } from "@actionline/core/pixi";

type Scene = PixiScene | PhaserScene;

export const FILES = ["enemy-hit", "fox", "button", "level-complete"] as const;

/** The canvas. Each scene fits its square stage into it, and its pins do the rest. */
export const SCREEN = { width: 960, height: 540 };

export type File = (typeof FILES)[number];

/** What the game needs of its engine. */
export interface Engine {
  build(file: File, options?: Parameters<typeof buildScene>[2]): Scene;
  bind(file: File, targets: Record<string, never>): EngineAnimator;
  onPress(container: never, listener: () => void): void;
}

const ENEMIES = ["blob", "shroom", "golem"];

/** The clip "hit" is made for the blob and these parts of it. Every enemy has the same parts. */
const PARTS = ["", "Body", "Slash", "Damage"];

/** In pixels a second. */
const FOX_SPEED = 240;
const FOX_HOME = 10;

interface Enemy {
  health: number;
  body: EngineAnimator;
  bar: EngineAnimator;
}

const say = (words: string): void => {
  document.querySelector("output")!.value = words;
};

export class Game {
  readonly forest: Scene;
  readonly fox: Scene;
  readonly title: Scene;
  readonly card: Scene;
  readonly enemies = new Map<string, Enemy>();
  private score = 0;
  private stars = 3;
  private hasGift = false;
  private foxGoal = FOX_HOME;

  constructor(private readonly engine: Engine) {
    this.forest = engine.build("enemy-hit");
    for (const name of ENEMIES) engine.onPress(this.forest.node(`${name}Body`) as never, () => this.hit(name));

    // The buttons, the fox and the card answer the pointer by themselves. The game only listens.
    this.fox = engine.build("fox", { onSwitch: ({ state }) => state === "hit" && this.loseStar() });
    this.fox.pose("meadow").visible = false;
    Object.assign(this.fox.pose("fox"), { x: FOX_HOME, y: 65, scaleX: 0.5, scaleY: 0.5 });
    this.title = engine.build("button", { onPointer: ({ node, event }) => event === "click" && this.choose(node) });
    this.title.animator.send("gift.disable");
    this.card = engine.build("level-complete", {
      onEvent: ({ event }) => {
        if (event === "reward") say("You have your reward. Click Continue.");
        if (event === "closed") this.showTitle();
      },
    });
    this.showTitle();
  }

  private show(...scenes: Scene[]): void {
    for (const scene of [this.forest, this.fox, this.title, this.card]) scene.root.visible = scenes.includes(scene);
  }

  private showTitle(): void {
    this.card.stop();
    this.show(this.title);
    say("Click Play.");
  }

  private choose(button: string): void {
    if (this.title.animator.state(button) === "disabled") return;
    if (button === "play") return this.start();
    this.hasGift = true;
    this.title.animator.send("gift.disable");
    say("Your blows are twice as strong now. Click Play.");
  }

  private start(): void {
    for (const { body, bar } of this.enemies.values()) for (const animator of [body, bar]) animator.stop();
    this.forest.reset();
    for (const name of ENEMIES) {
      const node = (id: string): never => this.forest.node(id) as never;
      const parts = Object.fromEntries(PARTS.map((part) => [`blob${part}`, node(name + part)]));
      this.enemies.set(name, {
        health: 100,
        body: this.engine.bind("enemy-hit", { ...parts, forest: node("forest") }),
        bar: this.engine.bind("enemy-hit", { blobHealth: node(`${name}Health`) }),
      });
    }
    [this.score, this.stars] = [0, 3];
    this.fox.pose("fox").x = this.foxGoal = FOX_HOME;
    this.show(this.forest, this.fox);
    say("Click the enemies, but not the fox.");
  }

  private hit(name: string): void {
    const enemy = this.enemies.get(name);
    if (!enemy?.health) return;
    const damage = (12 + Math.floor(Math.random() * 10)) * (this.hasGift ? 2 : 1);
    enemy.health = Math.max(0, enemy.health - damage);
    this.score += damage * 100;
    this.foxGoal = FOX_HOME + 230 * ENEMIES.indexOf(name);
    say(`The ${name} has ${enemy.health} left.`);

    // However fast the blows come, each plays from the rest pose. Only the bar goes on from where it is.
    const params = { damage, health: enemy.health / 100 };
    enemy.bar.play("hit", { params, from: "current" });
    const blow = enemy.body.play("hit", { params, mix: 0.05 });
    if (!enemy.health) void blow.finished.then(() => this.bury(name));
  }

  private loseStar(): void {
    this.stars = Math.max(0, this.stars - 1);
    say(`Ouch. Stars left: ${this.stars}.`);
  }

  private bury(name: string): void {
    const { forest, card } = this;
    forest.pose(name).visible = false;
    if (ENEMIES.some((each) => forest.pose(each).visible)) return;
    this.hasGift = false;
    this.title.animator.send("gift.enable");
    card.animator.set("stars", this.stars);
    card.animator.set("score", this.score);
    card.reset();
    card.pose("kingdom").visible = false;
    this.show(forest, card);
    say("You won.");
  }

  /** The game moves the fox, and its machines move its limbs. */
  update(seconds: number): void {
    const { animator } = this.fox;
    const fox = this.fox.pose("fox");
    const way = this.foxGoal - fox.x;
    animator.send(way ? "walk" : "stop");
    if (!way) return;
    fox.scaleX = Math.sign(way) * Math.abs(fox.scaleX);
    fox.x = Math.abs(way) <= FOX_SPEED * seconds ? this.foxGoal : fox.x + Math.sign(way) * FOX_SPEED * seconds;
  }
}
