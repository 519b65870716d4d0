// The real main process, preload and desktop host, joined by a fake `electron`. Electron itself does not run here.
import { mkdir, mkdtemp, readdir, readFile, rm, symlink, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { desktopHost } from "../../renderer/src/host/desktop";
import { app, state } from "./fake-electron";

vi.mock("electron", () => import("./fake-electron"));

let folder;
let host;
let window;

beforeAll(async () => {
  folder = await mkdtemp(join(tmpdir(), "actionline 动画 "));
  await import("../../electron/main/main");
  await import("../../electron/preload/preload");
  await vi.waitUntil(() => state.windows[0]?.url);
  [window] = state.windows;
  host = desktopHost(state.bridge);
});

afterAll(() => rm(folder, { recursive: true }));

test("the window is sandboxed, and goes nowhere else", () => {
  expect(window.options.webPreferences).toMatchObject({
    sandbox: true,
    contextIsolation: true,
    nodeIntegration: false,
  });
  expect(state.handlers.get("window-open")()).toEqual({ action: "deny" });
  const preventDefault = vi.fn();
  window.webContents.emit("will-navigate", { url: "file:///other.html", preventDefault });
  expect(preventDefault).toHaveBeenCalled();
});

test("a picked file opens, and saves again with no dialog and no litter", async () => {
  const path = join(folder, "hero.actionline");
  await writeFile(path, "old");
  state.picks.push(path);
  const { name, bytes, key } = await host.open();
  expect([name, new TextDecoder().decode(bytes)]).toEqual(["hero.actionline", "old"]);
  expect(await host.save(() => "new", "project", "ignored", key)).toEqual({
    name,
    key,
    folder: folder.replaceAll("\\", "/"),
  });
  expect([await readFile(path, "utf8"), await readdir(folder)]).toEqual(["new", [name]]);
});

test("a cancelled dialog gives nothing, and a path is no key", async () => {
  const path = join(folder, "unpicked.json");
  expect([await host.open(), await host.save(() => "text", "export", path, path)]).toEqual([undefined, undefined]);
  await expect(readFile(path)).rejects.toThrow("ENOENT");
});

test("a failure to write reaches the page with its cause", async () => {
  state.picks.push(join(folder, "gone", "a.json"));
  await expect(host.save(() => "text", "export", "a.json")).rejects.toThrow("no such file or directory");
  expect(await state.bridge.write(join(folder, "unpicked.json"), "text")).toEqual({
    error: "The request to save is malformed.",
  });
});

test("art is read from the project's folder, and from elsewhere only after asking", async () => {
  const elsewhere = await mkdtemp(join(tmpdir(), "actionline-art-"));
  onTestFinished(() => rm(elsewhere, { recursive: true }));
  await mkdir(join(elsewhere, "allowed"));
  for (const path of [join(folder, "a.png"), join(elsewhere, "b.png"), join(elsewhere, "allowed", "c.png")])
    await writeFile(path, "art");
  await symlink(join(elsewhere, "b.png"), join(folder, "link.png"));
  await host.links.pathOf({ path: join(folder, "hero.actionline") });

  expect(await host.links.read(join(folder, "a.png"))).toHaveLength(3);
  await expect(host.links.read(join(folder, "hero.actionline"))).rejects.toThrow("not an image or a sprite sheet");
  await expect(host.links.read(join(folder, "gone.png"))).rejects.toThrow("there is no such file");
  expect(state.questions).toEqual([]);
  for (const path of [join(elsewhere, "b.png"), join(folder, "link.png")])
    await expect(host.links.read(path)).rejects.toThrow("outside the project's folder");
  state.replies.push(0);
  expect(await host.links.read(join(elsewhere, "allowed", "c.png"))).toHaveLength(3);
  expect(state.questions).toEqual([elsewhere, join(elsewhere, "allowed")]);
});

test("only the editor's page may use files", async () => {
  state.senderUrl = "app://other/";
  await expect(host.open()).rejects.toThrow("may not use files");
  state.senderUrl = "app://editor/";
});

test("the page's scheme serves its own folder only", async () => {
  const { servePage } = await import("../../electron/main/page");
  await mkdir(join(folder, "page"));
  await writeFile(join(folder, "page", "index.html"), "editor");
  await writeFile(join(folder, "beside.txt"), "private");
  servePage(join(folder, "page"));
  const get = (url) => state.handlers.get("app")({ url });
  expect(await (await get("app://editor/")).text()).toBe("editor");
  expect((await get("app://editor/..%2Fbeside.txt")).status).toBe(404);
});

test("closing and quitting wait for the answer about unsaved work", async () => {
  const answers = [false, true, true];
  host.guardClosing(async () => answers.shift());
  const close = async () => {
    host.showUnsaved(true);
    window.close();
    expect(window.closed).toBe(false);
    await new Promise(setImmediate);
  };
  app.emit("before-quit");
  await close();
  expect([window.closed, state.quits]).toEqual([false, 0]);
  await close();
  expect([window.closed, state.quits]).toEqual([true, 0]);
  app.emit("before-quit");
  await close();
  expect(state.quits).toBe(1);
});
