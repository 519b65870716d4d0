// Plays the example games with the mouse.
import { started } from "../started";
import { expect, test } from "./fixtures";
import { Site } from "./games/site";
import { newDecoder } from "./media";

const [PLAY, GIFT, CONTINUE] = [
  [421, 404],
  [627, 404],
  [567, 475],
];
const ENEMIES = { blob: [311, 360], shroom: [480, 352], golem: [652, 330] };

/** Runs in the page: frames come only when the test asks, so that it does the same on any machine. */
function takeOverTime() {
  let now = 0;
  let waiting = new Map();
  let count = 0;
  let seed = 1;
  Math.random = () => (seed = (seed * 48271) % 0x7fffffff) / 0x7fffffff;
  performance.now = () => now;
  window.requestAnimationFrame = (callback) => waiting.set(++count, callback) && count;
  window.cancelAnimationFrame = (id) => waiting.delete(id);
  window.run = async (seconds) => {
    for (let frame = 0; frame < seconds * 25; frame++) {
      now += 40;
      const due = waiting;
      waiting = new Map();
      for (const callback of due.values()) callback(now);
      await 0;
    }
  };
  // Software WebGL would take most of the time, and pictures are compared elsewhere.
  for (const { prototype } of [WebGLRenderingContext, WebGL2RenderingContext])
    Object.assign(prototype, { drawElements() {}, drawArrays() {}, clear() {} });

  /** The engine's own fields of each node below `id`. A loop is first played to the end of its lap. */
  window.objectsOf = (name, id) => {
    const scene = game[name];
    const lap = name !== "forest" && scene.animator.layers().findLast(({ loop }) => loop);
    if (lap) scene.animator.step(lap.length - lap.time);
    const fields = (object) => {
      const { x, y, rotation, alpha, visible, scale, scaleX = scale.x, scaleY = scale.y } = object;
      const own = object.label ?? object.name;
      const { r, g, b } = scene.pose(own);
      // An angle is converted between degrees and radians. All else is exact.
      const numbers = [x, y, rotation, scaleX, scaleY, alpha, r, g, b].map((value) => +value.toFixed(9) + 0);
      const children = (object.children ?? object.list).filter(
        (child) => child.constructor === object.constructor && (child.label || child.name),
      );
      return [`${own} ${numbers} ${own === id || visible}`, ...children.flatMap(fields)];
    };
    return fields(scene.node(id));
  };
}

