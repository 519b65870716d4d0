import { readFile } from "node:fs/promises";
import { moveBy } from "@actionline/core";
import { Editor } from "./editor";
import { expect, test } from "./fixtures";

const project = (action, more) =>
  JSON.stringify({
    format: "actionline",
    version: 1,
    nodes: [{ id: "a" }],
    clips: [{ name: "main", tracks: [{ target: "a", action }] }],
    ...more,
  });

test("a broken or foreign file names the place and the cause, and leaves the project as it was", async ({
  editor,
  page,
}) => {
  await editor.open(moveBy(1, 100, 0));
  await editor.drop("FadeOut", await editor.point(editor.block("MoveBy"), -4));
  const files = [
    [
      project({ type: "MoveBi", duration: 1 }),
      '$.clips[0].tracks[0].action.type: unknown action type "MoveBi"; did you mean "MoveBy"?',
    ],
    [project(moveBy(-1, 0, 0)), "$.clips[0].tracks[0].action.duration: must be"],
    [project(moveBy(1, 0, 0), { version: 2 }), "update Actionline"],
    ['{\n  "format": "actionline",\n  "version" 1\n}', "line 3"],
    ['{ "frames": {}, "meta": {} }', "$.format: not an Actionline file"],
    [Buffer.from([0x89, 0x50, 0x4e, 0x47, 0xff]), "$: not a text file"],
  ];
  for (const [content, message] of files) {
    await editor.chooseFile("<b>bad.json", content);
    await expect(page.getByRole("dialog", { name: "Could not open <b>bad.json" })).toContainText(message);
    await editor.keys("Enter");
    await expect(page.getByRole("dialog")).toHaveCount(0);
  }
  expect(await editor.tracks()).toEqual(["a: Sequence[MoveBy 1, FadeOut 0.5]"]);
  await editor.keys("Control+z");
  expect(await editor.tracks()).toEqual(["a: MoveBy 1"]);
});

test("saving keeps unknown fields and editor settings, and exporting drops the settings", async ({ editor }) => {
  const more = { studio: { owner: 7 }, editor: { frameRate: 24 } };
  await editor.chooseFile("mine.actionline", `\uFEFF${project({ ...moveBy(1, 100, 0), note: ["keep"] }, more)}\r\n`);
  await expect(editor.page).toHaveTitle(/^mine/);
  await editor.click(editor.block("MoveBy"));
  await editor.type("Duration", "12f");
  const action = { ...moveBy(0.5, 100, 0), note: ["keep"] };
  expect(JSON.parse(await editor.download("Control+s"))).toEqual(JSON.parse(project(action, more)));
  await expect(editor.page).toHaveTitle("mine – Actionline");
  expect(await editor.exported()).toEqual(JSON.parse(project(action, { studio: more.studio })));
});

test("the sample is saved as it was read", async ({ editor }) => {
  expect(await editor.download("Control+s")).toBe(await readFile("assets/samples/star-hop.actionline", "utf8"));
});

test("New asks about unsaved work", async ({ editor, page }) => {
  await editor.open(moveBy(1, 100, 0));
  await editor.keys("m", "Control+n");
  await page.getByRole("button", { name: "Cancel" }).click();
  await expect(page).toHaveTitle("• test – Actionline");
  await editor.keys("Control+n");
  await page.getByRole("button", { name: "Don’t save" }).click();
  await expect(page).toHaveTitle("Untitled – Actionline");
});

test("with file handles, Save writes the same file again, and a failure keeps the work unsaved", async ({
  page,
  url,
}) => {
  const editor = new Editor(page);
  await page.addInitScript(() => {
    window.asked = 0;
    window.file = async () =>
      (await navigator.storage.getDirectory()).getFileHandle("kept.actionline", { create: true });
    window.showSaveFilePicker = () => {
      window.asked++;
      return window.file();
    };
  });
  await page.goto(url);
  await expect(page).toHaveTitle(/^star-hop/);
  await editor.keys("Control+n");
  await expect(page).toHaveTitle(/^Untitled/);
  await editor.keys("Control+s");
  await expect(page).toHaveTitle("kept – Actionline");
  await editor.keys("m");
  await expect(page).toHaveTitle("• kept – Actionline");
  await editor.keys("Control+s");
  await expect(page).toHaveTitle("kept – Actionline");
  const text = await page.evaluate(async () => (await (await window.file()).getFile()).text());
  expect([await page.evaluate(() => window.asked), JSON.parse(text).clips[0].markers]).toEqual([
    1,
    [{ name: "marker", time: 0 }],
  ]);

  await page.evaluate(() => {
    FileSystemFileHandle.prototype.createWritable = () =>
      Promise.reject(new DOMException("The disk is full.", "QuotaExceededError"));
  });
  await editor.keys("ArrowRight", "m", "Control+s");
  await expect(page.getByRole("dialog", { name: "Could not save kept.actionline" })).toContainText("The disk is full.");
  await expect(page).toHaveTitle("• kept – Actionline");
});

test("names stay text", async ({ editor }) => {
  const name = '<img src=x onerror="throw 1">';
  await editor.open({ target: name, action: { type: "CallFunc", event: name } }, { nodes: [{ id: name }] });
  await expect(editor.timeline.getByRole("button", { name, exact: true })).toBeVisible();
  await expect(editor.block("CallFunc")).toHaveText(name);
  await expect(editor.timeline.locator("img")).toHaveCount(0);
});
