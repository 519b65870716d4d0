// The built main process on its own, asked as the page would ask it.
import { mkdir, readdir, readFile, rm, symlink, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect } from "vitest";
import { ARCHIVE } from "./desktop";
import { test } from "./fixtures";

async function put(folder, files) {
  for (const [name, contents] of Object.entries(files)) {
    await mkdir(dirname(join(folder, name)), { recursive: true });
    await writeFile(join(folder, name), contents);
  }
}

const listing = (...uris) => JSON.stringify({ assets: uris.map((uri) => ({ uri })) });

test("the window is sandboxed, goes nowhere else, and is answered only for sound requests", async ({ app, launch }) => {
  const preload = await readFile(join(app, ARCHIVE, "dist/electron/preload.cjs"), "utf8");
  expect(preload.match(/require\(.*?\)|\bimport\b|\bBuffer\b/g)).toEqual(['require("electron")']);

  const { tell, ...desktop } = await launch();
  const { window, schemes } = await tell("seen");
  expect(window.webPreferences).toMatchObject({ sandbox: true, contextIsolation: true, nodeIntegration: false });
  expect(schemes).toEqual([{ scheme: "app", privileges: { standard: true, secure: true, supportFetchAPI: true } }]);
  for (const url of ["http://127.0.0.1/", "ws://127.0.0.1/", "file:///other.html", "app://other/"]) {
    expect(await tell("openWindow", url)).toEqual({ action: "deny" });
    for (const name of ["will-navigate", "will-frame-navigate"])
      expect(await tell("emit", "page", name, { url })).toBe(false);
    expect(await tell("isBlocked", url)).toBe(true);
    expect(await tell("invoke", "recentFiles", [], { url })).toHaveProperty("error");
  }
  expect([await tell("permits", "media"), await tell("permits", "clipboard-read")]).toEqual([false, true]);
  expect(await tell("invoke", "recentFiles", [], { parent: {} })).toHaveProperty("error");
  expect(await tell("invoke", "recentFiles", [], {}, false)).toHaveProperty("error");
  expect(await tell("invoke", "recentFiles", [])).toEqual({ value: [] });

  for (const path of ["..%2Felectron%2Fmain.js", "..%5Celectron%5Cmain.js", "%", "%00", "assets"])
    expect((await tell("fetch", `app://editor/${path}`)).status).toBe(404);

  const calls = [...preload.matchAll(/call(?:WithPath)?\("(\w+)"\)/g)].map(([, name]) => name);
  expect(calls).toContain("save");
  for (const name of calls)
    expect(await tell("invoke", name, [7])).toEqual({ error: `The request “${name}” is malformed.` });
  for (const request of [
    ["openRecent", [join(app, "package.json")]],
    ["dropCopy", ["../recent.json"]],
    ["editText", ["openDevTools"]],
    ["pickFile", ["constructor", "a"]],
    ["showMenus", [[{ label: "File", entries: [{ role: "reload" }] }]]],
  ])
    expect((await tell("invoke", ...request)).error).toContain("malformed");
  expect(desktop.dialogs.items).toEqual([]);
});

test("a project reads its own assets, and others only after asking", async ({ folder, launch }) => {
  const uris = ["art\\英雄 a.png", "hit.ogg", "gone.png", "link.png", "loop.png", "../shared/b.png", "../more/c.png"];
  await put(folder, {
    "game/hero.actionline": Buffer.from(`\uFEFF${listing(...uris, "key.pem", "//share.invalid/art/d.png")}`, "utf16le"),
    "game/other.actionline": listing("../shared/b.png"),
    ...Object.fromEntries(
      "game/art/英雄 a.png,game/hit.ogg,game/key.pem,game/secrets.json,game/photo.png,shared/b.png,more/c.png,private/e.png"
        .split(",")
        .map((name) => [name, "art"]),
    ),
  });
  await symlink(join(folder, "private/e.png"), join(folder, "game/link.png"));
  await symlink("loop.png", join(folder, "game/loop.png"));
  await symlink(join(folder, "game"), join(folder, "alias"), "junction");
  const desktop = await launch();
  const read = (path) => desktop.call("readArt", join(folder, path));

  await desktop.open(join(folder, "alias/hero.actionline"));
  for (const path of ["alias/art/英雄 a.png", "alias/hit.ogg"]) expect(await read(path)).toHaveLength(3);
  await expect(read("alias/gone.png")).rejects.toThrow("there is no such file");
  await expect(read("alias/loop.png")).rejects.toThrow("go round in a circle");
  await expect(read("alias/key.pem")).rejects.toThrow("not an image, a sound, a font or a sprite sheet");
  await expect(read("alias/secrets.json")).rejects.toThrow("not one of this project’s assets");
  await expect(desktop.call("readArt", "//share.invalid/art/d.png")).rejects.toThrow("on a network share");
  expect(desktop.dialogs.items).toEqual([]);

  const outside = Promise.all([read("shared/b.png"), read("more/c.png")]);
  expect(await desktop.press("Read")).toContain(
    `outside its folder. Read them?\n${join(folder, "shared")}\n${join(folder, "more")}`,
  );
  expect(await outside).toHaveLength(2);
  const linked = expect(read("alias/link.png")).rejects.toThrow("outside the project’s folder");
  expect(await desktop.press("Escape")).toContain(join(folder, "private"));
  await linked;
  await expect(read("alias/photo.png")).rejects.toThrow("not one of this project’s assets");
  await desktop.call("pickedPath", join(folder, "private/e.png"));
  expect(await read("private/e.png")).toHaveLength(3);

  await desktop.open(join(folder, "game/other.actionline"));
  const again = expect(read("shared/b.png")).rejects.toThrow("outside the project’s folder");
  await desktop.press("Cancel");
  await again;
  await expect(read("private/e.png")).rejects.toThrow("not one of this project’s assets");
  expect(desktop.dialogs.items).toEqual([]);
});

