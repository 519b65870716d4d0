import { readFile } from "node:fs/promises";
import { moveBy } from "@actionline/core";
import { serve } from "../../build/serve.mjs";
import { copiesIn, Editor } from "./editor";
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
      'Unknown action type "MoveBi"; did you mean "MoveBy"? (at $.clips[0].tracks[0].action.type)',
    ],
    [project(moveBy(-1, 0, 0)), '"duration" must be 0 or more'],
    [project(moveBy(1, 0, 0), { version: 3 }), "update Actionline"],
    ['{\n  "format": "actionline",\n  "version" 1\n}', "line 3"],
    ['{ "frames": {}, "meta": {} }', "Not an Actionline file"],
    [Buffer.from([0x89, 0x50, 0x4e, 0x47, 0xff]), "Not a text file"],
  ];
  for (const [content, message] of files) {
    await editor.chooseFile("<b>bad.json", content);
    await expect(page.getByRole("dialog", { name: "Could not open <b>bad.json" })).toContainText(message);
    await editor.keys("Enter");
    await expect(page.getByRole("dialog")).toHaveCount(0);
  }
  expect(await editor.tracks()).toEqual(["a: Sequence[MoveBy 1, FadeOut 0.5]"]);
  await editor.keys("ControlOrMeta+z");
  expect(await editor.tracks()).toEqual(["a: MoveBy 1"]);
});

test("saving keeps unknown fields and editor settings, and exporting drops the settings", async ({ editor }) => {
  const more = { studio: { owner: 7 }, editor: { frameRate: 24 } };
  await editor.chooseFile("mine.actionline", `\uFEFF${project({ ...moveBy(1, 100, 0), note: ["keep"] }, more)}\r\n`);
  await expect(editor.page).toHaveTitle(/^mine/);
  await editor.click(editor.block("MoveBy"));
  await editor.type("Duration", "12f");
  const action = { ...moveBy(0.5, 100, 0), note: ["keep"] };
  expect(JSON.parse(await editor.download("ControlOrMeta+s"))).toEqual(JSON.parse(project(action, more)));
  await expect(editor.page).toHaveTitle("mine – Actionline");
  expect(await editor.exported()).toEqual(JSON.parse(project(action, { studio: more.studio })));
});

test("a file that is opened and saved is the same to the byte, however it was written", async ({ editor, page }) => {
  const text = await readFile("tests/fixtures/format-1.actionline", "utf8");
  const files = {
    fixture: Buffer.from(text),
    windows: Buffer.from(`\uFEFF${JSON.stringify(JSON.parse(text), undefined, 4).replaceAll("\n", "\r\n")}`, "utf16le"),
    clipless: Buffer.from('{"version":1.0,"format":"actionline","nodes":[],"clips":[],"id":12345678901234567890}'),
  };
  for (const [name, bytes] of Object.entries(files)) {
    await editor.chooseFile(`${name}.actionline`, bytes);
    await expect(page).toHaveTitle(`${name} – Actionline`);
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      editor.keys("m", "ControlOrMeta+z", "ControlOrMeta+s"),
    ]);
    expect((await readFile(await download.path())).equals(bytes), name).toBe(true);
  }
});

test("New asks about unsaved work", async ({ editor, page }) => {
  await editor.open(moveBy(1, 100, 0));
  await editor.keys("m", "ControlOrMeta+n");
  await page.getByRole("button", { name: "Cancel" }).click();
  await expect(page).toHaveTitle("• test – Actionline");
  await editor.keys("ControlOrMeta+n");
  await page.getByRole("button", { name: "Don’t save" }).click();
  await expect(page).toHaveTitle("Untitled – Actionline");
});

/** Opens the editor in a page whose pickers give entries of the browser's own private file system. */
async function withHandles(page, url) {
  await page.addInitScript(() => {
    const root = () => navigator.storage.getDirectory();
    window.asked = 0;
    window.file = async (name = "kept.actionline") => (await root()).getFileHandle(name, { create: true });
    window.showSaveFilePicker = () => ++window.asked && window.file();
    window.put = async (text) => new Blob([text]).stream().pipeTo(await (await window.file()).createWritable());
    window.get = async () => (await (await window.file()).getFile()).text();
  });
  await page.goto(url);
  return new Editor(page);
}

