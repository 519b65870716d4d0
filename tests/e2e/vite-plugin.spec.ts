// A game under a real Vite server, with the built package.
import { readdir, readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { actionline } from "@actionline/core/vite";
import { build } from "vite";
import { temporaryFolder } from "../electron/desktop";
import { expect, test } from "./fixtures";
import { statesProject } from "./games/states.js";
import { gameIn, LEVEL } from "./games/vite-game";
import { png } from "./png";

function level(look) {
  const project = { ...statesProject(), assets: [{ id: "art", uri: "art 1.png" }] };
  Object.assign(project.nodes[2], look);
  return JSON.stringify(project);
}

test("a saved export or image shows in the running game, a broken one says why, and a build has none of it", async ({
  page,
}) => {
  const root = await temporaryFolder();
  const ART = "public/关卡 1/art 1.png";
  const { save, shows, config, server, logged } = await gameIn(root, page, { [LEVEL]: level({}), [ART]: png(["R"]) });
  try {
    await page.goto(server.resolvedUrls.local[0]);
    await shows("0,255,0");
    await page.evaluate(() => scene.animator.send("over"));
    await save(LEVEL, level({ kind: "sprite", frame: "art", color: undefined }));
    await shows("255,0,0");
    await save(ART, png(["B"]));
    await shows("0,0,255");

    await save(LEVEL, level({}).slice(0, 300));
    await expect(page.getByRole("alert")).toHaveText(/keeps the last version.*level\.json.*JSON/);
    await expect.poll(() => logged).toEqual([expect.stringContaining("level.json")]);
    await shows("0,0,255");
    await save(LEVEL, level({ color: "#ffff00" }));
    await shows("255,255,0");
    await expect(page.getByRole("alert")).toBeHidden();

    await save("imported.json", JSON.stringify({ ...statesProject(), stage: { width: 300, height: 210 } }));
    await page.waitForFunction(() => other.node("rock").y === 60);
    expect(await page.evaluate(() => scene.animator.state("button"))).toBe("hover");

    await build({ ...config, plugins: [actionline()], build: { rolldownOptions: { external: ["pixi.js"] } } });
    const built = ["index.html", ...(await readdir(join(root, "dist/assets"))).map((name) => `assets/${name}`)];
    const text = (await Promise.all(built.map((name) => readFile(join(root, "dist", name), "utf8")))).join();
    expect(text).toContain("this scene has been destroyed");
    expect(text).not.toMatch(/@actionline\/client|actionline:changed|keeps the last version/);
  } finally {
    await server.close();
    await rm(root, { recursive: true });
  }
});
