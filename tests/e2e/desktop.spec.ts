// The built main process, preload and page together, on a real folder. Only the `electron` module is a fake.
import { once } from "node:events";
import { mkdir, readdir, readFile, rename, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { HERO, project, test } from "./desktop-fixtures";
import { png } from "./png";

const textOf = (...path) => readFile(join(...path), "utf8");
const markersIn = async (...path) => JSON.parse(await textOf(...path)).clips[0].markers?.length;
const copiesIn = async (folder) =>
  (await readdir(join(folder, "profile/recovery")).catch(() => [])).filter((name) => name.endsWith(".json"));

test("open, reload art, edit, save, save elsewhere, and close with unsaved work", async ({ folder, launch }) => {
  const desktop = await launch({ args: [HERO] });
  const { page, editor } = desktop;
  await expect(page).toHaveTitle("hero – Actionline");
  await expect(page.getByRole("menubar")).toHaveCount(0);
  await editor.expectPixels([200, 300, "R"]);
  await writeFile(join(folder, "game/art/new.tmp"), png(["G"]));
  await rename(join(folder, "game/art/new.tmp"), join(folder, "game/art/英雄 a.png"));
  await editor.expectPixels([200, 300, "G"]);

  await editor.keys("ControlOrMeta+Shift+s");
  expect((await desktop.pick(join(folder, "game/same.actionline"))).defaultPath).toBe(join(folder, HERO));
  await expect(page).toHaveTitle("same – Actionline");
  expect(await textOf(folder, "game/same.actionline")).toBe(project());

  await editor.keys("m");
  await expect(page).toHaveTitle("• same – Actionline");
  await expect.poll(() => desktop.tell("seen")).toMatchObject({ edited: true });
  await desktop.choose("File", "Save");
  await expect(page).toHaveTitle("same – Actionline");
  expect(await textOf(folder, "game/same.actionline")).toMatch(/^\{\r\n.*"marker".*"art\/英雄 a.png"/s);

  await mkdir(join(folder, "别处 x"));
  await desktop.choose("File", "Save as…");
  await desktop.pick(join(folder, "别处 x/moved"));
  await expect(page).toHaveTitle("moved – Actionline");
  expect(JSON.parse(await textOf(folder, "别处 x/moved.actionline")).assets[0].uri).toBe("../game/art/英雄 a.png");

  await editor.keys("ArrowRight", "m");
  await desktop.choose("File", "Open recent", "hero.actionline");
  expect(await desktop.press("Don’t save")).toContain("Save the changes to moved?");
  await expect(page).toHaveTitle("hero – Actionline");
  await desktop.drop(join(folder, "别处 x/moved.actionline"));
  expect(await desktop.press("Read")).toContain(join(folder, "game/art"));
  await editor.expectPixels([200, 300, "G"]);

  await editor.keys("ArrowRight", "m");
  await rename(join(folder, "别处 x"), join(folder, "unplugged"));
  await expect(page.getByRole("alert")).toContainText("moved.actionline is no longer on disk");
  await desktop.tell("close");
  await desktop.press("Save");
  expect(await desktop.press("Save as…")).toContain("drive disconnected");
  await desktop.pick(undefined);
  await expect(page).toHaveTitle("• moved – Actionline");
  await rename(join(folder, "unplugged"), join(folder, "别处 x"));
  await expect(page.getByRole("alert")).toHaveCount(0);
  await desktop.tell("quit");
  await desktop.press("Escape");
  await desktop.choose("Edit", "Undo");
  await expect(page).toHaveTitle("moved – Actionline");
  await desktop.choose("Edit", "Redo");
  await expect(page).toHaveTitle("• moved – Actionline");
  await desktop.tell("quit");
  await desktop.press("Save");
  expect(await desktop.exited).toBe(0);
  expect([await markersIn(folder, "别处 x/moved.actionline"), await copiesIn(folder)]).toEqual([2, []]);
});

test("a dropped sheet stays in its files, and reloads when the artist repacks it", async ({ folder, launch }) => {
  const saveOver = async (name, contents) => {
    await writeFile(join(folder, "temporary"), contents);
    await rename(join(folder, "temporary"), join(folder, "game/art", name));
  };
  const sheetOf = (...names) => {
    const frames = names.map((filename, index) => ({ filename, frame: { x: index * 80, y: 0, w: 80, h: 80 } }));
    return JSON.stringify({ frames, meta: { image: "sheet.png" } });
  };
  await saveOver("sheet.png", png(["RG"], 80));
  await saveOver("sheet.json", sheetOf("hero", "run"));
  await writeFile(join(folder, HERO), project(200, []));
  const desktop = await launch({ args: [HERO] });
  const { page, editor } = desktop;
  await expect(page).toHaveTitle("hero – Actionline");
  await desktop.drop(join(folder, "game/art/sheet.json"));
  await editor.expectPixels([215, 315, "R"]);
  await saveOver("sheet.png", png(["BY"], 80));
  await editor.expectPixels([215, 315, "B"]);
  await editor.keys("ControlOrMeta+s");
  await expect(page).toHaveTitle("hero – Actionline");
  expect(JSON.parse(await textOf(folder, HERO)).assets).toMatchObject([
    { uri: "art/sheet.png", sheet: "art/sheet.json" },
  ]);

  await editor.keys("ControlOrMeta+n");
  await expect(page).toHaveTitle("Untitled – Actionline");
  await editor.keys("ControlOrMeta+o");
  await desktop.pick(join(folder, HERO));
  await editor.expectPixels([215, 315, "B"]);
  await expect(page).toHaveTitle("hero – Actionline");
  await saveOver("sheet.json", sheetOf("run", "hero"));
  await editor.expectPixels([215, 315, "Y"]);
});

test("work comes back after a crash of the page and after a kill, until it is given up", async ({ folder, launch }) => {
  let desktop = await launch({ args: [HERO] });
  await expect(desktop.page).toHaveTitle("hero – Actionline");
  await desktop.editor.keys("m");
  await expect.poll(() => copiesIn(folder)).toHaveLength(1);
  await desktop.crash();
  await desktop.loads.take();
  await expect(desktop.page.getByRole("alert")).toContainText("Restored your unsaved work on hero");
  await desktop.editor.keys("ArrowRight", "m");
  const copied = async () =>
    Promise.all((await copiesIn(folder)).map((name) => textOf(folder, "profile/recovery", name)));
  await expect(async () => expect(await copied()).toEqual([expect.stringContaining("marker2")])).toPass();
  await desktop.kill();

  desktop = await launch({ platform: "darwin" });
  const { page, editor } = desktop;
  await expect(page.getByRole("alert")).toContainText("Restored your unsaved work on hero");
  await expect(page).toHaveTitle("• hero – Actionline");
  await editor.expectPixels([200, 300, "R"]);
  await page.getByRole("button", { name: "Save", exact: true }).click();
  await expect(page).toHaveTitle("hero – Actionline");
  expect(await markersIn(folder, HERO)).toBe(2);

  // Text that is only typed is work too, and in a field the Edit menu is the field's.
  await editor.row("a").click();
  await editor.field("X").fill("640");
  await desktop.choose("Edit", "Select All Blocks");
  expect(await desktop.textEdits.take()).toBe("selectAll");
  await desktop.tell("quit");
  await expect.poll(() => desktop.dialogs.items[0]?.options.buttons).toEqual(["Save", "Cancel", "Don’t save"]);
  await expect.poll(() => copiesIn(folder)).toHaveLength(1);
  await desktop.press("Don’t save");
  expect([await desktop.exited, await copiesIn(folder)]).toEqual([0, []]);
});

test("a file that changes on disk is reloaded or asked about, and never overwritten in silence", async ({
  folder,
  launch,
}) => {
  const desktop = await launch({ args: [HERO] });
  const { page, editor } = desktop;
  async function pull(text) {
    await writeFile(join(folder, "pulled"), text);
    await rename(join(folder, "pulled"), join(folder, HERO));
  }
  await expect(page).toHaveTitle("hero – Actionline");
  await pull(project(400));
  await editor.expectPixels([400, 300, "R"]);
  await expect(page).toHaveTitle("hero – Actionline");

  await pull(`<<<<<<< HEAD\n${project(500)}`);
  await expect(page.getByRole("alert")).toContainText("changed on disk and cannot be read");
  await expect(page).toHaveTitle("• hero – Actionline");

  await editor.keys("m");
  await pull(project(600));
  expect(await desktop.press("Escape")).toContain("hero.actionline changed on disk");
  await editor.keys("ControlOrMeta+s");
  expect(await desktop.press("Cancel")).toContain("was changed by another program");
  expect(await textOf(folder, HERO)).toBe(project(600));

  await pull(project(700));
  await desktop.press("Reload");
  await editor.expectPixels([700, 300, "R"]);
  await expect(page).toHaveTitle("hero – Actionline");
  await editor.keys("ControlOrMeta+z");
  await editor.expectPixels([400, 300, "R"]);

  await pull(project(800));
  await desktop.press("Keep my edits");
  await editor.keys("ControlOrMeta+s");
  await desktop.press("Overwrite");
  await expect(page).toHaveTitle("hero – Actionline");
  expect(await markersIn(folder, HERO)).toBe(1);
});

test("a folder export asks before replacing others' files, and a copy that cannot be kept is said so", async ({
  folder,
  launch,
}) => {
  await mkdir(join(folder, "profile"));
  for (const path of ["profile/recovery", "game/hero.json"]) await writeFile(join(folder, path), "in the way");
  const desktop = await launch({ args: [HERO] });
  const { page, editor } = desktop;
  await editor.expectPixels([200, 300, "R"]);
  await editor.keys("ControlOrMeta+Shift+e");
  await page.getByText("Folder with a packed atlas").click();
  await page
    .getByRole("dialog")
    .getByRole("button", { name: /^Export/ })
    .click();
  await desktop.pick(join(folder, "game"));
  expect(await desktop.press("Replace")).toBe("Replace a file in game?\nhero.json");
  await expect(editor.toast).toContainText("Exported game");

  await editor.keys("m", "ControlOrMeta+e");
  await expect.poll(() => markersIn(folder, "game/hero.json")).toBe(1);
  await expect(page.getByRole("alert")).toContainText("No recovery copy could be kept");
  await expect(page).toHaveTitle("• hero – Actionline");
  expect(await textOf(folder, HERO)).toBe(project());
});

test("a stranger's project reaches no server and runs no script", async ({ folder, launch }) => {
  const reached = [];
  const server = createServer((request, response) => response.end(`${reached.push(request.url)}`));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${server.address().port}`;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40" onload="top.ran = true">
    <script>top.ran = true; fetch("${url}/script")</script><style>@import "${url}/style";</style>
    <image href="${url}/image" width="1" height="1"/><rect width="40" height="40" fill="#00f"/></svg>`;
  await writeFile(join(folder, "game/a.svg"), svg);
  const assets = [
    { id: "hero", uri: "a.svg" },
    { id: "embedded", uri: `data:image/svg+xml,${encodeURIComponent(svg)}` },
    { id: "web", uri: `${url}/web.png`, sheet: `${url}/sheet.json` },
    { id: "sound", uri: `${url}/sound.wav` },
  ];
  await writeFile(join(folder, HERO), project(200, assets));
  const desktop = await launch({ args: [HERO] });
  await desktop.editor.expectPixels([200, 300, "B"]);
  await desktop.page.getByRole("tab", { name: "Assets" }).click();
  await desktop.editor.settle();
  expect(desktop.errors).toEqual([]);

  // Nor could it, if it did get to run: the page's policy forbids the request.
  const sent = await desktop.page.evaluate((url) => fetch(url, { mode: "no-cors" }).then(Boolean, () => false), url);
  expect([sent, reached, await desktop.page.evaluate(() => window.ran)]).toEqual([false, [], undefined]);
  await desktop.kill();
  expect(desktop.errors.splice(0).join()).toContain("Content Security Policy");
  server.close();
});

test("warnings come from a worker that the app serves, under a policy of its own", async ({ launch, folder }) => {
  const tracks = [{ target: "a", action: { type: "FadeIn", duration: 1 } }];
  await writeFile(join(folder, HERO), project().replace('"tracks": []', `"tracks": ${JSON.stringify(tracks)}`));
  const desktop = await launch({ args: [HERO] });
  await expect(desktop.editor.block("FadeIn")).toHaveAccessibleName(/has a warning/);
  const { pathname } = new URL(desktop.page.workers()[0].url());
  const { headers } = await desktop.tell("fetch", `app://editor${pathname}`);
  expect(headers["content-security-policy"]).toBe("default-src 'none'");
});
