import { writeFile } from "node:fs/promises";
import { moveBy } from "@actionline/core";
import { copiesIn } from "./editor";
import { expect, test } from "./fixtures";
import { exportFromDialog } from "./media";
import { embedded, png } from "./png";

const STAGE = { width: 960, height: 640, background: "#000000" };

const sheetOf = (...names) =>
  JSON.stringify({
    frames: names.map((filename, i) => ({ filename, frame: { x: 40 * i, y: 0, w: 40, h: 40 } })),
    meta: { image: "hero.png" },
  });

const button = ({ page }, name) => page.getByRole("button", { name, exact: true });
const saved = async (editor) => JSON.parse(await editor.download("ControlOrMeta+s"));
const ids = (list) => list.map(({ id }) => id);

test("a project with five 16 MB images opens, is recovered, and exports only as a folder", async ({ editor, page }) => {
  test.slow();
  const assets = [..."RGBYW"].map((id) => ({
    id,
    uri: `data:image/png;base64,${Buffer.concat([png([id]), Buffer.alloc(16e6)]).toString("base64")}`,
  }));
  const nodes = [{ id: "a", frame: "Y", x: 200, y: 300 }];
  const path = test.info().outputPath("large.actionline");
  await writeFile(path, JSON.stringify({ format: "actionline", version: 1, nodes, clips: [], assets }));
  const choosing = page.waitForEvent("filechooser");
  await editor.settle();
  await editor.keys("ControlOrMeta+o");
  await (await choosing).setFiles(path);
  await expect(page.getByRole("alert")).toContainText("Art and sounds take 107 MB", { timeout: 60_000 });
  await editor.keys("m");
  page.on("dialog", (dialog) => dialog.accept());
  await page.reload();
  await expect(page.getByRole("alert")).toContainText(/Restored your unsaved work on large.*107 MB/, {
    timeout: 60_000,
  });
  await editor.expectPixels([200, 300, "Y"]);
  await editor.keys("ControlOrMeta+e");
  await expect(page.getByRole("dialog")).toContainText("past the 100 MB that a game can load");
  await page.getByLabel("Folder with a packed atlas").check();
  expect(Object.keys(await exportFromDialog(page))).toContain("large-atlas-0.png");
});

test("an edit just before a reload is restored, and so is what was still being typed", async ({ editor, page }) => {
  const art = {
    id: "art",
    uri: `data:image/png;base64,${Buffer.concat([png(["R"]), Buffer.alloc(2e5, "seven b")]).toString("base64")}`,
  };
  await editor.open(moveBy(1, 100, 0), { assets: [art], notes: "长🙂".repeat(5e4) });
  await editor.keys("m");
  await editor.click(editor.block("MoveBy"));
  await expect.poll(() => copiesIn(page)).toEqual(["test"]);
  await editor.field("Duration").fill("3");
  page.on("dialog", (dialog) => dialog.accept());
  await page.reload();
  await expect(page.getByRole("alert")).toContainText("Restored");
  const { assets, notes, clips } = await saved(editor);
  expect([assets, notes, clips[0].tracks[0].action]).toEqual([[art], "长🙂".repeat(5e4), moveBy(3, 100, 0)]);
});

test("a recovery copy in the first release's form is restored", async ({ editor, page }) => {
  const text = JSON.stringify({ format: "actionline", version: 1, nodes: [{ id: "kept" }], clips: [] });
  await page.evaluate(
    async (copy) => {
      const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const change = (await done(indexedDB.open("actionline"))).transaction("kept", "readwrite");
      change.objectStore("kept").put({ copy }, "recovery old");
      await new Promise((resolve) => (change.oncomplete = resolve));
    },
    { title: "old", text, clipIndex: 0, time: 0 },
  );
  await page.reload();
  await expect(editor.row("kept")).toBeVisible();
});

test("Ctrl+S saves under a dialog, and an export says which seed the preview has", async ({ editor, page }) => {
  await editor.open(moveBy(1, { random: [0, 100] }, 0));
  await editor.keys("Shift+R", "ControlOrMeta+Shift+E");
  const dialog = page.getByRole("dialog");
  await expect(dialog).toBeVisible();
  const { seed } = (await saved(editor)).editor;
  await expect(dialog).toContainText(`those of seed ${seed}.`);
  await editor.keys("Escape");
  await editor.exported();
  await expect(editor.toast).toContainText(`those of seed ${seed}.`);

  await editor.keys("m");
  await editor.chooseFile("torn.json", "{");
  await expect(dialog).toContainText("Not valid JSON");
  expect((await saved(editor)).clips[0].markers).toHaveLength(1);
  await editor.keys("End", "m", "ControlOrMeta+n");
  await expect(dialog).toContainText("Save the changes");
  expect((await saved(editor)).clips[0].markers).toHaveLength(2);
  await expect(page).toHaveTitle("Untitled – Actionline");
});

