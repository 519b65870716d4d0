import { callFunc, delayTime, moveBy, repeatForever, rotateBy, sequence } from "@actionline/core";
import { expect, test } from "./fixtures";

const move = moveBy(1, 100, 0);
const timer = (editor) => editor.timeline.getByRole("timer");
const labels = (editor) => editor.timeline.locator(".tick[data-major]").allTextContents();

test("keys move the playhead by frames and edges", async ({ editor }) => {
  await editor.open(sequence(move, delayTime(0.5), rotateBy(1, 90)), { editor: { frameRate: 20 } });
  const steps = [
    ["ArrowRight", 1],
    ["Shift+ArrowRight", 11],
    ["k", 20],
    ["k", 30],
    ["ArrowLeft", 29],
    ["j", 20],
    ["End", 50],
    ["Home", 0],
  ];
  for (const [key, frame] of steps) {
    await editor.keys(key);
    await expect(timer(editor)).toHaveText(`${(frame / 20).toFixed(2)} sof 2.50 sframe ${frame}`);
  }
});

test("the ruler zooms from single frames to ten minutes, around the cursor", async ({ editor, page }) => {
  await editor.open(move);
  const at = await editor.onRuler(0.8);
  await page.mouse.move(at.x, at.y);
  await page.keyboard.down("ControlOrMeta");
  await page.mouse.wheel(0, -300);
  await page.keyboard.up("ControlOrMeta");
  await expect.poll(() => editor.xOf(0)).toBeLessThan(0);
  expect(await editor.xOf(0.8)).toBeCloseTo(at.x, -0.6);

  await editor.timeline.getByRole("button", { name: "Frames" }).click();
  await editor.keys(...Array(12).fill("="));
  const [one, two] = (await labels(editor)).map(Number);
  expect(two - one).toBe(1);
  await editor.timeline.getByRole("button", { name: "Frames" }).click();
  await editor.keys(...Array(25).fill("-"));
  expect(await labels(editor)).toContain("10:00");
  await editor.keys("f");
  expect(await labels(editor)).toContain("0.5 s");
});

test("an endless clip scrubs as far as the user goes", async ({ editor, page }) => {
  await editor.open(repeatForever(rotateBy(1, 10)));
  await editor.click(editor.block("RotateBy"));
  await editor.keys(...Array(25).fill("-"));
  const ruler = await editor.point(page.getByTestId("ruler"));
  await page.mouse.move(ruler.x, ruler.y);
  await page.mouse.wheel(20_000, 0);
  await expect.poll(() => labels(editor)).not.toContain("0 s");
  await page.mouse.click(ruler.x, ruler.y);
  const time = Number.parseFloat(await timer(editor).textContent());
  expect(time).toBeGreaterThan(5000);
  await expect.poll(async () => Number(await page.getByTestId("why-value").textContent())).toBeCloseTo(10 * time, 0);
});

test("play keeps to the range, at the preview speed, looping or stopping", async ({ editor, page }) => {
  await page.clock.install();
  await editor.open(sequence(move, callFunc("inside"), move, callFunc("outside")));
  await editor.seek(1);
  await editor.keys("b");
  await editor.seek(1.5);
  await editor.keys("n");
  await editor.timeline.getByRole("combobox", { name: "Preview speed" }).selectOption("0.5×");
  await page.clock.pauseAt(await page.evaluate(() => Date.now() + 60_000));
  await editor.keys("Space");
  await page.clock.runFor(2500);
  expect(Number.parseFloat(await timer(editor).textContent())).toBeCloseTo(1.24, 1);
  await expect(editor.stage.getByRole("log").locator("p")).toHaveText(Array(3).fill("inside a · 1.00 s"));
  expect(await editor.block("CallFunc", 1).evaluate((pin) => pin.getAnimations().length)).toBe(0);
  await editor.keys("l");
  await page.clock.runFor(2000);
  await expect(timer(editor)).toContainText("1.50 s");
  await expect(editor.timeline.getByRole("button", { name: "Play", exact: true })).toBeVisible();
});

test("an event flashes its pin, and an edit during play shows at once", async ({ editor, page }) => {
  await editor.open([sequence(callFunc("beat"), delayTime(60)), { target: "b", action: moveBy(0.01, 1, 0) }]);
  await editor.block("CallFunc").evaluate((pin) => {
    pin.animate = () => pin.setAttribute("data-flashed", "");
  });
  await editor.keys("Space");
  await expect(editor.block("CallFunc")).toHaveAttribute("data-flashed");
  await editor.search("MoveBy 1, 0");
  await editor.type("X", "300");
  await editor.expectPixels([715, 315, [255, 255, 255]]);
  await expect(page.getByRole("button", { name: "Pause" })).toBeVisible();
  await expect(editor.stage.getByRole("log").locator("p")).toHaveCount(1);
});

test("markers are added, named, dragged, exported and deleted", async ({ editor }) => {
  await editor.open(move);
  await editor.seek(0.5);
  await editor.keys("m");
  await editor.type("Name", "impact");
  const marker = editor.timeline.getByRole("button", { name: "Marker impact" });
  await editor.dragBy(await editor.point(marker, 2), 0.25);
  expect((await editor.exported()).clips[0].markers).toEqual([{ name: "impact", time: 0.75 }]);
  await editor.keys("Delete");
  await expect(marker).toHaveCount(0);
});
