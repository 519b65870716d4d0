// A game's web site: the built package, the two engines, and the files that a test adds.
import { existsSync } from "node:fs";
import { expect } from "@playwright/test";

const IMPORTS = {
  "@actionline/core": "/game/core/dist/index.js",
  "@actionline/core/pixi": "/game/core/dist/pixi.js",
  "@actionline/core/phaser": "/game/core/dist/phaser.js",
  "pixi.js": "/game/node_modules/pixi.js/dist/pixi.min.mjs",
  phaser: "/game/node_modules/phaser/dist/phaser.esm.min.js",
};

const TYPES = { html: "text/html", svg: "image/svg+xml", js: "text/javascript" };

/** What software WebGL says of itself. */
const NOISE = /GPU stall|GL Driver Message|software WebGL|AudioContext/;

export class Site {
  /** Contents by path. Any other path is a file of the checkout. */
  files = new Map();
  /** What the page logged as an error or a warning. */
  complaints = [];

  constructor(page) {
    this.page = page;
    page.on("pageerror", (error) => this.complaints.push(error.stack));
    page.on("console", (message) => {
      if (/error|warning/.test(message.type()) && !NOISE.test(message.text())) this.complaints.push(message.text());
    });
  }

  async open(url, body) {
    const head = `<script type="importmap">${JSON.stringify({ imports: IMPORTS })}</script><link rel="icon" href="data:,">`;
    this.files.set("index.html", `<!doctype html><meta charset="utf-8">${head}<body style="margin: 0">${body}`);
    await this.page.route(`${url}game/**`, (route) => {
      const path = decodeURIComponent(new URL(route.request().url()).pathname.slice("/game/".length));
      const contentType = TYPES[path.split(".").at(-1)];
      if (this.files.has(path)) return route.fulfill({ body: Buffer.from(this.files.get(path)), contentType });
      return route.fulfill(existsSync(path) ? { path } : { status: 404 });
    });
    await this.page.goto(`${url}game/index.html`);
  }

  /** Opens a page whose `game` is that of games/ENGINE.js. */
  async startGame(url, engine) {
    await this.open(url, "");
    await this.page.evaluate(async (path) => {
      window.game = await (await import(path)).start();
    }, `/game/tests/e2e/games/${engine}.js`);
  }

  expectQuiet() {
    expect(this.complaints).toEqual([]);
  }
}

export const ENGINES = ["pixi", "phaser"];
