// Lint, the motion path and “Why is it here?” come from workers. These tests hold a worker up, and time nothing.
import * as A from "@actionline/core";
import { test as base, expect } from "./fixtures";
import { png } from "./png";

/** Keeps what each worker is sent in `window.sent`, and holds it back while the worker's name is in `window.held`. */
function watchWorkers() {
  Object.assign(window, { sent: [], held: new Set(), parked: [] });
  window.Worker = class extends Worker {
    postMessage(batch) {
      window.sent.push(batch);
      if (window.held.has(batch.kind)) window.parked.push(() => super.postMessage(batch));
      else super.postMessage(batch);
    }
  };
}

const test = base.extend({
  async page({ page }, use) {
    await page.addInitScript(watchWorkers);
    await use(page);
  },
});

const hold = (page, ...kinds) => page.evaluate((kinds) => void (window.held = new Set(kinds)), kinds);
const release = (page) =>
  page.evaluate(() => {
    window.held.clear();
    for (const send of window.parked.splice(0)) send();
  });
const sentTo = (page, kind) =>
  page.evaluate((kind) => window.sent.filter((batch) => batch.kind === kind).flatMap((batch) => batch.questions), kind);

/** At 10 frames a second, `slide` leaves a dot every 80 px. The nodes are drawn well above their paths. */
const scene = {
  stage: { width: 960, height: 640, background: "#000000" },
  editor: { frameRate: 10 },
  nodes: [
    { id: "a", x: 50, y: 300, width: 20, height: 20, anchorY: -5 },
    { id: "b", x: 50, y: 100, width: 20, height: 20, anchorY: -5 },
  ],
};
const slide = A.moveBy(1, 800, 0);
const fight = A.spawn(A.rotateBy(2, 90), A.rotateTo(1, 40));

const hasDot = async (editor, x, y) => Math.max(...(await editor.pixel(x, y))) > 100;
const expectDot = (editor, x, y) => expect.poll(() => hasDot(editor, x, y)).toBe(true);
const warnings = (editor) => editor.timeline.getByRole("button", { name: /\d warning/ });

test("with no worker answering, a block is selected and its handle dragged, and the answers follow", async ({
  editor,
  page,
}) => {
  await hold(page, "lint", "path", "why");
  await editor.open([slide, { target: "b", action: fight }], scene);
  await editor.click(editor.block("MoveBy"));
  await editor.dragOnStage([850, 300], [850, 500]);
  expect((await editor.exported()).clips[0].tracks[0].action.y).toBeCloseTo(200, -0.7);
  await editor.keys("ControlOrMeta+z");
  await expect(editor.inspector.getByRole("listitem")).toHaveText(["Working it out…"]);
  expect([await hasDot(editor, 450, 300), await warnings(editor).count()]).toEqual([false, 0]);

  await release(page);
  await expectDot(editor, 450, 300);
  await expect(editor.inspector.getByRole("listitem")).toHaveText([/^MoveBy.*adds to it$/]);
  await expect(editor.block("RotateBy")).toHaveAccessibleName(/has a warning/);
});

test("a lint that never ends holds up neither the path nor the lint of the next edit", async ({ editor, page }) => {
  await hold(page, "lint");
  await editor.open([slide, { target: "b", action: fight }], scene);
  await expect.poll(async () => JSON.stringify(await sentTo(page, "lint"))).toContain('"angle":40');
  await editor.click(editor.block("MoveBy"));
  await expectDot(editor, 450, 300);
  await hold(page);
  await editor.type("X", "400");
  await expect(warnings(editor)).toHaveText("1 warning");
});

test("a path stays during a drag until the next comes, and goes at once with the selection", async ({
  editor,
  page,
}) => {
  await editor.open([slide, { target: "b", action: slide }], scene);
  await editor.click(editor.block("MoveBy"));
  await expectDot(editor, 450, 300);
  await hold(page, "path");
  await editor.hold(await editor.onStage(850, 300), await editor.onStage(850, 500));
  expect(await hasDot(editor, 450, 300)).toBe(true);
  await release(page);
  await expect.poll(() => hasDot(editor, 450, 300)).toBe(false);
  await editor.keys("Escape");
  await page.mouse.up();
  await editor.click(editor.block("MoveBy"));
  await expectDot(editor, 450, 300);

  await hold(page, "path");
  await editor.row("b").click();
  expect([await hasDot(editor, 450, 300), await hasDot(editor, 450, 100)]).toEqual([false, false]);
  await release(page);
  await expectDot(editor, 450, 100);
});

test("workers get only the tracks that changed, and no embedded art", async ({ editor, page }) => {
  const assets = [{ id: "hero", uri: `data:image/png;base64,${png(["R"]).toString("base64")}` }];
  await editor.open([A.spawn(slide, A.animate(["hero"], 1)), { target: "b", action: fight }], { ...scene, assets });
  await expect(editor.block("RotateBy")).toHaveAccessibleName(/has a warning/);
  await editor.click(editor.block("MoveBy"));
  await expectDot(editor, 450, 300);
  const before = (await sentTo(page, "lint")).length;
  await editor.type("X", "400");
  const linted = async () => (await sentTo(page, "lint")).slice(before).map(({ project }) => project.nodes[0].id);
  await expect.poll(linted).toEqual(["a"]);
  await expect(warnings(editor)).toHaveText("1 warning");
  expect(await page.evaluate(() => JSON.stringify(window.sent))).not.toContain("data:");
});

test("a node keeps its path and its handles when another of its properties is past a limit", async ({ editor }) => {
  const flicker = A.repeat(A.sequence(A.toggleVisibility(), A.delayTime(0.01)), 1e7);
  await editor.open([A.sequence(A.delayTime(9e4), slide), flicker, A.blink(1e5, 3)], scene);
  await editor.row("a").click();
  await expectDot(editor, 850, 300);
  await editor.click(editor.block("MoveBy"));
  await expectDot(editor, 450, 300);
  await editor.dragOnStage([850, 300], [850, 500]);
  expect((await editor.exported()).clips[0].tracks[0].action.children[1].y).toBeCloseTo(200, -0.7);
});

test("a path that the runtime refuses is a warning with the reason", async ({ editor, page }) => {
  const shuttle = A.repeatForever(A.sequence(A.moveTo(0.7, 50, 300), A.moveTo(0.7, 850, 300)));
  const tug = A.repeatForever(A.sequence(A.moveTo(0.3137, 450, 300), A.delayTime(0.2)));
  await editor.open([A.sequence(A.delayTime(1e8), slide), shuttle, tug], scene);
  await editor.click(editor.block("MoveBy"));
  await expect(editor.block("MoveBy")).toHaveAccessibleName(/has a warning/);
  await warnings(editor).click();
  await expect(page.getByRole("menuitem", { name: /No motion path: .*past the limit/ })).toBeVisible();
  expect(await hasDot(editor, 450, 300)).toBe(false);
});