for (const example of ["index.html", "phaser.html"]) {
  test(`${example} is won twice with a mashed pointer, and nothing drifts`, async ({ page }) => {
    test.slow();
    const site = new Site(page);
    await page.addInitScript(takeOverTime);
    const { url, stop } = await started(process.execPath, ["build/examples.mjs"]);
    try {
      await page.goto(url + example);
      await expect.poll(() => page.evaluate(() => run(0.04).then(() => !!window.game)), { timeout: 60_000 }).toBe(true);
      const { mouse } = page;
      const { x, y } = await page.locator("canvas").boundingBox();
      const run = (seconds) => page.evaluate((each) => window.run(each), seconds);
      const status = () => page.evaluate(() => document.querySelector("output").value);
      const objectsOf = (...names) => page.evaluate((each) => window.objectsOf(...each), names);
      const stateOf = (scene, machine) => page.evaluate(`game.${scene}.animator.state("${machine}")`);
      const moveTo = ([across, down]) => mouse.move(x + across, y + down);
      /** Each press interrupts the one before at another moment. */
      async function mash(point, times, releaseAt = point) {
        for (let press = 0; press < times; press++) {
          await moveTo(point);
          await mouse.down();
          await run(0.04 * (press % 3));
          await moveTo(releaseAt);
          await mouse.up();
          await run(0.04 * (press % 2));
        }
      }
      const foxAt = () => page.evaluate(() => [210 + 0.75 * game.fox.node("fox").x, 475]);

      // Phaser slows its first 120 frames.
      await run(5);
      const rest = { play: await objectsOf("title", "play"), fox: await objectsOf("fox", "body") };
      for (const name in ENEMIES) rest[name] = await objectsOf("forest", name);
      await mash(PLAY, 6, [20, 20]);
      await moveTo(PLAY);
      await run(0.2);
      expect(await objectsOf("title", "play")).not.toEqual(rest.play);
      await mash(GIFT, 2);
      await run(0.5);
      expect([await objectsOf("title", "play"), await status()]).toEqual([rest.play, "Click Play."]);

      const cards = [];
      for (const stars of [0, 3]) {
        await mash(PLAY, 1);
        await run(0.1);
        expect(await status()).toMatch(/Click the enemies/);
        if (!stars) await mash(await foxAt(), 5);
        for (const point of Object.values(ENEMIES)) await mash(point, stars ? 5 : 9);
        expect(await stateOf("fox", "body")).toBe("walk");
        await run(1.2);
        expect(await status()).toBe("You won.");
        await run(5);
        for (const name in ENEMIES) expect(await objectsOf("forest", name)).toEqual(rest[name]);
        expect([await objectsOf("fox", "body"), await foxAt()]).toEqual([rest.fox, [562.5, 475]]);
        expect(await stateOf("card", "screen")).toBe("idle");
        const lit = (line) => /^star\d/.test(line) && !/ .*?,.*?,.*?,0,|,0(,\d+){3} |false$/.test(line);
        const card = await objectsOf("card", "card");
        expect(card.filter(lit)).toHaveLength(stars);
        cards.push(card.filter((line) => !/^star/.test(line)));
        await mash(CONTINUE, 3);
        await run(1.5);
        expect([await status(), await stateOf("title", "play")]).toEqual(["Click Play.", "idle"]);
        await mash(GIFT, 3);
        expect(await status()).toMatch(/twice as strong/);
      }
      expect(cards[1]).toEqual(cards[0]);
      await run(0.5);
      expect(await objectsOf("title", "play")).toEqual(rest.play);
    } finally {
      stop();
    }
    site.expectQuiet();
  });
}

test("a clip that is dragged together in the editor and exported plays in both examples", async ({ editor, page }) => {
  test.slow();
  await editor.search("Open the sample “Enemy hit”");
  await page.getByRole("navigation", { name: "Clips" }).getByRole("button", { name: "hit" }).click();
  await editor.row("forest").hover();
  await editor.row("Lock forest").click();
  await editor.drop("Sequence", await editor.onRow("forest", 0.1));
  await editor.drop("TintTo", await editor.point(editor.block("Sequence"), 0.5, 0.7));
  await editor.drop("FadeFrom", await editor.point(editor.block("TintTo"), 0.5, 0.8));
  const exported = await editor.download("ControlOrMeta+e");
  const { action } = JSON.parse(exported).clips[1].tracks.find(({ target }) => target === "forest");
  const [tint] = action.children[0].children;
  const factors = [tint.r, tint.g, tint.b].map((level) => level / 255);
  expect(Math.min(...factors)).toBeLessThan(0.6);

  const decoder = await newDecoder(page);
  const { url, stop } = await started(process.execPath, ["build/examples.mjs"]);
  try {
    await page.route("**/enemy-hit.actionline", (route) => route.fulfill({ body: exported }));
    for (const example of ["index.html", "phaser.html"]) {
      await page.goto(url + example);
      await expect(page.getByRole("status")).toHaveText("Click Play.", { timeout: 60_000 });
      const { x, y } = await page.locator("canvas").boundingBox();
      await page.mouse.click(x + PLAY[0], y + PLAY[1]);
      await expect(page.getByRole("status")).toContainText("Click the enemies");
      const grass = async () => {
        const [image] = await decoder.images(
          await page.screenshot({ clip: { x: x + 800, y: y + 400, width: 1, height: 1 } }),
        );
        return image.at(0, 0).slice(0, 3);
      };
      await expect.poll(async () => (await grass())[1], { timeout: 60_000 }).toBeGreaterThan(100);
      const before = await grass();
      await page.mouse.click(x + ENEMIES.blob[0], y + ENEMIES.blob[1]);
      const tinted = before.map((level, i) => expect.closeTo(level * factors[i], -0.7));
      await expect.poll(grass, { message: example, timeout: 60_000 }).toEqual(tinted);
    }
  } finally {
    stop();
  }
});
