// Records the animation at the top of the README when SCREENSHOTS=1.
import { writeFileSync } from "node:fs";
import { decode } from "fast-png";
import gifenc from "gifenc";
import { expect, test } from "./fixtures";

test.skip(!process.env.SCREENSHOTS, "it only takes pictures");
test.use({ viewport: { width: 1280, height: 760 } });

const CLEAR = 255;
const FRAME_MS = 60;

/** Each frame holds only the pixels that changed, in a palette of its own. */
function gifOf(frames) {
  const gif = gifenc.GIFEncoder();
  let before;
  for (const { png, delay } of frames) {
    const { width, height, data, channels } = decode(png);
    const pixels = Uint32Array.from({ length: width * height }, (_, index) => {
      const at = index * channels;
      return 0xff000000 | (data[at + 2] << 16) | (data[at + 1] << 8) | data[at];
    });
    const changed = pixels.filter((pixel, index) => !index || pixel !== before?.[index]);
    const palette = gifenc.quantize(new Uint8Array(changed.buffer), CLEAR);
    const indexes = gifenc
      .applyPalette(new Uint8Array(pixels.buffer), palette)
      .map((colour, index) => (pixels[index] === before?.[index] ? CLEAR : colour));
    while (palette.length <= CLEAR) palette.push([0, 0, 0]);
    gif.writeFrame(indexes, width, height, { palette, delay, transparent: true, transparentIndex: CLEAR, dispose: 1 });
    before = pixels;
  }
  gif.finish();
  return gif.bytes();
}

/** A screenshot has no pointer. */
function showPointer() {
  const pointer = document.body.appendChild(document.createElement("div"));
  pointer.style.cssText = `position: fixed; z-index: 9999; width: 18px; height: 18px; margin: -11px; border-radius: 50%;
    border: 2px solid #000; background: #fff; pointer-events: none`;
  const follow = ({ x, y }) => Object.assign(pointer.style, { left: `${x}px`, top: `${y}px` });
  addEventListener("pointermove", follow, true);
}

test("scrub, drop fireworks, scrub them backwards, and widen the screen", async ({ editor, page }) => {
  test.setTimeout(300_000);
  const frames = [];
  let at;
  async function record(delay = FRAME_MS) {
    await editor.settle();
    frames.push({ png: await page.screenshot(), delay });
  }
  async function glide(to, steps) {
    for (let step = 1, from = at ?? to; step <= steps; step++) {
      at = { x: from.x + ((to.x - from.x) * step) / steps, y: from.y + ((to.y - from.y) * step) / steps };
      await page.mouse.move(at.x, at.y);
      await record();
    }
  }
  async function drag(from, ...legs) {
    await glide(from, 4);
    await page.mouse.down();
    for (const [to, steps] of legs) await glide(to, steps);
    await page.mouse.up();
    await record(400);
  }

  await editor.keys("Space");
  await editor.seek(0.05);
  await editor.palette.getByPlaceholder("Search blocks").fill("particles");
  await page.evaluate(showPointer);
  await drag(await editor.onRuler(0.05), [await editor.onRuler(1.4), 18]);
  await drag(await editor.paletteItem("Fireworks preset"), [await editor.onRow("landing", 0.5), 8]);
  await expect(editor.block("Emit").first()).toBeVisible();
  await drag(await editor.onRuler(1.4), [await editor.onRuler(2.9), 24], [await editor.onRuler(1.6), 16]);
  const grip = await editor.point(page.locator('[data-grip="width"]'));
  await drag(grip, [{ x: grip.x + 120, y: grip.y }, 5]);
  await record(1200);
  writeFileSync("docs/images/editor.gif", gifOf(frames));
});
