import { rm } from "node:fs/promises";
import { test as base } from "vitest";
import { Desktop, installApp, temporaryFolder } from "./desktop";

/** `launch` starts the main process, with no page, on `folder`. It waits for the window, unless it `asksFirst`. */
export const test = base.extend({
  app: [
    // biome-ignore lint/correctness/noEmptyPattern: Vitest reads a fixture's needs from this pattern
    async ({}, use) => {
      const app = await installApp();
      await use(app);
      await rm(app, { recursive: true });
    },
    { scope: "file" },
  ],
  async folder({ app: _ }, use) {
    const folder = await temporaryFolder();
    await use(folder);
    await rm(folder, { recursive: true });
  },
  async launch({ app, folder }, use) {
    const started = [];
    await use(async ({ asksFirst, ...options } = {}) => {
      const desktop = new Desktop(app, folder, options);
      started.push(desktop);
      if (!asksFirst) await Promise.race([desktop.loads.take(), desktop.exited]);
      return desktop;
    });
    await Promise.all(started.map((desktop) => desktop.kill()));
  },
});