test("with file handles, Save writes the same file, sees changes to it, and survives a full disk", async ({
  page,
  url,
}) => {
  const editor = await withHandles(page, url);
  await expect(page).toHaveTitle(/ – Actionline$/);
  await editor.dropFiles({ "dropped.actionline": project(moveBy(1, 100, 0)) });
  await expect(page).toHaveTitle(/^dropped/);
  await editor.keys("ControlOrMeta+s");
  await expect(page).toHaveTitle("kept – Actionline");
  await editor.keys("m");
  await expect(page).toHaveTitle("• kept – Actionline");
  await editor.keys("ControlOrMeta+s");
  await expect(page).toHaveTitle("kept – Actionline");
  const [asked, text] = await page.evaluate(async () => [window.asked, await window.get()]);
  expect([asked, JSON.parse(text).clips[0].markers]).toEqual([1, [{ name: "marker", time: 0 }]]);

  await page.evaluate((text) => window.put(text), project({ type: "FadeOut", duration: 1 }));
  await expect(editor.block("FadeOut")).toBeVisible();
  await editor.keys("m");
  await page.evaluate((text) => window.put(text), project({ type: "FadeIn", duration: 1 }));
  await page.getByRole("button", { name: "Keep my edits" }).click();
  await editor.keys("ControlOrMeta+s");
  await page.evaluate(() => {
    FileSystemFileHandle.prototype.createWritable = () => Promise.reject(new DOMException("", "QuotaExceededError"));
  });
  await page.getByRole("button", { name: "Overwrite" }).click();
  await expect(page.getByRole("dialog", { name: "Could not save kept.actionline" })).toContainText("The disk is full.");
  await editor.keys("Escape");
  await expect(page).toHaveTitle("• kept – Actionline");

  await page.getByRole("menuitem", { name: "File" }).click();
  await page.getByRole("menuitem", { name: "Open recent" }).click();
  await page.getByRole("menuitem", { name: "kept.actionline" }).click();
  await page.getByRole("button", { name: "Don’t save" }).click();
  await expect(editor.block("FadeIn")).toBeVisible();
  await expect.poll(() => copiesIn(page)).toEqual([]);
});

test("two tabs keep a recovery copy each, and the next start restores both in turn", async ({ context, url }) => {
  const tabs = [];
  for (const name of ["first", "second"]) {
    const editor = new Editor(await context.newPage());
    await editor.start(url);
    await editor.chooseFile(`${name}.actionline`, project(moveBy(1, 100, 0)));
    await expect(editor.page).toHaveTitle(`${name} – Actionline`);
    await editor.keys("m");
    await expect.poll(() => copiesIn(editor.page)).toContain(name);
    tabs.push(editor.page);
  }
  tabs[0].on("dialog", (dialog) => dialog.accept());
  await tabs[0].reload();
  await expect(tabs[0].getByRole("alert")).toHaveText(/^Restored your unsaved work on first, as it was on [^.]+\.\s*$/);
  await expect.poll(() => copiesIn(tabs[0])).toEqual(["second", "first"]);
  for (const tab of tabs) await tab.close();

  const page = await context.newPage();
  await expect(async () => {
    await page.goto(`${url}icon.png`);
    expect((await page.evaluate(() => navigator.locks.query())).held).toEqual([]);
  }).toPass();
  const editor = await withHandles(page, url);
  await expect(page.getByRole("alert")).toContainText("One more project has unsaved work");
  await expect(page).toHaveTitle("• first – Actionline");
  await page.getByRole("button", { name: "Restore the next" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Save", exact: true }).click();
  await expect(page).toHaveTitle("• second – Actionline");
  await expect(editor.block("MoveBy")).toBeVisible();
  expect(JSON.parse(await page.evaluate(() => window.get())).clips[0].markers).toHaveLength(1);
  await expect.poll(() => copiesIn(page)).toEqual(["second"]);
});

test("a file named on the command line opens, and a panel that fails leaves the rest working", async ({ page }) => {
  const { server, url } = await serve(0, { file: "tests/fixtures/format-1.actionline" });
  await page.addInitScript(() => {
    window.showSaveFilePicker = undefined;
    const create = document.createElement.bind(document);
    document.createElement = (tag) => (window.breaks && tag === "input" ? window.missing.field : create(tag));
  });
  await page.goto(url);
  server.close();
  await expect(page).toHaveTitle("format-1 – Actionline");
  const editor = new Editor(page);
  await page.evaluate(() => (window.breaks = true));
  await editor.click(editor.timeline.getByRole("treeitem").last());
  await expect(page.getByRole("alert")).toContainText("This panel failed, but the project is whole");
  await expect(editor.stage).toBeVisible();
  await editor.keys("m");
  expect(JSON.parse(await editor.download("ControlOrMeta+s")).clips[0].markers).toContainEqual({
    name: "marker",
    time: 0,
  });
  await page.evaluate(() => (window.breaks = false));
  await editor.keys("ControlOrMeta+z");
  await expect(editor.inspector).toBeVisible();
});

test("names stay text", async ({ editor }) => {
  const name = '<img src=x onerror="throw 1">';
  await editor.open({ target: name, action: { type: "CallFunc", event: name } }, { nodes: [{ id: name }] });
  await expect(editor.timeline.getByRole("button", { name, exact: true })).toBeVisible();
  await expect(editor.block("CallFunc")).toHaveText(name);
  await expect(editor.timeline.locator("img")).toHaveCount(0);
});