test("files from the command line, a second instance and the Finder reach the running page", async ({
  folder,
  launch,
}) => {
  await put(folder, { "一 a.actionline": "a", "b.actionline": "b", "c.actionline": "c" });
  const first = await launch({ args: ["--disable-gpu", ".", "一 a.actionline"], isPackaged: false });
  expect((await first.call("openWaiting")).name).toBe("一 a.actionline");
  expect(await first.call("openWaiting")).toBeUndefined();

  const second = await launch({ isSecondInstance: true, args: [pathToFileURL(join(folder, "b.actionline")).href] });
  expect([await second.exited, second.lastSeen.window]).toEqual([0, undefined]);
  await first.tell("emit", "app", "second-instance", {}, ["--reordered"], "/", second.lastSeen.lockData);
  expect(first.events.items).toEqual([]);
  await first.call("ready");
  expect(await first.events.take()).toEqual(["fileWaiting"]);
  expect([(await first.call("openWaiting")).name, (await first.tell("seen")).focused]).toEqual(["b.actionline", true]);

  const mac = await launch({ platform: "darwin", earlyFile: join(folder, "c.actionline") });
  expect((await mac.call("openWaiting")).name).toBe("c.actionline");
  await mac.tell("close");
  expect(await mac.tell("emit", "app", "open-file", {}, join(folder, "b.actionline"))).toBe(false);
  await mac.loads.take();
  expect((await mac.call("openWaiting")).name).toBe("b.actionline");
});

test("recent files outlast a restart, newest first, and one that was deleted drops out", async ({ folder, launch }) => {
  const [a, b] = ["a.actionline", "b.actionline"].map((name) => join(folder, name));
  await put(folder, { "a.actionline": "a", "b.actionline": "b" });
  const first = await launch();
  for (const path of [a, b, a]) await first.open(path);
  await first.tell("quit");
  await first.exited;
  expect(first.lastSeen.recentDocument).toBe(a);

  const second = await launch();
  const recent = async () => (await second.call("recentFiles")).map(({ id }) => id);
  expect(await recent()).toEqual([a, b]);
  await rm(a);
  await expect(second.call("openRecent", a)).rejects.toThrow("is gone");
  expect(await recent()).toEqual([b]);
  await second.call("clearRecent");
  expect(await recent()).toEqual([]);
});

test("the window comes back where it was, and always on a screen", async ({ launch }) => {
  const laptop = { x: 0, y: 25, width: 1280, height: 695 };
  const both = [laptop, { x: 1280, y: 0, width: 2560, height: 1440 }];
  const place = { x: 2000, y: 300, width: 1500, height: 1000 };
  const first = await launch({ workAreas: both });
  expect((await first.tell("seen")).window).toMatchObject(laptop);
  await first.tell("setBounds", place);
  await first.tell("maximize");
  await first.tell("close");
  expect(await first.exited).toBe(0);

  expect(await (await launch({ workAreas: both })).tell("seen")).toMatchObject({ window: place, maximized: true });
  expect((await (await launch({ workAreas: [laptop] })).tell("seen")).window).toMatchObject(laptop);
});

