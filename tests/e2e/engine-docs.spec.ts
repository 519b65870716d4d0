// Runs the snippets of docs/games.md.
import { readFileSync } from "node:fs";
import { exportsFor, snippetsIn } from "../snippets";
import { expect, test } from "./fixtures";
import { Site } from "./games/site";

test.use({ viewport: { width: 1000, height: 640 } });

const moduleOf = (code) => `<script type="module">${code}</script>`;

async function opened(page, url, html) {
  const site = new Site(page);
  for (const [file, text] of exportsFor(html)) site.files.set(file, text);
  site.files.set("pixi.min.js", readFileSync("node_modules/pixi.js/dist/pixi.min.js"));
  site.files.set("actionline-pixi.min.js", readFileSync("core/dist/actionline-pixi.min.js"));
  await site.open(url, html);
  return site;
}

/** A canvas of one colour makes a PNG of 3 kB. */
async function expectMovingPicture(page) {
  const seen = new Set();
  await expect
    .poll(
      async () => {
        const picture = await page.screenshot();
        return (picture.length > 30_000 ? seen.add(picture.toString("base64")) : seen).size;
      },
      { timeout: 60_000 },
    )
    .toBeGreaterThan(1);
}

const isPhaser = (code) => code.includes("phaser");

test("the PixiJS snippets play, and give what their comments say", async ({ page, url }) => {
  const [first, ...rest] = snippetsIn("js").filter((code) => !isPhaser(code));
  const checked = rest.join("\n").replace(/^(.*); \/\/ → (.*)$/gm, "results.push([$1, $2]);");
  // The snippets leave scene upon scene, which software WebGL is slow to draw, so it draws them once.
  const code = `${first}\nawait new Promise((go) => (window.go = go)); app.stop(); const results = [];\n${checked}\napp.render(); window.results = results;`;
  const site = await opened(page, url, moduleOf(code));
  await expectMovingPicture(page);
  await page.evaluate(() => go());
  const results = await (await page.waitForFunction(() => window.results)).jsonValue();
  expect(results).toHaveLength(rest.join().match(/→/g).length);
  for (const [actual, stated] of results) expect(actual).toEqual(stated);
  site.expectQuiet();
});

test("the Phaser snippet plays with sound, and its scene can be restarted", async ({ page, url }) => {
  const [snippet, ...others] = snippetsIn("js").filter(isPhaser);
  expect(others).toEqual([]);
  const site = await opened(page, url, moduleOf(snippet.replace("new Phaser.Game", "window.game = $&")));
  await page.waitForFunction(() => window.game?.scene.scenes[0]?.children.length);
  const count = () => [Object.keys(game.textures.list).length, game.scene.scenes[0].events.listenerCount("update")];
  await page.evaluate(() => {
    const { play } = game.sound;
    game.sound.play = (key, config) => (window.played = [key, play.call(game.sound, key, config)]);
  });
  await expectMovingPicture(page);
  const played = await page.waitForFunction(() => window.played, undefined, { timeout: 60_000 });
  expect(await played.jsonValue()).toEqual([expect.stringMatching(/^chest\/\w+$/), true]);

  const [textures, listeners] = await page.evaluate(count);
  await page.evaluate(() => void game.scene.scenes[0].sys.shutdown());
  const after = await page.evaluate(count);
  expect([after[0] < textures, after[1] < listeners]).toEqual([true, true]);
  await page.evaluate(() => void game.scene.start("default"));
  await page.waitForFunction(() => game.scene.scenes[0].children.length === 1);
  site.expectQuiet();
});

test("the script tags play", async ({ page, url }) => {
  const site = await opened(page, url, snippetsIn("html").join(""));
  await expectMovingPicture(page);
  site.expectQuiet();
});
