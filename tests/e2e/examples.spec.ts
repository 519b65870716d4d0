// Plays the example games with the mouse.
import { started } from "../started";
import { expect, test } from "./fixtures";
import { Site } from "./games/site";
import { newDecoder } from "./media";

test("both examples can be won", async ({ page }) => {
  test.slow();
  const site = new Site(page);
  // Software WebGL would take most of the time, and pictures are compared elsewhere.
  await page.addInitScript(() => {
    for (const { prototype } of [WebGLRenderingContext, WebGL2RenderingContext])
      Object.assign(prototype, { drawElements() {}, drawArrays() {} });
  });
  const { url, stop } = await started(process.execPath, ["build/examples.mjs"]);
  try {
    await page.goto(url);
    for (const other of ["Phaser", undefined]) {
      const status = page.getByRole("status");
      await expect(status).toHaveText("Click the enemies.", { timeout: 60_000 });
      const { x, y } = await page.locator("canvas").boundingBox();
      const click = (at) => page.mouse.click(x + at, y + 385);
      /** The engines see a click at their next frame, and a blow knocks its enemy aside. */
      const clickUntil = (at, words) =>
        expect(async () => {
          if (!words.test(await status.textContent())) await click(at);
          await expect(status).toHaveText(words, { timeout: 100 });
        }).toPass({ timeout: 60_000, intervals: [0] });
      // The second win restarts the first one's playback.
      for (let round = 0; round < 2; round++) {
        for (const [at, enemy] of [
          [215, "blob"],
          [485, "shroom"],
          [760, "golem"],
        ])
          await clickUntil(at, new RegExp(`${enemy} has 0 left|You`));
        await clickUntil(20, /your reward|Click the enemies/);
        await clickUntil(20, /Click the enemies/);
      }
      if (other) await page.getByRole("link", { name: other }).click();
      await expect(page).toHaveTitle(/Phaser/);
    }
  } finally {
    stop();
  }
  site.expectQuiet();
});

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
      await expect(page.getByRole("status")).toHaveText("Click the enemies.", { timeout: 60_000 });
      const { x, y } = await page.locator("canvas").boundingBox();
      const grass = async () => {
        const [image] = await decoder.images(
          await page.screenshot({ clip: { x: x + 600, y: y + 400, width: 1, height: 1 } }),
        );
        return image.at(0, 0).slice(0, 3);
      };
      await expect.poll(async () => (await grass())[1], { timeout: 60_000 }).toBeGreaterThan(100);
      const before = await grass();
      await page.mouse.click(x + 215, y + 385);
      const tinted = before.map((level, i) => expect.closeTo(level * factors[i], -0.7));
      await expect.poll(grass, { message: example, timeout: 60_000 }).toEqual(tinted);
    }
  } finally {
    stop();
  }
});
