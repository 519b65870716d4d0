// Where Electron behaves differently from one system to the next.
import { mkdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, vi } from "vitest";
import { test } from "./fixtures";

const startOf = async (desktop, ...request) =>
  (await Promise.all([desktop.call(...request), desktop.pick(undefined)]))[1].defaultPath;

test("dialogs open when Windows cannot find Documents", async ({ launch }) => {
  const desktop = await launch({ platform: "win32", documents: null });
  expect(await startOf(desktop, "open")).toBe("");
  expect(await startOf(desktop, "pickFolder")).toBe("");
  expect(await startOf(desktop, "pickFile", "project", "hero.actionline")).toBe("hero.actionline");
});

test("a dialog never starts in a folder that is gone", async ({ folder, launch }) => {
  await mkdir(join(folder, "stick"));
  await writeFile(join(folder, "stick/a.actionline"), "a");
  const desktop = await launch();
  await desktop.open(join(folder, "stick/a.actionline"));
  expect(await startOf(desktop, "open")).toBe(join(folder, "stick"));
  await rm(join(folder, "stick"), { recursive: true });
  expect(await startOf(desktop, "open")).toBe(folder);
});

test("any file on the command line reaches the page, or its error does", async ({ folder, launch }) => {
  await writeFile(join(folder, "hero.actionline.bak"), "a");
  const waiting = async (options) => (await (await launch(options)).call("openWaiting"))?.name;
  expect(await waiting({ args: ["hero.actionline.bak"] })).toBe("hero.actionline.bak");
  expect(await waiting({ args: [folder, "--disable-gpu"], isPackaged: false })).toBeUndefined();
  const { pathname } = pathToFileURL(join(folder, "hero.actionline.bak"));
  expect(await waiting({ args: [`file://localhost${pathname}`] })).toBe("hero.actionline.bak");
  const malformed = await launch({ args: ["file:///100%.actionline"] });
  expect(malformed.process.exitCode).toBe(null);
  await expect(malformed.call("openWaiting")).rejects.toThrow("100%.actionline");
});

const FILE_MENU = [
  {
    label: "File",
    entries: [
      { id: "open", label: "Open", keys: "Ctrl+O", enabled: true, standalone: true },
      { id: "save", label: "Save", keys: "Ctrl+S", enabled: true },
    ],
  },
];

test.for(["win32", "linux", "darwin"])(
  "on %s, only an item's own key counts as a shortcut",
  async (platform, { launch }) => {
    const desktop = await launch({ platform });
    await desktop.call("showMenus", FILE_MENU);
    await desktop.call("ready");
    await desktop.tell("click", ["File", "Save"], "keyboard");
    await desktop.tell("passToWindow", [
      { type: "keydown", key: "o", [platform === "darwin" ? "metaKey" : "ctrlKey"]: true },
    ]);
    const shortcuts = platform === "darwin" ? [["command", "open", true]] : [];
    expect(desktop.events.items).toEqual([["command", "save", false], ...shortcuts]);
  },
);

test("the About box of Linux has its icon", async ({ launch }) => {
  const { tell } = await launch();
  await tell("click", ["Help", "About Actionline"]);
  expect((await tell("seen")).aboutShown).toEqual({ hasIcon: true });
});

test("a text field has a context menu, and nothing else does", async ({ launch }) => {
  const { tell } = await launch();
  const editFlags = { canCut: false, canCopy: false, canPaste: true, canSelectAll: true };
  await tell("emit", "page", "context-menu", {}, { isEditable: false, editFlags });
  expect((await tell("seen")).popup).toBeUndefined();
  await tell("emit", "page", "context-menu", {}, { isEditable: true, editFlags });
  const { popup } = await tell("seen");
  expect(popup.filter(({ enabled }) => enabled).map(({ role }) => role)).toEqual(["paste", "selectAll"]);
});

test("a minimised window comes back to ask about unsaved work", async ({ launch }) => {
  const desktop = await launch();
  await desktop.call("showStatus", { unsaved: true, typing: false });
  await desktop.tell("minimize");
  await desktop.tell("quit");
  expect((await desktop.tell("seen")).minimized).toBe(false);
});

test("the offer to restart goes away when the page answers again", async ({ launch }) => {
  const desktop = await launch();
  await desktop.tell("emit", "window", "unresponsive", {});
  expect(desktop.dialogs.items).toHaveLength(1);
  await desktop.tell("emit", "window", "responsive", {});
  expect(desktop.dialogs.items).toEqual([]);
});

test("an installed app asks before it runs without a sandbox, until told not to", async ({ launch }) => {
  vi.stubEnv("APPIMAGE", "Actionline.AppImage");
  onTestFinished(() => vi.unstubAllEnvs());
  const args = ["--no-sandbox"];
  const refused = await launch({ args, asksFirst: true });
  expect(await refused.press("Escape", true)).toMatch(/without its sandbox\?.*Ubuntu 24\.04.*deb/s);
  expect([await refused.exited, refused.lastSeen.window]).toEqual([0, undefined]);

  const allowed = await launch({ args, asksFirst: true });
  await allowed.press("Run", true);
  await allowed.loads.take();
  await allowed.tell("quit");
  await allowed.exited;
  expect((await launch({ args })).dialogs.items).toEqual([]);
});