test("Delete after dragging picked images removes what was made, and not the images", async ({ editor, page }) => {
  await editor.open([], { assets: [embedded("one", ["R"]), embedded("two", ["G"])] });
  await page.getByRole("tab", { name: "Assets" }).click();
  for (const place of [await editor.onStage(700, 300), await editor.onRow("a", 0.1)]) {
    await button(editor, "one").click();
    await button(editor, "two").click({ modifiers: ["Shift"] });
    await editor.drag(await editor.point(button(editor, "two")), place);
    await expect(editor.block("Animate")).toBeVisible();
    await editor.keys("Delete");
    const { assets, nodes, clips } = await saved(editor);
    expect([ids(assets), ids(nodes), clips[0].tracks]).toEqual([["one", "two"], ["a", "b"], []]);
  }
});

test("art of a known name asks, a stray file spoils nothing, and a small image is questioned", async ({
  editor,
  page,
}) => {
  const dialog = page.getByRole("dialog");
  const nodes = [
    { id: "a", frame: "head", x: 200, y: 300 },
    { id: "b", frame: "run", x: 400, y: 300 },
  ];
  await editor.open([], { stage: STAGE, nodes, assets: [embedded("head", ["R"])] });
  await editor.dropFiles({ "notes.json": "{}", "hero.json": sheetOf("idle", "run"), "hero.png": png(["RG"]) });
  await expect(dialog).toContainText("notes.json: not a sprite sheet");
  await editor.keys("Enter");
  await editor.dropFiles({ "hero.json": sheetOf("idle", "run") });
  await expect(editor.toast).toHaveText("The project already has hero.json");
  await editor.expectPixels([400, 300, "G"]);

  await editor.dropFiles({ "head.png": png(["B"]) });
  await button(editor, "Replace").click();
  await editor.dropFiles({ "hero.json": sheetOf("idle"), "hero.png": png(["Y"]) });
  await expect(dialog).toContainText("Replacing also removes these frames: run.");
  await button(editor, "Keep both").click();
  await expect(button(editor, "hero/idle")).toBeVisible();
  await editor.expectPixels([200, 300, "B"], [400, 300, "G"]);
  expect(ids((await saved(editor)).nodes)).toEqual(["a", "b"]);

  const choosing = page.waitForEvent("filechooser");
  await button(editor, "Relink hero").click();
  await (await choosing).setFiles({ name: "small.png", mimeType: "image/png", buffer: png(["W"]) });
  await expect(dialog).toContainText("the image is 40 × 40 and the sheet needs 80 × 40");
  await button(editor, "Use it anyway").click();
  await expect(page.getByRole("region", { name: "Assets" })).toContainText("1 of 2 frames is cut off");
});

test("images past the limit on pixels are kept but not drawn, and no more are added", async ({ editor, page }) => {
  const svg = '<svg xmlns="http://www.w3.org/2000/svg" width="8192" height="8192"/>';
  const assets = [1, 2, 3].map((n) => ({ id: `wide${n}`, uri: `data:image/svg+xml,${svg}<!--${n}-->` }));
  await editor.open([], { assets, nodes: [{ id: "a", frame: "wide3", x: 200, y: 300, width: 90, height: 90 }] });
  await expect(page.getByRole("alert")).toContainText("The images have 202 megapixels");
  await editor.expectPixels([200, 290, [0x7a, 0x3b, 0x78]]);
  await editor.dropFiles({ "more.svg": svg });
  await expect(page.getByRole("dialog")).toContainText("more.svg: with it, the project’s images are past the limit");
  expect((await saved(editor)).assets).toEqual(assets);
});

test("a large image is tinted at the size that it shows, with its colours and its alpha", async ({ editor, page }) => {
  const uri = `data:image/png;base64,${png(["Wh", ".Y"], 600).toString("base64")}`;
  const nodes = [{ id: "a", frame: "big", x: 400, y: 300, width: 400, height: 400 }];
  const tint = { type: "TintTo", duration: 1, r: 255, g: 51, b: 0 };
  await editor.open(tint, { stage: STAGE, nodes, assets: [{ id: "big", uri }] });
  await editor.expectPixels([300, 400, "W"]);
  await page.evaluate(() => {
    window.widths = [];
    const construct = (Kind, [width, height]) => widths.push(width) && new Kind(width, height);
    window.OffscreenCanvas = new Proxy(OffscreenCanvas, { construct });
  });
  await editor.keys("End");
  await editor.expectPixels([300, 400, [255, 51, 0]], [500, 400, [100, 10, 0]], [300, 200, "K"]);
  expect(Math.max(...(await page.evaluate(() => widths)))).toBeLessThan(600);
});
