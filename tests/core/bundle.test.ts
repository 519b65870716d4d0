import { copyFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { runInNewContext } from "node:vm";
import { afterAll, beforeAll, expect, test } from "vitest";
import { bundleCore } from "../../build/build-core.mjs";
import { bundleOf } from "../bench/size.mjs";
import { checkTrace } from "./conformance/check-trace.mjs";
import { traces } from "./helpers";

const folder = mkdtempSync(join(tmpdir(), "actionline-core-"));
let game;

beforeAll(async () => {
  copyFileSync(new URL("../../core/package.json", import.meta.url), join(folder, "package.json"));
  await bundleCore(join(folder, "dist"));
  game = await bundleOf(["loadProject", "createPlayer"], join(folder, "dist/index.js"));
}, 120_000);

afterAll(() => rmSync(folder, { recursive: true }));

test("a game's bundle does not grow unnoticed", () => {
  expect(game.gzipped).toBeLessThan(45_000);
});

test.each([
  ["pixi", "pixi.js", ["loadExport", "buildScene", "bindClip"], 57_300],
  ["phaser", "phaser", ["preloadExport", "buildScene", "bindClip"], 58_300],
  ["cocos", "cc", ["bindClip"], 27_900],
  ["cocos", "cc", ["loadExport", "buildScene", "bindClip"], 60_500],
])("nor does what the %s adapter adds", async (name, engine, imports, most) => {
  mkdirSync(join(folder, "node_modules", engine), { recursive: true });
  writeFileSync(join(folder, "node_modules", engine, "index.js"), "module.exports = globalThis.engine;");
  const both = join(folder, `with-${name}.js`);
  writeFileSync(both, `export * from "./dist/index.js"; export * from "./dist/${name}.js";`);
  const { gzipped, code } = await bundleOf(["loadProject", "createPlayer", ...imports], both);
  expect(gzipped - game.gzipped).toBeLessThan(most);
  expect(code).not.toMatch(/Runs its children|never starts|drag an export|plist|\$defs/);
});

test.each([
  ["eval", /\beval\b|\bFunction\(/],
  ["the manager", /stopByTag/],
  ["the animator", /from its own handler/],
  ["reverse", /has no opposite/],
  ["the palette", /Runs its children|Colour/],
  ["the schema", /\$defs/],
  ["lint", /never starts/],
])("it holds nothing of %s", (_, sign) => {
  expect(game.code).not.toMatch(sign);
});

test("it plays the traces with no DOM, no Node and no code from strings", () => {
  const [loadProject, createPlayer] = runInNewContext(
    `${game.code}; game`,
    {},
    { contextCodeGeneration: { strings: false } },
  );
  for (const trace of traces())
    expect(() => checkTrace({ loadProject, createPlayer }, trace), trace.name).not.toThrow();
});
