import { existsSync } from "node:fs";
import { copyFile, readFile, rm } from "node:fs/promises";
import { join, resolve } from "node:path";
import { _electron, expect, test } from "@playwright/test";
import { temporaryFolder } from "../electron/desktop";

// Asking the electron package for its path would start a download.
const hasBinary = existsSync("node_modules/electron/path.txt") || !!process.env.ELECTRON_OVERRIDE_DIST_PATH;
const hasDisplay = process.platform !== "linux" || !!(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);

test("the real app opens a project, edits it and saves it", async () => {
  test.skip(
    !(hasBinary && hasDisplay) && !process.env.ACTIONLINE_NEEDS_ELECTRON,
    hasBinary ? "There is no display." : "Electron's binary is not installed: `npx install-electron` fetches it.",
  );
  const folder = await temporaryFolder();
  const path = join(folder, "英雄 hop.actionline");
  await copyFile("tests/fixtures/format-1.actionline", path);
  const { ELECTRON_RUN_AS_NODE: _, ...env } = process.env;
  const args = [resolve("."), `--user-data-dir=${join(folder, "profile")}`, path];
  // Unless told otherwise, Playwright turns the sandbox off on Linux.
  const app = await _electron.launch({ args, env, chromiumSandbox: process.getuid?.() !== 0 });
  try {
    const page = await app.firstWindow();
    await expect(page).toHaveTitle("英雄 hop – Actionline");
    expect(await page.evaluate(() => [location.href, typeof require, typeof process])).toEqual([
      "app://editor/",
      "undefined",
      "undefined",
    ]);
    await page.keyboard.press("m");
    await expect(page).toHaveTitle("• 英雄 hop – Actionline");
    await app.evaluate(({ Menu }) => Menu.getApplicationMenu().getMenuItemById("save").click({}));
    await expect(page).toHaveTitle("英雄 hop – Actionline");
    expect(JSON.parse(await readFile(path, "utf8")).clips[0].markers).toContainEqual({ name: "marker", time: 0 });
  } finally {
    // Closing would wait for an answer about unsaved work, if the test failed with some.
    await app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0]?.destroy()).catch(() => {});
    await app.close();
    await rm(folder, { recursive: true, maxRetries: 10 });
  }
});
