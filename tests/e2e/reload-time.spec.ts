// A measurement: MEASURE_RELOAD=1 npx playwright test reload-time
import { readFile, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { expect } from "@playwright/test";
import { test } from "./desktop-fixtures";
import { gameIn, LEVEL } from "./games/vite-game";

test.skip(!process.env.MEASURE_RELOAD, "a measurement, which MEASURE_RELOAD=1 runs");

for (const as of ["One file", "Folder with a packed atlas"]) {
  test(`from Ctrl+S in the editor to the game's pixel: ${as}`, async ({ page: game, folder, launch }) => {
    test.slow();
    const sample = JSON.parse(await readFile("assets/samples/level-complete.actionline", "utf8"));
    const withMark = (color) => {
      const mark = { id: "mark", kind: "rect", x: 250, y: sample.stage.height - 50, color };
      return JSON.stringify({ ...sample, nodes: [...sample.nodes, mark] });
    };
    const [root, path] = [join(folder, "site"), join(folder, "level.actionline")];
    await writeFile(path, withMark("#000000"));
    const { shows, server } = await gameIn(root, game, { [LEVEL]: withMark("#000000") });
    try {
      const desktop = await launch({ args: [path] });
      const { page, editor } = desktop;
      await expect(page).toHaveTitle(/^level/);
      await desktop.choose("File", "Export on every save");
      await page.getByLabel(as).check();
      await editor.keys("Enter");
      const target = join(root, LEVEL);
      await desktop.pick(as === "One file" ? target : dirname(target));
      if (as !== "One file") await desktop.press("Replace");
      await expect(editor.toast).toContainText("Exported");
      await game.goto(server.resolvedUrls.local[0]);
      await shows("0,0,0");
      const times = [];
      for (let level = 10; level < 19; level++) {
        // The editor takes the change from the disk, which is simpler than making it with the mouse.
        await writeFile(path, withMark(`#${level}0000`));
        await expect(editor.toast).toContainText("reloaded");
        const shown = shows(`${Number.parseInt(`${level}`, 16)},0,0`);
        const start = Date.now();
        await editor.keys("ControlOrMeta+s");
        times.push((await shown) - start);
        await expect(editor.toast).toContainText("Exported");
      }
      times.sort((a, b) => a - b);
      console.log(`${as}: median ${times[4]} ms, from ${times[0]} to ${times[8]}`);
    } finally {
      await server.close();
    }
  });
}
