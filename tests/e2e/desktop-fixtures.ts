import { mkdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { test as base, expect } from "@playwright/test";
import { installApp, temporaryFolder } from "../electron/desktop";
import { WindowedDesktop } from "../electron/windowed";
import { png } from "./png";

export const test = base.extend({
  app: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const app = await installApp();
      await use(app);
      await rm(app, { recursive: true });
    },
    { scope: "worker" },
  ],
  async folder({ app: _ }, use) {
    const folder = await temporaryFolder();
    await mkdir(join(folder, "game/art"), { recursive: true });
    await writeFile(join(folder, "game/art/英雄 a.png"), png(["R"]));
    await writeFile(join(folder, HERO), project());
    await use(folder);
    await rm(folder, { recursive: true });
  },
  async launch({ context, app, folder }, use) {
    const started = [];
    await use(async (options) => {
      const desktop = new WindowedDesktop(context, app, folder, options);
      started.push(desktop);
      await desktop.loads.take();
      return desktop;
    });
    for (const desktop of started) await desktop.kill();
    expect(started.flatMap(({ errors, dialogs }) => [...errors, ...dialogs.items])).toEqual([]);
  },
});

export const HERO = "game/hero.actionline";

/** As a Windows tool would save it, and not as the editor does. */
export const project = (x = 200, assets = [{ id: "hero", uri: "art\\英雄 a.png" }]) =>
  `\uFEFF${JSON.stringify(
    {
      format: "actionline",
      version: 1,
      nodes: [{ id: "a", x, y: 300, frame: "hero" }],
      clips: [{ name: "main", tracks: [] }],
      assets,
    },
    undefined,
    "\t",
  ).replaceAll("\n", "\r\n")}`;
