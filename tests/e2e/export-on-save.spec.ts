import { mkdir, readdir, readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { test as desktopTest, HERO, project } from "./desktop-fixtures";
import { Editor } from "./editor";
import { expect, test } from "./fixtures";

const markersIn = (text) => JSON.parse(text).clips[0].markers?.length ?? 0;
const barOf = (page) => page.getByRole("complementary", { name: "Export on every save" });

desktopTest(
  "the desktop app exports on every save, after a restart too, and only for that file",
  async ({ folder, launch }) => {
    const out = join(folder, "out");
    const exported = async () => markersIn(await readFile(join(out, "hero.json"), "utf8"));
    await mkdir(out);
    const first = await launch({ args: [HERO] });
    await expect(first.page).toHaveTitle(/^hero/);
    await first.choose("File", "Export on every save");
    await first.page.getByLabel("Folder with a packed atlas").check();
    await first.editor.keys("Enter");
    await first.pick(out);
    await expect(first.editor.toast).toHaveText("Exported out");
    await first.editor.keys("m", "ControlOrMeta+s");
    await expect.poll(exported).toBe(1);
    expect(await readFile(join(folder, HERO), "utf8")).not.toContain("out");
    await first.kill();

    // It replaces its own files without a question, and a failure leaves the save whole.
    const desktop = await launch({ args: [HERO] });
    const { page, editor } = desktop;
    await expect(page).toHaveTitle(/^hero/);
    await editor.keys("ArrowRight", "m", "ControlOrMeta+s");
    await expect.poll(exported).toBe(2);
    await rm(out, { recursive: true });
    await editor.keys("ArrowRight", "m", "ControlOrMeta+s");
    await expect(barOf(page)).toContainText("saved, but it was not exported to out. The file or its folder is gone");
    expect(markersIn(await readFile(join(folder, HERO), "utf8"))).toBe(3);
    await mkdir(out);
    await barOf(page).getByRole("button", { name: "Try again" }).click();
    await expect(barOf(page)).toBeHidden();
    await expect(editor.toast).toHaveText("Exported out");
    await expect.poll(() => exported().catch(() => 0)).toBe(3);
    await expect(page.getByRole("dialog")).toBeHidden();

    await editor.keys("ArrowRight", "m", "ControlOrMeta+Shift+S");
    await desktop.pick(join(folder, "game/copy.actionline"));
    await expect(editor.toast).toContainText("This copy is not exported on every save");
    await editor.keys("ArrowRight", "m", "ControlOrMeta+s");
    await expect(page).toHaveTitle("copy – Actionline");
    expect([await exported(), (await readdir(out)).filter((name) => name.startsWith("copy"))]).toEqual([3, []]);
  },
);

test("a browser with file handles remembers the place, and says when it lacks permission", async ({ page, url }) => {
  await page.addInitScript(
    (text) => {
      const file = async (name) => (await navigator.storage.getDirectory()).getFileHandle(name, { create: true });
      window.read = async (name) => (await (await file(name)).getFile()).text();
      window.showSaveFilePicker = () => file("game.json");
      window.showOpenFilePicker = async () => {
        const handle = await file("hero.actionline");
        if (!(await window.read(handle.name))) await new Blob([text]).stream().pipeTo(await handle.createWritable());
        return [handle];
      };
      FileSystemHandle.prototype.requestPermission = async function () {
        return window.denies && this.name === "game.json" ? "denied" : "granted";
      };
    },
    project(200, []),
  );
  const editor = new Editor(page);
  const markers = async (name) => markersIn(await page.evaluate((each) => window.read(each), name));
  async function open() {
    await page.goto(url);
    await expect(page).toHaveTitle(/ – Actionline$/);
    await editor.keys("ControlOrMeta+o");
    await expect(page).toHaveTitle(/^hero/);
  }
  await open();
  await editor.search("Export on every save");
  await expect(page.getByRole("checkbox", { name: "Export on every save" })).toBeChecked();
  await editor.keys("Enter");
  await expect(editor.toast).toHaveText("Exported game.json");

  await open();
  await page.evaluate(() => (window.denies = true));
  await editor.keys("m", "ControlOrMeta+s");
  await expect(barOf(page)).toContainText("needs your permission");
  expect([await markers("hero.actionline"), await markers("game.json")]).toEqual([1, 0]);
  await page.evaluate(() => (window.denies = false));
  await editor.keys("ControlOrMeta+s");
  await expect(barOf(page)).toBeHidden();
  expect(await markers("game.json")).toBe(1);

  await editor.search("Export on every save");
  await expect(editor.toast).toHaveText("Saving no longer exports");
  await open();
  await editor.keys("ControlOrMeta+Shift+E");
  await expect(page.getByRole("checkbox", { name: "Export on every save" })).not.toBeChecked();
});

test("a browser that can only download says so", async ({ editor, page }) => {
  await editor.search("Export on every save");
  await expect(editor.toast).toContainText("can only download");
  await editor.keys("ControlOrMeta+Shift+E");
  await expect(page.getByRole("checkbox", { name: "Export on every save" })).toBeDisabled();
});