test("a window on a display that is unplugged comes back, whatever its own files hold", async ({ folder, launch }) => {
  await put(folder, {
    "profile/window.json": '{"x":"left"}',
    "profile/recent.json": "[1",
    "profile/recovery/a.json": "{",
  });
  const screens = [0, 1920].map((x) => ({ x, y: 0, width: 1920, height: 1080 }));
  const desktop = await launch({ workAreas: screens });
  expect((await desktop.tell("seen")).window).toMatchObject({ x: 240, y: 90, width: 1440, height: 900 });
  await desktop.tell("setBounds", { x: 2200 });
  await desktop.tell("unplugLastDisplay");
  expect((await desktop.tell("seen")).bounds).toMatchObject({ x: 480, y: 90 });
  expect(await desktop.call("recentFiles")).toEqual([]);
  await expect(desktop.call("recover")).rejects.toThrow("A recovery copy is damaged");
  expect(await readdir(join(folder, "profile/recovery"))).toEqual(["a.json.damaged"]);
});

test("copies never replace each other, and one that keeps crashing the page can be left for later", async ({
  launch,
}) => {
  const copy = (title) => ({ title, text: "{}", clipIndex: 0, time: 1, stamp: undefined });
  const editors = await Promise.all([launch(), launch()]);
  await Promise.all(editors.map((editor, index) => editor.call("keepCopy", copy(`work ${index}`), undefined)));
  await Promise.all(editors.map((editor) => editor.kill()));

  const desktop = await launch();
  const found = [await desktop.call("recover"), await desktop.call("recover")];
  expect(found.map(({ title }) => title).sort()).toEqual(["work 0", "work 1"]);
  expect([found[0].others, await desktop.call("recover")]).toEqual([1, undefined]);

  await desktop.tell("emit", "window", "unresponsive", {});
  await desktop.press("Restart the editor");
  await desktop.loads.take();
  await desktop.crash();
  await desktop.loads.take();
  await desktop.crash();
  expect(await desktop.press("Start without the project")).toContain("keeps crashing");
  await desktop.loads.take();
  expect(await desktop.call("recover")).toBeUndefined();
  expect((await (await launch()).call("recover")).others).toBe(1);
});

test("menus follow each platform's conventions", async ({ launch }) => {
  const item = (id, label, keys, more) => ({ id, label, keys, enabled: true, ...more });
  const menus = (checked) => [
    {
      label: "File",
      entries: [
        item("new", "New nine-slice, from a sample…", "Ctrl+N", { standalone: true }),
        item("recent", "tom & jerry hit.actionline"),
      ],
    },
    { label: "Format", entries: [item("grid", "Grid", "Shift+ArrowUp", { checked }), item("in", "In", "Ctrl++")] },
  ];
  const outline = (items) =>
    items.map(({ label, role, type, accelerator, submenu }) =>
      submenu ? [label, ...outline(submenu.items)] : [label ?? role ?? type, accelerator].join(" ").trim(),
    );
  const [windows, mac] = await Promise.all([launch({ platform: "win32" }), launch({ platform: "darwin" })]);
  for (const desktop of [windows, mac]) await desktop.call("showMenus", menus(false));

  expect(outline(await windows.tell("menu"))).toEqual([
    ["&File", "New nine-slice, from a sample… CmdOrCtrl+N", "tom && jerry hit.actionline", "separator", "quit"],
    ["F&ormat", "Grid Shift+Up", "In CmdOrCtrl+Plus"],
    ["&Help", "About Actionline"],
  ]);
  expect(outline(await mac.tell("menu"))).toEqual([
    "appMenu",
    ["File", "New Nine-Slice, from a Sample… CmdOrCtrl+N", "tom && jerry hit.actionline", "separator", "close"],
    ["Format", "Grid", "In CmdOrCtrl+Plus"],
    "windowMenu",
  ]);

  await windows.tell("click", ["Help", "About Actionline"]);
  const { about, aboutShown, menusBuilt } = await windows.tell("seen");
  expect([about.applicationVersion, aboutShown]).toEqual(["1.2.3", { hasIcon: true }]);
  await windows.call("showMenus", menus(true));
  expect((await windows.tell("menu"))[1].submenu.items[0]).toMatchObject({ checked: true, registerAccelerator: false });
  expect((await windows.tell("seen")).menusBuilt).toBe(menusBuilt);

  const picking = mac.call("open");
  await expect.poll(async () => outline(await mac.tell("menu"))).toEqual(["appMenu", "editMenu"]);
  await Promise.all([mac.pick(undefined), picking]);
  await mac.tell("close");
  expect(await mac.tell("click", ["Format", "Grid"])).toBe(false);
  await mac.tell("click", ["File", "New Nine-Slice, from a Sample…"]);
  await mac.loads.take();
  await mac.call("ready");
  expect(await mac.events.take()).toEqual(["command", "new", false]);
});
