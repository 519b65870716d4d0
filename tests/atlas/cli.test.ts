import { spawnSync } from "node:child_process";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build } from "plist";
import { afterAll, beforeAll, expect, test } from "vitest";
import { bundleCore } from "../../build/build-core.mjs";

let folder;
const run = (...args) => spawnSync(process.execPath, ["dist/cli.js", ...args], { cwd: folder, encoding: "utf8" });

beforeAll(async () => {
  folder = await mkdtemp(join(tmpdir(), "actionline-"));
  await bundleCore(join(folder, "dist"));
  await writeFile(join(folder, "package.json"), '{ "type": "module" }');
  await writeFile(join(folder, "my hero.plist"), build({ frames: { idle: { x: 1, y: 2, width: 3, height: 4 } } }));
});

afterAll(() => rm(folder, { recursive: true }));

test("frames lists a sheet, as text or as JSON", () => {
  expect(run("frames", "my hero.plist").stdout).toBe("idle: 3×4 at 1,2 in my hero.png\n");
  expect(JSON.parse(run("frames", "my hero.plist", "--json").stdout)).toEqual([
    {
      name: "idle",
      x: 1,
      y: 2,
      w: 3,
      h: 4,
      rotated: false,
      sourceW: 3,
      sourceH: 4,
      trimLeft: 0,
      trimTop: 0,
      image: "my hero.png",
    },
  ]);
});

test.each([
  [["frames", "gone.json"], 1, "gone.json: there is no such file"],
  [["frames", "package.json"], 1, "package.json: $.frames: not a sprite sheet"],
  [["frame", "x"], 2, 'did you mean "frames"?'],
  [["frames"], 2, "frames takes one sheet"],
  [["frames", "--jsno"], 2, "--jsno"],
])("%j fails on stderr", (args, status, message) => {
  expect(run(...args)).toMatchObject({ status, stdout: "", stderr: expect.stringContaining(message) });
});
